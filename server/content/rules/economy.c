#include "rules/internal.h"

enum {
    MAX_SQUAD = 1000,
    MAX_INCOME = 1000000,
    DEFAULT_ATTACK_SIZE = 10
};

static int32_t read_gold(const Json *value, int32_t fallback)
{
    return (int32_t)json_int(value, 0, SIM_MAX_GOLD, fallback);
}

static void read_costs(const Loader *loader, Json *entry, SimEconomy *economy)
{
    economy->cost = read_gold(json_get(entry, "cost"), 0);
    Json *refund = json_get(entry, "refund");
    economy->refund = json_is(refund, JSON_NULL)
                          ? -1
                          : read_gold(refund, economy->cost > 0 ? economy->cost / 2 : -1);
    economy->bounty = read_gold(json_get(entry, "bounty"), 0);
    economy->income = (int32_t)json_int(json_get(entry, "income"), 0, MAX_INCOME, 0);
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

static SimTypeList read_types(Loader *loader, Json *list, bool buildings)
{
    list = json_limit(list, SIM_MAX_TYPES, "types");
    SimTypeId *items = arena_alloc(loader->arena, json_count(list), sizeof *items);
    uint32_t count = 0;
    JSON_EACH_ITEM (item, list) {
        items[count] = loader_type(loader, item, 0);
        const SimType *type = &loader->defs->types[items[count++]];
        if ((type->economy.footprint > 0) != buildings) {
            json_fail(item,
                      buildings ? "\"%s\" has no footprint, so it is trained, not built"
                                : "\"%s\" has a footprint, so it is built, not trained",
                      type->name);
        }
    }
    return (SimTypeList){items, count};
}

static SimTypeList buildings_with_a_cost(Loader *loader)
{
    const SimDefs *defs = loader->defs;
    SimTypeId *items = arena_alloc(loader->arena, defs->type_count, sizeof *items);
    uint32_t count = 0;
    for (uint32_t i = 0; i < defs->type_count; i++) {
        if (defs->types[i].economy.footprint && defs->types[i].economy.cost > 0) {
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
    SimCommander commander;
    commander.interval = u32_max(loader_ticks(loader, json_get(settings, "interval"), 2), 1);
    commander.first_attack = loader_ticks(loader, json_get(settings, "first_attack"), 0);
    commander.attack_size = (uint32_t)json_int(json_get(settings, "attack_size"), 1, SIM_MAX_UNITS,
                                               DEFAULT_ATTACK_SIZE);
    commander.trains = read_types(loader, json_get(settings, "trains"), false);
    return commander;
}

static void read_team(Loader *loader, Json *entry, SimTeamRules *rules)
{
    rules->lives = (int32_t)json_int(json_get(entry, "lives"), 1, INT32_MAX, -1);
    rules->income = (int32_t)json_int(json_get(entry, "income"), 0, MAX_INCOME, 0);
    rules->gold = read_gold(json_get(entry, "gold"), rules->income ? 0 : -1);
    rules->max_units = (uint32_t)json_int(json_get(entry, "max_units"), 1, SIM_MAX_UNITS, 0);
    rules->own_buildings = json_bool(json_get(entry, "own_buildings"), false);
    Json *builds = json_get(entry, "builds");
    rules->builds = builds || rules->gold < 0 ? read_types(loader, builds, true)
                                              : buildings_with_a_cost(loader);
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
            read_types(loader, json_get(loader->types[i], "trains"), false);
    }
    for (uint32_t i = 0; i < defs->team_count; i++) {
        read_team(loader, loader->teams[i], &defs->teams[i].rules);
    }
}
