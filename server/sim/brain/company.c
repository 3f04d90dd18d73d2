/* Counting, seeking, healing and summoning other units. */
#include "brain/mind.h"

/* How far `seek` looks. Unlike a hunt for enemies, it may have to sift a whole army. */
static const float SEEK_RADIUS = 64;

typedef struct Roll {
    const Thinker *self;
    SimTypeId type;
    SimSlot best;
    float best_cost;
    uint32_t count, enough;
} Roll;

static bool is_wanted(const Roll *roll, SimSlot slot)
{
    return roll->type == SIM_ANY_TYPE || roll->self->world->units[slot].type == roll->type;
}

static bool is_in_view(const Thinker *self, SimSlot slot, float distance_squared)
{
    return thinker_team_sees(self, slot) &&
           combat_can_see(self->world, self->position, self->world->bodies[slot].position,
                          sqrtf(distance_squared));
}

static void offer(Roll *roll, SimSlot slot, float cost)
{
    uint64_t dice = hash_mix(roll->self->world->defs->seed, roll->self->slot);
    if (!roll->best || cost < roll->best_cost ||
        (cost == roll->best_cost && hash_mix(dice, slot) < hash_mix(dice, roll->best))) {
        roll->best = slot;
        roll->best_cost = cost;
    }
}

static void call_roll(Roll *roll, float radius, SimTeamMask teams, CrowdVisitor *visit)
{
    crowd_search(roll->self->world, (CrowdSearch){roll->self->position, radius, teams}, visit,
                 roll);
}

static SimTeamMask friends_of(const Thinker *self)
{
    return self->world->defs->teams[self->unit->team].friends;
}

static float count_one(void *context, SimSlot slot, float distance_squared, float limit)
{
    Roll *roll = context;
    roll->count += slot != roll->self->slot && is_wanted(roll, slot) &&
                   is_in_view(roll->self, slot, distance_squared);
    return roll->count < roll->enough ? limit : -1;
}

uint32_t company_count(const Thinker *self, const SimTest *test, SimTeamMask teams)
{
    float decisive = test->most < INFINITY ? test->most : test->least;
    Roll roll = {.self = self,
                 .type = test->type,
                 .enough = (uint32_t)float_clamp(decisive, 0, SIM_MAX_UNITS) + 1};
    call_roll(&roll, test->within, teams, count_one);
    return roll.count;
}

static float find_nearest(void *context, SimSlot slot, float distance_squared, float limit)
{
    Roll *roll = context;
    const Thinker *self = roll->self;
    if (slot == self->slot || !is_wanted(roll, slot) || !thinker_team_sees(self, slot)) {
        return limit;
    }
    Mark mark = mark_of_unit(self->world, slot);
    if (!thinker_can_get_at(self, &mark)) {
        return limit;
    }
    offer(roll, slot, distance_squared);
    return distance_squared;
}

static void approach_nearest(Thinker *self, float radius, SimTeamMask teams)
{
    Roll roll = {.self = self, .type = thinker_state(self)->type};
    call_roll(&roll, radius, teams, find_nearest);
    if (!roll.best) {
        gait_halt(self, false);
        thinker_report(self, false, true);
        wake_later(self);
        return;
    }
    Mark mark = mark_of_unit(self->world, roll.best);
    float distance = sqrtf(roll.best_cost);
    float touch = mark_touch_distance(&mark, self->position, distance, self->type->radius);
    float near = float_max(thinker_state(self)->distance, touch);
    bool there = distance <= near && combat_can_see(self->world, self->position, mark.at, distance);
    if (there) {
        gait_halt(self, false);
    } else {
        gait_chase(self, mark.at, distance > near ? near : touch);
    }
    thinker_report(self, there, false);
    wake_soon(self);
}

void company_seek(Thinker *self)
{
    approach_nearest(self, SEEK_RADIUS, friends_of(self));
}

void company_hunt(Thinker *self)
{
    approach_nearest(self, 2 * MAP_MAX_SIDE, ~friends_of(self));
}

static float find_most_hurt(void *context, SimSlot slot, float distance_squared, float limit)
{
    Roll *roll = context;
    const SimWorld *world = roll->self->world;
    int32_t hp = world->units[slot].hp, full = unit_type(world, slot)->hp;
    if (hp < full && is_wanted(roll, slot) && is_in_view(roll->self, slot, distance_squared)) {
        offer(roll, slot, (float)hp / (float)full);
    }
    return limit;
}

void company_heal(Thinker *self)
{
    const SimBrainState *state = thinker_state(self);
    Roll roll = {.self = self, .type = state->type};
    call_roll(&roll, state->distance, friends_of(self), find_most_hurt);
    if (roll.best) {
        ARRAY_PUSH(&self->outbox->deeds, (Deed){DEED_HEAL, self->slot, roll.best, state->amount});
    }
    mind_set(self->mind, MIND_BLOCKED, !roll.best);
}

/* They take up its route where it has got to, so that a creep's summons can reach the goal. */
void brain_summon(SimWorld *world, SimSlot slot)
{
    const Unit caller = world->units[slot];
    const Mind mind = world->brains.minds[slot];
    const Body body = world->bodies[slot];
    const SimBrainState *state = &unit_type(world, slot)->behaviour.brain.states[mind.state];
    uint64_t dice = world_dice(world, caller.ref, BRAIN_DICE_SUMMON);
    uint32_t count = u32_min((uint32_t)state->amount, rules_room_for_units(world, caller.team));
    for (uint32_t i = 0; i < count; i++) {
        Vec2 offset = vec2_scale(direction_at_random(hash_mix(dice, (uint64_t)i)), state->distance);
        SimSpawn spawn = {
            .at = cells_slide_body(&world->grid.map, body.position, offset, body.radius),
            .type = state->type,
            .route = caller.route,
            .team = caller.team,
            .against = caller.against,
            .owner = caller.owner,
        };
        SimSlot made = unit_spawn(world, &spawn);
        if (made && mind.waypoint > 1) {
            world->brains.minds[made].waypoint = mind.waypoint;
            mind_set(&world->brains.minds[made], MIND_ON_LINE, false);
        }
    }
}
