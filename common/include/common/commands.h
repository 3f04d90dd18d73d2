/* Every kind of command. The simulation, the match and the scenario loader go by this table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The fields of a command that its kind reads, with the key that a script gives each by. */
enum {
    ARG_UNITS = 1 << 0,     /* "units" */
    ARG_TO = 1 << 1,        /* point: "to" */
    ARG_CELL = 1 << 2,      /* point, on the map: "cell" */
    ARG_DIRECTION = 1 << 3, /* point, up to length 1: "direction"; value: "attack" */
    ARG_TARGET = 1 << 4,    /* "target" */
    ARG_TYPE = 1 << 5,      /* "type" */
    ARG_COUNT = 1 << 6,     /* value: "count" */
    ARG_AMOUNT = 1 << 7,    /* value: "amount" */
    ARG_STANCE = 1 << 8,    /* value, a SimStance: "to" */
    ARG_QUEUE = 1 << 9,     /* it can wait behind the units' other orders: "queue" */
    ARG_NEW_UNIT = 1 << 10, /* type and point; if directed, subject_team, _seat and name too */
    ARG_AREA = 1 << 11,     /* point and area */
    ARG_TEAM = 1 << 12,     /* subject_team */
    ARG_STACKS = 1 << 13,   /* value: "stacks"; zero is one to apply, and all to clear */
    ARG_PLACE = 1 << 14,    /* point, under a key of the kind's own */
    ARG_INDEX = 1 << 15,    /* a var, a status, an ability, a signal or a kind of damage */
    ARG_NO_UNITS = 1 << 16, /* with ARG_UNITS: it means something without any, too */
    ARG_TEXT = 1 << 17,

    ARG_ANY_POINT = ARG_TO | ARG_CELL | ARG_DIRECTION | ARG_NEW_UNIT | ARG_AREA | ARG_PLACE
};

typedef enum CommandSender {
    FROM_PLAYER,   /* and directors and scripts */
    FROM_DIRECTOR, /* and scripts */
    FROM_MATCH     /* never from a client or a scenario */
} CommandSender;

/* What a unit's type must be able to do. Selected units that cannot are skipped. */
typedef enum CommandNeed {
    NEEDS_NOTHING,
    NEEDS_OBEYING,
    NEEDS_MOVING,
    NEEDS_ATTACKING,
    NEEDS_STEERING,
    NEEDS_REFUND,
    NEEDS_TRAINING,
    NEEDS_CANCELLING, /* it trains, or it is constructed */
    NEEDS_GATHERING,
    NEEDS_BUILDING
} CommandNeed;

/*
 * A row's place is its number in replays, on the wire and in muster.h, so append only. The place
 * means nothing else.
 */
