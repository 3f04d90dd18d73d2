/* The keys that make an economy: sources, workers, depots, supply, requirements and research. */
#include "rules/internal.h"

#include "json/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_CARRY = 10,
    DEFAULT_GATHER_SECONDS = 2,
    MAX_RESOURCES = 8, /* in one key of one type, since clients get a column for each */
    MAX_REQUIREMENTS = 32,
    MAX_SUPPLY = 1000000
};

/* Null takes away what a type has inherited. */
static Json *unless_null(Json *value)
{
    return json_is(value, JSON_NULL) ? NULL : value;
}

static Json *type_key(const Loader *loader, SimTypeId type, const char *key)
{
    return unless_null(loader_type_key(loader, type, key));
}

static SimVarId read_resource(const Loader *loader, const Json *at, const char *name)
{
    SimVarId var = var_named(loader, at, name);
    if (loader->language.vars.items[var].scope != SIM_OF_TEAM) {
        json_fail(at, "\"%s\" must be a team's var here: give it \"of\": \"team\"", name);
    }
    return var;
}

/* Adds one of the engine's vars for a resource, unless it is `there`. */
static SimVarId companion(Loader *loader, const Json *at, const char *kind, SimVarId var,
                          SimVarId there)
{
    char name[NAME_MAX_BYTES + 16];
    snprintf(name, sizeof name, "%s.%s", kind, loader->language.vars.items[var].name);
    return there ? there : var_add_internal(loader, at, name, SIM_OF_UNIT);
}

static void let_units_hold(Loader *loader, const Json *at, SimVarId var)
{
    SimVarId held = companion(loader, at, "held", var, loader->language.vars.items[var].held);
    loader->language.vars.items[var].held = held;
}

/* A number, which is gold, or an object by var. */
static SimVarValues read_amounts(Loader *loader, Json *value, int32_t most)
{
    Json *object = json_is(value, JSON_OBJECT) ? json_limit(value, MAX_RESOURCES, "vars") : NULL;
    JSON_EACH_MEMBER (member, object) {
        read_resource(loader, member, member->key);
    }
    return price_read(loader, value, most, false);
}

static SimVarValues read_yields(Loader *loader, Json *value)
{
    SimVarValues yields = read_amounts(loader, value, SIM_MAX_VALUE);
    for (uint32_t i = 0; i < yields.count; i++) {
        SimVarId var = yields.items[i].var;
        let_units_hold(loader, value, var);
        SimVarId taken =
            companion(loader, value, "taken", var, loader->language.vars.items[var].taken);
        loader->language.vars.items[var].taken = taken;
        loader->defs->rules.has_sources = true;
    }
    return yields;
}

static SimVarValues read_supply(Loader *loader, Json *value)
{
    SimVarValues supply = read_amounts(loader, value, MAX_SUPPLY);
    for (uint32_t i = 0; i < supply.count; i++) {
        SimVar *var = &loader->language.vars.items[supply.items[i].var];
        if (supply.items[i].var <= SIM_VAR_LIVES) {
            json_fail(value,
                      "\"%s\" cannot be a supply: name a var of your own, as in {\"food\": 1}",
                      var->name);
        }
        var->is_supply = true;
    }
    return supply;
}

static void read_gathers(Loader *loader, Json *table, SimEconomy *economy)
{
    table = json_limit(table, MAX_RESOURCES, "vars");
    SimGathering *items = arena_alloc(loader->arena, json_count(table), sizeof *items);
    economy->gathers.items = items;
    JSON_EACH_MEMBER (entry, table) {
        if (entry->kind != JSON_NULL) {
            SimGathering *gathering = &items[economy->gathers.count++];
            gathering->var = read_resource(loader, entry, entry->key);
            gathering->carry =
                (int32_t)json_int(json_get(entry, "carry"), 1, SIM_MAX_VALUE, DEFAULT_CARRY);
            gathering->time =
                u32_max(loader_ticks(loader, json_get(entry, "time"), DEFAULT_GATHER_SECONDS), 1);
        }
    }
}

static SimIdList read_depot(Loader *loader, Json *list)
{
    uint32_t *vars = arena_alloc(loader->arena, json_count(list) + 1, sizeof *vars), count = 0;
    EACH_OF(item, list)
    {
        SimVarId var = read_resource(loader, item, json_text(item, "gold"));
        vars[count] = var;
        count += !sim_id_list_has((SimIdList){vars, count}, var);
    }
    return (SimIdList){vars, count};
}

