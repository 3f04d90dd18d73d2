/*
 * Which building to break when the way is closed. One that borders both the unit's side and the
 * goal's opens the way by itself; failing that, the unit digs toward the goal.
 */
#include "thinker.h"

/* More than any distance, so that a building that opens the way always comes first. */
static const float DIGGING_COST = 4 * MAP_MAX_SIDE;

typedef struct Breach {
    const Thinker *self;
    Vec2 goal;
    uint32_t own_side, far_side;
    SimSlot best;
    float best_cost;
} Breach;

/* Looks at the places where the body could stand against each of its four faces. */
static bool borders(const Breach *breach, const Hitbox *building, uint32_t region)
{
    static const Vec2 faces[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const Thinker *self = breach->self;
    float radius = self->type->radius;
    int side = (int)(2 * building->radius);
    for (size_t f = 0; f < COUNT_OF(faces); f++) {
        Vec2 middle =
            vec2_add_scaled(building->at, faces[f], building->radius + float_max(radius, 0.5f));
        for (int i = 0; i < side; i++) {
            Vec2 place =
                vec2_add_scaled(middle, vec2_right(faces[f]), (float)i + 0.5f - building->radius);
            if (cells_are_floor(&thinker_grid(self)->map, (int)floorf(place.x),
                                (int)floorf(place.y)) &&
                nav_region(thinker_nav(self), place, radius) == region) {
                return true;
            }
        }
    }
    return false;
}

static float weigh_building(void *context, SimSlot slot, float distance_squared, float limit)
{
    Breach *breach = context;
    Hitbox hitbox = hitbox_of_unit(breach->self->brains->combat, slot);
    if (!hitbox.square || !thinker_team_sees(breach->self, slot) ||
        !borders(breach, &hitbox, breach->own_side)) {
        return limit;
    }
    float cost = sqrtf(distance_squared);
    if (!borders(breach, &hitbox, breach->far_side)) {
        cost += DIGGING_COST + 2 * vec2_distance(hitbox.at, breach->goal);
    }
    if (!breach->best || cost < breach->best_cost ||
        (cost == breach->best_cost && slot < breach->best)) {
        breach->best = slot;
        breach->best_cost = cost;
    }
    return cost < DIGGING_COST ? distance_squared : limit;
}

SimSlot breach_find_building(const Thinker *self)
{
    const Brains *brains = self->brains;
    Breach breach = {.self = self, .goal = lane_next_point(self->brains->travel, self->slot)};
    breach.own_side = nav_region(thinker_nav(self), self->position, self->type->radius);
    breach.far_side = nav_region(thinker_nav(self), breach.goal, self->type->radius);
    CrowdSearch search = {self->position, 2 * MAP_MAX_SIDE,
                          team_enemies(brains->core, self->unit->team)};
    crowd_search(brains->crowd, search, weigh_building, &breach);
    return breach.best;
}
