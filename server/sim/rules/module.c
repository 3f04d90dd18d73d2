/* The rules' state: its tables, what a loaded one must satisfy, and what is derived from it. */
#include "module.h"

#include "rules/work.h"

#include <stdlib.h>
#include <string.h>

static const StateField OUTCOME_FIELDS[] = {
    STATE_FIELD(Outcome, tick, STATE_NUMBER),
    STATE_FIELD(Outcome, ending, STATE_NUMBER),
    STATE_FIELD(Outcome, winners, STATE_NUMBER),
    STATE_FIELD(Outcome, defeated, STATE_NUMBER),
};

static const StateField TEAM_FIELDS[] = {
    STATE_FIELD(TeamState, damage_dealt, STATE_NUMBER),
    STATE_FIELD(TeamState, seats_taken, STATE_NUMBER),
    STATE_FIELD(TeamState, lives, STATE_NUMBER),
    STATE_FIELD(TeamState, gold, STATE_NUMBER),
    STATE_FIELD(TeamState, losses, STATE_NUMBER),
    STATE_FIELD(TeamState, spare, STATE_SPARE),
};

static const StateField SPAWNER_FIELDS[] = {
    STATE_FIELD(SpawnerState, made, STATE_NUMBER),
    STATE_FIELD(SpawnerState, last, STATE_NUMBER),
};

static const StateField WAVE_FIELDS[] = {
    STATE_FIELD(WaveState, started, STATE_NUMBER),
    STATE_FIELD(WaveState, cleared, STATE_NUMBER),
};

static const StateField ORIGIN_FIELDS[] = {{"spawner", 0, sizeof(uint16_t), STATE_NUMBER}};

static const StateField TRAINER_FIELDS[] = {
    STATE_FIELD(Trainer, ref, STATE_UNIT),         STATE_FIELD(Trainer, started, STATE_NUMBER),
    STATE_FIELD(Trainer, rally, STATE_FLOAT),      STATE_FIELD(Trainer, paid, STATE_NUMBER),
    STATE_FIELD(Trainer, queue, STATE_TYPE),       STATE_FIELD(Trainer, count, STATE_NUMBER),
    STATE_FIELD(Trainer, has_rally, STATE_NUMBER), STATE_FIELD(Trainer, spare, STATE_SPARE),
};

static const StateField MAZER_FIELDS[] = {
    STATE_FIELD(Mazer, ref, STATE_UNIT),
    STATE_FIELD(Mazer, sales, STATE_NUMBER),
};

static const StateField CRACK_FIELDS[] = {
    STATE_FIELD(Crack, cell, STATE_NUMBER),
    STATE_FIELD(Crack, damage, STATE_NUMBER),
};

static const StateTable TABLES[] = {
    {STATE_TABLE("outcome", STATE_SINGLE, rules.outcome, Outcome, OUTCOME_FIELDS)},
    {STATE_TABLE("teams", STATE_LIST, rules.teams, TeamState, TEAM_FIELDS)},
    {STATE_TABLE("spawners", STATE_LIST, rules.spawners, SpawnerState, SPAWNER_FIELDS)},
    {STATE_TABLE("waves", STATE_LIST, rules.waves, WaveState, WAVE_FIELDS)},
    {STATE_TABLE("origins", STATE_PER_UNIT, rules.origins, uint16_t, ORIGIN_FIELDS)},
    {STATE_TABLE("trainers", STATE_LIST, rules.trainers, Trainer, TRAINER_FIELDS)},
    {STATE_TABLE("mazers", STATE_LIST, rules.mazers, Mazer, MAZER_FIELDS)},
    {STATE_TABLE("cracks", STATE_LIST, rules.cracks, Crack, CRACK_FIELDS)},
};

static bool trainers_are_sound(const SimWorld *world)
{
    SimSlot previous = 0;
    for (uint32_t i = 0; i < world->rules.trainers.count; i++) {
        const Trainer *trainer = &world->rules.trainers.items[i];
        SimSlot slot = unit_if_alive(world, trainer->ref);
        if (slot <= previous || trainer->count > SIM_MAX_TRAINING_QUEUE ||
            vec2_length(trainer->rally) > 2 * FARTHEST_POINT) {
            return false;
        }
        previous = slot;
    }
    return true;
}

