/*
 * What the readers of a scenario's sections share. They run in the order that scenario/read.c
 * lists, and loading stops after the first that reports a mistake with json_fail, so each can rely
 * on those before it. A key that none of them asks for is a mistake.
 */
#pragma once

#include "content/json.h"
#include "sim/command.h"
#include "sim/defs.h"

enum {
    LEGEND_SIZE = 128,
    LEGEND_UNKNOWN = 255, /* no Cell has this value */
    NAME_MAX_BYTES = 127
};

/* What becomes defs->language, as it grows. */
typedef struct LanguageTables {
    Names tags, damage_kinds, signals, var_names, statuses, abilities; /* numbered as in defs */
    Names kinds_dealt, signals_sent, functions;
    Names internal_vars; /* those after the declared ones */
    ARRAY(SimVar) vars;
    ARRAY(SimRule) rules;
    uint32_t step_count;
    /* What some step makes, and applies to a team. */
    bool types_made[SIM_MAX_TYPES], team_statuses[SIM_MAX_TAGS];
    bool types_built[SIM_MAX_TYPES]; /* by steps too, but only once their requirements are met */
} LanguageTables;

/* A unit that may be a creep, and the entry that describes it. */
typedef struct CreepEntry {
    Json *entry;
    SimSpawn spawn;
    Vec2 area;
    bool has_place; /* that is known before the match */
} CreepEntry;

typedef struct OpenedArea {
    Vec2 corner, far_corner;
} OpenedArea;

typedef struct Loader {
    JsonReader *reader; /* freed after loading, with every Json and its text */
    struct Sources *sources;
    const struct SourceFile *source; /* the scenario's own */
    Json *root;                      /* the scenario */
    Json *built_in;                  /* the root of types.json */
    SimDefs *defs;
    Arena *arena; /* for everything that defs points to */

    /* One object for each row of the table in defs. A type's holds what it inherits, too. */
    Json **teams, **types;
    Names team_names, type_names, route_names, unit_names; /* numbered as in defs */

    /* What each letter of the map's rows stands for. The standard letters are there already. */
    Cell legend[LEGEND_SIZE];

    SimTeamMask teams_of_type[SIM_MAX_TYPES]; /* that an entry, a spawner or a step gives one to */

    LanguageTables language;
    ARRAY(CreepEntry) creeps;
    uint32_t route_capacity; /* of defs->routes, once goals have been added to it */

    uint64_t cells_searched;  /* for floor in units' areas */
    ARRAY(OpenedArea) opened; /* where `set_cell` steps lay ground */
    bool placing_at_start;    /* which comes before any of those */

    /* It reads what Lua gives, and cannot add to the definitions. It has no JSON but the step's. */
    bool in_match;
} Loader;

/* Frees its tables. */
void loader_release(Loader *loader);

extern const char *const STANCE_NAMES[SIM_STANCE_COUNT];

/* Each gives the fallback, or else zero, for a value that is absent or a mistake. */
SimTeamId loader_team(const Loader *loader, const Json *value, SimTeamId fallback);
SimTypeId loader_type(const Loader *loader, const Json *value, SimTypeId fallback);
SimRouteId loader_route(const Loader *loader, const Json *value);
/* A name that units have been given. */
SimNameId loader_unit_name(const Loader *loader, const Json *value);
/* A name to give to units, new or not. */
SimNameId loader_give_name(Loader *loader, const Json *value);

/* A copy in the arena of a name that `at` defines. It must be neither long nor empty. */
const char *loader_copy_name(Loader *loader, const Json *at, const char *name);

/* For a name that Lua has made up during a match. */
void loader_fail_unwritten(const Json *at, const char *name);

/* A copy in the arena. */
void *loader_keep(Loader *loader, const void *items, size_t count, size_t size);
SimNameList loader_keep_names(Loader *loader, const Names *names);
/* The index of a name, new or not. `what` is for the message when there are more than `most`. */
uint32_t loader_add_name(Loader *loader, Names *names, const Json *at, const char *name,
                         uint32_t most, const char *what);
uint32_t loader_tag(Loader *loader, const char *name, const Json *at);
SimIdList loader_list(Loader *loader, Json *list, const char *what, const Names *names);
/* The game's own JSON, compact. */
const char *loader_user_text(Loader *loader, Json *value);

/*
 * A type's value for a key that format 1 did not have at first. NULL where the key sets a
 * parameter of a brain, since a file that loaded then must mean the same now. Not for the
 * readers of steps and filters, which also run during a match, when the types' JSON is gone.
 */
Json *loader_type_key(const Loader *loader, SimTypeId type, const char *key);
/* The type itself, or the base from which it inherits the key. */
SimTypeId loader_type_that_wrote(const Loader *loader, SimTypeId type, const char *key);
/* Known before the types' economy has been read. */
bool loader_type_is_building(const Loader *loader, SimTypeId type);
bool loader_type_is_constructed(const Loader *loader, SimTypeId type);
/* A type that units can be of, which research is not. */
SimTypeId loader_unit_type(const Loader *loader, const Json *value);

static inline uint32_t loader_ticks(const Loader *loader, const Json *value,
                                    double fallback_seconds)
{
    return json_ticks(value, loader->defs->tick_rate, fallback_seconds);
}

/* Makes the grid, all floor, unless there has been a mistake. The caller has checked the size. */
bool loader_create_map(Loader *loader, int width, int height);
/* The cell that a text of one letter stands for. */
Cell loader_letter(const Loader *loader, const Json *value, Cell fallback);

static inline Cell loader_legend_cell(const Loader *loader, char letter)
{
    return (uint8_t)letter < LEGEND_SIZE ? loader->legend[(uint8_t)letter] : LEGEND_UNKNOWN;
}

/* [x, y] within the map. */
Vec2 loader_point(const Loader *loader, Json *value);
/* Returns the point. It is a mistake at `at` unless the type can stand there. */
Vec2 loader_need_floor(const Loader *loader, const Json *at, Vec2 point, SimTypeId type);
/* Whether a step may have laid ground in this box by the time that a unit is placed there. */
bool loader_ground_may_open(const Loader *loader, Vec2 corner, Vec2 far_corner);

/*
 * Reads "type", "team", "name", "route", "against", "owner" and "at", which must be on floor and
 * defaults to the route's first point. With `area` it also takes "area" in place of "at", and gives
 * its width and height, or zero.
 */
SimSpawn loader_spawn(Loader *loader, Json *entry, Vec2 *area);

/* Its two parts that steps share: the place, and "facing" and "statuses" or else NULL. */
Vec2 loader_spawn_place(Loader *loader, Json *entry, const SimSpawn *spawn, Vec2 *area);
const SimSpawnExtras *loader_spawn_extras(Loader *loader, Json *entry);

/* From a series, since the maths library differs between machines. */
double cosine_of_degrees(double degrees);
