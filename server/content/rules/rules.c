/* How a match starts and ends, and the order in which the rest of the rules is read. */
#include "rules/internal.h"
#include "sim/standing.h"

#include <stdlib.h>

enum {
    MAX_ENDINGS = 256,
    DEFAULT_MAX_SALES = 3
};

static void read_start(Loader *loader)
{
    SimDefs *defs = loader->defs;
    uint32_t seats = 0;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        seats += defs->teams[team].seats;
    }
    const Json *min_players = json_get(loader->root, "min_players");
    defs->rules.min_players = (uint32_t)json_int(min_players, 0, INT32_MAX, 1);
    if (defs->rules.min_players > u32_max(seats, 1)) {
        json_fail(min_players, "the match could never start: the teams have %u seats", seats);
    }
    defs->rules.wait_for_ready = json_bool(json_get(loader->root, "wait_for_ready"), false);
}

static void read_mazing(Loader *loader)
{
    static const char *const SEALING[] = {"refuse", "attack"};
    SimMazing *mazing = &loader->defs->rules.mazing;
    Json *settings = json_get(loader->root, "mazing");
    mazing->may_seal =
        json_choice(json_get(settings, "sealing"), "setting", SEALING, COUNT_OF(SEALING), 0);
    mazing->max_sales =
        (uint32_t)json_int(json_get(settings, "max_sales"), 0, INT32_MAX, DEFAULT_MAX_SALES);
}

static void read_placed_goals(Loader *loader)
{
    SimPlacement *placement = loader->defs->placements;
    JSON_EACH_ITEM (entry, json_get(loader->root, "units")) {
        if (json_int(json_get(entry, "count"), 0, SIM_MAX_UNITS, 1) == 0) {
            json_get(entry, "goal"); /* it has no placement */
            continue;
        }
        creep_read(loader, entry, &placement->spawn, placement->area, true);
        placement++;
    }
}

static void check_waves_end(const SimRules *rules, const Json *at)
{
    if (rules->wave_count == 0 && rules->spawner_count == 0) {
        json_fail(at, "there are no waves or spawners to survive");
    }
    for (uint32_t i = 0; rules->wave_count == 0 && i < rules->spawner_count; i++) {
        if (rules->spawners[i].count == SIM_ENDLESS) {
            json_fail(at, "this can never happen: spawners[%u] has no \"count\"", i);
        }
    }
}

/* A type that has a cost can be sold and built unless it says otherwise, which is easy to miss. */
static void warn_if_traded(const SimDefs *defs, const SimEnding *ending, const Json *at)
{
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        const SimSpawn *spawn = &defs->placements[i].spawn;
        const SimType *type = &defs->types[spawn->type];
        if (sim_ending_counts(ending, spawn->name, spawn->type) && defs->teams[spawn->team].seats &&
            type->economy.footprint && type->economy.sellable &&
            !sim_tags_have(&type->tags, SIM_TAG_UNCOMMANDABLE)) {
            bool built = sim_type_list_has(defs->teams[spawn->team].rules.builds, spawn->type);
            json_warn(at,
                      "a player can sell this \"%s\" and so lose the match: give the type "
                      "\"refund\": null%s",
                      type->name,
                      built
                          ? ". Players can build more, too, unless their team lists its \"builds\""
                          : "");
            return;
        }
    }
}

static void read_victims(Loader *loader, Json *entry, SimEnding *ending)
{
    Json *unit = json_get(entry, "unit"), *types = json_get(entry, "types");
    if (types) {
        json_fail(unit, "give \"unit\" or \"types\", not both");
        ending->types = type_list_read_any(loader, types);
    } else if (!unit) {
        json_fail_missing(entry, "\"unit\" or \"types\"");
    }
    if (types && ending->types.count == 0) {
        json_fail(types, "this can never happen: the list is empty");
    }
    ending->name = unit ? loader_unit_name(loader, unit) : 0;
    warn_if_traded(loader->defs, ending, types ? types : unit);
}

static SimEnding read_ending(Loader *loader, Json *entry)
{
    const char *names[SIM_ENDING_KIND_COUNT];
    for (SimEndingKind kind = 0; kind < SIM_ENDING_KIND_COUNT; kind++) {
        names[kind] = sim_ending_name(kind);
    }
    Json *when = json_need(entry, "when");
    SimEnding ending = {.winner = SIM_NO_TEAM};
    ending.kind = json_choice(when, "ending", names, SIM_ENDING_KIND_COUNT, SIM_ENDING_LAST_TEAM);
    /* Lives and `end` steps are in force anyway, so an entry can only describe them. */
    Json *description = ending.kind < SIM_ENDING_LAST_TEAM ? json_need(entry, "description")
                                                           : json_get(entry, "description");
    ending.description = arena_copy_text(loader->arena, json_text(description, ""));
    if (ending.kind > SIM_ENDING_LAST_TEAM) {
        ending.winner = loader_team(loader, json_get(entry, "winner"), SIM_NO_TEAM);
    }
    if (ending.winner != SIM_NO_TEAM && loader->defs->neutrals & sim_team_bit(ending.winner)) {
        json_fail(json_get(entry, "winner"), "team \"%s\" is neutral, so it cannot win",
                  loader->defs->teams[ending.winner].name);
    }
    if (ending.kind == SIM_ENDING_WAVES) {
        check_waves_end(&loader->defs->rules, when);
    } else if (ending.kind == SIM_ENDING_DEATH) {
        read_victims(loader, entry, &ending);
    } else if (ending.kind == SIM_ENDING_TIME) {
        ending.tick = loader_ticks(loader, json_need(entry, "time"), 0);
    }
    return ending;
}

static void read_endings(Loader *loader)
{
    SimRules *rules = &loader->defs->rules;
    Json *endings = json_limit(json_get(loader->root, "endings"), MAX_ENDINGS, "endings");
    rules->endings = arena_alloc(loader->arena, json_count(endings), sizeof *rules->endings);
    JSON_EACH_ITEM (entry, endings) {
        rules->endings[rules->ending_count++] = read_ending(loader, entry);
    }
}

void rules_read(Loader *loader)
{

    read_start(loader);
    read_mazing(loader);
    read_placed_goals(loader);
    spawners_read(loader);
    script_read(loader);
    read_endings(loader);
    if (!json_failed(loader->root)) {
        creeps_check(loader);
        tech_tree_check(loader);
    }
}
