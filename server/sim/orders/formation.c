/*
 * A compact group that is sent somewhere else keeps its shape. One that is scattered, is sent to a
 * point within itself, or would not fit, gathers: its goal is an area sized to it, and its leaders
 * take the far side so that nobody has to walk through those who have stopped.
 */
#include "formation.h"

#include "common/sort.h"

/* Between neighbours' bodies in a gathered group. */
#define GATHERED_GAP 0.2f

typedef struct FormationShape {
    Vec2 centre, low, high;
    float farthest; /* member from the centre */
    float largest;  /* radius */
    float radius;   /* of a body of the members' mean area */
    uint32_t middle_member;
} FormationShape;

static FormationShape measure(const Orders *orders, const Formation *group)
{
    FormationShape shape = {.low = group->starts[0], .high = group->starts[0]};
    double x = 0, y = 0, area = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        Vec2 start = group->starts[i];
        float radius = orders->crowd->bodies[group->slots[i]].radius;
        x += start.x;
        y += start.y;
        area += radius * radius;
        shape.largest = float_max(shape.largest, radius);
        shape.low = vec2(float_min(shape.low.x, start.x), float_min(shape.low.y, start.y));
        shape.high = vec2(float_max(shape.high.x, start.x), float_max(shape.high.y, start.y));
    }
    shape.centre = vec2((float)(x / group->count), (float)(y / group->count));
    shape.radius = sqrtf((float)(area / group->count));
    float nearest = INFINITY, least = INFINITY, most = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        float squared = vec2_distance_squared(group->starts[i], shape.centre);
        most = float_max(most, squared);
        /* The first of those whose distances round alike; the first test only saves roots. */
        if (squared < least && sqrtf(squared) < nearest) {
            least = squared;
            nearest = sqrtf(squared);
            shape.middle_member = i;
        }
    }
    shape.farthest = sqrtf(most);
    return shape;
}

static bool is_worth_keeping(const Formation *group, const FormationShape *shape)
{
    Vec2 goal = group->goal, extent = vec2_sub(shape->high, shape->low);
    bool inside = goal.x >= shape->low.x && goal.x <= shape->high.x && goal.y >= shape->low.y &&
                  goal.y <= shape->high.y;
    float width = 2 * shape->radius, count = (float)group->count;
    float room_each = (extent.x + width) * (extent.y + width) / (count * width * width);
    bool compact = shape->farthest <= 4 + 0.8f * width * sqrtf(count) ||
                   (group->for_battle && room_each < 12 && shape->farthest < 2 * width * count);
    return !inside && compact && room_each >= 0.99f;
}

/*
 * True only if no closed cell is within `margin` of the box. It splits the box until the clearance
 * at each centre covers that part.
 */
static bool is_open(const Grid *grid, Vec2 low, Vec2 high, float margin)
{
    Vec2 half = vec2_scale(vec2_sub(high, low), 0.5f), middle = vec2_add(low, half);
    float reach = float_max(half.x, half.y);
    if (cells_contain_point(&grid->map, middle) &&
        grid_open_radius(grid, middle) > reach + margin) {
        return true;
    }
    bool is_wide = half.x > half.y;
    return reach > 1 &&
           is_open(grid, low, is_wide ? vec2(middle.x, high.y) : vec2(high.x, middle.y), margin) &&
           is_open(grid, is_wide ? vec2(middle.x, low.y) : vec2(low.x, middle.y), high, margin);
}

static bool keep_shape(const Orders *orders, const Formation *group, const FormationShape *shape,
                       Vec2 *places)
{
    const Grid *grid = group->map.grid;
    if (!is_worth_keeping(group, shape) ||
        !cells_fit_body(&grid->map, group->goal, SIM_MIN_RADIUS)) {
        return false;
    }
    Vec2 shift = vec2_sub(group->goal, shape->centre);
    bool open =
        is_open(grid, vec2_add(shape->low, shift), vec2_add(shape->high, shift), shape->largest);
    for (uint32_t i = 0; i < group->count; i++) {
        places[i] = vec2_add(group->goal, vec2_sub(group->starts[i], shape->centre));
        if (!open && (!grid_fits(grid, places[i], orders->crowd->bodies[group->slots[i]].radius) ||
                      !grid_can_walk(grid, group->goal, places[i], SIM_MIN_RADIUS))) {
            return false;
        }
    }
    return true;
}

