/* The rules' state: its tables, what a loaded one must satisfy, and what is derived from it. */

#include "work.h"

static const StateField OUTCOME_FIELDS[] = {
    STATE_FIELD("tick", MatchOutcome, tick, STATE_NUMBER),
    STATE_FIELD("ending", MatchOutcome, ending, STATE_NUMBER),
    STATE_FIELD("winners", MatchOutcome, winners, STATE_NUMBER),
    STATE_FIELD("defeated", MatchOutcome, defeated, STATE_NUMBER),
};

static const StateField SPAWNER_FIELDS[] = {
    STATE_FIELD("made", SpawnerState, made, STATE_NUMBER),
    STATE_FIELD("last", SpawnerState, last, STATE_NUMBER),
};

static const StateField WAVE_FIELDS[] = {
    STATE_FIELD("started", WaveState, started, STATE_NUMBER),
    STATE_FIELD("cleared", WaveState, cleared, STATE_NUMBER),
};

static const StateField ORIGIN_FIELDS[] = {{"spawner", 0, sizeof(uint16_t), STATE_NUMBER}};

static const StateField TRAINER_FIELDS[] = {
    STATE_FIELD("ref", Trainer, ref, STATE_UNIT),
    STATE_FIELD("started", Trainer, started, STATE_NUMBER),
    STATE_FIELD("rally", Trainer, rally, STATE_FLOAT),
    STATE_FIELD("paid", Trainer, paid, STATE_NUMBER),
    STATE_FIELD("queue", Trainer, queue, STATE_TYPE),
    STATE_FIELD("count", Trainer, count, STATE_NUMBER),
    STATE_FIELD("has_rally", Trainer, has_rally, STATE_NUMBER),
    STATE_FIELD("spare", Trainer, spare, STATE_SPARE),
};

static const StateField MAZING_CREEP_FIELDS[] = {
    STATE_FIELD("ref", MazingCreep, ref, STATE_UNIT),
    STATE_FIELD("sales", MazingCreep, sales, STATE_NUMBER),
};

static const StateField DAMAGE_FIELDS[] = {
    STATE_FIELD("cell", ObstacleDamage, cell, STATE_NUMBER),
    STATE_FIELD("damage", ObstacleDamage, damage, STATE_NUMBER),
};

static const StateField HARVEST_FIELDS[] = {
    STATE_FIELD("cell", CellHarvest, cell, STATE_NUMBER),
    STATE_FIELD("taken", CellHarvest, taken, STATE_NUMBER),
    STATE_FIELD("var", CellHarvest, var, STATE_VAR),
    STATE_FIELD("spare", CellHarvest, spare, STATE_SPARE),
};

#define PARTY_FIELDS(label, party)                                                             \
    SOURCE_FIELDS(label, DelayedStep, context.party.who),                                      \
        STATE_FIELD(label "_at", DelayedStep, context.party.at, STATE_POSITION),               \
        STATE_FIELD(label "_name", DelayedStep, context.party.name, STATE_NAME),               \
        STATE_FIELD(label "_route", DelayedStep, context.party.route, STATE_ROUTE),            \
        STATE_FIELD(label "_waypoint", DelayedStep, context.party.waypoint, STATE_NUMBER),     \
        STATE_FIELD(label "_origin", DelayedStep, context.party.origin, STATE_NUMBER),         \
        STATE_FIELD(label "_against", DelayedStep, context.party.against, STATE_TEAM_OR_NONE), \
        STATE_FIELD(label "_spare", DelayedStep, context.party.spare, STATE_SPARE)

static const StateField DELAYED_FIELDS[] = {
    PARTY_FIELDS("self", self),
    PARTY_FIELDS("other", other),
    STATE_FIELD("point", DelayedStep, context.point, STATE_POSITION),
    STATE_FIELD("amount", DelayedStep, context.amount, STATE_NUMBER),
    STATE_FIELD("draw", DelayedStep, context.draw, STATE_NUMBER),
    STATE_FIELD("rule", DelayedStep, context.rule, STATE_RULE),
    STATE_FIELD("seat_team", DelayedStep, context.seat_team, STATE_TEAM_OR_NONE),
    STATE_FIELD("seat", DelayedStep, context.seat, STATE_NUMBER),
    STATE_FIELD("depth", DelayedStep, context.depth, STATE_NUMBER),
    STATE_FIELD("from_other", DelayedStep, context.from_other, STATE_NUMBER),
    STATE_FIELD("spare", DelayedStep, context.message, STATE_SPARE),
    STATE_FIELD("due", DelayedStep, due, STATE_NUMBER),
};

