/* Weapons, shots, hits and deaths. Thinking units only propose these; serial phases apply them. */
#pragma once

#include "units.h"

/* A weapon's effect on its way. An instant one lands in the tick that it leaves. */
typedef struct Shot {
    uint32_t lands_at;
    UnitRef by;
    UnitRef target; /* zero if it is aimed at the cell at `to` */
    Vec2 from, to;
    int32_t damage;
    float splash;
    SimTeamId team;
    uint8_t friendly_fire;
    uint8_t homing;
    uint8_t spare;
} Shot;

typedef struct Hit {
    SimSlot victim;
    UnitRef by; /* zero for nobody */
    int32_t damage;
    SimTeamId team; /* the attacker's, or SIM_NO_TEAM */
    Vec2 from;
} Hit;

typedef enum DeedKind {
    DEED_HEAL,     /* subject gains amount from slot */
    DEED_HIT_CELL, /* the cell whose index is subject takes amount */
    DEED_SUMMON,   /* slot calls up what its state names */
    DEED_GOAL,
    DEED_REMOVE
} DeedKind;

/* The rarer things that a unit does to the world. */
typedef struct Deed {
    DeedKind kind;
    SimSlot slot;
    uint32_t subject;
    int32_t amount;
} Deed;

/* What one block of units proposed in this tick. Its size keeps workers off each other's lines. */
typedef struct Outbox {
    ARRAY(SimEvent) events;
    ARRAY(Shot) shots;
    ARRAY(Hit) hits;
    ARRAY(Deed) deeds;
    ARRAY(SimSlot) waiting; /* units that must think one at a time */
    char spacing[48];
} Outbox;

typedef struct Death {
    SimSlot victim;
    UnitRef by;
    SimTeamId team; /* the killer's, or SIM_NO_TEAM */
} Death;

typedef struct Combat {
    ARRAY(Shot) shots;
    /* These are empty between ticks. */
    ARRAY(Outbox) outboxes;
    ARRAY(Death) deaths;
} Combat;

/* What a weapon is pointed at. */
typedef struct Mark {
    Vec2 at;
    SimSlot slot; /* zero for a cell */
    float radius; /* half its side, if it is square */
    bool square;
} Mark;

Mark mark_of_unit(const SimWorld *world, SimSlot slot);
Mark mark_of_cell(Vec2 centre);

/* The distance between centres at which a body at `from`, `distance` away, would touch the mark. */
float mark_touch_distance(const Mark *mark, Vec2 from, float distance, float radius);

/* Whether no wall lies between two points that are `distance` apart. */
bool combat_can_see(const SimWorld *world, Vec2 from, Vec2 to, float distance);

/* Makes sure of that many outboxes, and moves them. Serial phases only. */
void combat_prepare_outboxes(SimWorld *world, uint32_t count);

/* Raises an outbox's events and puts its shots in the air. Serial phases only. */
void combat_collect(SimWorld *world, Outbox *outbox);

/* A swing of the unit's weapon has ended within reach of the mark. */
void combat_discharge(const SimWorld *world, Outbox *outbox, SimSlot slot, const Mark *mark);

/* Turns the shots whose flight is over into hits. Serial phases, with the crowd sorted. */
void combat_land_shots(SimWorld *world, Outbox *outbox);

/* A hit or a healing from nobody, for scripts and directors, before thinking. It kills at once. */
void combat_damage(SimWorld *world, SimSlot victim, int32_t amount);
void combat_heal(SimWorld *world, SimSlot patient, int32_t amount);

/* Lands this tick's hits, then lets units die, then does the other deeds. */
void combat_resolve(SimWorld *world);
