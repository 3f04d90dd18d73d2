/*
 * Works out what each team could ever have, and warns of what that leaves useless. These are not
 * mistakes, since a director can give a team anything.
 */
#include "rules/internal.h"

#include "sim/lua_defs.h"
#include "json/internal.h"

#include <string.h>

typedef struct Holdings {
    bool types[SIM_MAX_TYPES];
    bool statuses[SIM_MAX_TAGS];
    bool offered[SIM_MAX_TYPES]; /* it gets these if it meets their requirements */
} Holdings;

static bool meets(const Holdings *has, SimRequirement requirement)
{
    return (requirement.type != SIM_NO_ROW && has->types[requirement.type]) ||
           (requirement.status != SIM_NO_ROW && has->statuses[requirement.status]);
}

/* The first that is not met, or NULL. */
static const SimRequirement *first_unmet(const Holdings *has, SimRequirements requirements)
{
    for (uint32_t i = 0; i < requirements.count; i++) {
        if (!meets(has, requirements.items[i])) {
            return &requirements.items[i];
        }
    }
    return NULL;
}

static void offer(bool *offered, SimTypeList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        offered[list.items[i]] = true;
    }
}

/* Adds all that can be trained or built from what it has, until nothing more can. */
static void grow(const SimDefs *defs, SimTeamId team, Holdings *has)
{
    bool *offered = has->offered, expanded[SIM_MAX_TYPES] = {false};
    SimTypeList at_once = defs->teams[team].rules.builds;
    for (uint32_t i = 0; i < at_once.count; i++) {
        offered[at_once.items[i]] |= !defs->types[at_once.items[i]].economy.build_time;
    }
    for (bool growing = true; growing;) {
        growing = false;
        for (uint32_t type = 0; type < defs->type_count; type++) {
            const SimEconomy *economy = &defs->types[type].economy;
            has->types[type] |= offered[type] && !first_unmet(has, economy->requirements);
            if (has->types[type] && !expanded[type]) {
                growing = expanded[type] = true;
                has->statuses[economy->research] |= economy->is_research;
                offer(offered, economy->trains);
                offer(offered, economy->builds);
            }
        }
    }
}

static Holdings own_holdings(const SimDefs *defs, SimTeamId team)
{
    Holdings has = {0};
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        has.types[defs->placements[i].spawn.type] |= defs->placements[i].spawn.team == team;
    }
    for (uint32_t i = 0; i < defs->rules.spawner_count; i++) {
        has.types[defs->rules.spawners[i].spawn.type] |= defs->rules.spawners[i].spawn.team == team;
    }
    grow(defs, team, &has);
    return has;
}

static bool lua_mentions(const SimLua *lua, const char *name)
{
    for (uint32_t i = 0; i < lua->files.count; i++) {
        if (strstr(lua->files.items[i].text, name)) {
            return true;
        }
    }
    return false;
}

/* There is no telling what Lua does with a name, so it counts as a step that gives it. */
static void note_lua_steps(Loader *loader, const SimLua *lua)
{
    const SimDefs *defs = loader->defs;
    for (uint32_t type = 0; type < defs->type_count; type++) {
        loader->language.types_made[type] |= lua_mentions(lua, defs->types[type].name);
    }
    for (uint32_t status = 0; status < defs->language.statuses.count; status++) {
        loader->language.team_statuses[status] |=
            lua_mentions(lua, defs->language.statuses.items[status].name);
    }
}

/* Whom a step makes something for is often not known before the match, so any team may get it. */
static Holdings with_steps(const Loader *loader, SimTeamId team, Holdings has)
{
    const SimDefs *defs = loader->defs;
    for (uint32_t type = 0; type < defs->type_count; type++) {
        const SimBrain *brain = &defs->types[type].behaviour.brain;
        has.types[type] |= loader->language.types_made[type];
        has.offered[type] |= loader->language.types_built[type];
        for (uint32_t i = 0; i < brain->state_count; i++) {
            if (brain->states[i].action == SIM_ACTION_SUMMON) {
                has.types[brain->states[i].type] = true;
            }
        }
    }
    for (uint32_t status = 0; status < SIM_MAX_TAGS; status++) {
        has.statuses[status] |= loader->language.team_statuses[status];
    }
    grow(defs, team, &has);
    return has;
}

static bool has_depot(const SimDefs *defs, const Holdings *has, SimVarId var)
{
    for (uint32_t type = 0; type < defs->type_count; type++) {
        if (has->types[type] && sim_id_list_has(defs->types[type].economy.depot, var)) {
            return true;
        }
    }
    return false;
}

static bool is_provided(const Loader *loader, const Holdings *has, SimVarId var)
{
    const SimDefs *defs = loader->defs;
    const SimVar *definition = &loader->language.vars.items[var];
    bool provided = definition->start > 0 || definition->rate > 0;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        provided |= sim_value_of(defs->teams[team].rules.vars, var) > 0;
    }
    for (uint32_t type = 0; type < defs->type_count; type++) {
        provided |= has->types[type] && sim_value_of(defs->types[type].economy.provides, var);
    }
    return provided;
}

typedef struct Survey {
    Loader *loader;
    Holdings anyone;
    bool warned[SIM_MAX_TYPES]; /* of a missing depot */
} Survey;

/* An included file may hold many types that this scenario has no use for. */
static bool is_written_here(const Loader *loader, const Json *key)
{
    return key && !key->opaque && key->file == loader->root->file;
}