static const StateField CONTACT_FIELDS[] = {
    STATE_FIELD("self", Contact, self, STATE_UNIT),
    STATE_FIELD("other", Contact, other, STATE_UNIT),
    STATE_FIELD("rule", Contact, rule, STATE_RULE),
    STATE_FIELD("spare", Contact, spare, STATE_SPARE),
};

static const StateField BYTE_FIELDS[] = {{"byte", 0, 1, STATE_NUMBER}};

const StateTable rules_tables[] = {
    {STATE_TABLE("delayed", STATE_LIST, Rules, delayed, DelayedStep, DELAYED_FIELDS)},
    {STATE_TABLE("contacts", STATE_LIST, Rules, contacts, Contact, CONTACT_FIELDS)},
    {STATE_TABLE("outcome", STATE_SINGLE, Rules, outcome, MatchOutcome, OUTCOME_FIELDS)},
    {STATE_TABLE("spawners", STATE_LIST, Rules, spawners, SpawnerState, SPAWNER_FIELDS)},
    {STATE_TABLE("waves", STATE_LIST, Rules, waves, WaveState, WAVE_FIELDS)},
    {STATE_TABLE("origins", STATE_PER_UNIT, Rules, origins, uint16_t, ORIGIN_FIELDS)},
    {STATE_TABLE("trainers", STATE_LIST, Rules, trainers, Trainer, TRAINER_FIELDS)},
    {STATE_TABLE("mazers", STATE_LIST, Rules, mazing_creeps, MazingCreep, MAZING_CREEP_FIELDS)},
    {STATE_TABLE("cracks", STATE_LIST, Rules, damaged_cells, ObstacleDamage, DAMAGE_FIELDS)},
    {STATE_TABLE("harvests", STATE_LIST, Rules, harvests, CellHarvest, HARVEST_FIELDS)},
    {STATE_TABLE("lua_state", STATE_LIST, Rules, lua_state, uint8_t, BYTE_FIELDS)},
    {STATE_TABLE("lua_steps", STATE_LIST, Rules, lua_steps, uint8_t, BYTE_FIELDS)},
    {0},
};

static bool trainers_are_sound(const Rules *rules)
{
    SimSlot previous = 0;
    for (uint32_t i = 0; i < rules->trainers.count; i++) {
        const Trainer *trainer = &rules->trainers.items[i];
        SimSlot slot = unit_if_alive(rules->core, trainer->ref);
        if (slot <= previous || trainer->count > SIM_MAX_TRAINING_QUEUE ||
            vec2_length(trainer->rally) > 2 * FARTHEST_POINT) {
            return false;
        }
        previous = slot;
    }
    return true;
}

static bool cells_are_sound(const Rules *rules)
{
    uint32_t cell_count =
        (uint32_t)(rules->terrain->grid.map.width * rules->terrain->grid.map.height);
    const ObstacleDamage *damaged_cells = rules->damaged_cells.items;
    for (uint32_t i = 0; i < rules->damaged_cells.count; i++) {
        if (damaged_cells[i].cell >= cell_count ||
            (i > 0 && damaged_cells[i].cell <= damaged_cells[i - 1].cell) ||
            damaged_cells[i].damage < 0 || damaged_cells[i].damage == INT32_MAX) {
            return false;
        }
    }
    const CellHarvest *harvests = rules->harvests.items;
    for (uint32_t i = 0; i < rules->harvests.count; i++) {
        if (harvests[i].taken < 0 || (i > 0 && harvests[i].cell < harvests[i - 1].cell)) {
            return false;
        }
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        if (!sim_cell_is_valid(rules->defs, rules->terrain->grid.map.cells[cell])) {
            return false;
        }
    }
    return true;
}

bool rules_check(const Rules *rules, Error *err)
{
    const SimDefs *defs = rules->defs;
    uint64_t named_teams = rules->outcome.winners | rules->outcome.defeated;
    if (named_teams >> defs->team_count || rules->outcome.ending >= SIM_ENDING_KIND_COUNT) {
        return FAIL(err, "the teams or the result do not match the scenario");
    }
    if (rules->spawners.count != defs->rules.spawner_count ||
        rules->waves.count > defs->rules.wave_count) {
        return FAIL(err, "the spawners or the waves do not match the scenario");
    }
    for (SimSlot slot = 1; slot < rules->core->slot_end; slot++) {
        if (rules->origins[slot] > defs->rules.spawner_count) {
            return FAIL(err, "a unit comes from a spawner that does not exist");
        }
    }
    if (!calls_check(rules, err)) {
        return false;
    }
    if (!trainers_are_sound(rules)) {
        return FAIL(err, "a training queue is damaged");
    }
    return cells_are_sound(rules) || FAIL(err, "an obstacle is damaged or of an unknown type");
}

