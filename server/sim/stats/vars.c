/*
 * Vars. A unit's are worked out when they are read, so a growing one costs nothing in between. Gold
 * and lives are kept with their teams, where a negative value means none.
 */
#include "internal.h"

static const SimVar *definition(const Stats *stats, SimVarId var)
{
    return &stats->defs->language.vars.items[var];
}

static int32_t within_bounds(const SimVar *var, int64_t value)
{
    int32_t least = var->is_supply ? -SIM_MAX_VALUE : var->min;
    return value < least ? least : value > var->max ? var->max : (int32_t)value;
}

/* Counted from the start of the match, so that writing a value loses no fraction. */
static int64_t growth(const Stats *stats, const SimVar *var, uint32_t since)
{
    double rate = fabs(var->rate), ticks = stats->defs->tick_rate;
    int64_t grown =
        (int64_t)(rate * stats->core->tick / ticks + 1e-9) - (int64_t)(rate * since / ticks + 1e-9);
    return var->rate < 0 ? -grown : grown;
}

static UnitVar *unit_var(const Stats *stats, SimSlot slot, SimVarId var)
{
    for (uint32_t at = stats->bearers ? stats->bearers[slot].vars : 0; at;
         at = stats->vars.items[at].next) {
        if (stats->vars.items[at].var == var) {
            return &stats->vars.items[at];
        }
    }
    return NULL;
}

static UnitVar *add_unit_var(Stats *stats, SimSlot slot, SimVarId var, int32_t value)
{
    if (stats->vars.count == 0) {
        ARRAY_PUSH(&stats->vars, (UnitVar){0});
    }
    ARRAY_PUSH(&stats->vars,
               (UnitVar){stats->bearers[slot].vars, value, stats->core->tick, .var = var});
    stats->bearers[slot].vars = stats->vars.count - 1;
    return &stats->vars.items[stats->vars.count - 1];
}

/* NULL if there is no such holder. */
static int32_t *shared_value(const Stats *stats, SimVarId var, Holder holder)
{
    SimScope scope = definition(stats, var)->scope;
    uint32_t row = stats->first_shared[var];
    if (scope != SIM_OF_MATCH && holder.team >= stats->defs->team_count) {
        return NULL;
    }
    if (var <= SIM_VAR_LIVES) {
        TeamState *team = &stats->core->teams.items[holder.team];
        return var == SIM_VAR_GOLD ? &team->gold : &team->lives;
    }
    if (scope == SIM_OF_SEAT) {
        if (holder.seat == 0 || holder.seat > stats->defs->teams[holder.team].seats) {
            return NULL;
        }
        row += stats->first_seat[holder.team] + holder.seat - 1;
    }
    return &stats->shared_vars.items[row + (scope == SIM_OF_TEAM ? holder.team : 0)].value;
}

static int32_t grown_value(const Stats *stats, const UnitVar *node)
{
    const SimVar *var = definition(stats, node->var);
    return within_bounds(var, node->value + (var->rate ? growth(stats, var, node->since) : 0));
}

/* For a supply, without what units provide and use. */
static bool read_own(const Stats *stats, SimVarId id, Holder holder, int32_t *value)
{
    if (definition(stats, id)->scope == SIM_OF_UNIT) {
        const UnitVar *node = unit_var(stats, holder.slot, id);
        *value = node ? grown_value(stats, node) : 0;
        return node;
    }
    const int32_t *shared = shared_value(stats, id, holder);
    bool present = shared && (id > SIM_VAR_LIVES || *shared >= 0);
    *value = present ? *shared : 0;
    return present;
}

Supply team_supply(const Stats *stats, SimTeamId team, SimVarId var)
{
    Supply supply = stats->supplies[team * stats->defs->language.declared_vars + var];
    int32_t own;
    read_own(stats, var, (Holder){.team = team}, &own);
    supply.provided = within_bounds(definition(stats, var), supply.provided + own);
    return supply;
}

bool var_read(const Stats *stats, SimVarId id, Holder holder, int32_t *value)
{
    bool present = read_own(stats, id, holder, value);
    if (present && definition(stats, id)->is_supply) {
        Supply supply = team_supply(stats, holder.team, id);
        *value = within_bounds(definition(stats, id), supply.provided - supply.used);
    }
    return present;
}

int32_t var_value(const Stats *stats, SimVarId var, Holder holder)
{
    int32_t value;
    var_read(stats, var, holder, &value);
    return value;
}

static bool write_unit_var(Stats *stats, SimVarId var, SimSlot slot, int32_t value)
{
    UnitVar *node = unit_var(stats, slot, var);
    if (!node && slot && var >= stats->defs->language.declared_vars) {
        node = add_unit_var(stats, slot, var, 0);
    }
    if (!node || var_value(stats, var, (Holder){.slot = slot}) == value) {
        return false;
    }
    node->value = value;
    node->since = stats->core->tick;
    unit_wake(stats->core, slot);
    return true;
}

