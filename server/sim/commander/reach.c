/* Where units of a type can get to. Like a player's orders, this goes by the true routes. */
#include "turn.h"

enum {
    LAUNCH_REACH = 32, /* cells from home within which a class must have ground of its own */
    LAUNCH_STRIDE = 2,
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
    Vec2 nearest[MOST_LAUNCH_REGIONS]; /* to home */
    uint32_t count;
} LaunchRegions;

static void note_place(const Turn *turn, SimTypeId type, Vec2 place, LaunchRegions *regions)
{
    Cell cell = known_cell(turn, (int)floorf(place.x), (int)floorf(place.y));
    if (!class_stands_on(sim_class_of(turn->defs, type), cell)) {
        return;
    }
    uint32_t id = reach_region(turn, type, place), index = 0;
    while (index < regions->count && regions->ids[index] != id) {
        index++;
    }
    if (id && index == regions->count && index < MOST_LAUNCH_REGIONS) {
        regions->ids[index] = id;
        regions->nearest[regions->count++] = place;
    }
}

/* Square rings outward from home, so that each region is first met at about its nearest. */
static void find_regions(const Turn *turn, SimTypeId type, int reach, LaunchRegions *regions)
{
    for (int ring = LAUNCH_STRIDE; ring <= reach; ring += LAUNCH_STRIDE) {
        for (int along = 0; along <= 2 * ring; along += LAUNCH_STRIDE) {
            int half = along / 2 + along / 2 % 2;
            float aside = (float)(along / 2 % 2 ? half : -half);
            Vec2 out = vec2(1, 0);
            for (int side = 0; side < 4; side++, out = vec2_right(out)) {
                Vec2 middle = vec2_add_scaled(turn->state->home, out, (float)ring);
                note_place(turn, type, vec2_add_scaled(middle, vec2_right(out), aside), regions);
            }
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
    find_regions(turn, type, moves->speeds[0] > 0 ? SIM_MAX_FOOTPRINT : LAUNCH_REACH, &regions);
    float least = INFINITY;
    for (uint32_t i = 0; i < regions.count; i++) {
        Vec2 end = reach_nearest(turn, type, regions.nearest[i], turn->enemy_base);
        float gap = vec2_distance(end, turn->enemy_base);
        if (gap < least) {
            least = gap;
            *place = regions.nearest[i];
        }
    }
    return regions.count > 0;
}
