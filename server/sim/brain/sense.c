/* What a unit can tell about something: how far it is, and whether it can hit it or get at it. */
#include "brain/mind.h"

#include "sim/fog.h"

#include <stdlib.h>

/* A hopper counts its range in cells, along the axes. */
static bool covers(const Thinker *self, const Quarry *quarry, float extra)
{
    const Mark *mark = &quarry->mark;
    if (self->behaviour->gait == SIM_GAIT_WALK) {
        return quarry->distance <= quarry->range + extra + DISTANCE_TOLERANCE;
    }
    int cells =
        abs((int)mark->at.x - (int)self->position.x) + abs((int)mark->at.y - (int)self->position.y);
    float touch = mark_touch_distance(mark, self->position, quarry->distance, self->type->radius);
    return (float)cells <= float_max(self->behaviour->weapon.range, 1) + extra ||
           quarry->distance <= touch + extra + DISTANCE_TOLERANCE;
}

static bool can_strike(const Thinker *self, const Quarry *quarry, float extra)
{
    return covers(self, quarry, extra) &&
           combat_can_see(self->world, self->position, quarry->mark.at, quarry->distance);
}

static float range_from(const Thinker *self, const Mark *mark, Vec2 from, float distance)
{
    return float_max(self->behaviour->weapon.range,
                     mark_touch_distance(mark, from, distance, self->type->radius));
}

Quarry thinker_size_up(const Thinker *self, Mark mark)
{
    Quarry quarry = {.mark = mark, .exists = true};
    quarry.distance = vec2_distance(self->position, mark.at);
    quarry.range = range_from(self, &mark, self->position, quarry.distance);
    quarry.in_range = can_strike(self, &quarry, 0);
    return quarry;
}

bool thinker_reaches(const Thinker *self, const Quarry *quarry)
{
    const SimWeapon *weapon = &self->behaviour->weapon;
    return quarry->in_range || can_strike(self, quarry, weapon->reach - weapon->range);
}

bool thinker_can_get_at(const Thinker *self, const Mark *mark)
{
    const SimWorld *world = self->world;
    float radius = self->type->radius;
    if (self->type->speed == 0) {
        return false;
    }
    if (grid_open_radius(&world->grid, self->position) >=
        vec2_distance(self->position, mark->at) + radius) {
        return true;
    }
    uint32_t region = nav_region(world->nav, self->position, radius);
    if (region && region == nav_region(world->nav, mark->at, radius)) {
        return true;
    }
    Vec2 place = nav_nearest_reachable(world->nav, self->position, mark->at, radius);
    float distance = vec2_distance(place, mark->at);
    /* That place may be a cell's centre, from which a small body can still step nearer. */
    float leeway = mark->square ? 0.5f : 0;
    return distance <= range_from(self, mark, place, distance) + leeway &&
           grid_can_see(&world->grid, place, mark->at);
}

bool thinker_team_sees(const Thinker *self, SimSlot slot)
{
    return !self->world->defs->fog || sim_team_sees_unit(self->world, self->unit->team, slot);
}