static bool cells_are_sound(const SimWorld *world)
{
    uint32_t cell_count = (uint32_t)(world->grid.map.width * world->grid.map.height);
    const Crack *cracks = world->rules.cracks.items;
    for (uint32_t i = 0; i < world->rules.cracks.count; i++) {
        if (cracks[i].cell >= cell_count || (i > 0 && cracks[i].cell <= cracks[i - 1].cell) ||
            cracks[i].damage < 0 || cracks[i].damage == INT32_MAX) {
            return false;
        }
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        if (!rules_cell_is_valid(world->defs, world->grid.map.cells[cell])) {
            return false;
        }
    }
    return true;
}

static bool check(const SimWorld *world, Error *err)
{
    const Rules *rules = &world->rules;
    const SimDefs *defs = world->defs;
    uint64_t named_teams = rules->outcome.winners | rules->outcome.defeated;
    if (rules->teams.count != defs->team_count || named_teams >> defs->team_count ||
        rules->outcome.ending >= SIM_ENDING_KIND_COUNT) {
        return FAIL(err, "the teams or the result do not match the scenario");
    }
    if (rules->spawners.count != defs->rules.spawner_count ||
        rules->waves.count > defs->rules.wave_count) {
        return FAIL(err, "the spawners or the waves do not match the scenario");
    }
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (rules->origins[slot] > defs->rules.spawner_count) {
            return FAIL(err, "a unit comes from a spawner that does not exist");
        }
    }
    if (!trainers_are_sound(world)) {
        return FAIL(err, "a training queue is damaged");
    }
    return cells_are_sound(world) || FAIL(err, "an obstacle is damaged or of an unknown type");
}

static bool carry_over(SimWorld *world, const SimWorld *old, Error *err)
{
    const SimRules *rules = &world->defs->rules, *old_rules = &old->defs->rules;
    for (uint32_t i = 0; i < old_rules->obstacle_count; i++) {
        if (i >= rules->obstacle_count ||
            strcmp(rules->obstacles[i].name, old_rules->obstacles[i].name) != 0) {
            return FAIL(err, "the obstacle type \"%s\" cannot be removed or moved during a match",
                        old_rules->obstacles[i].name);
        }
    }
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life == LIFE_ALIVE &&
            unit_type(world, slot)->economy.footprint != unit_type(old, slot)->economy.footprint) {
            return FAIL(err, "the footprint of \"%s\" cannot change while one stands",
                        unit_type(world, slot)->name);
        }
    }
    spawners_carry_over(world, old);
    return true;
}

static void release(SimWorld *world)
{
    RulesWork *work = world->rules.work;
    if (!work) {
        return;
    }
    for (uint32_t name = 0; name < work->name_count; name++) {
        free(work->names[name].slots.items);
    }
    void *blocks[] = {work->names,           work->spawner_alive, work->bereaved,
                      work->broken.items,    work->selected,      work->squad.items,
                      work->selection.items, work->places.items,  work->ways.items,
                      work->teachers.items,  work->idle.items,    work->wave_busy};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    free(work);
    world->rules.work = NULL;
}

static void find_place_in_script(const SimWorld *world, RulesWork *work)
{
    const SimRules *rules = &world->defs->rules;
    for (uint32_t i = 0; i < rules->step_count; i++) {
        const SimStep *step = &rules->steps[i];
        work->next_step += u32_max(step->tick, 1) <= world->tick;
        if (step->command.kind == SIM_COMMAND_SPAWN) {
            work->last_scripted_spawn[step->command.subject_team] = step->tick;
        }
    }
}

static void rebuild(SimWorld *world)
{
    release(world);
    const SimRules *rules = &world->defs->rules;
    RulesWork *work = world->rules.work = memory_alloc(1, sizeof *work);
    work->name_count = world->defs->name_count;
    work->names = memory_alloc(work->name_count, sizeof *work->names);
    work->spawner_alive = memory_alloc(rules->spawner_count, sizeof *work->spawner_alive);
    work->bereaved = memory_alloc(rules->ending_count, sizeof *work->bereaved);
    work->wave_busy = memory_alloc(rules->wave_count + 1, sizeof *work->wave_busy);
    work->selected = memory_alloc(SIM_MAX_UNITS / 64 + 1, sizeof *work->selected);
    find_place_in_script(world, work);
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_ALIVE) {
            continue;
        }
        namesakes_note_spawn(world, slot);
        work->unit_income[world->units[slot].team] += unit_type(world, slot)->economy.income;
        if (world->rules.origins[slot]) {
            work->spawner_alive[world->rules.origins[slot] - 1]++;
        }
    }
}

const SimModule rules_module = {.tables = TABLES,
                                .table_count = COUNT_OF(TABLES),
                                .carry_over = carry_over,
                                .check = check,
                                .rebuild = rebuild,
                                .release = release};
