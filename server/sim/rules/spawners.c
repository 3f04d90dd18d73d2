/* Spawners, and the waves that set groups of them going. */
#include "work.h"

bool spawner_is_spent(const Rules *rules, uint32_t index)
{
    const SimSpawner *spawner = &rules->defs->rules.spawners[index];
    SimTeamId against = spawner->spawn.against;
    return rules->spawners.items[index].made >= spawner->count ||
           (against != SIM_NO_TEAM && team_is_defeated(rules, against));
}

/* Counted from what has happened, so that a tuned start or interval takes effect at once. */
static bool is_due(const Rules *rules, const SimSpawner *spawner, const SpawnerState *state)
{
    if (spawner->wave > rules->waves.count) {
        return false;
    }
    if (state->last) {
        return rules->core->tick - state->last >= spawner->interval;
    }
    uint32_t origin = spawner->wave ? rules->waves.items[spawner->wave - 1].started : 0;
    return rules->core->tick - origin >= spawner->start;
}

static void run_spawner(Rules *rules, uint32_t index)
{
    RulesWork *work = rules->work;
    const SimSpawner *spawner = &rules->defs->rules.spawners[index];
    SpawnerState *state = &rules->spawners.items[index];
    uint32_t *alive = &work->spawner_alive[index];
    if (spawner_is_spent(rules, index) || *alive >= spawner->max_alive ||
        !is_due(rules, spawner, state)) {
        return;
    }
    uint32_t allowed = u32_min(spawner->count - state->made, spawner->max_alive - *alive);
    places_over_area(rules, &spawner->spawn, spawner->area, u32_min(spawner->batch, allowed));
    spawn_at_places(rules, spawner->spawn);
    for (uint32_t i = 0; i < work->squad.count; i++) {
        rules_set_origin(rules, work->squad.items[i], index + 1);
    }

    state->made += work->squad.count;
    state->last = rules->core->tick;
}

uint64_t rules_next_wave_tick(const Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    uint32_t begun = rules->waves.count;
    if (begun == scenario->wave_count) {
        return UINT64_MAX;
    }
    uint32_t origin = 0;
    for (uint32_t i = 0; i < begun && !scenario->waves[begun].timed; i++) {
        if (!rules->waves.items[i].cleared) {
            return UINT64_MAX;
        }
        origin = u32_max(origin, rules->waves.items[i].cleared);
    }
    return (uint64_t)origin + scenario->waves[begun].start;
}

static void begin_wave(Rules *rules)
{
    ARRAY_PUSH(&rules->waves, (WaveState){.started = rules->core->tick});
    raise_team_event(rules, SIM_EVENT_WAVE, SIM_NO_TEAM, (int32_t)rules->waves.count);
    hooks_announce(rules, SIM_ON_WAVE, SIM_ANY_KEY, (Holder){.team = SIM_NO_TEAM},
                   (int32_t)rules->waves.count);
}

SimRefusal command_wave(Rules *rules, const SimCommand *command)
{
    (void)command;
    if (rules->waves.count == rules->defs->rules.wave_count) {
        return SIM_REFUSED_UNABLE;
    }
    begin_wave(rules);
    return SIM_ACCEPTED;
}

void spawners_run(Rules *rules)
{
    while (rules_next_wave_tick(rules) <= rules->core->tick) {
        begin_wave(rules);
    }
    for (uint32_t i = 0; i < rules->defs->rules.spawner_count; i++) {
        run_spawner(rules, i);
    }
}

static void pay_reward(Rules *rules, uint32_t wave)
{
    const SimRules *scenario = &rules->defs->rules;
    SimTeamMask defenders = ~rules->outcome.defeated;
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        if (scenario->spawners[i].wave == wave) {
            defenders &= ~(rules->defs->teams[scenario->spawners[i].spawn.team].friends |
                           rules->defs->neutrals);
        }
    }
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        if (defenders & sim_team_bit(team)) {
            price_pay_team(rules, scenario->waves[wave - 1].reward, team, false);
        }
    }
}

/* Marks the waves whose units are yet to spawn more, after a delay. */
static void note_delayed_spawns(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    for (uint32_t i = 0; i < rules->delayed.count; i++) {
        const RuleContext *context = &rules->delayed.items[i].context;
        const SimStep *step = delayed_step(rules, &rules->delayed.items[i]);
        if (step && context->self.origin && context->self.origin <= scenario->spawner_count) {
            const SimSpawner *spawner = &scenario->spawners[context->self.origin - 1];
            rules->work->wave_busy[spawner->wave] |=
                step_spawns_for(rules, step, context, NULL) >> spawner->spawn.team & 1;
        }
    }
}

void waves_note_cleared(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    RulesWork *work = rules->work;
    memset(work->wave_busy, 0, (scenario->wave_count + 1) * sizeof(bool));
    note_delayed_spawns(rules);
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        work->wave_busy[scenario->spawners[i].wave] |=
            work->spawner_alive[i] > 0 ||
            (!spawner_is_spent(rules, i) &&
             (scenario->spawners[i].wave > rules->waves.count ||
              type_is_counted(&rules->defs->types[scenario->spawners[i].spawn.type])));
    }
    for (uint32_t wave = 1; wave <= rules->waves.count; wave++) {
        WaveState *state = &rules->waves.items[wave - 1];
        if (!state->cleared && !work->wave_busy[wave]) {
            state->cleared = rules->core->tick;
            pay_reward(rules, wave);
        }
    }
}

/* The first spawner of `former` not yet matched that has this one's name, or lack of one, and wave.
 */
static uint32_t find_match(const SimDefs *former, const uint16_t *renumbered, uint32_t from,
                           const SimDefs *defs, const SimSpawner *spawner)
{
    uint32_t i = from;
    for (; i < former->rules.spawner_count; i++) {
        const SimSpawner *candidate = &former->rules.spawners[i];
        if (!renumbered[i + 1] && candidate->wave == spawner->wave &&
            strcmp(former->names[candidate->spawn.name], defs->names[spawner->spawn.name]) == 0) {
            break;
        }
    }
    return i;
}

void spawners_carry_over(Rules *rules, const Rules *old)
{
    const SimRules *scenario = &rules->defs->rules;
    uint32_t old_count = old->defs->rules.spawner_count, first_unmatched = 0;
    uint16_t *renumbered = memory_alloc(old_count + 1, sizeof *renumbered);
    rules->spawners.count = 0;
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        uint32_t match =
            find_match(old->defs, renumbered, first_unmatched, rules->defs, &scenario->spawners[i]);
        SpawnerState state = {0};
        if (match < old_count) {
            state = old->spawners.items[match];
            renumbered[match + 1] = (uint16_t)(i + 1);
            first_unmatched += match == first_unmatched;
        }
        ARRAY_PUSH(&rules->spawners, state);
    }
    for (SimSlot slot = 1; slot < rules->core->slot_end; slot++) {
        rules->origins[slot] = renumbered[rules->origins[slot]];
    }
    for (uint32_t i = 0; i < rules->delayed.count; i++) {
        uint16_t *origin = &rules->delayed.items[i].context.self.origin;
        *origin = *origin <= old_count ? renumbered[*origin] : 0;
    }
    free(renumbered);
    rules->waves.count = u32_min(rules->waves.count, scenario->wave_count);
}
