/* What happened in a tick, beyond what the state shows. */
#pragma once

#include "common/events.h"
#include "common/vec2.h"
#include "sim/ids.h"

#define AS_ENUM(kind, ...) kind,
typedef enum SimEventKind {
    EVENT_TABLE(AS_ENUM) SIM_EVENT_KIND_COUNT
} SimEventKind;
#undef AS_ENUM

typedef struct SimEvent {
    uint32_t tick;
    uint8_t kind;   /* SimEventKind */
    SimTeamId team; /* unit's, or the one concerned; else SIM_NO_TEAM */
    SimRuleId rule; /* that caused it */
    SimUnitId unit;
    SimUnitId other;
    int32_t amount;
    Vec2 at;        /* where unit was */
    uint16_t index; /* a row of the table that its kind is about */
    SimSeat seat;
} SimEvent;
