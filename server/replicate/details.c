#include "details.h"

#include "common/hash.h"
#include "common/integer.h"
#include "sim/effects.h"

enum {
    MAX_STATUS_COLUMNS = 16,
    STAT_BITS = 20, /* enough for the largest map */
    TICK_BITS = 31
};

typedef struct ColumnList {
    Detail columns[BLOCK_MAX_DETAILS];
    uint8_t widths[BLOCK_MAX_DETAILS];
    uint32_t count;
} ColumnList;

static uint32_t bits_for(uint32_t most)
{
    return 32 - (uint32_t)__builtin_clz(most | 1);
}

static void add_column(ColumnList *list, DetailKind kind, uint32_t index, uint32_t width)
{
    if (list->count < BLOCK_MAX_DETAILS) {
        list->widths[list->count] = (uint8_t)width;
        list->columns[list->count++] = (Detail){kind, index};
    }
}

/* Any unit may get any status, so every type starts with these columns. */
static ColumnList status_columns(const SimLanguage *language)
{
    bool changed[SIM_STAT_COUNT] = {false};
    uint32_t count = language->statuses.count, stacks = 1;
    for (const SimStatus *status = language->statuses.items;
         count > 0 && status < language->statuses.items + count; status++) {
        stacks = u32_max(stacks, status->stacks);
        for (uint32_t i = 0; i < status->modifiers.count; i++) {
            changed[status->modifiers.items[i].stat] = true;
        }
    }
    static const SimStat STATS[] = {[DETAIL_MAX_HP] = SIM_STAT_HP,
                                    [DETAIL_SPEED] = SIM_STAT_SPEED,
                                    [DETAIL_SIGHT] = SIM_STAT_SIGHT,
                                    [DETAIL_RANGE] = SIM_STAT_RANGE};
    ColumnList list = {0};
    for (DetailKind kind = 0; kind < COUNT_OF(STATS); kind++) {
        if (changed[STATS[kind]]) {
            add_column(&list, kind, 0, kind == DETAIL_MAX_HP ? 31 : STAT_BITS);
        }
    }
    for (uint32_t i = 0; i < u32_min(count, MAX_STATUS_COLUMNS); i++) {
        add_column(&list, DETAIL_STATUS, 0, bits_for(count * stacks));
    }
    return list;
}

static void add_own_columns(ColumnList *list, const SimLanguage *language, const SimType *type)
{
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        add_column(list, DETAIL_COOLDOWN, type->abilities.items[i], TICK_BITS);
    }
    for (uint32_t i = 0; i < type->vars.count; i++) {
        SimVarId id = type->vars.items[i].var;
        const SimVar *var = &language->vars.items[id];
        if (id < language->declared_vars && var->scope == SIM_OF_UNIT) {
            add_column(list, DETAIL_VAR, id, bits_for((uint32_t)var->max - (uint32_t)var->min));
        }
    }
}

static void add_economy_columns(ColumnList *list, const SimDefs *defs, const SimEconomy *economy)
{
    if (economy->is_constructed && defs->rules.has_sites) {
        add_column(list, DETAIL_SITE, 0, bits_for(SITE_STEPS));
    }
    for (uint32_t i = 0; i < economy->gathers.count; i++) {
        const SimGathering *gathering = &economy->gathers.items[i];
        if (defs->language.vars.items[gathering->var].taken) {
            add_column(list, DETAIL_LOAD, gathering->var, bits_for((uint32_t)gathering->carry));
        }
    }
    for (uint32_t i = 0; i < economy->yields.count; i++) {
        SimVarValue yield = economy->yields.items[i];
        add_column(list, DETAIL_STOCK, yield.var, bits_for((uint32_t)yield.value));
    }
}

TypeDetails *details_plan(const SimDefs *defs, Arena *arena)
{
    TypeDetails *types = arena_alloc(arena, defs->type_count, sizeof *types);
    ColumnList common = status_columns(&defs->language);
    for (uint32_t type = 0; type < defs->type_count; type++) {
        ColumnList list = common;
        add_economy_columns(&list, defs, &defs->types[type].economy);
        add_own_columns(&list, &defs->language, &defs->types[type]);
        size_t size = list.count * sizeof(Detail);
        types[type] = (TypeDetails){
            .shape = {list.count ? hash_bytes(list.count, list.widths, list.count) : 0, list.count,
                      block_safe_units(list.widths, list.count)},
            .columns = memcpy(arena_alloc(arena, size, 1), list.columns, size),
            .type = &defs->types[type]};
    }
    return types;
}

