/*
 * What a world is made from: validated by the loader and never changed by the simulation.
 * Distances are cells, speeds are cells a tick, and durations are ticks.
 */
#pragma once

#include "common/integer.h"
#include "common/move_class.h"
#include "sim/behaviour_defs.h"
#include "sim/ids.h"
#include "sim/rules_defs.h"

#define SIM_MIN_RADIUS 0.1f
#define SIM_MAX_RADIUS 4.0f

typedef struct SimType {
    const char *name;
    const char *user;        /* the game's own JSON, for clients; "" if none */
    const char *description; /* for players; "" if none */
    int32_t hp;
    float speed;
    float radius;
    uint8_t moves; /* its row in `classes` */
    SimBehaviour behaviour;
    SimEconomy economy;

    SimTags tags;
    SimVarValues vars; /* those that it has, with their starting values */
    SimIdList statuses, abilities;
    SimHooks hooks;
    float detect, armor;
    float resist[SIM_MAX_DAMAGE_KINDS];
} SimType;

typedef struct SimTeam {
    const char *name;
    uint32_t seats;      /* players it takes; 0 if the server runs it alone */
    SimTeamMask friends; /* itself and its allies */
    SimTeamRules rules;
} SimTeam;

typedef struct SimRoute {
    const char *name;
    Vec2 *points;
    uint32_t point_count; /* at least one */
} SimRoute;

/* Units that are there at tick 0. */
typedef struct SimPlacement {
    SimSpawn spawn;
    Vec2 area; /* width and height from spawn.at to spread them over; zero for that point */
    uint32_t count;
} SimPlacement;

typedef struct SimDefs {
    const char *description; /* for players; may be NULL */
    uint64_t seed;
    uint32_t tick_rate;
    bool fog;
    CellMap map;
    const char *terrains[CELL_MAX_TERRAINS]; /* their names; the first is "floor" */
    char terrain_letters[CELL_MAX_TERRAINS]; /* in the map's legend; zero for none */
    uint32_t terrain_count;
    MoveClass classes[CLASS_MAX_COUNT]; /* CLASS_GROUND and CLASS_AIR are always there */
    uint32_t class_count;

    SimTeam *teams;
    uint32_t team_count;
    SimTeamMask neutrals; /* hostile to nobody, and outside the result */
    SimType *types;
    uint32_t type_count;
    SimRoute *routes; /* routes[0] is unused, so that zero means none */
    uint32_t route_count;
    const char **names; /* of units; names[0] is "" */
    uint32_t name_count;
    SimPlacement *placements;
    uint32_t placement_count;

    SimRules rules;
    SimLanguage language;
} SimDefs;

static inline const MoveClass *sim_class_of(const SimDefs *defs, SimTypeId type)
{
    return &defs->classes[defs->types[type].moves];
}

static inline SimTeamMask sim_enemies(const SimDefs *defs, SimTeamId team)
{
    return defs->neutrals & sim_team_bit(team) ? 0 : ~(defs->teams[team].friends | defs->neutrals);
}

/* The var, type or status that a refusal with this index finds missing; else NULL. */
const char *sim_refusal_subject(const SimDefs *defs, SimRefusal refusal, uint32_t index);

typedef struct SimRefusalText {
    char text[192];
} SimRefusalText;

/* For a player: "not enough wood". */
SimRefusalText sim_refusal_text(const SimDefs *defs, SimRefusal refusal, uint32_t index);

/* Whether it is a kind of cell, of an obstacle type or a terrain that the definitions have. */
static inline bool sim_cell_is_valid(const SimDefs *defs, Cell cell)
{
    if (cell_kind(cell) == CELL_OBSTACLE) {
        return cell_obstacle_type(cell) < u32_max(defs->rules.obstacle_count, 1);
    }
    if (cell_kind(cell) == CELL_FLOOR || cell_kind(cell) == CELL_BUILDING) {
        return cell_terrain(cell) < defs->terrain_count;
    }
    return cell < CELL_KIND_COUNT;
}
