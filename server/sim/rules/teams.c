/* Each team's gold, lives and seats. */
#include "rules/work.h"

static TeamState *state_of(const SimWorld *world, SimTeamId team)
{
    return &world->rules.teams.items[team];
}

void team_add_gold(SimWorld *world, SimTeamId team, int64_t amount)
{
    TeamState *state = state_of(world, team);
    int64_t total = int_max(state->gold, 0) + amount;
    total = total < 0 ? 0 : total > SIM_MAX_GOLD ? SIM_MAX_GOLD : total;
    if (amount != 0 && total != state->gold) {
        state->gold = (int32_t)total;
        world->rules.work->gold_changed |= sim_team_bit(team);
    }
}

bool team_can_afford(const SimWorld *world, SimTeamId team, int32_t cost)
{
    return cost <= int_max(state_of(world, team)->gold, 0);
}

void teams_pay_income(SimWorld *world)
{
    if (world->tick % world->defs->tick_rate != 0) {
        return;
    }
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        team_add_gold(world, team,
                      world->defs->teams[team].rules.income + world->rules.work->unit_income[team]);
    }
}

/* These events are sent reliably, so a thousand bounties in a tick must make only one. */
void teams_raise_changes(SimWorld *world)
{
    RulesWork *work = world->rules.work;
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        if (work->gold_changed & sim_team_bit(team)) {
            raise_team_event(world, SIM_EVENT_GOLD, team, state_of(world, team)->gold);
        }
        if (work->lives_changed & sim_team_bit(team)) {
            raise_team_event(world, SIM_EVENT_LIVES, team, state_of(world, team)->lives);
        }
    }
    work->gold_changed = work->lives_changed = 0;
}

bool sim_seat_is_taken(const SimWorld *world, SimTeamId team, SimSeat seat)
{
    return state_of(world, team)->seats_taken[seat / 64] >> seat % 64 & 1;
}

void team_set_seat(SimWorld *world, SimTeamId team, SimSeat seat, bool taken)
{
    if (sim_seat_is_taken(world, team, seat) == taken) {
        return;
    }
    state_of(world, team)->seats_taken[seat / 64] ^= (uint64_t)1 << seat % 64;
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life == LIFE_ALIVE && world->units[slot].team == team) {
            unit_wake(world, slot);
        }
    }
}

bool team_has_player(const SimWorld *world, SimTeamId team)
{
    const uint64_t *taken = state_of(world, team)->seats_taken;
    return (taken[0] | taken[1] | taken[2] | taken[3]) != 0;
}

bool rules_unit_has_player(const SimWorld *world, SimSlot slot)
{
    const Unit *unit = &world->units[slot];
    return unit->owner ? sim_seat_is_taken(world, unit->team, unit->owner)
                       : team_has_player(world, unit->team);
}

SimTeamView sim_team_view(const SimWorld *world, SimTeamId team)
{
    const TeamState *state = state_of(world, team);
    return (SimTeamView){.alive = world->roster.alive[team],
                         .lives = state->lives,
                         .gold = state->gold,
                         .losses = state->losses,
                         .damage_dealt = state->damage_dealt,
                         .defeated = team_is_defeated(world, team)};
}
