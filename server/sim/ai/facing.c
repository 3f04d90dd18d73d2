/*
 * Which way a unit looks. Most face their way or their target at once, and that is worked out only
 * when someone asks. The angles are series, because the maths library differs between machines.
 */
#include "thinker.h"

static const float FACING_UNITS = INT16_MAX;
/* Radians from the wanted direction at which turning stops. */
static const float CLOSE_ENOUGH = 0.005f;

static Vec2 stored_facing(const Mind *mind)
{
    return vec2_direction(vec2(mind->facing[0], mind->facing[1]), vec2(1, 0));
}

void facing_set(Mind *mind, Vec2 direction)
{
    Vec2 unit = vec2_direction(direction, vec2(0, 0));
    if (!vec2_equal(unit, vec2(0, 0))) {
        mind->facing[0] = (int16_t)(unit.x * FACING_UNITS);
        mind->facing[1] = (int16_t)(unit.y * FACING_UNITS);
    }
}

/* A walker faces where it is heading, which is steadier than where the crowd lets it step. */
static Vec2 heading_of(const Body *body)
{
    if (body_mode_walks(body->mode)) {
        return vec2_sub(body->aim, body->position);
    }
    return body->mode == BODY_GLIDING ? body->velocity : vec2(0, 0);
}

Vec2 facing_of(const Brains *brains, SimSlot slot)
{
    const Mind *mind = &brains->minds[slot];
    const Body *body = &brains->crowd->bodies[slot];
    if (unit_type(brains->core, slot)->behaviour.turn_share > 0 ||
        brains->core->units[slot].life != LIFE_ALIVE ||
        brains->combat->fighters[slot].activity == FIGHTER_STAGGERED ||
        unit_stick(brains->orders, slot)) {
        return stored_facing(mind);
    }
    Vec2 way = heading_of(body);
    SimSlot target = unit_if_alive(brains->core, brains->targets[slot]);
    if (vec2_equal(way, vec2(0, 0)) && target && !mind_is(mind, MIND_TARGET_HIDDEN)) {
        way = vec2_sub(brains->crowd->bodies[target].position, body->position);
    }
    way = vec2_direction(way, vec2(0, 0));
    return vec2_equal(way, vec2(0, 0)) ? stored_facing(mind) : way;
}

/* Between unit vectors, and positive to the right. Halving it three times makes the series short.
 */
static float angle_between(Vec2 from, Vec2 to)
{
    Vec2 halfway = vec2_direction(vec2_add(from, to), vec2_right(from));
    float tangent = vec2_cross(from, halfway) / (1 + vec2_dot(from, halfway));
    tangent /= 1 + sqrtf(1 + tangent * tangent);
    float square = tangent * tangent;
    return 8 * tangent * (1 - square * (1 / 3.0f - square * (1 / 5.0f - square / 7)));
}

static Vec2 turn_by(Vec2 direction, Vec2 turn)
{
    return vec2_add_scaled(vec2_scale(direction, turn.x), vec2_right(direction), turn.y);
}

/* For up to half a turn either way. */
static Vec2 direction_of(float angle)
{
    float quarter = angle / 4, square = quarter * quarter;
    Vec2 turn = vec2(1 - square * (1 / 2.0f - square * (1 / 24.0f - square / 720)),
                     quarter * (1 - square * (1 / 6.0f - square / 120)));
    turn = turn_by(turn, turn);
    return turn_by(turn, turn);
}

Vec2 direction_at_random(uint64_t random)
{
    return direction_of((2 * hash_fraction(random) - 1) * 3.14159265f);
}

void facing_turn(Thinker *self)
{
    Vec2 facing = stored_facing(self->mind);
    Vec2 way = heading_of(&self->crowd->bodies[self->slot]);
    if (self->target.exists) {
        way = vec2_sub(self->target.hitbox.at, self->position);
    } else if (self->stick) {
        way = self->stick->direction;
    }
    if (mind_is(self->mind, MIND_NEWBORN)) {
        /* Nobody has seen it face anything yet, so it starts out facing what it has found. */
        mind_set(self->mind, MIND_NEWBORN, false);
        facing_set(self->mind, way);
        facing = stored_facing(self->mind);
    }
    float angle = angle_between(facing, vec2_direction(way, facing));
    if (fabsf(angle) <= CLOSE_ENOUGH) {
        if (self->target.exists) {
            wake_to_poll(self);
        }
        return;
    }
    /* It makes the turns of all the ticks until its next thought at once. */
    wake_within(self, (self->brains->poll_interval + 1) / 2);
    float share = self->behaviour->turn_share;
    for (uint32_t tick = self->tick + 1; tick < self->wake; tick++) {
        share += (1 - share) * self->behaviour->turn_share;
    }
    facing_set(self->mind, turn_by(facing, direction_of(angle * share)));
}
