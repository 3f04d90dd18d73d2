/* What happened in a tick, beyond what the state shows. */
#pragma once

#include "common/vec2.h"
#include "sim/ids.h"

typedef enum SimEventKind {
    SIM_EVENT_SPAWN,
    SIM_EVENT_SWING,  /* unit attacks other; amount: ticks of wind-up */
    SIM_EVENT_SHOT,   /* unit fires at other; amount: ticks in flight */
    SIM_EVENT_CANCEL, /* unit's swing was cut short */
    SIM_EVENT_MISS,   /* unit's swing found nothing in reach */
    SIM_EVENT_HIT,    /* unit lost amount to other, which may be zero */
    SIM_EVENT_HEAL,   /* unit gained amount from other, which may be zero */
    SIM_EVENT_DEATH,  /* unit was killed by other, which may be zero */
    SIM_EVENT_GOAL,   /* unit reached its route's end */
    SIM_EVENT_REMOVE,
    SIM_EVENT_CELL,    /* the cell at `at` became amount */
    SIM_EVENT_GOLD,    /* team now has amount; at most one a team and tick */
    SIM_EVENT_LIVES,   /* likewise */
    SIM_EVENT_WAVE,    /* wave number amount began */
    SIM_EVENT_RESULT,  /* the match is over: see sim_result */
    SIM_EVENT_REFUSED, /* amount: SimRefusal; other: the command's tag */
    SIM_EVENT_DEFEAT,  /* team is out, though others may play on */
    SIM_EVENT_KIND_COUNT
} SimEventKind;

typedef struct SimEvent {
    uint32_t tick;
    uint8_t kind;   /* SimEventKind */
    SimTeamId team; /* unit's, or the one concerned; else SIM_NO_TEAM */
    SimUnitId unit;
    SimUnitId other;
    int32_t amount;
    Vec2 at; /* where unit was */
} SimEvent;

/* As traces spell it: "swing". */
const char *sim_event_name(SimEventKind kind);
