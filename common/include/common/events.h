/* Every kind of event. Replication, traces and the client library go by this table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Only TO_UNIT_VIEWERS may be lost. Whoever sees the whole map is every team's friend. */
typedef enum EventAudience {
    TO_SENDER,       /* of the command that caused it; the match passes it on */
    TO_UNIT_VIEWERS, /* who have the unit in sight and in view; TO_FRIENDS if there is no unit */
    TO_CELL_VIEWERS, /* under fog, each team when it next sees the cell */
    TO_DIRECTORS,
    TO_ADDRESSEE, /* as a message of its own, with its text */
    TO_FRIENDS,   /* the team and its allies */
    TO_EVERYONE
} EventAudience;

/* For TO_UNIT_VIEWERS. */
enum {
    EVENT_PLACED = 1,   /* it carries a team and place, since the client may not know the unit */
    EVENT_URGENT = 2,   /* sent reliably while there are few */
    EVENT_ANY_VIEW = 4, /* sent wherever the client is looking */
    EVENT_BOTH_ENDS = 8 /* also sent to those who have `other` in their view */
};

/* What the `index` of an event or a command is a row of. */
typedef enum IndexKind {
    INDEX_NONE,
    INDEX_VAR,
    INDEX_STATUS,
    INDEX_ABILITY,
    INDEX_TYPE,
    INDEX_SIGNAL,
    INDEX_DAMAGE_KIND
} IndexKind;

/*
 * A row's place is its number on the wire and in muster.h, so append only. The place means nothing
 * else. The two texts are the keys that traces give `other` and `amount`.
 */
