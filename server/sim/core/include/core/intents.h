/* What thinking units mean to do to the world. They only list it; serial phases apply it. */
#pragma once

#include "core/core.h"

/* A weapon's effect on its way. An instant one lands in the tick that it leaves. */
typedef struct Shot {
    uint32_t lands_at;
    Source by;
    UnitRef target; /* zero if it is aimed at the cell at `to` */
    Vec2 from, to;
    int32_t damage;
    float splash;
    uint8_t weapon; /* which of its type's, from zero */
    uint8_t friendly_fire;
    uint8_t homing;
    uint8_t over_walls; /* it is from or at a unit that flies */
} Shot;

typedef struct Hit {
    SimSlot victim;
    Source by;
    int32_t damage;
    Vec2 from;
    uint8_t kind; /* of damage */
    bool by_weapon;
} Hit;

typedef enum IntentKind {
    INTENT_HEAL,     /* subject gains amount from slot */
    INTENT_HIT_CELL, /* the cell whose index is subject takes amount */
    INTENT_ENTER,    /* slot has entered the state `subject`, which has steps */
    INTENT_CAST,     /* at the UnitRef subject or at point; amount is the seat above the ability */
    INTENT_WORK,     /* slot needs to be told its next job; amount is 1 if it has done this one */
    INTENT_GOAL,
    INTENT_REMOVE
} IntentKind;

/* The rarer things that a unit does to the world. */
typedef struct Intent {
    IntentKind kind;
    SimSlot slot;
    uint32_t subject;
    int32_t amount;
    Vec2 point;
} Intent;

/* What one block of units proposed in this tick. Its size keeps workers off each other's lines. */
typedef struct IntentBuffer {
    ARRAY(SimEvent) events;
    ARRAY(Shot) shots;
    ARRAY(Hit) hits;
    ARRAY(Intent) intents;
    ARRAY(SimSlot) waiting; /* units that must think one at a time */
    char spacing[48];
} IntentBuffer;

enum {
    SERIAL_BUFFER = 0 /* for serial phases; the blocks' own follow */
};

/* Makes sure of that many buffers, and moves them. Serial phases only. */
void intents_prepare(Core *core, uint32_t count);
void intents_release(Core *core);