/* Orders points in ranks across the heading, from the back, and each rank from left to right. */
static void rank_and_file(const Vec2 *points, uint32_t count, Vec2 heading, uint64_t *keys)
{
    uint64_t *spare = memory_alloc(count, sizeof *spare);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = sort_key(vec2_dot(points[i], heading), i);
    }
    sort_keys(keys, spare, count);
    uint32_t rank_size = (uint32_t)sqrtf((float)count) + 1;
    for (uint32_t first = 0; first < count; first += rank_size) {
        uint32_t end = u32_min(first + rank_size, count);
        for (uint32_t i = first; i < end; i++) {
            uint32_t point = sort_key_index(keys[i]);
            keys[i] = sort_key(vec2_cross(heading, points[point]), point);
        }
        sort_keys(keys + first, spare, end - first);
    }
    free(spare);
}

typedef struct Headings {
    Vec2 leaving, arriving;
} Headings;

/* Round a bend the front of the group comes in from another side than it set out toward. */
static Headings headings_between(ClassMap map, Vec2 from, Vec2 to, float radius)
{
    Vec2 straight = vec2_direction(vec2_sub(to, from), vec2(1, 0));
    Headings headings = {straight, straight};
    if (grid_can_walk(map.grid, from, to, radius)) {
        return headings;
    }
    NavSearch *search = nav_search_create();
    NavPlan plan = nav_plan(map.nav, search, from, to, radius);
    if (plan.corner_count > 1) {
        headings.leaving = vec2_direction(vec2_sub(plan.corners[0], from), straight);
        headings.arriving =
            vec2_direction(vec2_sub(to, plan.corners[plan.corner_count - 2]), straight);
    }
    nav_search_destroy(search);
    return headings;
}

static void gather(const Orders *orders, const Formation *group, const FormationShape *shape,
                   Vec2 *places)
{
    const Body *middle = &orders->crowd->bodies[group->slots[shape->middle_member]];
    Vec2 centre =
        nav_nearest_reachable(group->map.nav, middle->position, group->goal, middle->radius);
    Vec2 from = nav_nearest_reachable(group->map.nav, middle->position,
                                      group->starts[shape->middle_member], middle->radius);
    uint32_t count = group->count;
    Vec2 *spots = memory_alloc(count, sizeof *spots);
    /* Rounded, so that bodies of the usual size get a lattice of exactly one cell. */
    float spacing = floorf((2 * shape->radius + GATHERED_GAP) * 64 + 0.5f) / 64;
    uint32_t found = formation_find_room(group->map, centre, middle->radius, spacing, spots, count);
    for (uint32_t i = found; i < count; i++) {
        spots[i] = spots[i - found];
    }

    Headings headings = headings_between(group->map, from, centre, middle->radius);
    uint64_t *members = memory_alloc(2 * (size_t)count, sizeof *members), *seats = members + count;
    rank_and_file(group->starts, count, headings.leaving, members);
    rank_and_file(spots, count, headings.arriving, seats);
    for (uint32_t i = 0; i < count; i++) {
        places[sort_key_index(members[i])] = spots[sort_key_index(seats[i])];
    }
    free(members);
    free(spots);
}

/* A member that is walled off from the others goes as near the goal as it can by itself. */
static void release_the_cut_off(const Orders *orders, const Formation *group,
                                const FormationShape *shape, Vec2 *places)
{
    const Body *middle = &orders->crowd->bodies[group->slots[shape->middle_member]];
    uint32_t home = nav_region(group->map.nav, middle->position, middle->radius);
    if (nav_region(group->map.nav, places[shape->middle_member], middle->radius) != home) {
        return;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        const Body *body = &orders->crowd->bodies[group->slots[i]];
        uint32_t region = nav_region(group->map.nav, body->position, middle->radius);
        if (region != home && region != 0) {
            places[i] = group->goal;
        }
    }
}

void formation_place(const Orders *orders, const Formation *group, Vec2 *places)
{
    if (group->count == 1) {
        places[0] = group->goal;
        return;
    }
    FormationShape shape = measure(orders, group);
    if (!keep_shape(orders, group, &shape, places)) {
        gather(orders, group, &shape, places);
        release_the_cut_off(orders, group, &shape, places);
    }
}
