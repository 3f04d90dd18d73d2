/* What the outside sees of minds. */
#include "brain/mind.h"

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

static uint8_t state_shown(const SimWorld *world, SimSlot slot)
{
    const Mind *mind = &world->brains.minds[slot];
    uint8_t own = unit_type(world, slot)->behaviour.brain.state_count;
    if (world->units[slot].life == LIFE_DEAD) {
        return own + SHARED_DEAD;
    }
    return mind_is(mind, MIND_STAGGERED) ? own + SHARED_STAGGER : mind->state;
}

static SimUnitId target_shown(const SimWorld *world, SimSlot slot)
{
    UnitRef target = world->brains.targets[slot];
    bool in_fog = world->defs->fog && mind_is(&world->brains.minds[slot], MIND_TARGET_HIDDEN);
    return target && unit_if_alive(world, target) && !in_fog ? unit_id(world, target) : 0;
}

void brain_describe(const SimWorld *world, SimSlot slot, SimUnitView *view)
{
    view->state = state_shown(world, slot);
    view->target = target_shown(world, slot);
    view->facing = facing_of(world, slot);
}

static const char *transition_text(const SimBrain *brain, uint8_t transition)
{
    switch (transition) {
    case MIND_BY_START:
        return "it starts there";
    case MIND_BY_STAGGER:
        return "from stagger, when that ended";
    case MIND_BY_TUNING:
        return "it was there when its type was edited";
    default:
        return brain->transitions[transition].text;
    }
}

bool sim_unit_mind(const SimWorld *world, SimSlot slot, SimMindView *view)
{
    if (slot >= world->roster.end || world->units[slot].life == LIFE_NONE) {
        return false;
    }
    const SimType *type = unit_type(world, slot);
    const SimBehaviour *behaviour = &type->behaviour;
    const Mind *mind = &world->brains.minds[slot];
    uint8_t state = state_shown(world, slot);
    bool own = state == mind->state;
    const char *cause = world->units[slot].life == LIFE_DEAD ? "it was killed" : "it was hit";
    *view = (SimMindView){
        .state = sim_state_name(type, state),
        .transition = own ? transition_text(&behaviour->brain, mind->transition) : cause,
        .since = own ? mind->entered_at : mind->hit_at,
        .target = target_shown(world, slot),
        .post = mind_is(mind, MIND_STEERED) ? world->bodies[slot].position : mind->post,
        .sight = behaviour->sight,
        .lose_sight = behaviour->lose_sight,
        .range = behaviour->weapon.range,
        .reach = behaviour->weapon.reach,
        .leash = world->orders.current[slot].stance == SIM_STANCE_DEFENSIVE ? behaviour->leash : 0,
    };
    return true;
}

bool sim_unit_can_steer(const SimWorld *world, SimSlot slot)
{
    if (slot >= world->roster.end || world->units[slot].life != LIFE_ALIVE) {
        return false;
    }
    const SimBehaviour *behaviour = &unit_type(world, slot)->behaviour;
    return sim_behaviour_obeys(behaviour, SIM_COMMAND_STEER) && behaviour->gait == SIM_GAIT_WALK &&
           !mind_is(&world->brains.minds[slot], MIND_STAGGERED);
}