/* `scale` turns it into cells. */
static uint32_t stat_detail(float value, float usual, float scale)
{
    return value == usual ? 0
                          : 1 + (uint32_t)float_clamp(value * scale * STAT_STEPS + 0.5f, 0,
                                                      (1 << STAT_BITS) - 2);
}

static uint32_t read_stat(DetailKind kind, const SimStatsView *stats, const SimType *type,
                          uint32_t tick_rate)
{
    switch (kind) {
    case DETAIL_MAX_HP:
        return stats->hp == type->hp ? 0 : 1 + (uint32_t)stats->hp;
    case DETAIL_SPEED:
        return stat_detail(stats->speed, type->speed, (float)tick_rate);
    case DETAIL_SIGHT:
        return stat_detail(stats->sight, type->behaviour.sight, 1);
    default:
        return type->behaviour.armed
                   ? stat_detail(stats->weapon.range, type->behaviour.weapon.range, 1)
                   : 0;
    }
}

/* Those that will end go first, so that a long list of research cannot crowd them out. */
static uint32_t read_statuses(const SimWorld *world, SimSlot slot, uint32_t *details)
{
    SimStatusView statuses[SIM_MAX_TAGS];
    uint32_t kinds = sim_defs(world)->language.statuses.count, used = 0;
    size_t count = kinds ? sim_unit_statuses(world, slot, statuses) : 0;
    for (int permanent = 0; permanent <= 1; permanent++) {
        for (size_t i = 0; i < count && used < MAX_STATUS_COLUMNS; i++) {
            if ((statuses[i].ends_at == 0) == permanent) {
                details[used++] = 1 + statuses[i].status + (statuses[i].stacks - 1u) * kinds;
            }
        }
    }
    return used;
}

/* A load from before a morph or a reload may be more than its column holds. */
static uint32_t read_economy(Detail detail, const SimType *type, const SimWorld *world,
                             SimSlot slot)
{
    SimVarId var = (SimVarId)detail.index;
    if (detail.kind == DETAIL_LOAD) {
        return (uint32_t)int_min(sim_unit_load(world, slot, var),
                                 sim_gathering(&type->economy, var)->carry);
    }
    if (detail.kind == DETAIL_STOCK) {
        return (uint32_t)sim_unit_stock(world, slot, var);
    }
    uint64_t left = sim_unit_work_left(world, slot), all = u32_max(type->economy.build_time, 1);
    return left ? 1 + (uint32_t)((all - left) * SITE_STEPS / all) : 0;
}

void details_read(const TypeDetails *type, const SimWorld *world, SimSlot slot, bool friendly,
                  uint32_t *values)
{
    const SimDefs *defs = sim_defs(world);
    uint32_t statuses[MAX_STATUS_COLUMNS], status_count = read_statuses(world, slot, statuses),
                                           next_status = 0;
    SimStatsView stats = status_count ? sim_unit_stats(world, slot) : (SimStatsView){0};
    SimVarValue vars[SIM_MAX_VARS];
    SimVarValues own = {
        vars, friendly && type->type->vars.count ? (uint32_t)sim_unit_vars(world, slot, vars) : 0};
    for (uint32_t column = 0; column < type->shape.details; column++) {
        Detail detail = type->columns[column];
        if (detail.kind == DETAIL_STATUS) {
            values[column] = next_status < status_count ? statuses[next_status++] : 0;
        } else if (detail.kind == DETAIL_VAR) {
            const SimVar *var = &defs->language.vars.items[detail.index];
            int32_t value =
                int_clamp(sim_value_of(own, (SimVarId)detail.index), var->min, var->max);
            values[column] = friendly ? (uint32_t)value - (uint32_t)var->min : 0;
        } else if (detail.kind >= DETAIL_SITE) {
            values[column] = read_economy(detail, type->type, world, slot);
        } else if (detail.kind == DETAIL_COOLDOWN) {
            values[column] =
                friendly ? sim_ability_ready_at(world, slot, (SimAbilityId)detail.index) : 0;
        } else {
            values[column] =
                status_count ? read_stat(detail.kind, &stats, type->type, defs->tick_rate) : 0;
        }
    }
}