static SimRequirement read_requirement(const Loader *loader, const Json *item)
{
    const char *name = json_text(item, "");
    const Names *types = &loader->type_names, *statuses = &loader->language.statuses;
    uint32_t type = names_find(types, name), status = names_find(statuses, name);
    if (type == NAMES_NONE && status == NAMES_NONE) {
        const Names *near =
            name_nearest(name, statuses->list.items, statuses->list.count) ? statuses : types;
        json_fail_unknown(item, "type or status", name, near->list.items, near->list.count);
    }
    if (type != NAMES_NONE && loader->defs->types[type].economy.is_research) {
        return (SimRequirement){SIM_NO_ROW, loader->defs->types[type].economy.research};
    }
    return (SimRequirement){type == NAMES_NONE ? SIM_NO_ROW : (SimTypeId)type,
                            status == NAMES_NONE ? SIM_NO_ROW : (SimStatusId)status};
}

SimRequirements requirements_read(Loader *loader, Json *list)
{
    list = json_is(list, JSON_ARRAY) ? json_limit(list, MAX_REQUIREMENTS, "requirements")
                                     : unless_null(list);
    SimRequirement *items = arena_alloc(loader->arena, json_count(list) + 1, sizeof *items);
    uint32_t count = 0;
    EACH_OF(item, list)
    {
        items[count++] = read_requirement(loader, item);
    }
    return (SimRequirements){items, count};
}

/* It is no unit, so it counts toward no limit. */
static void read_research(Loader *loader, Json *status, SimType *type)
{
    type->economy.is_research = true;
    type->economy.research =
        (SimStatusId)json_lookup(status, "status", &loader->language.statuses, 0);
    type->economy.squad = 1;
    sim_tags_add(&type->tags, SIM_TAG_UNTARGETABLE);
    if (type->economy.footprint) {
        json_fail(status, "research is trained, so it cannot have a footprint");
    }
}

/* Its brain must take orders to move, as that is how it is sent to work. */
static void let_work(SimType *type, const Json *key, uint32_t count, CommandNeed need)
{
    if (count && type->speed > 0 && sim_behaviour_obeys(&type->behaviour, SIM_COMMAND_MOVE)) {
        type->behaviour.commands |= 1u << need;
    } else if (count && !key->opaque) {
        json_warn(key, "\"%s\" cannot be sent to work: it needs a speed, and a brain that obeys",
                  type->name);
    }
}

static void read_type(Loader *loader, SimTypeId id)
{
    SimType *type = &loader->defs->types[id];
    SimEconomy *economy = &type->economy;
    Json *gathers = type_key(loader, id, "gathers"), *builds = type_key(loader, id, "builds");
    Json *time = type_key(loader, id, "build_time"), *research = type_key(loader, id, "research");
    economy->yields = read_yields(loader, type_key(loader, id, "yields"));
    read_gathers(loader, gathers, economy);
    economy->depot = read_depot(loader, type_key(loader, id, "depot"));
    economy->builds = type_list_read(loader, builds, true);
    economy->build_time = loader_ticks(loader, time, 0);
    economy->build_time += !economy->build_time && json_is(time, JSON_NUMBER) && time->number > 0;
    economy->is_constructed = economy->footprint && economy->build_time;
    economy->provides = read_supply(loader, type_key(loader, id, "provides"));
    economy->uses = read_supply(loader, type_key(loader, id, "uses"));
    if (research) {
        read_research(loader, research, type);
    }
    let_work(type, gathers, economy->gathers.count, NEEDS_GATHERING);
    let_work(type, builds, economy->builds.count, NEEDS_BUILDING);
}

/* A site holds its price until it is finished. */
static void allow_sites(Loader *loader, SimTypeId builder)
{
    SimDefs *defs = loader->defs;
    SimTypeList builds = defs->types[builder].economy.builds;
    for (uint32_t i = 0; i < builds.count; i++) {
        SimEconomy *economy = &defs->types[builds.items[i]].economy;
        economy->is_constructed = defs->rules.has_sites = true;
        for (uint32_t part = 0; part < economy->cost.count; part++) {
            let_units_hold(loader, loader->types[builder], economy->cost.items[part].var);
        }
    }
}

static void read_obstacles(Loader *loader)
{
    SimRules *rules = &loader->defs->rules;
    for (uint32_t i = 0; i < rules->obstacle_count; i++) {
        Json *entry = json_find(json_get(loader->root, "obstacles"), rules->obstacles[i].name);
        rules->obstacles[i].yields = read_yields(loader, unless_null(json_get(entry, "yields")));
    }
}

void resources_read(Loader *loader)
{
    SimDefs *defs = loader->defs;
    for (SimTypeId id = 0; id < (SimTypeId)defs->type_count; id++) {
        read_type(loader, id);
    }
    for (SimTypeId id = 0; id < (SimTypeId)defs->type_count; id++) {
        allow_sites(loader, id);
        defs->types[id].economy.requirements =
            requirements_read(loader, loader_type_key(loader, id, "requires"));
    }
    read_obstacles(loader);
}
