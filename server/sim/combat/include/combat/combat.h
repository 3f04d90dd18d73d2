/* Weapons, shots, hits and deaths. Thinking units only propose these; serial phases apply them. */
#pragma once

#include "core/intents.h"
#include "query/query.h"

typedef enum FighterActivity {
    FIGHTER_FREE,
    FIGHTER_SWINGING,
    FIGHTER_SWINGING_AT_CELL,
    FIGHTER_STAGGERED,
    FIGHTER_ACTIVITY_COUNT
} FighterActivity;

typedef struct Fighter {
    uint32_t ready_at;   /* the first tick at which it may swing again */
    uint32_t busy_until; /* the end of its activity */
    uint32_t hit_at;     /* zero if it never was; for the dead, when they died */
    uint32_t immune_until;
    UnitRef attacker;
    uint8_t activity;   /* FighterActivity */
    uint8_t slid_early; /* it was staggered before it moved, so its slide ends a tick sooner */
    uint8_t was_hit;    /* since its last thought */
    uint8_t spare;
} Fighter;

static inline bool fighter_is_swinging(const Fighter *fighter)
{
    return fighter->activity == FIGHTER_SWINGING || fighter->activity == FIGHTER_SWINGING_AT_CELL;
}

typedef struct FurtherWeapons {
    uint32_t ready_at[SIM_MAX_FURTHER_WEAPONS];
} FurtherWeapons;

typedef struct Combat {
    Core *core;
    const Terrain *terrain;
    const Stats *stats;
    const Crowd *crowd;

    Fighter *fighters;               /* by slot */
    FurtherWeapons *further_weapons; /* by slot, if any type has them */
    ARRAY(Shot) shots;
    ARRAY(Hit) deaths; /* the fatal hits, for the caller of combat_apply_hit to take; empty between
                          ticks */
} Combat;

extern const StateTable combat_tables[];
void combat_carry_over(Combat *combat);
bool combat_check(const Combat *combat, Error *err);

/* What a weapon is pointed at. */
typedef struct Hitbox {
    Vec2 at;
    SimSlot slot; /* zero for a cell */
    float radius; /* half its side, if it is square */
    bool square;
    bool flies; /* so walls do not hide it */
} Hitbox;

static inline Hitbox hitbox_of_unit(const Combat *combat, SimSlot slot)
{
    const Body *body = &combat->crowd->bodies[slot];
    uint8_t side = unit_type(combat->core, slot)->economy.footprint;
    return (Hitbox){.at = body->position,
                    .slot = slot,
                    .radius = side ? (float)side / 2 : body->radius,
                    .square = side > 0,
                    .flies = body_flies(combat->crowd, body)};
}

Hitbox hitbox_of_cell(Vec2 centre);

/* The distance between centres at which a body at `from`, `distance` away, would touch the hitbox.
 */
float hitbox_touch_distance(const Hitbox *hitbox, Vec2 from, float distance, float radius);

/* Raises a buffer's events and puts its shots in the air. Serial phases only. */
void combat_collect(Combat *combat, IntentBuffer *buffer);

/* One of the unit's weapons goes off within reach of the hitbox. Its effect waits out `delay`. */
void combat_discharge(const Combat *combat, IntentBuffer *buffer, SimSlot slot,
                      const Hitbox *hitbox, uint32_t number, uint32_t delay);

/* Turns the shots whose flight is over into hits. Serial phases, with the crowd sorted. */
void combat_land_shots(Combat *combat);

/* The rest are for serial phases. */

/*
 * Lessens the hit by the victim's defences, takes the hit points, and lists a death if they run
 * out. False if the victim was dead already.
 */
bool combat_apply_hit(Combat *combat, Hit *hit);
void combat_heal(Combat *combat, SimSlot patient, UnitRef by, int32_t amount);
void combat_cancel_swing(Combat *combat, SimSlot slot);
/* Raises an event about a unit and another, which may be zero. */
void combat_raise(Combat *combat, SimEventKind kind, SimSlot slot, UnitRef other, int32_t amount);
