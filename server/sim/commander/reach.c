/* Where units of a type can get to. Like a player's orders, this goes by the true routes. */
#include "turn.h"

enum {
    LAUNCH_REACH = 30, /* cells from home within which a class must have ground of its own */
    FLOOR_REACH = 9,   /* for one that can stand on plain floor, as at the door of its hall */
    LAUNCH_STRIDE = 3,
    MOST_LAUNCH_REGIONS = 6
};

/* What a body that stands against another may be short of touching it. */
static const float TOUCHING = 1.2f;

static Nav *nav_for(const Turn *turn, SimTypeId type)
{
    terrain_prepare(turn->rules->terrain, &turn->defs->types[type]);
    return terrain_nav(turn->rules->terrain, type);
}

uint32_t reach_region(const Turn *turn, SimTypeId type, Vec2 place)
{
    return cells_contain_point(&turn->defs->map, place)
               ? nav_region(nav_for(turn, type), place, turn->defs->types[type].radius)
               : 0;
}

Vec2 reach_nearest(const Turn *turn, SimTypeId type, Vec2 from, Vec2 goal)
{
    return nav_nearest_reachable(nav_for(turn, type), from, goal, turn->defs->types[type].radius);
}

bool reach_can_touch(const Turn *turn, SimTypeId type, Vec2 from, Vec2 centre, float radius)
{
    float gap = vec2_distance(reach_nearest(turn, type, from, centre), centre);
    return gap <= 1.42f * radius + turn->defs->types[type].radius + TOUCHING;
}

bool reach_can_attack(const Turn *turn, SimTypeId type, Vec2 from, const Sighting *enemy)
{
    const SimType *row = &turn->defs->types[type], *victim = &turn->defs->types[enemy->type];
    Vec2 place = reach_nearest(turn, type, from, enemy->at);
    float range = float_max(matchup_range(turn, type), victim->radius + row->radius + TOUCHING);
    return vec2_distance(place, enemy->at) <= range &&
           (row->moves == CLASS_AIR || victim->moves == CLASS_AIR ||
            grid_can_see(&turn->rules->terrain->grid, place, enemy->at));
}

Vec2 reach_step(const Turn *turn, SimTypeId type, Vec2 from, Vec2 goal, float length)
{
    float radius = turn->defs->types[type].radius;
    if (!grid_nearest_fit(terrain_grid(turn->rules->terrain, type), from, radius, &from)) {
        return goal;
    }
    Vec2 end = reach_nearest(turn, type, from, goal);
    NavPlan plan = nav_plan(nav_for(turn, type), turn->commanders->search, from, end, radius);
    for (uint32_t i = 0; i < plan.corner_count; from = plan.corners[i++]) {
        float leg = vec2_distance(from, plan.corners[i]);
        if (leg > length) {
            return vec2_add_scaled(from, vec2_sub(plan.corners[i], from), length / leg);
        }
        length -= leg;
    }
    return end;
}

typedef struct LaunchRegions {
    uint32_t ids[MOST_LAUNCH_REGIONS];
    Vec2 places[MOST_LAUNCH_REGIONS]; /* near home, on the side toward the enemy */
    uint32_t count;
} LaunchRegions;

static float launch_cost(const Turn *turn, Vec2 place)
{
    return vec2_distance(place, turn->state->home) + vec2_distance(place, turn->enemy_base) / 2;
}

static void note_place(const Turn *turn, SimTypeId type, Vec2 place, LaunchRegions *regions)
{
    Cell cell = known_cell(turn, (int)floorf(place.x), (int)floorf(place.y));
    uint32_t id =
        class_stands_on(sim_class_of(turn->defs, type), cell) ? reach_region(turn, type, place) : 0;
    uint32_t index = 0;
    while (index < regions->count && regions->ids[index] != id) {
        index++;
    }
    if (id && index < MOST_LAUNCH_REGIONS &&
        (index == regions->count ||
         launch_cost(turn, place) < launch_cost(turn, regions->places[index]))) {
        regions->ids[index] = id;
        regions->places[index] = place;
        regions->count += index == regions->count;
    }
}

static void find_regions(const Turn *turn, SimTypeId type, int reach, LaunchRegions *regions)
{
    for (int y = -reach; y < reach; y += LAUNCH_STRIDE) {
        for (int x = -reach; x < reach; x += LAUNCH_STRIDE) {
            Vec2 offset = vec2((float)x + LAUNCH_STRIDE / 2.0f, (float)y + LAUNCH_STRIDE / 2.0f);
            note_place(turn, type, vec2_add(turn->state->home, offset), regions);
        }
    }
}

/* Of the ground near home, that which leads nearest to the enemy: the sea rather than a pond. */
bool reach_launch_place(const Turn *turn, SimTypeId type, Vec2 *place)
{
    const MoveClass *moves = sim_class_of(turn->defs, type);
    if (moves->flies) {
        *place = turn->state->home;
        return true;
    }
    LaunchRegions regions = {0};
    find_regions(turn, type, moves->speeds[0] > 0 ? FLOOR_REACH : LAUNCH_REACH, &regions);
    float least = INFINITY;
    for (uint32_t i = 0; i < regions.count; i++) {
        Vec2 end = reach_nearest(turn, type, regions.places[i], turn->enemy_base);
        float gap = vec2_distance(end, turn->enemy_base) +
                    vec2_distance(regions.places[i], turn->state->home);
        if (gap < least) {
            least = gap;
            *place = regions.places[i];
        }
    }
    return regions.count > 0;
}