// clang-format off
#define COMMAND_TABLE(X) \
    X(SIM_COMMAND_MOVE,        "move",        FROM_PLAYER,   NEEDS_MOVING,    ARG_UNITS | ARG_QUEUE | ARG_TO) \
    X(SIM_COMMAND_ATTACK_MOVE, "attack_move", FROM_PLAYER,   NEEDS_MOVING,    ARG_UNITS | ARG_QUEUE | ARG_TO) \
    X(SIM_COMMAND_PATROL,      "patrol",      FROM_PLAYER,   NEEDS_MOVING,    ARG_UNITS | ARG_QUEUE | ARG_TO) \
    X(SIM_COMMAND_ATTACK,      "attack",      FROM_PLAYER,   NEEDS_ATTACKING, ARG_UNITS | ARG_QUEUE | ARG_TARGET) \
    X(SIM_COMMAND_ATTACK_CELL, "attack_cell", FROM_PLAYER,   NEEDS_ATTACKING, ARG_UNITS | ARG_QUEUE | ARG_CELL) \
    X(SIM_COMMAND_FOLLOW,      "follow",      FROM_PLAYER,   NEEDS_MOVING,    ARG_UNITS | ARG_QUEUE | ARG_TARGET) \
    X(SIM_COMMAND_HOLD,        "hold",        FROM_PLAYER,   NEEDS_OBEYING,   ARG_UNITS | ARG_QUEUE) \
    X(SIM_COMMAND_STOP,        "stop",        FROM_PLAYER,   NEEDS_OBEYING,   ARG_UNITS | ARG_QUEUE) \
    X(SIM_COMMAND_STANCE,      "stance",      FROM_PLAYER,   NEEDS_OBEYING,   ARG_UNITS | ARG_QUEUE | ARG_STANCE) \
    X(SIM_COMMAND_STEER,       "steer",       FROM_PLAYER,   NEEDS_STEERING,  ARG_UNITS | ARG_DIRECTION) \
    /* Its builders, if any, are `units` or those called target_name, and may `queue` it. */ \
    X(SIM_COMMAND_BUILD,       "build",       FROM_PLAYER,   NEEDS_NOTHING,   ARG_NEW_UNIT) \
    X(SIM_COMMAND_SELL,        "sell",        FROM_PLAYER,   NEEDS_REFUND,    ARG_UNITS) \
    /* Each recruit joins the shortest queue. A count of 0 is 1. */ \
    X(SIM_COMMAND_TRAIN,       "train",       FROM_PLAYER,   NEEDS_TRAINING,  ARG_UNITS | ARG_TYPE | ARG_COUNT) \
    X(SIM_COMMAND_RALLY,       "rally",       FROM_PLAYER,   NEEDS_TRAINING,  ARG_UNITS | ARG_TO) \
    /* Each unit gives up the last in its training queue. A site is taken down. */ \
    X(SIM_COMMAND_CANCEL,      "cancel",      FROM_PLAYER,   NEEDS_CANCELLING, ARG_UNITS) \
    /* Also route, against, and distance for a ring round the point. */ \
    X(SIM_COMMAND_SPAWN,       "spawn",       FROM_DIRECTOR, NEEDS_NOTHING,   ARG_NEW_UNIT | ARG_AREA | ARG_COUNT) \
    X(SIM_COMMAND_DAMAGE,      "damage",      FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_AMOUNT | ARG_INDEX) \
    X(SIM_COMMAND_HEAL,        "heal",        FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_AMOUNT) \
    X(SIM_COMMAND_GOLD,        "gold",        FROM_DIRECTOR, NEEDS_NOTHING,   ARG_TEAM | ARG_AMOUNT) \
    /* value: the Cell. */ \
    X(SIM_COMMAND_SET_CELL,    "set_cell",    FROM_DIRECTOR, NEEDS_NOTHING,   ARG_AREA) \
    /* The team wins. SIM_NO_TEAM is a draw. */ \
    X(SIM_COMMAND_END,         "end",         FROM_DIRECTOR, NEEDS_NOTHING,   ARG_TEAM) \
    /* subject_seat was taken (value 1) or given up (0), which commanders and autoplay go by. */ \
    X(SIM_COMMAND_SEAT,        "seat",        FROM_MATCH,    NEEDS_NOTHING,   ARG_TEAM) \
    /* At target, or else at point. */ \
    X(SIM_COMMAND_CAST,        "cast",        FROM_PLAYER,   NEEDS_NOTHING,   ARG_UNITS | ARG_QUEUE | ARG_INDEX | ARG_PLACE) \
    /* Without units, these four are for subject_team, or its subject_seat. */ \
    X(SIM_COMMAND_ADD,         "add",         FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_NO_UNITS | ARG_TEAM | ARG_INDEX | ARG_AMOUNT) \
    X(SIM_COMMAND_SET,         "set",         FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_NO_UNITS | ARG_TEAM | ARG_INDEX | ARG_AMOUNT) \
    X(SIM_COMMAND_APPLY,       "apply",       FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_NO_UNITS | ARG_TEAM | ARG_INDEX | ARG_STACKS) \
    X(SIM_COMMAND_CLEAR,       "clear",       FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_NO_UNITS | ARG_TEAM | ARG_INDEX | ARG_STACKS) \
    X(SIM_COMMAND_MORPH,       "morph",       FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_TYPE) \
    X(SIM_COMMAND_REMOVE,      "remove",      FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS) \
    X(SIM_COMMAND_TELEPORT,    "teleport",    FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_TO) \
    /* By distance, away from point. */ \
    X(SIM_COMMAND_PUSH,        "push",        FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_PLACE) \
    X(SIM_COMMAND_CONVERT,     "convert",     FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_TEAM) \
    /* Without units, all hear it. They mark point unless value is zero. */ \
    X(SIM_COMMAND_SIGNAL,      "signal",      FROM_DIRECTOR, NEEDS_NOTHING,   ARG_UNITS | ARG_NO_UNITS | ARG_INDEX | ARG_PLACE) \
    X(SIM_COMMAND_WAVE,        "wave",        FROM_DIRECTOR, NEEDS_NOTHING,   0) \
    /* To subject_team, or its subject_seat. To everyone if there is none, or if value is 1 and it has no seats. */ \
    X(SIM_COMMAND_SAY,         "say",         FROM_DIRECTOR, NEEDS_NOTHING,   ARG_TEAM | ARG_TEXT) \
    /* subject_seat sent text on the topic value. */ \
    X(SIM_COMMAND_MESSAGE,     "message",     FROM_MATCH,    NEEDS_NOTHING,   ARG_TEAM | ARG_TEXT) \
    /* These two are at target, or else at what covers the cell at point. */ \
    X(SIM_COMMAND_GATHER,      "gather",      FROM_PLAYER,   NEEDS_GATHERING, ARG_UNITS | ARG_QUEUE | ARG_PLACE) \
    X(SIM_COMMAND_REPAIR,      "repair",      FROM_PLAYER,   NEEDS_BUILDING,  ARG_UNITS | ARG_QUEUE | ARG_PLACE)
// clang-format on

typedef struct CommandInfo {
    const char *name; /* as scripts spell it */
    CommandSender sender;
    CommandNeed needs;
    uint32_t arguments;
} CommandInfo;

/* NULL if there is no such kind. */
const CommandInfo *command_info(uint32_t kind);
