/* The rules' part of a tick, and what they do as units come and go. */
#include "rules/work.h"

static void run_script(SimWorld *world)
{
    const SimRules *rules = &world->defs->rules;
    uint32_t *next = &world->rules.work->next_step;
    for (; *next < rules->step_count && rules->steps[*next].tick <= world->tick; ++*next) {
        if (!match_is_over(world)) {
            command_run(world, &rules->steps[*next].command);
        }
    }
}

void rules_begin_tick(SimWorld *world, const SimCommand *commands, size_t count)
{
    run_script(world);
    for (size_t i = 0; i < count; i++) {
        command_run(world, &commands[i]);
    }
    if (!match_is_over(world)) {
        spawners_run(world);
        training_run(world);
        commanders_run(world);
    }
}

void rules_end_tick(SimWorld *world)
{
    mazing_forget_gone(world);
    obstacles_break(world);
    if (!match_is_over(world)) {
        waves_note_cleared(world);
        teams_pay_income(world);
    }
    teams_raise_changes(world);
    if (!match_is_over(world)) {
        endings_decide(world);
    }
}

void rules_note_spawn(SimWorld *world, SimSlot slot)
{
    const Unit *unit = &world->units[slot];
    world->rules.work->unit_income[unit->team] += unit_type(world, slot)->economy.income;
    namesakes_note_spawn(world, slot);
    building_set_cells(world, slot, CELL_BUILDING);
    if (creep_is_mazing(world->defs, unit->type, unit->route)) {
        ARRAY_PUSH(&world->rules.mazers, (Mazer){.ref = unit->ref});
    }
}

static void note_gone(SimWorld *world, SimSlot slot)
{
    RulesWork *work = world->rules.work;
    const Unit *unit = &world->units[slot];
    work->unit_income[unit->team] -= unit_type(world, slot)->economy.income;
    if (world->rules.origins[slot]) {
        work->spawner_alive[world->rules.origins[slot] - 1]--;
        world->rules.origins[slot] = 0;
    }
    namesakes_note_gone(world, slot);
    training_note_gone(world, slot);
    building_set_cells(world, slot, CELL_FLOOR);
}

void rules_withdraw(SimWorld *world, SimSlot slot)
{
    note_gone(world, slot);
    unit_remove(world, slot);
}

void rules_note_damage(SimWorld *world, SimTeamId by, int32_t amount)
{
    if (by != SIM_NO_TEAM) {
        world->rules.teams.items[by].damage_dealt += (uint64_t)amount;
    }
}

void rules_note_death(SimWorld *world, SimSlot victim, SimTeamId by)
{
    SimTeamId team = world->units[victim].team;
    world->rules.teams.items[team].losses++;
    if (by != SIM_NO_TEAM && team_enemies(world, by) & sim_team_bit(team)) {
        team_add_gold(world, by, unit_type(world, victim)->economy.bounty);
    }
    endings_note_death(world, victim);
    note_gone(world, victim);
}

void rules_reach_goal(SimWorld *world, SimSlot slot)
{
    SimTeamId defender = world->units[slot].against;
    world_raise(world, world_unit_event(world, SIM_EVENT_GOAL, slot));
    if (defender != SIM_NO_TEAM && world->rules.teams.items[defender].lives > 0 &&
        !match_is_over(world)) {
        world->rules.teams.items[defender].lives--;
        world->rules.work->lives_changed |= sim_team_bit(defender);
    }
    rules_withdraw(world, slot);
}
