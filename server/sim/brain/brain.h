/* Runs each unit's state machine. */
#pragma once

#include "combat/combat.h"

typedef struct Brains {
    struct Mind *minds; /* by slot */
    UnitRef *targets;   /* by slot; apart, so that finding whose target has died is quick */
    uint32_t born[SIM_MAX_TEAMS];
    uint64_t bereaved; /* the brain_loss_bit of each that died or left since the last thinking */

    /* Derived, or of use for one tick only. */
    struct Claim *claims; /* by slot */
    uint32_t claim_capacity;
    struct Hopping *hopping; /* NULL until there is a hopper */
    float **route_rests;     /* by route and point: the length from there to the end */
} Brains;

/* Runs of slots share a bit, so most units can tell that their target lives without a look. */
static inline uint64_t brain_loss_bit(SimSlot slot)
{
    return (uint64_t)1 << (slot >> 8 & 63);
}

/* Moves a new hopper's place to the nearest free cell. False if it can get to none. */
bool brain_find_place(SimWorld *world, const SimType *type, Vec2 *place);

/* Sets up a unit that has just spawned. It first thinks in the next tick, unless it is woken. */
void brain_start(SimWorld *world, SimSlot slot);

/* Every unit that is due decides what to do. */
void brains_think(SimWorld *world);

/* Applies a checked SIM_COMMAND_STEER to one unit. Unless it is neutral, it ends the unit's orders.
 */
SimRefusal brain_steer(SimWorld *world, SimSlot slot, Vec2 direction, bool attack);

/* Whether a hopper stands on the cell, or is hopping to or from it. Serial phases only. */
bool brain_cell_is_reserved(const SimWorld *world, int x, int y);

/* Starts fetching its mind. */
void brain_prefetch(const SimWorld *world, SimSlot slot);

/* Fills in state, target and facing. */
void brain_describe(const SimWorld *world, SimSlot slot, SimUnitView *view);

/* What combat reports, from serial phases. A death is told while the unit still lives. */
void brain_note_hit(SimWorld *world, const Hit *hit, bool before_thinking);
void brain_note_death(SimWorld *world, SimSlot slot);
void brain_summon(SimWorld *world, SimSlot slot);

/* Purposes for world_dice. */
enum {
    BRAIN_DICE_HIT_ORDER = 0xb000,
    BRAIN_DICE_THINK_ORDER,
    BRAIN_DICE_HOP,
    BRAIN_DICE_SUMMON,
    BRAIN_DICE_WANDER,
    BRAIN_DICE_CHANCE /* and up, by transition */
};

/* Heads or tails, once a tick. */
bool brain_coin(const SimWorld *world, uint32_t purpose);

/* Until its next scan for enemies; zero if none is planned. A thinking unit may ask of itself. */
uint32_t brain_ticks_to_scan(const SimWorld *world, SimSlot slot);
