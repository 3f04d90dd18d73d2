#include "rules/internal.h"

enum {
    MAX_SQUAD = 1000,
    MAX_INCOME = 1000000,
    MAX_WORKERS = 1000
};

/* Gold and lives may be given like any other var, or under keys of their own. */
static int32_t starting_value(const Loader *loader, SimVarValues starts, SimVarId var)
{
    int32_t value = loader->language.vars.items[var].start;
    for (uint32_t i = 0; i < starts.count; i++) {
        value = starts.items[i].var == var ? starts.items[i].value : value;
    }
    return value;
}

static SimVarValues half_of(Loader *loader, SimVarValues price)
{
    SimVarValue *parts = loader_keep(loader, price.items, price.count, sizeof *parts);
    for (uint32_t i = 0; i < price.count; i++) {
        parts[i].value /= 2;
    }
    return (SimVarValues){parts, price.count};
}

static void read_costs(Loader *loader, Json *entry, SimEconomy *economy)
{
    Json *refund = json_get(entry, "refund");
    economy->cost = price_read(loader, json_get(entry, "cost"), SIM_MAX_GOLD, false);
    economy->sellable = refund ? refund->kind != JSON_NULL : economy->cost.count > 0;
    if (economy->sellable) {
        economy->refund = refund ? price_read(loader, refund, SIM_MAX_GOLD, false)
                                 : half_of(loader, economy->cost);
    }
    economy->bounty = price_read(loader, json_get(entry, "bounty"), SIM_MAX_GOLD, true);
    economy->income = price_read(loader, json_get(entry, "income"), MAX_INCOME, true);
    economy->train_time = loader_ticks(loader, json_get(entry, "train_time"), 1);
    economy->squad = (uint32_t)json_int(json_get(entry, "squad"), 1, MAX_SQUAD, 1);
}

static void read_footprint(Json *entry, SimType *type)
{
    type->economy.footprint =
        (uint8_t)json_int(json_get(entry, "footprint"), 0, SIM_MAX_FOOTPRINT, 0);
    if (type->economy.footprint) {
        type->speed = 0;
        type->radius = float_max(type->radius, (float)type->economy.footprint / 2);
    }
}

/* Not those that workers build. A team with no purse gets only those that cost no gold. */
static SimTypeList buildings_with_a_cost(Loader *loader, bool has_purse)
{
    const SimDefs *defs = loader->defs;
    SimTypeId *items = arena_alloc(loader->arena, defs->type_count, sizeof *items);
    uint32_t count = 0;
    for (uint32_t i = 0; i < defs->type_count; i++) {
        const SimEconomy *economy = &defs->types[i].economy;
        if (economy->footprint && economy->cost.count && !economy->is_constructed &&
            (has_purse || !sim_value_of(economy->cost, SIM_VAR_GOLD))) {
            items[count++] = (SimTypeId)i;
        }
    }
    return (SimTypeList){items, count};
}

static SimCommander read_commander(Loader *loader, Json *value)
{
    if (!value || (json_is(value, JSON_BOOL) && !value->truth)) {
        return (SimCommander){0};
    }
    Json *settings = json_is(value, JSON_BOOL) ? NULL : value;
    static const char *const DIFFICULTIES[] = {"easy", "normal", "hard"};
    static const int WORKERS[] = {6, 14, 22}, INTERVALS[] = {3, 2, 1}, ATTACK_SIZES[] = {5, 10, 10};
    Json *difficulty = json_get(settings, "difficulty");
    SimDifficulty level =
        json_choice(difficulty, "difficulty", DIFFICULTIES, COUNT_OF(DIFFICULTIES), SIM_NORMAL);
    SimCommander commander = {.difficulty = level, .has_difficulty = difficulty != NULL};
    commander.workers =
        (uint32_t)json_int(json_get(settings, "workers"), 0, MAX_WORKERS, WORKERS[level]);
    commander.interval =
        u32_max(loader_ticks(loader, json_get(settings, "interval"), INTERVALS[level]), 1);
    commander.first_attack = loader_ticks(loader, json_get(settings, "first_attack"), 0);
    commander.attack_size = (uint32_t)json_int(json_get(settings, "attack_size"), 1, SIM_MAX_UNITS,
                                               ATTACK_SIZES[level]);
    commander.trains = type_list_read(loader, json_get(settings, "trains"), false);
    return commander;
}

static void read_team(Loader *loader, Json *entry, SimTeamRules *rules)
{
    rules->vars = starting_values_read(loader, json_get(entry, "vars"), false);
    rules->lives = (int32_t)json_int(json_get(entry, "lives"), 1, INT32_MAX,
                                     starting_value(loader, rules->vars, SIM_VAR_LIVES));
    rules->income = price_read(loader, json_get(entry, "income"), MAX_INCOME, false);
    int32_t gold = int_max(starting_value(loader, rules->vars, SIM_VAR_GOLD),
                           sim_value_of(rules->income, SIM_VAR_GOLD) ? 0 : -1);
    rules->gold = (int32_t)json_int(json_get(entry, "gold"), 0, SIM_MAX_GOLD, gold);
    rules->max_units = (uint32_t)json_int(json_get(entry, "max_units"), 1, SIM_MAX_UNITS, 0);
    rules->own_buildings = json_bool(json_get(entry, "own_buildings"), false);
    Json *builds = json_get(entry, "builds");
    rules->builds = builds ? type_list_read(loader, builds, true)
                           : buildings_with_a_cost(loader, rules->gold >= 0);
    rules->commander = read_commander(loader, json_get(entry, "commander"));
}

void rules_read_economy(Loader *loader)
{
    SimDefs *defs = loader->defs;
    for (uint32_t i = 0; i < defs->type_count; i++) {
        read_costs(loader, loader->types[i], &defs->types[i].economy);
        read_footprint(loader->types[i], &defs->types[i]);
    }
    for (uint32_t i = 0; i < defs->type_count; i++) {
        defs->types[i].economy.trains =
            type_list_read(loader, json_get(loader->types[i], "trains"), false);
    }
    resources_read(loader);
    for (uint32_t i = 0; i < defs->team_count; i++) {
        read_team(loader, loader->teams[i], &defs->teams[i].rules);
        if (defs->neutrals >> i & 1 && defs->teams[i].rules.lives >= 0) {
            json_fail(json_get(loader->teams[i], "lives"),
                      "team \"%s\" is neutral, so it cannot lose", defs->teams[i].name);
        }
    }
}
