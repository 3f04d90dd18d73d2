/* How far a unit would have to walk to have an enemy in range. */
#include "thinker.h"

/* Unordered, it passes over an enemy that is more than this many times its sight away on foot. */
static const float LONGEST_CHASE = 5;

Approach thinker_approach(const Thinker *self, const Target *target)
{
    if (target->edge == 0) {
        return (Approach){.at = target->hitbox.at, .range = target->range};
    }
    return (Approach){
        target->hitbox.at, target->hitbox.radius,
        float_max(self->stats->weapon.range, self->type->radius + CROWD_TOUCHING_GAP)};
}

static bool sees_from(const Thinker *self, const Target *target, Vec2 place)
{
    return target->hitbox.flies || grid_can_see(thinker_grid(self), place, target->hitbox.at);
}

bool thinker_has_straight_way(const Thinker *self, const Target *target)
{
    const Grid *grid = thinker_grid(self);
    float radius = self->type->radius;
    if (target->in_range || grid_open_radius(grid, self->position) >= target->distance + radius) {
        return true;
    }
    Vec2 place = approach_place(thinker_approach(self, target), self->position);
    return grid_can_walk(grid, self->position, place, 0.5f * radius) &&
           sees_from(self, target, place);
}

float thinker_walk_length(const Thinker *self, const Target *target, float leash)
{
    const Nav *nav = thinker_nav(self);
    float radius = self->type->radius;
    Vec2 end = nav_nearest_reachable(nav, self->position, target->hitbox.at, radius);
    NavPlan plan = nav_plan(nav, self->brains->travel->nav_scratch.items[self->worker],
                            self->position, end, radius);
    Approach approach = thinker_approach(self, target);
    float longest = LONGEST_CHASE * float_max(self->stats->sight, target->distance), walked = 0;
    Vec2 from = self->position;
    for (uint32_t i = 0; i < plan.corner_count; from = plan.corners[i++]) {
        Vec2 leg = vec2_sub(plan.corners[i], from);
        uint32_t steps = (uint32_t)(2 * vec2_length(leg)) + 1;
        for (uint32_t step = 1; step <= steps; step++) {
            Vec2 place = vec2_add_scaled(from, leg, (float)step / (float)steps);
            walked += vec2_length(leg) / (float)steps;
            if (walked > longest ||
                (leash >= 0 && vec2_distance(place, thinker_post(self)) > leash)) {
                return INFINITY;
            }
            if (approach_gap(approach, place) <= 0 && sees_from(self, target, place)) {
                return walked;
            }
        }
    }
    return walked;
}
