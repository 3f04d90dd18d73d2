/* What a unit can tell about something: how far it is, and whether it can hit it or get at it. */
#include "thinker.h"

/* A hopper counts its range in cells, along the axes. */
static bool covers(const Thinker *self, const Target *target, float extra)
{
    const Hitbox *hitbox = &target->hitbox;
    if (self->behaviour->gait == SIM_GAIT_WALK) {
        return target->distance <= target->range + extra + DISTANCE_TOLERANCE;
    }
    int cells = abs((int)hitbox->at.x - (int)self->position.x) +
                abs((int)hitbox->at.y - (int)self->position.y);
    float touch =
        hitbox_touch_distance(hitbox, self->position, target->distance, self->type->radius);
    if (target->edge > 0) {
        touch = float_max(touch, target->range - 0.5f);
    }
    return (float)cells <= float_max(self->stats->weapon.range, 1) + extra ||
           target->distance <= touch + extra + DISTANCE_TOLERANCE;
}

static bool can_strike(const Thinker *self, const Target *target, float extra)
{
    return covers(self, target, extra) && thinker_in_view(self, &target->hitbox, target->distance);
}

/* One cell counts from its centre, as an obstacle does. */
static float edge_from(const Hitbox *hitbox, Vec2 from, float distance)
{
    Approach square = {hitbox->at, hitbox->radius, 0};
    return hitbox->square && hitbox->radius > 0.5f ? distance - approach_gap(square, from) : 0;
}

static float range_from(const Thinker *self, const Hitbox *hitbox, Vec2 from, float distance)
{
    return float_max(self->stats->weapon.range + edge_from(hitbox, from, distance),
                     hitbox_touch_distance(hitbox, from, distance, self->type->radius));
}

Target thinker_measure(const Thinker *self, Hitbox hitbox)
{
    Target target = {.hitbox = hitbox, .exists = true};
    target.distance = vec2_distance(self->position, hitbox.at);
    target.edge = edge_from(&hitbox, self->position, target.distance);
    target.range = range_from(self, &hitbox, self->position, target.distance);
    target.in_range = can_strike(self, &target, 0);
    return target;
}

bool thinker_reaches(const Thinker *self, const Target *target)
{
    const SimWeapon *weapon = &self->stats->weapon;
    return target->in_range || can_strike(self, target, weapon->reach - weapon->range);
}

bool thinker_can_reach(const Thinker *self, const Hitbox *hitbox)
{
    float radius = self->type->radius;
    if (self->stats->speed == 0) {
        return false;
    }
    if (grid_open_radius(thinker_grid(self), self->position) >=
        vec2_distance(self->position, hitbox->at) + radius) {
        return true;
    }
    uint32_t region = nav_region(thinker_nav(self), self->position, radius);
    if (region && region == nav_region(thinker_nav(self), hitbox->at, radius)) {
        return true;
    }
    Vec2 place = nav_nearest_reachable(thinker_nav(self), self->position, hitbox->at, radius);
    float distance = vec2_distance(place, hitbox->at);
    /* That place may be a cell's centre, from which a small body can still step nearer. */
    float leeway = hitbox->square ? 0.5f : 0;
    return distance <= range_from(self, hitbox, place, distance) + leeway &&
           (hitbox->flies || grid_can_see(thinker_grid(self), place, hitbox->at));
}

bool target_is_harmless(const Thinker *self, const Target *target)
{
    const Hitbox *hitbox = &target->hitbox;
    return hitbox->square && hitbox->slot && !unit_type(self->core, hitbox->slot)->behaviour.armed;
}

bool thinker_team_sees(const Thinker *self, SimSlot slot)
{
    return !self->core->defs->fog || team_sees_unit(self->brains->vision, self->unit->team, slot);
}
