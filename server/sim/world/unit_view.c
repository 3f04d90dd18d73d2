/* What the outside sees of a unit and its mind. */
#include "world.h"

#include "sim/brains.h"

/* They follow the brain's own states. */
enum {
    SHARED_STAGGER,
    SHARED_DEAD,
    SHARED_COUNT
};

uint32_t sim_state_count(const SimType *type)
{
    return type->behaviour.brain.state_count + SHARED_COUNT;
}

const char *sim_state_name(const SimType *type, uint32_t state)
{
    const SimBrain *brain = &type->behaviour.brain;
    if (state < brain->state_count) {
        return brain->states[state].name;
    }
    return state == brain->state_count + (uint32_t)SHARED_STAGGER ? "stagger" : "dead";
}

static bool is_staggered(const SimWorld *world, SimSlot slot)
{
    return world->combat.fighters[slot].activity == FIGHTER_STAGGERED;
}

static uint8_t state_shown(const SimWorld *world, SimSlot slot)
{
    const Mind *mind = &world->brains.minds[slot];
    uint8_t own = unit_type(&world->core, slot)->behaviour.brain.state_count;
    if (world->core.units[slot].life == LIFE_DEAD) {
        return own + SHARED_DEAD;
    }
    return is_staggered(world, slot) ? own + SHARED_STAGGER : mind->state;
}

static SimUnitId target_shown(const SimWorld *world, SimSlot slot)
{
    UnitRef target = world->brains.targets[slot];
    bool in_fog =
        (world->defs->fog || unit_has_tag(&world->stats, ref_slot(target), SIM_TAG_HIDDEN)) &&
        mind_is(&world->brains.minds[slot], MIND_TARGET_HIDDEN);
    return target && unit_if_alive(&world->core, target) && !in_fog ? unit_id(&world->core, target)
                                                                    : 0;
}

bool sim_unit_view(const SimWorld *world, SimSlot slot, SimUnitView *view)
{
    if (slot >= world->core.slot_end || world->core.units[slot].life == LIFE_NONE) {
        return false;
    }
    const Unit *unit = &world->core.units[slot];
    *view = (SimUnitView){
        .id = unit_id(&world->core, unit->ref),
        .position = world->crowd.bodies[slot].position,
        .target = target_shown(world, slot),
        .facing = facing_of(&world->brains, slot),
        .state = state_shown(world, slot),
        .hp = unit->hp,
        .name = unit->name,
        .type = unit->type,
        .team = unit->team,
        .owner = unit->owner,
        .stance = world->orders.current[slot].stance,
        .dead = unit->life == LIFE_DEAD,
    };
    return true;
}

static const char *transition_text(const SimBrain *brain, uint8_t transition)
{
    switch (transition) {
    case MIND_BY_START:
        return "it starts there";
    case MIND_BY_STAGGER:
        return "from stagger, when that ended";
    case MIND_BY_TUNING:
        return "it was there when its type changed";
    default:
        return brain->transitions[transition].text;
    }
}

bool sim_unit_mind(const SimWorld *world, SimSlot slot, SimMindView *view)
{
    if (slot >= world->core.slot_end || world->core.units[slot].life == LIFE_NONE) {
        return false;
    }
    const SimType *type = unit_type(&world->core, slot);
    const SimBehaviour *behaviour = &type->behaviour;
    const Mind *mind = &world->brains.minds[slot];
    const UnitStats *stats = unit_stats(&world->stats, slot);
    uint8_t state = state_shown(world, slot);
    bool own = state == mind->state;
    const char *cause = world->core.units[slot].life == LIFE_DEAD ? "it was killed" : "it was hit";
    *view = (SimMindView){
        .state = sim_state_name(type, state),
        .transition = own ? transition_text(&behaviour->brain, mind->transition) : cause,
        .since = own ? mind->entered_at : world->combat.fighters[slot].hit_at,
        .target = target_shown(world, slot),
        .post = unit_stick(&world->orders, slot) ? world->crowd.bodies[slot].position : mind->post,
        .sight = stats->sight,
        .lose_sight = stats->lose_sight,
        .range = stats->weapon.range,
        .reach = stats->weapon.reach,
        .leash = world->orders.current[slot].stance == SIM_STANCE_DEFENSIVE ? behaviour->leash : 0,
    };
    return true;
}
