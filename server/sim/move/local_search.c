#include "local_search.h"

#include "common/key_heap.h"
#include "common/sort.h"

#include <float.h>
#include <string.h>

enum {
    DIRECTIONS = 8,
    FROM_START = DIRECTIONS,
    FROM_GOAL,            /* marks a node that has not been seen yet */
    LARGEST_POCKET = 160, /* in nodes */
    WIDEST_POCKETED_GOAL = 12,
    WORK_OF_A_NODE = 10
};

/* Overrating the distance left finds a way that is nearly as short in far fewer nodes. */
#define GREED 1.7f
/* What a cell nearer the goal is worth, in cells of walking, to one that settles. */
#define SETTLING_GREED 8.0f

/* The delay of a cell of walking, in cells, for each walker near it that is held up. */
#define JAM_DELAY 1.5f

struct LocalSearch {
    LocalLattice lattice;
    KeyHeap open;
    ARRAY(Vec2) steps;
};

static const int8_t STEP_X[DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int8_t STEP_Y[DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

LocalSearch *local_search_create(void)
{
    return memory_alloc(1, sizeof(LocalSearch));
}

void local_search_destroy(LocalSearch *search)
{
    if (search) {
        local_lattice_release(&search->lattice);
        free(search->open.items);
        free(search->steps.items);
        free(search);
    }
}

static bool body_fits(const LocalLattice *lattice, Vec2 place)
{
    const Grid *grid = lattice->grid;
    return cells_contain_point(&grid->map, place) && grid_fits(grid, place, lattice->body->radius);
}

static bool can_walk(const LocalLattice *lattice, Vec2 from, Vec2 to)
{
    return grid_can_walk(lattice->grid, from, to, lattice->body->radius);
}

static float estimate(const LocalLattice *lattice, Vec2 place)
{
    return float_max(approach_gap(lattice->query.goal, place), 0) *
           (lattice->query.settles ? SETTLING_GREED : GREED);
}

static void offer(LocalSearch *search, int x, int y, float cost, uint8_t from)
{
    LocalLattice *lattice = &search->lattice;
    LocalNode *node = local_free_node(lattice, x, y);
    if (!node || node->state == NODE_CLOSED || (node->state == NODE_OPEN && node->cost <= cost)) {
        return;
    }
    Vec2 place = local_place(lattice, x, y);
    if (node->state == NODE_UNSEEN && !body_fits(lattice, place)) {
        node->state = NODE_CLOSED;
        return;
    }
    node->cost = cost;
    node->state = NODE_OPEN;
    node->from = from;
    key_heap_push(&search->open, sort_key(cost + estimate(lattice, place), y * LOCAL_SIDE + x));
}

static void begin(LocalSearch *search, const Travel *travel, LocalQuery query)
{
    LocalLattice *lattice = &search->lattice;
    local_lattice_begin(lattice, travel, query);
    search->open.count = 0;
    const Body *body = lattice->body;
    Vec2 at = vec2_scale(vec2_sub(body->position, lattice->origin), 1 / lattice->spacing);
    for (int i = 0; i < 16; i++) {
        int x = (int)at.x - 1 + i % 4, y = (int)at.y - 1 + i / 4;
        Vec2 place = local_place(lattice, x, y);
        float distance = vec2_distance(place, body->position);
        if (distance < 1.5f * lattice->spacing && local_free_node(lattice, x, y) &&
            body_fits(lattice, place) && can_walk(lattice, body->position, place)) {
            offer(search, x, y, distance, FROM_START);
        }
    }
}

/* A range may be a ring thinner than the lattice, so the last step leaves that. */
static bool reaches_goal(const LocalLattice *lattice, Vec2 from, Vec2 *end)
{
    const Travel *travel = lattice->travel;
    const LocalQuery *query = &lattice->query;
    *end = from;
    if (query->region) {
        return nav_region(body_nav(travel->crowd, lattice->body), from, lattice->body->radius) ==
               query->region;
    }
    if (approach_gap(query->goal, from) > 1.5f * lattice->spacing) {
        return false;
    }
    *end = approach_place(query->goal, from);
    return body_fits(lattice, *end) &&
           !is_obstructed(travel, query->slot, *end, query->obstacles) &&
           can_walk(lattice, from, *end) &&
           grid_can_see(&travel->terrain->grid, *end, query->goal.at);
}

static bool is_clear(LocalLattice *lattice, Vec2 from, Vec2 to)
{
    int samples = (int)(vec2_distance(from, to) / lattice->spacing) + 1;
    lattice->work += (uint32_t)samples;
    for (int i = 1; i < samples; i++) {
        Vec2 place = vec2_add_scaled(from, vec2_sub(to, from), (float)i / (float)samples);
        Vec2 at = vec2_scale(vec2_sub(place, lattice->origin), 1 / lattice->spacing);
        if (!local_free_node(lattice, (int)(at.x + 0.5f), (int)(at.y + 0.5f))) {
            return false;
        }
    }
    return can_walk(lattice, from, to);
}

/* Follows the steps back from a node, and keeps those that cannot be cut. */
static LocalWay trace_way(LocalSearch *search, int index, Vec2 end)
{
    LocalLattice *lattice = &search->lattice;
    search->steps.count = 0;
    for (;;) {
        ARRAY_PUSH(&search->steps, local_place(lattice, index % LOCAL_SIDE, index / LOCAL_SIDE));
        uint8_t from = local_node(lattice, index % LOCAL_SIDE, index / LOCAL_SIDE)->from;
        if (from == FROM_START) {
            break;
        }
        index -= STEP_Y[from] * LOCAL_SIDE + STEP_X[from];
    }
    LocalWay way = {0};
    const Vec2 *steps = search->steps.items;
    Vec2 corner = lattice->body->position;
    for (uint32_t i = search->steps.count; i-- > 0 && way.corner_count < LOCAL_MOST_CORNERS - 1;) {
        if (i == 0 || !is_clear(lattice, corner, steps[i - 1])) {
            corner = way.corners[way.corner_count++] = steps[i];
        }
    }
    if (vec2_equal(corner, steps[0]) && !vec2_equal(corner, end)) {
        way.corners[way.corner_count++] = end;
    }
    return way;
}

typedef struct Pocket {
    uint16_t nodes[LARGEST_POCKET];
    uint32_t count;
    bool leaks;
} Pocket;

static void pocket_add(LocalLattice *lattice, Pocket *pocket, int x, int y)
{
    LocalNode *node = local_free_node(lattice, x, y);
    if (node ? node->state == NODE_UNSEEN && node->from == FROM_GOAL : local_contains(x, y)) {
        return;
    }
    pocket->leaks |= !node || node->state == NODE_OPEN || pocket->count == LARGEST_POCKET;
    if (node && !pocket->leaks && body_fits(lattice, local_place(lattice, x, y))) {
        node->from = FROM_GOAL;
        pocket->nodes[pocket->count++] = (uint16_t)(y * LOCAL_SIDE + x);
    }
}

/*
 * Whether every free place at the goal is shut in by bodies, as most are in a battle. A flood from
 * there shows that in a few nodes, where the search would spend all that it has.
 */
static bool goal_is_shut_in(LocalLattice *lattice)
{
    const LocalQuery *query = &lattice->query;
    int reach = (int)((query->goal.range + query->goal.half_side) / lattice->spacing) + 3;
    if (query->region || query->settles || query->avoids_jams || reach > WIDEST_POCKETED_GOAL) {
        return false;
    }
    Vec2 at = vec2_scale(vec2_sub(query->goal.at, lattice->origin), 1 / lattice->spacing), end;
    Pocket pocket = {.count = 0};
    for (int y = (int)at.y - reach; y <= (int)at.y + reach && !pocket.leaks; y++) {
        for (int x = (int)at.x - reach; x <= (int)at.x + reach; x++) {
            if (local_free_node(lattice, x, y) &&
                reaches_goal(lattice, local_place(lattice, x, y), &end)) {
                pocket_add(lattice, &pocket, x, y);
            }
        }
    }
    for (uint32_t next = 0; next < pocket.count && !pocket.leaks; next++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            pocket_add(lattice, &pocket, pocket.nodes[next] % LOCAL_SIDE + STEP_X[i],
                       pocket.nodes[next] / LOCAL_SIDE + STEP_Y[i]);
        }
    }
    lattice->work += 3 * (WORK_OF_A_TILE + pocket.count);
    return !pocket.leaks;
}

LocalWay local_search(LocalSearch *search, const Travel *travel, LocalQuery query)
{
    LocalLattice *lattice = &search->lattice;
    if (query.most_nodes == 0) {
        return (LocalWay){.work = 2 * WORK_OF_A_TILE};
    }
    begin(search, travel, query);
    if (goal_is_shut_in(lattice)) {
        return (LocalWay){.work = lattice->work};
    }
    int best = -1;
    Vec2 end = {0};
    float least = FLT_MAX;
    for (uint32_t taken = 0; search->open.count > 0 && taken < query.most_nodes;) {
        int index = (int)sort_key_index(key_heap_pop(&search->open));
        int x = index % LOCAL_SIDE, y = index / LOCAL_SIDE;
        LocalNode *node = local_node(lattice, x, y);
        if (node->state == NODE_CLOSED) {
            continue;
        }
        node->state = NODE_CLOSED;
        taken++;
        lattice->work += WORK_OF_A_NODE;
        Vec2 place = local_place(lattice, x, y), last_step;
        if (reaches_goal(lattice, place, &last_step)) {
            best = index;
            end = last_step;
            break;
        }
        if (query.settles && node->cost + estimate(lattice, place) < least) {
            least = node->cost + estimate(lattice, place);
            best = index;
            end = place;
        }
        for (uint8_t i = 0; i < (uint8_t)DIRECTIONS; i++) {
            /* A whole cell's step aslant could pass between two walls that touch. */
            if (i >= 4 && query.avoids_jams && grid_open_radius(lattice->grid, place) < 1) {
                break;
            }
            float step = lattice->spacing * (i < 4 ? 1 : 1.4142f) * (1 + JAM_DELAY * node->walkers);
            offer(search, x + STEP_X[i], y + STEP_Y[i], node->cost + step, i);
        }
    }
    LocalWay way = best < 0 ? (LocalWay){0} : trace_way(search, best, end);
    way.work = lattice->work;
    return way;
}
