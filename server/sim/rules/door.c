/* Where a new squad appears: against the building, so never beyond a wall. */
#include "work.h"

/* Between the centres of a new squad, in radii. */
static const float SQUAD_SPACING = 2.5f;

enum {
    POCKET_PLACES = 16 /* ground with room for fewer is closed in */
};

/* The ground that a door opens on. */
typedef struct Yard {
    uint32_t region;
    float shortfall; /* how far from the goal a walk from there ends */
    bool is_pocket;
} Yard;

typedef struct DoorSearch {
    ClassMap map;
    float radius;
    Vec2 goal;
    Yard last, best;
    Vec2 door;
} DoorSearch;

static Yard survey_yard(const DoorSearch *search, Vec2 door, uint32_t region)
{
    Vec2 places[POCKET_PLACES];
    Vec2 end = nav_nearest_reachable(search->map.nav, door, search->goal, search->radius);
    uint32_t room = formation_find_room(search->map, door, search->radius,
                                        SQUAD_SPACING * search->radius, places, POCKET_PLACES);
    return (Yard){region, vec2_distance(end, search->goal), room < POCKET_PLACES};
}

static bool is_better(const DoorSearch *search, Vec2 door)
{
    const Yard *yard = &search->last, *best = &search->best;
    if (yard->region == best->region) {
        return vec2_distance(door, search->goal) < vec2_distance(search->door, search->goal);
    }
    bool reaches = yard->shortfall == 0 || best->shortfall == 0;
    return !best->region ||
           (yard->is_pocket != best->is_pocket && !reaches ? best->is_pocket
                                                           : yard->shortfall < best->shortfall);
}

static void try_door(DoorSearch *search, Vec2 door)
{
    const Grid *grid = search->map.grid;
    if (!cells_contain_point(&grid->map, door) || !grid_fits(grid, door, search->radius)) {
        return;
    }
    uint32_t region = nav_region(search->map.nav, door, search->radius);
    if (region && region != search->last.region) {
        search->last = survey_yard(search, door, region);
    }
    if (region && is_better(search, door)) {
        search->best = search->last;
        search->door = door;
    }
}

/* Half a cell at a time along each face, as far as a body still lies against it. */
static void try_faces(DoorSearch *search, const Body *trainer)
{
    float half_span = 0.5f * (float)grid_body_span(search->radius);
    float out = trainer->radius + half_span;
    int steps = (int)(2 * (out - 1));
    Vec2 outward = vec2(1, 0);
    for (int face = 0; face < 4; face++, outward = vec2_right(outward)) {
        Vec2 middle = vec2_add_scaled(trainer->position, outward, out);
        for (int i = -steps; i <= steps; i++) {
            Vec2 door = vec2_add_scaled(middle, vec2_right(outward), 0.5f * (float)i);
            if (trainer->mode == BODY_BUILT ||
                (cells_contain_point(&search->map.grid->map, door) &&
                 grid_can_see(search->map.grid, trainer->position, door))) {
                try_door(search, door);
            }
        }
    }
}

void door_find_places(Rules *rules, SimSlot trainer, SimTypeId type, Vec2 goal, uint32_t count)
{
    const SimType *recruit = &rules->defs->types[type];
    const Body *body = &rules->crowd->bodies[trainer];
    terrain_prepare(rules->terrain, recruit);
    DoorSearch search = {
        .map = rules->terrain->classes[recruit->moves], .radius = recruit->radius, .goal = goal};
    try_faces(&search, body);
    /* A ship's water need not touch its yard. */
    Vec2 nearest;
    if (!search.best.region && recruit->moves != unit_type(rules->core, trainer)->moves &&
        grid_nearest_fit(search.map.grid, body->position, search.radius, &nearest) &&
        grid_can_see(&rules->terrain->grid, body->position, nearest)) {
        try_door(&search, nearest);
    }

    PlaceList *places = &rules->work->places;
    places->count = 0;
    crowd_sort(rules->crowd);
    CrowdCircle doorway = {search.door, search.radius, trainer};
    if (!search.best.region || (search.best.is_pocket && crowd_is_covered(rules->crowd, doorway))) {
        return;
    }
    ARRAY_RESERVE(places, count);
    uint32_t found = formation_find_room(search.map, search.door, search.radius,
                                         SQUAD_SPACING * search.radius, places->items, count);
    places->count = found == count ? count : 0;
}