bool rules_carry_over(Rules *rules, const Rules *old, Error *err)
{
    const SimRules *scenario = &rules->defs->rules, *former = &old->defs->rules;
    for (uint32_t i = 0; i < former->obstacle_count; i++) {
        if (i >= scenario->obstacle_count ||
            strcmp(scenario->obstacles[i].name, former->obstacles[i].name) != 0) {
            return FAIL(err, "the obstacle type \"%s\" cannot be removed or moved during a match",
                        former->obstacles[i].name);
        }
    }
    EACH_LIVING_UNIT (slot, rules->core) {
        if (unit_type(rules->core, slot)->economy.footprint !=
            unit_type(old->core, slot)->economy.footprint) {
            return FAIL(err, "the footprint of \"%s\" cannot change while one stands",
                        unit_type(rules->core, slot)->name);
        }
    }
    spawners_carry_over(rules, old);
    rules->lua_steps.count = rules->defs->language.lua ? rules->lua_steps.count : 0;
    return true;
}

void rules_release(Rules *rules)
{
    RulesWork *work = rules->work;
    if (!work) {
        return;
    }
    calls_destroy(work->calls);
    void *blocks[] = {work->spawner_alive,    work->losses,      work->broken.items,
                      work->selected.items,   work->squad.items, work->selection.items,
                      work->places.items,     work->ways.items,  work->wave_busy,
                      work->area_rules.items, work->warned,      work->triggers.items,
                      work->leaving.items,    work->found.items, work->keys.items,
                      work->contacts.items,   rules->texts.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    free(work->sources.items);
    free(work->depots.items);
    free(work->reports.items);
    free(work);
}

static void find_place_in_script(const Rules *rules, RulesWork *work)
{
    const SimRules *scenario = &rules->defs->rules;
    RuleContext nobody = context_of(NOBODY, NOBODY);
    for (uint32_t i = 0; i < scenario->step_count; i++) {
        const SimScriptStep *step = &scenario->steps[i];
        work->next_step += u32_max(step->tick, 1) <= rules->core->tick;
        for (SimTeamMask teams = step_spawns_for(rules, &step->step, &nobody, NULL); teams;
             teams &= teams - 1) {
            work->last_scripted_spawn[__builtin_ctz(teams)] = step->tick;
        }
    }
}

static SimTeamMask teams_given_units_on_joining(const Rules *rules)
{
    SimHooks hooks = rules->defs->language.hooks;
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        RuleContext context = context_of((Party){.who.team = team}, NOBODY);
        for (uint32_t i = 0; rules->defs->teams[team].seats && i < hooks.count; i++) {
            SimStep all = {.operands = &(SimOperands){.steps = hooks.items[i].steps}};
            teams |= hooks.items[i].event == SIM_ON_JOIN
                         ? step_spawns_for(rules, &all, &context, NULL) & sim_team_bit(team)
                         : 0;
        }
    }
    return teams;
}

void rules_rebuild(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    RulesWork *work = rules->work = memory_alloc(1, sizeof *work);
    work->spawner_alive = memory_alloc(scenario->spawner_count, sizeof *work->spawner_alive);
    work->losses = memory_alloc(scenario->ending_count, sizeof *work->losses);
    work->wave_busy = memory_alloc(scenario->wave_count + 1, sizeof *work->wave_busy);
    work->warned = memory_alloc(rules->defs->language.rules.count + 1, sizeof *work->warned);
    work->join_spawns = teams_given_units_on_joining(rules);
    find_place_in_script(rules, work);
    contacts_rebuild(rules);
    calls_create(rules);
    for (uint32_t type = 0; type < rules->defs->type_count; type++) {
        work->units_earn |= rules->defs->types[type].economy.income.count > 0;
    }
    EACH_LIVING_UNIT (slot, rules->core) {
        rules_count(rules, slot, 1);
    }
    for (uint32_t i = 0; i < rules->trainers.count; i++) {
        trainer_count(rules, &rules->trainers.items[i], 1);
    }
}
