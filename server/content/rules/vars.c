/* Vars, and the prices and starting values that name them. */
#include "rules/language.h"

#include "common/integer.h"

static const char *const SCOPES[] = {[SIM_OF_MATCH] = "match",
                                     [SIM_OF_TEAM] = "team",
                                     [SIM_OF_SEAT] = "seat",
                                     [SIM_OF_UNIT] = "unit"};

static void read_var(Json *entry, SimVar *var, bool built_in)
{
    Json *of = built_in ? json_get(entry, "of") : json_need(entry, "of"),
         *start = json_get(entry, "start");
    var->scope = (SimScope)json_choice(of, "kind of holder", SCOPES, COUNT_OF(SCOPES), SIM_OF_TEAM);
    if (built_in && var->scope != SIM_OF_TEAM) {
        json_fail(of, "\"%s\" is always a team's", var->name);
    }
    var->min =
        (int32_t)json_int(json_get(entry, "min"), built_in ? 0 : -SIM_MAX_VALUE, SIM_MAX_VALUE, 0);
    var->max = (int32_t)json_int(json_get(entry, "max"), var->min, SIM_MAX_VALUE, SIM_MAX_VALUE);
    var->start = (int32_t)json_int(start, var->min, var->max,
                                   built_in ? -1 : int_clamp(0, var->min, var->max));
    var->rate = json_number(json_get(entry, "rate"), -1e6, 1e6, 0);
}

void vars_read(Loader *loader)
{
    LanguageTables *tables = &loader->language;
    ARRAY_PUSH(&tables->vars, (SimVar){"gold", SIM_OF_TEAM, -1, .max = SIM_MAX_VALUE});
    ARRAY_PUSH(&tables->vars, (SimVar){"lives", SIM_OF_TEAM, -1, .max = INT32_MAX});
    names_add(&tables->var_names, "gold");
    names_add(&tables->var_names, "lives");
    JSON_EACH_MEMBER (entry, json_limit(json_get(loader->root, "vars"), SIM_MAX_VARS - 2, "vars")) {
        const char *name = loader_copy_name(loader, entry, entry->key);
        if (name[0] == '$') {
            json_fail(entry, "the name of a var cannot begin with \"$\"");
        }
        uint32_t id = names_add(&tables->var_names, name);
        if (id == tables->vars.count) {
            ARRAY_PUSH(&tables->vars, (SimVar){.name = name});
        }
        read_var(entry, &tables->vars.items[id], id <= SIM_VAR_LIVES);
    }
    loader->defs->language.declared_vars = tables->vars.count;
}

SimVarId var_read_name(const RuleScope *scope, Json *value)
{
    return (SimVarId)json_lookup(parameter_value(scope, value), "var",
                                 &scope->loader->language.var_names, 0);
}

SimRole var_holder_read(const RuleScope *scope, const Json *at, Json *of, SimVarId id,
                        SimTeamId *team)
{
    const SimVar *var = &scope->loader->language.vars.items[id];
    SimRole role = role_read(scope, of, HAS_SELF | HAS_OTHER | HAS_SEAT);
    if (of && !role) {
        *team = loader_team(scope->loader, parameter_value(scope, of), 0);
        if (var->scope > SIM_OF_TEAM) {
            json_fail(of, "\"%s\" is a var of each %s, not of a team", var->name,
                      SCOPES[var->scope]);
        }
    } else if (!of && var->scope != SIM_OF_MATCH &&
               !(scope->has & (var->scope == SIM_OF_UNIT ? HAS_SELF : HAS_SELF | HAS_SEAT))) {
        json_fail(at, "\"%s\" is a var of each %s, and there is no \"$self\" in %s: give \"of\"",
                  var->name, SCOPES[var->scope], scope->where);
    }
    return of ? role : scope->has & HAS_SEAT && var->scope != SIM_OF_UNIT ? SIM_SEAT : SIM_SELF;
}

/* No declared var begins with $. */
SimVarId var_add_internal(Loader *loader, const Json *at, const char *name, SimScope scope)
{
    LanguageTables *tables = &loader->language;
    if (tables->vars.count == UINT16_MAX - 1) {
        json_fail(at, "too many hooks with \"once\": the limit is about %d", UINT16_MAX - 1000);
        return (SimVarId)(tables->vars.count - 1);
    }
    ByteWriter text = {0};
    write_format(&text, "$%s", name);
    const char *kept = arena_copy_text(loader->arena, (const char *)text.data);
    writer_free(&text);
    uint32_t id = loader->defs->language.declared_vars + names_add(&tables->internal_vars, kept);
    if (id == tables->vars.count) {
        ARRAY_PUSH(&tables->vars, (SimVar){kept, scope, .max = INT32_MAX});
    }
    return (SimVarId)id;
}

SimVarId var_named(const Loader *loader, const Json *at, const char *name)
{
    const Names *names = &loader->language.var_names;
    uint32_t var = names_find(names, name);
    if (var == NAMES_NONE) {
        json_fail_unknown(at, "var", name, names->list.items, names->list.count);
    }
    return var == NAMES_NONE ? 0 : (SimVarId)var;
}

SimVarValues price_read(Loader *loader, Json *value, int32_t most, bool of_units)
{
    Json *object = json_is(value, JSON_OBJECT) ? json_limit(value, SIM_MAX_VARS, "vars") : NULL;
    SimVarValue *parts = arena_alloc(loader->arena, json_count(object) + 1, sizeof *parts);
    uint32_t count = 0;
    if (!object) {
        parts[0] = (SimVarValue){SIM_VAR_GOLD, (int32_t)json_int(value, 0, most, 0)};
        count += parts[0].value > 0;
    }
    JSON_EACH_MEMBER (member, object) {
        parts[count] = (SimVarValue){var_named(loader, member, member->key),
                                     (int32_t)json_int(member, 0, most, 0)};
        if (!of_units && loader->language.vars.items[parts[count].var].scope == SIM_OF_UNIT) {
            json_fail(member, "\"%s\" is a var of units, and no unit pays or gets this",
                      member->key);
        }
        count += parts[count].value > 0;
    }
    return (SimVarValues){parts, count};
}

SimVarValues starting_values_read(Loader *loader, Json *value, bool of_units)
{
    value = json_limit(value, SIM_MAX_VARS, "vars");
    bool is_list = of_units && json_is(value, JSON_ARRAY);
    SimVarValue *starts = arena_alloc(loader->arena, json_count(value), sizeof *starts);
    uint32_t count = 0;
    for (Json *item = is_list ? json_first_item(value) : json_first_member(value); item;
         item = item->next) {
        SimVarId id = var_named(loader, item, is_list ? json_text(item, "") : item->key);
        const SimVar *var = &loader->language.vars.items[id];
        if ((var->scope == SIM_OF_UNIT) != of_units || var->scope == SIM_OF_MATCH) {
            json_fail(item, "\"%s\" is a var of %s %s, so a %s cannot give it a value", var->name,
                      var->scope == SIM_OF_MATCH ? "the" : "each", SCOPES[var->scope],
                      of_units ? "type" : "team");
        }
        bool stated = !is_list && item->kind != JSON_NULL;
        starts[count++] = (SimVarValue){
            id, (int32_t)json_int(stated ? item : NULL, var->min, var->max, var->start)};
    }
    return (SimVarValues){starts, count};
}
