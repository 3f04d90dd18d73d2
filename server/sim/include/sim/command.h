/* The only way that anything outside changes a world. Script steps are commands too. */
#pragma once

#include "common/vec2.h"
#include "sim/ids.h"

#include <stddef.h>

/* The values are stored in replays: append only. */
typedef enum SimCommandKind {
    SIM_COMMAND_MOVE,        /* units, point */
    SIM_COMMAND_ATTACK_MOVE, /* units, point */
    SIM_COMMAND_PATROL,      /* units, point */
    SIM_COMMAND_ATTACK,      /* units, target */
    SIM_COMMAND_ATTACK_CELL, /* units, point */
    SIM_COMMAND_FOLLOW,      /* units, target */
    SIM_COMMAND_HOLD,        /* units */
    SIM_COMMAND_STOP,        /* units */
    SIM_COMMAND_STANCE,      /* units, value: SimStance */
    SIM_COMMAND_STEER,       /* units, point: a direction up to length 1, value: attack button */
    SIM_COMMAND_BUILD,       /* type, point; from a script, subject_team and subject_seat too */
    SIM_COMMAND_SELL,        /* units */
    SIM_COMMAND_TRAIN,       /* units, type, value: how many, each at the least busy; 0 is 1 */
    SIM_COMMAND_RALLY,       /* units, point */
    SIM_COMMAND_CANCEL,      /* units: each gives up the last in its training queue */

    /* Only for scripts and directors. */
    SIM_COMMAND_SPAWN,    /* subject_team and _seat, type, point, area, value: count, name, route,
                             against */
    SIM_COMMAND_DAMAGE,   /* units, value */
    SIM_COMMAND_HEAL,     /* units, value */
    SIM_COMMAND_GOLD,     /* subject_team, value: the change */
    SIM_COMMAND_SET_CELL, /* point, area, value: Cell */
    SIM_COMMAND_END,      /* subject_team: the winner, or SIM_NO_TEAM for a draw */

    /* Only for the match itself: who plays decides what commanders and autoplay do. */
    SIM_COMMAND_SEAT, /* subject_team, subject_seat, value: 1 if taken, 0 if given up */
    SIM_COMMAND_KIND_COUNT
} SimCommandKind;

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
} SimCommand;

/* The tag of a script's step is this plus its place in the file. Callers keep theirs below it. */
#define SIM_SCRIPT_TAG 0x80000000u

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
    SIM_REFUSAL_COUNT
} SimRefusal;

/* A command with no sender, and no team in any field. */
SimCommand sim_command(SimCommandKind kind);

/* As scripts spell it: "attack_move". */
const char *sim_command_name(SimCommandKind kind);
/* One word, for metrics: "no_gold". */
const char *sim_refusal_name(SimRefusal refusal);
/* For a player: "not enough gold". */
const char *sim_refusal_text(SimRefusal refusal);