// clang-format off
#define EVENT_TABLE(X) \
    X(SIM_EVENT_SPAWN,    "spawn",    TO_UNIT_VIEWERS, EVENT_PLACED,    NULL,     NULL,     INDEX_NONE) \
    /* amount: ticks of wind-up, and of flight. */ \
    X(SIM_EVENT_SWING,    "swing",    TO_UNIT_VIEWERS, 0,               "target", NULL,     INDEX_NONE) \
    X(SIM_EVENT_SHOT,     "shot",     TO_UNIT_VIEWERS, EVENT_BOTH_ENDS, "target", NULL,     INDEX_NONE) \
    /* The swing was cut short, or found nothing in reach. */ \
    X(SIM_EVENT_CANCEL,   "cancel",   TO_UNIT_VIEWERS, 0,               "target", NULL,     INDEX_NONE) \
    X(SIM_EVENT_MISS,     "miss",     TO_UNIT_VIEWERS, 0,               "target", NULL,     INDEX_NONE) \
    X(SIM_EVENT_HIT,      "hit",      TO_UNIT_VIEWERS, 0,               "by",     "amount", INDEX_NONE) \
    X(SIM_EVENT_HEAL,     "heal",     TO_UNIT_VIEWERS, 0,               "by",     "amount", INDEX_NONE) \
    X(SIM_EVENT_DEATH,    "death",    TO_UNIT_VIEWERS, EVENT_PLACED | EVENT_URGENT, "by",     NULL,     INDEX_NONE) \
    /* The unit reached its route's end. */ \
    X(SIM_EVENT_GOAL,     "goal",     TO_UNIT_VIEWERS, EVENT_PLACED | EVENT_URGENT | EVENT_ANY_VIEW, NULL,     NULL,     INDEX_NONE) \
    X(SIM_EVENT_REMOVE,   "remove",   TO_UNIT_VIEWERS, EVENT_PLACED,    NULL,     NULL,     INDEX_NONE) \
    /* The cell at `at` became amount. */ \
    X(SIM_EVENT_CELL,     "cell",     TO_CELL_VIEWERS, 0,               NULL,     NULL,     INDEX_NONE) \
    /* The team now has amount. At most one of each a team and tick. */ \
    X(SIM_EVENT_GOLD,     "gold",     TO_FRIENDS,      0,               NULL,     "amount", INDEX_NONE) \
    X(SIM_EVENT_LIVES,    "lives",    TO_FRIENDS,      0,               NULL,     "amount", INDEX_NONE) \
    /* Wave number amount began. */ \
    X(SIM_EVENT_WAVE,     "wave",     TO_EVERYONE,     0,               NULL,     "amount", INDEX_NONE) \
    /* The match is over: see sim_result. */ \
    X(SIM_EVENT_RESULT,   "result",   TO_EVERYONE,     0,               NULL,     NULL,     INDEX_NONE) \
    /* amount: SimRefusal; other: the command's tag; index: what is missing. */ \
    X(SIM_EVENT_REFUSED,  "refused",  TO_SENDER,       0,               NULL,     NULL,     INDEX_NONE) \
    /* The team is out, though others may play on. */ \
    X(SIM_EVENT_DEFEAT,   "defeat",   TO_EVERYONE,     0,               NULL,     NULL,     INDEX_NONE) \
    /* The ability index landed, at `at`. */ \
    X(SIM_EVENT_CAST,     "cast",     TO_UNIT_VIEWERS, EVENT_PLACED,    "target", NULL,     INDEX_ABILITY) \
    /* The unit now has amount stacks of the status index. */ \
    X(SIM_EVENT_APPLY,    "apply",    TO_UNIT_VIEWERS, 0,               "by",     "stacks", INDEX_STATUS) \
    X(SIM_EVENT_CLEAR,    "clear",    TO_UNIT_VIEWERS, 0,               NULL,     "stacks", INDEX_STATUS) \
    /* The var index of the unit, the seat, the team or the match is now amount. */ \
    X(SIM_EVENT_VAR,      "var",      TO_DIRECTORS,    0,               NULL,     "amount", INDEX_VAR) \
    /* The unit is now of the type index. */ \
    X(SIM_EVENT_MORPH,    "morph",    TO_UNIT_VIEWERS, 0,               NULL,     NULL,     INDEX_TYPE) \
    X(SIM_EVENT_CONVERT,  "convert",  TO_UNIT_VIEWERS, 0,               NULL,     NULL,     INDEX_NONE) \
    X(SIM_EVENT_TELEPORT, "teleport", TO_UNIT_VIEWERS, 0,               NULL,     NULL,     INDEX_NONE) \
    /* The unit, if any, sent the signal index from `at`. */ \
    X(SIM_EVENT_SIGNAL,   "signal",   TO_DIRECTORS,    EVENT_PLACED,    NULL,     NULL,     INDEX_SIGNAL) \
    /* See sim_event_text. It is for the seat, or else the team, or else everyone. */ \
    X(SIM_EVENT_SAY,      "say",      TO_ADDRESSEE,    0,               NULL,     NULL,     INDEX_NONE) \
    /* A rule met a limit. See sim_event_text. */ \
    X(SIM_EVENT_WARNING,  "warning",  TO_SENDER,       0,               NULL,     NULL,     INDEX_NONE) \
    /* The unit took amount of the var index from other, or from an obstacle; it brought that to other. */ \
    X(SIM_EVENT_GATHER,   "gather",   TO_UNIT_VIEWERS, 0,               "from",   "amount", INDEX_VAR) \
    X(SIM_EVENT_DELIVER,  "deliver",  TO_UNIT_VIEWERS, 0,               "to",     "amount", INDEX_VAR) \
    /* The unit, a site of the type index, is complete; or it has done the research index. */ \
    X(SIM_EVENT_FINISH,   "finish",   TO_FRIENDS,      EVENT_PLACED,    NULL,     NULL,     INDEX_TYPE) \
    /* A line from Lua's `print`. See sim_event_text. */ \
    X(SIM_EVENT_PRINT,    "print",    TO_SENDER,       0,               NULL,     NULL,     INDEX_NONE)
// clang-format on

typedef struct EventInfo {
    const char *name; /* as traces spell it */
    EventAudience audience;
    uint32_t flags;
    const char *other_key, *amount_key; /* NULL if traces leave it out */
    IndexKind index;
} EventInfo;

/* A kind that this build does not know is called "unknown". */
const EventInfo *event_info(uint32_t kind);
