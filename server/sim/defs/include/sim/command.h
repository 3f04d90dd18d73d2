/* The only way that anything outside changes a world. Script steps are commands too. */
#pragma once

#include "common/commands.h"
#include "common/vec2.h"
#include "sim/ids.h"

#include <stddef.h>

#define AS_ENUM(kind, ...) kind,
typedef enum SimCommandKind {
    COMMAND_TABLE(AS_ENUM) SIM_COMMAND_KIND_COUNT
} SimCommandKind;
#undef AS_ENUM

typedef enum SimStance {
    SIM_STANCE_AGGRESSIVE,
    SIM_STANCE_DEFENSIVE,
    SIM_STANCE_HOLD_GROUND,
    SIM_STANCE_HOLD_FIRE,
    SIM_STANCE_COUNT
} SimStance;

/* The world checks every field, so a command may hold anything that a client sent. */
typedef struct SimCommand {
    SimCommandKind kind;
    SimTeamId team; /* the sender's; SIM_NO_TEAM for a script or director, who may do anything */
    SimSeat seat;
    bool queue;   /* after the units' other orders instead of in their place */
    uint32_t tag; /* the caller's own; comes back in SIM_EVENT_REFUSED */

    const SimUnitId *units;
    uint32_t unit_count;
    SimNameId name; /* if not zero, every unit of this name instead of `units` */
    SimUnitId target;
    SimNameId target_name; /* if not zero, instead of `target` */

    Vec2 point;
    Vec2 area; /* width and height from `point`; zero for that point alone */
    int32_t value;
    SimTypeId type;
    SimRouteId route;
    SimTeamId subject_team;
    SimSeat subject_seat;
    SimTeamId against; /* or SIM_NO_TEAM */
    uint16_t index;
    float distance;
    const char *text;                    /* the caller's; may be NULL */
    const struct SimSpawnExtras *extras; /* only in a scenario's own steps */
} SimCommand;

typedef struct SimOrderView {
    SimCommandKind kind;
    Vec2 point;
    SimUnitId target;
} SimOrderView;

/* The tag of a script's step is this plus its place in the file. Callers keep theirs below both. */
#define SIM_SCRIPT_TAG 0x80000000u
/* That of every step that Lua gives. */
#define SIM_LUA_TAG 0x40000000u

/* No reason tells a unit that is hidden from one that is dead or never was. */
typedef enum SimRefusal {
    SIM_ACCEPTED,
    SIM_REFUSED_INVALID,
    SIM_REFUSED_FORBIDDEN,
    SIM_REFUSED_NO_UNITS,
    SIM_REFUSED_NO_TARGET,
    SIM_REFUSED_UNABLE,
    SIM_REFUSED_QUEUE_FULL,
    SIM_REFUSED_NO_GOLD,
    SIM_REFUSED_BLOCKED,
    SIM_REFUSED_ON_ROUTE,
    SIM_REFUSED_SEALS_WAY,
    SIM_REFUSED_UNIT_LIMIT,
    SIM_REFUSED_MATCH_OVER,
    SIM_REFUSED_UNSEEN,
    SIM_REFUSED_JUGGLING,
    SIM_REFUSED_NOT_READY,
    SIM_REFUSED_CANNOT_PAY, /* the event's index is a var, as for the next */
    SIM_REFUSED_NO_SUPPLY,
    SIM_REFUSED_NEEDS_TYPE, /* its index is that type, and the next one's that status */
    SIM_REFUSED_NEEDS_STATUS,
    SIM_REFUSED_RESEARCHED,
    SIM_REFUSED_NEEDS_BUILDER,
    SIM_REFUSAL_COUNT
} SimRefusal;

/* A command with no sender, and no team in any field. */
SimCommand sim_command(SimCommandKind kind);

/* Whether a step can do it by its name. An attack on a cell is spelt "attack" too. */
bool sim_command_is_verb(SimCommandKind kind);

/* One word, for metrics: "no_gold". */
const char *sim_refusal_name(SimRefusal refusal);