static const char *var_name(const Loader *loader, SimVarId var)
{
    return loader->language.vars.items[var].name;
}

static void check_team(Survey *survey, SimTeamId team)
{
    Loader *loader = survey->loader;
    const SimDefs *defs = loader->defs;
    Holdings own = own_holdings(defs, team), all = with_steps(loader, team, own);
    for (SimTypeId type = 0; type < defs->type_count; type++) {
        const SimEconomy *economy = &defs->types[type].economy;
        survey->anyone.types[type] |= all.types[type];
        for (uint32_t i = 0; own.types[type] && i < economy->gathers.count; i++) {
            SimVarId var = economy->gathers.items[i].var;
            /* A builder may only have inherited `gathers`, in a game with nothing to gather. */
            bool matters = loader->language.vars.items[var].taken || !economy->builds.count;
            if (matters && !has_depot(defs, &all, var)) {
                survey->warned[type] = true;
                json_warn(loader->teams[team],
                          "\"%s\" gathers \"%s\", but team \"%s\" has no \"depot\" for it and "
                          "cannot build one",
                          defs->types[type].name, var_name(loader, var), defs->teams[team].name);
            }
        }
    }
    for (uint32_t status = 0; status < SIM_MAX_TAGS; status++) {
        survey->anyone.statuses[status] |= all.statuses[status];
    }
}

static void check_requirements(const Survey *survey, const Json *key, const char *owner,
                               SimRequirements requirements)
{
    const SimDefs *defs = survey->loader->defs;
    const SimRequirement *unmet = first_unmet(&survey->anyone, requirements);
    if (unmet && unmet->type != SIM_NO_ROW) {
        json_warn(key,
                  "this requirement can never be met: \"%s\" requires \"%s\", which no team has "
                  "or can get",
                  owner, defs->types[unmet->type].name);
    } else if (unmet) {
        json_warn(key,
                  "this requirement can never be met: \"%s\" requires \"%s\", which no research "
                  "or step gives to a team",
                  owner, defs->language.statuses.items[unmet->status].name);
    }
}

static void check_gatherer(const Survey *survey, SimTypeId type, const Json *key)
{
    const Loader *loader = survey->loader;
    const SimType *gatherer = &loader->defs->types[type];
    for (uint32_t i = 0; !survey->warned[type] && i < gatherer->economy.gathers.count; i++) {
        SimVarId var = gatherer->economy.gathers.items[i].var;
        bool yielded = loader->language.vars.items[var].taken;
        bool matters = is_written_here(loader, key) || (survey->anyone.types[type] && yielded);
        if (matters && !has_depot(loader->defs, &survey->anyone, var)) {
            json_warn(key->opaque ? loader->types[type] : key,
                      "\"%s\" gathers \"%s\", but no team has a \"depot\" for it or can build one",
                      gatherer->name, var_name(loader, var));
        } else if (matters && !yielded) {
            json_warn(key, "\"%s\" gathers \"%s\", but no type or obstacle \"yields\" it",
                      gatherer->name, var_name(loader, var));
        }
    }
}

static void check_type(const Survey *survey, SimTypeId id, bool offered)
{
    Loader *loader = survey->loader;
    const SimType *type = &loader->defs->types[id];
    const Json *required = loader_type_key(loader, id, "requires");
    const Json *builds = loader_type_key(loader, id, "builds");
    if (offered || is_written_here(loader, required)) {
        check_requirements(survey, required, type->name, type->economy.requirements);
    }
    check_gatherer(survey, id, loader_type_key(loader, id, "gathers"));
    for (uint32_t i = 0; offered && i < type->economy.uses.count; i++) {
        SimVarId var = type->economy.uses.items[i].var;
        if (!is_provided(loader, &survey->anyone, var)) {
            json_warn(loader_type_key(loader, id, "uses"),
                      "\"%s\" uses \"%s\", but nothing that a team can have \"provides\" it",
                      type->name, var_name(loader, var));
        }
    }
    for (uint32_t i = 0; i < type->economy.builds.count && !builds->opaque; i++) {
        const SimType *built = &loader->defs->types[type->economy.builds.items[i]];
        if (!built->economy.build_time) {
            json_warn(builds,
                      "\"%s\" has no \"build_time\", so it is finished when a worker gets there",
                      built->name);
        }
    }
}

void tech_tree_check(Loader *loader)
{
    const SimDefs *defs = loader->defs;
    if (defs->language.lua) {
        note_lua_steps(loader, defs->language.lua);
    }
    Survey survey = {.loader = loader};
    bool offered[SIM_MAX_TYPES] = {false};
    for (SimTeamId team = 0; team < defs->team_count; team++) {
        check_team(&survey, team);
        offer(offered, defs->teams[team].rules.builds);
    }
    for (SimTypeId type = 0; type < defs->type_count; type++) {
        if (survey.anyone.types[type]) {
            offer(offered, defs->types[type].economy.trains);
            offer(offered, defs->types[type].economy.builds);
        }
    }
    for (SimTypeId type = 0; type < defs->type_count; type++) {
        check_type(&survey, type, offered[type]);
    }
    const SimAbility *ability = defs->language.abilities.items;
    JSON_EACH_MEMBER (entry, json_get(loader->root, "abilities")) {
        check_requirements(&survey, json_get(entry, "requires"), ability->name,
                           ability->requirements);
        ability++;
    }
}
