/*
 * Which building to break when the way is closed. One that borders both the unit's side and the
 * goal's opens the way by itself; failing that, the unit digs toward the goal.
 */
#include "brain/mind.h"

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
static bool borders(const Breach *breach, const Mark *building, uint32_t region)
{
    static const Vec2 faces[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const SimWorld *world = breach->self->world;
    float radius = breach->self->type->radius;
    int side = (int)(2 * building->radius);
    for (size_t f = 0; f < COUNT_OF(faces); f++) {
        Vec2 middle =
            vec2_add_scaled(building->at, faces[f], building->radius + float_max(radius, 0.5f));
        for (int i = 0; i < side; i++) {
            Vec2 place =
                vec2_add_scaled(middle, vec2_right(faces[f]), (float)i + 0.5f - building->radius);
            if (cells_are_floor(&world->grid.map, (int)floorf(place.x), (int)floorf(place.y)) &&
                nav_region(world->nav, place, radius) == region) {
                return true;
            }
        }
    }
    return false;
}

static float weigh_building(void *context, SimSlot slot, float distance_squared, float limit)
{
    Breach *breach = context;
    Mark mark = mark_of_unit(breach->self->world, slot);
    if (!mark.square || !thinker_team_sees(breach->self, slot) ||
        !borders(breach, &mark, breach->own_side)) {
        return limit;
    }
    float cost = sqrtf(distance_squared);
    if (!borders(breach, &mark, breach->far_side)) {
        cost += DIGGING_COST + 2 * vec2_distance(mark.at, breach->goal);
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
    const SimWorld *world = self->world;
    Breach breach = {.self = self, .goal = route_next_point(self)};
    breach.own_side = nav_region(world->nav, self->position, self->type->radius);
    breach.far_side = nav_region(world->nav, breach.goal, self->type->radius);
    CrowdSearch search = {self->position, 2 * MAP_MAX_SIDE, team_enemies(world, self->unit->team)};
    crowd_search(world, search, weigh_building, &breach);
    return breach.best;
}