bool var_write(Stats *stats, SimVarId id, Holder holder, int64_t wanted)
{
    const SimVar *var = definition(stats, id);
    int32_t value = within_bounds(var, wanted);
    if (var->scope == SIM_OF_UNIT) {
        return write_unit_var(stats, id, holder.slot, value);
    }
    int32_t *shared = shared_value(stats, id, holder);
    if (!shared || *shared == value) {
        return false;
    }
    *shared = value;
    if (id <= SIM_VAR_LIVES) {
        *(id == SIM_VAR_GOLD ? &stats->gold_changed : &stats->lives_changed) |=
            sim_team_bit(holder.team);
    }
    return true;
}

bool var_add(Stats *stats, SimVarId var, Holder holder, int64_t amount)
{
    int32_t value;
    bool present = read_own(stats, var, holder, &value);
    /* A team with no lives to lose must not be defeated by losing one. */
    return amount != 0 && (present || var != SIM_VAR_LIVES || amount > 0) &&
           var_write(stats, var, holder, value + amount);
}

void vars_give(Stats *stats, SimSlot slot)
{
    SimVarValues starts = unit_type(stats->core, slot)->vars;
    for (uint32_t i = 0; i < starts.count; i++) {
        if (!unit_var(stats, slot, starts.items[i].var)) {
            add_unit_var(stats, slot, starts.items[i].var, starts.items[i].value);
        }
    }
}

void vars_carry_over(Stats *stats, const Stats *old)
{
    for (uint32_t i = 1; i < old->vars.count; i++) {
        UnitVar *node = &stats->vars.items[i];
        if (node->var >= stats->defs->language.declared_vars) {
            continue;
        }
        const SimVar *before = definition(old, old->vars.items[i].var);
        const SimVar *now = definition(stats, node->var);
        if (before->scope == SIM_OF_UNIT &&
            (before->rate != now->rate || before->min != now->min || before->max != now->max)) {
            node->value = grown_value(old, &old->vars.items[i]);
            node->since = stats->core->tick;
        }
    }
}

void vars_grow(Stats *stats)
{
    for (SimVarId id = 0; id < stats->defs->language.declared_vars; id++) {
        const SimVar *var = definition(stats, id);
        int64_t grown = var->rate ? growth(stats, var, stats->core->tick - 1) : 0;
        for (SimTeamId team = 0; grown && id <= SIM_VAR_LIVES && team < stats->defs->team_count;
             team++) {
            var_add(stats, id, (Holder){.team = team}, grown);
        }
        for (uint32_t row = stats->first_shared[id]; grown && row < stats->first_shared[id + 1];
             row++) {
            int32_t *value = &stats->shared_vars.items[row].value;
            *value = within_bounds(var, *value + grown);
        }
    }
}

static void add_rows(Stats *stats, SimVarId id, SimTeamId team)
{
    const SimVar *var = definition(stats, id);
    SimVarValues starts = stats->defs->teams[team].rules.vars;
    SharedVar row = {var->start, id, team, .seat = var->scope == SIM_OF_SEAT};
    for (uint32_t i = 0; i < starts.count; i++) {
        row.value = starts.items[i].var == id ? starts.items[i].value : row.value;
    }
    uint32_t count = var->scope == SIM_OF_SEAT ? stats->defs->teams[team].seats
                                               : var->scope == SIM_OF_TEAM || team == 0;
    for (uint32_t i = 0; i < count; i++, row.seat++) {
        ARRAY_PUSH(&stats->shared_vars, row);
    }
}

void shared_vars_rebuild(Stats *stats)
{
    const SimDefs *defs = stats->defs;
    SharedVar *old = stats->shared_vars.items;
    uint32_t old_count = stats->shared_vars.count, var_count = defs->language.vars.count;
    memset(&stats->shared_vars, 0, sizeof stats->shared_vars);
    for (uint32_t team = 1; team < defs->team_count; team++) {
        stats->first_seat[team] = stats->first_seat[team - 1] + defs->teams[team - 1].seats;
    }
    free(stats->first_shared);
    stats->first_shared = memory_alloc(var_count + 1, sizeof *stats->first_shared);
    for (uint32_t id = SIM_VAR_LIVES + 1; id < var_count; id++) {
        for (SimTeamId team = 0;
             team < defs->team_count && definition(stats, (SimVarId)id)->scope != SIM_OF_UNIT;
             team++) {
            add_rows(stats, (SimVarId)id, team);
        }
        stats->first_shared[id + 1] = stats->shared_vars.count;
    }
    for (uint32_t i = 0; i < old_count; i++) {
        SimVarId id = old[i].var;
        if (id > SIM_VAR_LIVES && id < var_count && definition(stats, id)->scope != SIM_OF_UNIT) {
            var_write(stats, id, (Holder){0, old[i].team, old[i].seat}, old[i].value);
        }
    }
    free(old);
}
