/* Spawners, and the waves that set groups of them going. */
#include "rules/work.h"

#include <stdlib.h>
#include <string.h>

bool spawner_is_spent(const SimWorld *world, uint32_t index)
{
    const SimSpawner *spawner = &world->defs->rules.spawners[index];
    SimTeamId against = spawner->spawn.against;
    return world->rules.spawners.items[index].made >= spawner->count ||
           (against != SIM_NO_TEAM && team_is_defeated(world, against));
}

/* Counted from what has happened, so that a tuned start or interval takes effect at once. */
static bool is_due(const SimWorld *world, const SimSpawner *spawner, const SpawnerState *state)
{
    if (spawner->wave > world->rules.waves.count) {
        return false;
    }
    if (state->last) {
        return world->tick - state->last >= spawner->interval;
    }
    uint32_t origin = spawner->wave ? world->rules.waves.items[spawner->wave - 1].started : 0;
    return world->tick - origin >= spawner->start;
}

static void run_spawner(SimWorld *world, uint32_t index)
{
    RulesWork *work = world->rules.work;
    const SimSpawner *spawner = &world->defs->rules.spawners[index];
    SpawnerState *state = &world->rules.spawners.items[index];
    uint32_t *alive = &work->spawner_alive[index];
    if (spawner_is_spent(world, index) || *alive >= spawner->max_alive ||
        !is_due(world, spawner, state)) {
        return;
    }
    uint32_t allowed = u32_min(spawner->count - state->made, spawner->max_alive - *alive);
    spawn_group(world, &spawner->spawn, spawner->area, u32_min(spawner->batch, allowed));
    for (uint32_t i = 0; i < work->squad.count; i++) {
        world->rules.origins[work->squad.items[i]] = (uint16_t)(index + 1);
    }
    *alive += work->squad.count;
    state->made += work->squad.count;
    state->last = world->tick;
}

static bool next_wave_is_due(const SimWorld *world)
{
    const SimRules *rules = &world->defs->rules;
    uint32_t begun = world->rules.waves.count;
    if (begun == rules->wave_count) {
        return false;
    }
    uint32_t origin = 0;
    for (uint32_t i = 0; i < begun && !rules->waves[begun].timed; i++) {
        if (!world->rules.waves.items[i].cleared) {
            return false;
        }
        origin = u32_max(origin, world->rules.waves.items[i].cleared);
    }
    return world->tick - origin >= rules->waves[begun].start;
}

void spawners_run(SimWorld *world)
{
    while (next_wave_is_due(world)) {
        ARRAY_PUSH(&world->rules.waves, (WaveState){.started = world->tick});
        raise_team_event(world, SIM_EVENT_WAVE, SIM_NO_TEAM, (int32_t)world->rules.waves.count);
    }
    for (uint32_t i = 0; i < world->defs->rules.spawner_count; i++) {
        run_spawner(world, i);
    }
}

static void pay_reward(SimWorld *world, uint32_t wave)
{
    const SimRules *rules = &world->defs->rules;
    SimTeamMask defenders = ~world->rules.outcome.defeated;
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        if (rules->spawners[i].wave == wave) {
            defenders &= team_enemies(world, rules->spawners[i].spawn.team);
        }
    }
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        if (defenders & sim_team_bit(team) && world->rules.teams.items[team].gold >= 0) {
            team_add_gold(world, team, rules->waves[wave - 1].reward);
        }
    }
}

void waves_note_cleared(SimWorld *world)
{
    const SimRules *rules = &world->defs->rules;
    RulesWork *work = world->rules.work;
    if (world->rules.waves.count == 0) {
        return;
    }
    memset(work->wave_busy, 0, (rules->wave_count + 1) * sizeof(bool));
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        work->wave_busy[rules->spawners[i].wave] |=
            work->spawner_alive[i] > 0 || !spawner_is_spent(world, i);
    }
    for (uint32_t wave = 1; wave <= world->rules.waves.count; wave++) {
        WaveState *state = &world->rules.waves.items[wave - 1];
        if (!state->cleared && !work->wave_busy[wave]) {
            state->cleared = world->tick;
            pay_reward(world, wave);
        }
    }
}

uint32_t sim_wave(const SimWorld *world)
{
    return world->rules.waves.count;
}

/* The first spawner of `old` not yet matched that has this one's name, or lack of one, and wave. */
static uint32_t find_match(const SimDefs *old, const uint16_t *renumbered, uint32_t from,
                           const SimDefs *defs, const SimSpawner *spawner)
{
    uint32_t i = from;
    for (; i < old->rules.spawner_count; i++) {
        const SimSpawner *candidate = &old->rules.spawners[i];
        if (!renumbered[i + 1] && candidate->wave == spawner->wave &&
            strcmp(old->names[candidate->spawn.name], defs->names[spawner->spawn.name]) == 0) {
            break;
        }
    }
    return i;
}

void spawners_carry_over(SimWorld *world, const SimWorld *old)
{
    const SimRules *rules = &world->defs->rules;
    uint32_t old_count = old->defs->rules.spawner_count, first_unmatched = 0;
    uint16_t *renumbered = memory_alloc(old_count + 1, sizeof *renumbered);
    world->rules.spawners.count = 0;
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        uint32_t match =
            find_match(old->defs, renumbered, first_unmatched, world->defs, &rules->spawners[i]);
        SpawnerState state = {0};
        if (match < old_count) {
            state = old->rules.spawners.items[match];
            renumbered[match + 1] = (uint16_t)(i + 1);
            first_unmatched += match == first_unmatched;
        }
        ARRAY_PUSH(&world->rules.spawners, state);
    }
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        world->rules.origins[slot] = renumbered[world->rules.origins[slot]];
    }
    free(renumbered);
    world->rules.waves.count = u32_min(world->rules.waves.count, rules->wave_count);
}
