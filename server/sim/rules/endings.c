/*
 * Some endings put a team out, and the rest play on while they have someone to fight. The others
 * end the match at once. Defeats come first, so the last creep can still take the last life.
 */
#include "rules/work.h"

static SimTeamMask all_teams(const SimWorld *world)
{
    return (SimTeamMask)(((uint64_t)1 << world->defs->team_count) - 1);
}

static SimTeamMask with_allies(const SimWorld *world, SimTeamMask teams)
{
    SimTeamMask allies = 0;
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        allies |= teams & sim_team_bit(team) ? world->defs->teams[team].friends : 0;
    }
    return allies;
}

static void end_match(SimWorld *world, SimEndingKind kind, SimTeamMask winners)
{
    Outcome *outcome = &world->rules.outcome;
    outcome->tick = world->tick;
    outcome->ending = kind;
    outcome->winners = with_allies(world, winners);
    raise_team_event(world, SIM_EVENT_RESULT, SIM_NO_TEAM, (int32_t)kind);
}

void match_award(SimWorld *world, SimEndingKind kind, SimTeamId winner)
{
    end_match(world, kind, winner == SIM_NO_TEAM ? 0 : sim_team_bit(winner));
}

void endings_note_death(SimWorld *world, SimSlot slot)
{
    const SimRules *rules = &world->defs->rules;
    const Unit *unit = &world->units[slot];
    for (uint32_t i = 0; unit->name && i < rules->ending_count; i++) {
        if (rules->endings[i].name == unit->name) {
            world->rules.work->bereaved[i] |= sim_team_bit(unit->team);
        }
    }
}

static SimTeamMask teams_without_lives(const SimWorld *world)
{
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        teams |= world->rules.teams.items[team].lives == 0 ? sim_team_bit(team) : 0;
    }
    return teams;
}

/* The teams that spawners will yet give units of a name, or of any name if it is zero. */
static SimTeamMask teams_awaiting(const SimWorld *world, SimNameId name)
{
    const SimRules *rules = &world->defs->rules;
    SimTeamMask teams = 0;
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        const SimSpawn *spawn = &rules->spawners[i].spawn;
        if ((!name || spawn->name == name) && !spawner_is_spent(world, i)) {
            teams |= sim_team_bit(spawn->team);
        }
    }
    return teams;
}

static SimTeamMask teams_wiped_out(const SimWorld *world)
{
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        if (world->roster.alive[team] == 0 &&
            world->rules.work->last_scripted_spawn[team] <= world->tick) {
            teams |= sim_team_bit(team);
        }
    }
    return teams ? teams & ~teams_awaiting(world, 0) : 0;
}

/* The teams whose last unit of the ending's name died in this tick. */
static SimTeamMask teams_bereaved(SimWorld *world, uint32_t ending)
{
    SimTeamMask teams = world->rules.work->bereaved[ending];
    if (!teams) {
        return 0;
    }
    world->rules.work->bereaved[ending] = 0;
    SimNameId name = world->defs->rules.endings[ending].name;
    const SlotList *living = namesakes_of(world, name);
    for (uint32_t i = 0; i < living->count && teams; i++) {
        teams &= ~sim_team_bit(world->units[living->items[i]].team);
    }
    return teams & ~teams_awaiting(world, name);
}

/* True if any of them was still in. */
static bool defeat(SimWorld *world, SimTeamMask teams)
{
    teams &= ~world->rules.outcome.defeated;
    world->rules.outcome.defeated |= teams;
    for (SimTeamId team = 0; teams && team < world->defs->team_count; team++) {
        if (teams & sim_team_bit(team)) {
            raise_team_event(world, SIM_EVENT_DEFEAT, team, 0);
        }
    }
    return teams != 0;
}

/* The match is over when those left are all friends, or when no player's side is among them. */
static void end_if_settled(SimWorld *world, SimEndingKind cause)
{
    SimTeamMask standing = all_teams(world) & ~world->rules.outcome.defeated, seated = 0;
    bool contested = false;
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        contested |= standing & sim_team_bit(team) && standing & team_enemies(world, team);
        seated |= world->defs->teams[team].seats ? sim_team_bit(team) : 0;
    }
    if (!contested) {
        end_match(world, cause, standing);
    } else if (seated && !(seated & standing) && cause != SIM_ENDING_LAST_TEAM) {
        end_match(world, cause, standing & ~with_allies(world, seated));
    }
}

static void decide_defeats(SimWorld *world)
{
    const SimRules *rules = &world->defs->rules;
    SimEndingKind cause = SIM_ENDING_LIVES;
    bool any = defeat(world, teams_without_lives(world));
    for (uint32_t i = 0; i < rules->ending_count; i++) {
        const SimEnding *ending = &rules->endings[i];
        SimTeamMask losers = ending->kind == SIM_ENDING_LAST_TEAM ? teams_wiped_out(world)
                                                                  : teams_bereaved(world, i);
        if (losers && ending->winner != SIM_NO_TEAM) {
            match_award(world, ending->kind, ending->winner);
            return;
        }
        if (defeat(world, losers) && !any) {
            any = true;
            cause = ending->kind;
        }
    }
    if (any) {
        end_if_settled(world, cause);
    }
}

/* Without waves, all the spawners together count as one. */
static bool waves_are_survived(const SimWorld *world, SimTeamMask *survivors)
{
    const SimRules *rules = &world->defs->rules;
    *survivors = all_teams(world) & ~world->rules.outcome.defeated;
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        if (rules->wave_count && !rules->spawners[i].wave) {
            continue;
        }
        if (world->rules.work->spawner_alive[i] || !spawner_is_spent(world, i)) {
            return false;
        }
        *survivors &= team_enemies(world, rules->spawners[i].spawn.team);
    }
    return world->rules.waves.count == rules->wave_count;
}

void endings_decide(SimWorld *world)
{
    const SimRules *rules = &world->defs->rules;
    decide_defeats(world);
    for (uint32_t i = 0; i < rules->ending_count && !match_is_over(world); i++) {
        const SimEnding *ending = &rules->endings[i];
        SimTeamMask winners = 0;
        if ((ending->kind == SIM_ENDING_TIME && world->tick >= ending->tick) ||
            (ending->kind == SIM_ENDING_WAVES && waves_are_survived(world, &winners))) {
            end_match(world, ending->kind,
                      ending->winner == SIM_NO_TEAM ? winners : sim_team_bit(ending->winner));
        }
    }
}

SimResult sim_result(const SimWorld *world)
{
    const Outcome *outcome = &world->rules.outcome;
    return (SimResult){.over = match_is_over(world),
                       .winners = outcome->winners,
                       .ending = outcome->ending,
                       .reason = match_is_over(world) ? sim_ending_name(outcome->ending) : "",
                       .tick = outcome->tick};
}
