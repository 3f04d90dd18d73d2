#include "local_search.h"

#include "common/key_heap.h"
#include "common/sort.h"

#include <float.h>
#include <string.h>

enum {
    SIDE = 256, /* of the lattice, in nodes, with the unit in its middle */
    TILE_SIDE = 16,
    TILES = SIDE / TILE_SIDE,
    DIRECTIONS = 8,
    FROM_START = DIRECTIONS,
    FROM_GOAL,            /* marks a node that has not been seen yet */
    LARGEST_POCKET = 160, /* in nodes */
    WIDEST_POCKETED_GOAL = 12,
    ONCOMING_WALKERS = 4, /* what one counts for that comes the other way */
    WORK_OF_A_NODE = 10,
    WORK_OF_A_TILE = 100
};

/* A place counts as free if the body would overlap others by no more than pushing soon undoes. */
#define SNUG 0.95f

/* Overrating the distance left finds a way that is nearly as short in far fewer nodes. */
#define GREED 1.7f
/* What a cell nearer the goal is worth, in cells of walking, to one that settles. */
#define SETTLING_GREED 8.0f

/* The delay of a cell of walking, in cells, for each walker near it that is held up. */
#define JAM_DELAY 1.5f
/* Walkers this near the goal are on every way, and would only make it try them all. */
#define NEAR_GOAL 8.0f
#define JAM_REACH 1.6f
#define JAMMED 0.5f /* of its speed */

typedef enum NodeState {
    NODE_UNSEEN,
    NODE_OPEN,
    NODE_CLOSED
} NodeState;

typedef struct LocalNode {
    float cost;
    uint8_t state; /* NodeState */
    uint8_t from;  /* the direction of the step that led to it */
    bool blocked;
    uint8_t walkers; /* near it, that would hold the unit up */
} LocalNode;

typedef struct LocalTile {
    LocalNode nodes[TILE_SIDE][TILE_SIDE];
} LocalTile;

struct LocalSearch {
    const Travel *travel;
    const Body *body;
    const Grid *grid;
    LocalQuery query;
    Vec2 origin;
    float spacing;
    uint32_t work;
    int tile_x, tile_y;   /* the first node of the tile being filled */
    uint32_t bodies_seen; /* while filling it */
    LocalTile *filled[TILES][TILES];
    ARRAY(LocalTile *) tiles; /* as many as any search has needed */
    uint32_t tiles_used;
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
        for (uint32_t i = 0; i < search->tiles.count; i++) {
            free(search->tiles.items[i]);
        }
        free(search->tiles.items);
        free(search->open.items);
        free(search->steps.items);
        free(search);
    }
}

static bool is_obstacle(const Travel *travel, SimSlot slot, SimSlot other, Obstacles obstacles)
{
    uint8_t posture = travel->crowd->bodies[other].posture;
    if (other == slot || !body_mode_stands(posture) || posture == BODY_BUILT ||
        !bodies_collide(travel->crowd, slot, other)) {
        return false;
    }
    const Unit *units = travel->core->units;
    return !body_mode_gives_way(posture) ||
           obstacles >= (posture == BODY_WAITING ? OBSTACLES_WAITING : OBSTACLES_IDLE) ||
           team_enemies(travel->core, units[slot].team) & sim_team_bit(units[other].team);
}

typedef struct Probe {
    const Travel *travel;
    SimSlot slot;
    Obstacles obstacles;
    bool obstructed;
} Probe;

static float probe_body(void *context, SimSlot other, float distance_squared, float limit)
{
    Probe *probe = context;
    const Body *bodies = probe->travel->crowd->bodies;
    float contact = SNUG * (bodies[probe->slot].radius + bodies[other].radius);
    probe->obstructed = distance_squared < contact * contact &&
                        is_obstacle(probe->travel, probe->slot, other, probe->obstacles);
    return probe->obstructed ? -1 : limit;
}

bool is_obstructed(const Travel *travel, SimSlot slot, Vec2 place, Obstacles obstacles)
{
    Probe probe = {travel, slot, obstacles, false};
    float reach = travel->crowd->bodies[slot].radius + crowd_largest_radius(travel->crowd);
    crowd_search(travel->crowd, (CrowdSearch){place, reach, UINT32_MAX}, probe_body, &probe);
    return probe.obstructed;
}

static Vec2 place_of(const LocalSearch *search, int x, int y)
{
    return vec2_add_scaled(search->origin, vec2((float)x, (float)y), search->spacing);
}

static LocalNode *filled_node(const LocalSearch *search, unsigned x, unsigned y)
{
    return &search->filled[y / TILE_SIDE][x / TILE_SIDE]->nodes[y % TILE_SIDE][x % TILE_SIDE];
}

static int delay_by(const LocalSearch *search, SimSlot other)
{
    const Body *body = &search->travel->crowd->bodies[other];
    if (!search->query.avoids_jams || !body_mode_walks(body->posture) ||
        !bodies_collide(search->travel->crowd, search->query.slot, other) ||
        vec2_distance(body->position, search->query.goal.at) < NEAR_GOAL) {
        return 0;
    }
    Vec2 onward = vec2_sub(search->query.goal.at, search->body->position);
    float pace = JAMMED * unit_stats(search->travel->stats, other)->speed *
                 body_terrain_speed(search->travel->crowd, body);
    return vec2_dot(vec2_sub(body->aim, body->position), onward) < 0
               ? ONCOMING_WALKERS
               : vec2_dot(body->velocity, body->velocity) < pace * pace;
}

/* In nodes, along whichever axis is further. Negative inside it. */
static float distance_from_tile(const LocalSearch *search, Vec2 at)
{
    float half = 0.5f * (TILE_SIDE - 1);
    return float_max(fabsf(at.x - half - (float)search->tile_x),
                     fabsf(at.y - half - (float)search->tile_y)) -
           half;
}

static float draw_body(void *context, SimSlot other, float distance_squared, float limit)
{
    (void)distance_squared;
    LocalSearch *search = context;
    const Body *body = &search->travel->crowd->bodies[other];
    Vec2 at = vec2_scale(vec2_sub(body->position, search->origin), 1 / search->spacing);
    float contact = body->radius + search->body->radius;
    search->bodies_seen++;
    if (distance_from_tile(search, at) * search->spacing >
        float_max(contact, search->query.avoids_jams ? JAM_REACH : 0)) {
        return limit;
    }
    bool blocks = is_obstacle(search->travel, search->query.slot, other, search->query.obstacles);
    int delay = delay_by(search, other);
    if (!blocks && delay == 0) {
        return limit;
    }
    float reach = (blocks ? contact : JAM_REACH) / search->spacing;
    int right = int_min((int)(at.x + reach), search->tile_x + TILE_SIDE - 1);
    int bottom = int_min((int)(at.y + reach), search->tile_y + TILE_SIDE - 1);
    for (int y = int_max((int)(at.y - reach), search->tile_y); y <= bottom; y++) {
        for (int x = int_max((int)(at.x - reach), search->tile_x); x <= right; x++) {
            LocalNode *node = filled_node(search, x, y);
            bool near = vec2_distance_squared(vec2((float)x, (float)y), at) < reach * reach;
            node->blocked |= near && blocks;
            node->walkers = (uint8_t)int_min(node->walkers + near * delay, UINT8_MAX);
        }
    }
    return limit;
}

/* Bodies are drawn in a tile at a time, and only where the search goes. */
static void fill_tile(LocalSearch *search, int left, int top)
{
    search->tile_x = left;
    search->tile_y = top;
    if (search->tiles_used == search->tiles.count) {
        ARRAY_PUSH(&search->tiles, memory_alloc(1, sizeof(LocalTile)));
    }
    LocalTile *tile = search->tiles.items[search->tiles_used++];
    search->filled[top / TILE_SIDE][left / TILE_SIDE] = memset(tile, 0, sizeof *tile);
    const Crowd *crowd = search->travel->crowd;
    float reach = float_max(search->body->radius + crowd_largest_radius(crowd),
                            search->query.avoids_jams ? JAM_REACH : 0);
    CrowdSearch near = {place_of(search, left + TILE_SIDE / 2, top + TILE_SIDE / 2),
                        0.71f * TILE_SIDE * search->spacing + reach, UINT32_MAX};
    search->bodies_seen = 0;
    crowd_search(crowd, near, draw_body, search);
    search->work += u32_max(WORK_OF_A_TILE, search->bodies_seen);
}

/* NULL off the lattice. */
static LocalNode *node_at(LocalSearch *search, int x, int y)
{
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE) {
        return NULL;
    }
    if (!search->filled[y / TILE_SIDE][x / TILE_SIDE]) {
        fill_tile(search, x - x % TILE_SIDE, y - y % TILE_SIDE);
    }
    return filled_node(search, x, y);
}

static bool body_fits(const LocalSearch *search, Vec2 place)
{
    const Grid *grid = search->grid;
    return cells_contain_point(&grid->map, place) && grid_fits(grid, place, search->body->radius);
}

static bool can_walk(const LocalSearch *search, Vec2 from, Vec2 to)
{
    return grid_can_walk(search->grid, from, to, search->body->radius);
}

static float estimate(const LocalSearch *search, Vec2 place)
{
    return float_max(approach_gap(search->query.goal, place), 0) *
           (search->query.settles ? SETTLING_GREED : GREED);
}

static void offer(LocalSearch *search, int x, int y, float cost, uint8_t from)
{
    LocalNode *node = node_at(search, x, y);
    if (!node || node->blocked || node->state == NODE_CLOSED ||
        (node->state == NODE_OPEN && node->cost <= cost)) {
        return;
    }
    Vec2 place = place_of(search, x, y);
    if (node->state == NODE_UNSEEN && !body_fits(search, place)) {
        node->state = NODE_CLOSED;
        return;
    }
    node->cost = cost;
    node->state = NODE_OPEN;
    node->from = from;
    key_heap_push(&search->open, sort_key(cost + estimate(search, place), y * SIDE + x));
}

static void begin(LocalSearch *search, const Travel *travel, LocalQuery query)
{
    const Body *body = &travel->crowd->bodies[query.slot];
    search->travel = travel;
    search->body = body;
    search->grid = body_grid(travel->crowd, body);
    search->query = query;
    search->spacing = local_spacing(body);
    search->origin = vec2_add_scaled(vec2(floorf(body->position.x), floorf(body->position.y)),
                                     vec2(-0.5f * SIDE, -0.5f * SIDE), search->spacing);
    if (query.avoids_jams) {
        float offset = grid_lattice_offset(grid_body_span(body->radius));
        search->spacing = 1;
        search->origin = vec2(floorf(body->position.x) + offset - 0.5f * SIDE,
                              floorf(body->position.y) + offset - 0.5f * SIDE);
    }
    search->work = search->open.count = search->tiles_used = 0;
    memset(search->filled, 0, sizeof search->filled);

    Vec2 at = vec2_scale(vec2_sub(body->position, search->origin), 1 / search->spacing);
    for (int i = 0; i < 16; i++) {
        int x = (int)at.x - 1 + i % 4, y = (int)at.y - 1 + i / 4;
        Vec2 place = place_of(search, x, y);
        float distance = vec2_distance(place, body->position);
        if (distance < 1.5f * search->spacing && !node_at(search, x, y)->blocked &&
            body_fits(search, place) && can_walk(search, body->position, place)) {
            offer(search, x, y, distance, FROM_START);
        }
    }
}

/* A range may be a ring thinner than the lattice, so the last step leaves that. */
static bool reaches_goal(const LocalSearch *search, Vec2 from, Vec2 *end)
{
    const Travel *travel = search->travel;
    const LocalQuery *query = &search->query;
    *end = from;
    if (query->region) {
        return nav_region(body_nav(travel->crowd, search->body), from, search->body->radius) ==
               query->region;
    }
    if (approach_gap(query->goal, from) > 1.5f * search->spacing) {
        return false;
    }
    *end = approach_place(query->goal, from);
    return body_fits(search, *end) && !is_obstructed(travel, query->slot, *end, query->obstacles) &&
           can_walk(search, from, *end) &&
           grid_can_see(&travel->terrain->grid, *end, query->goal.at);
}

static bool is_clear(LocalSearch *search, Vec2 from, Vec2 to)
{
    int samples = (int)(vec2_distance(from, to) / search->spacing) + 1;
    search->work += (uint32_t)samples;
    for (int i = 1; i < samples; i++) {
        Vec2 place = vec2_add_scaled(from, vec2_sub(to, from), (float)i / (float)samples);
        Vec2 at = vec2_scale(vec2_sub(place, search->origin), 1 / search->spacing);
        const LocalNode *node = node_at(search, (int)(at.x + 0.5f), (int)(at.y + 0.5f));
        if (!node || node->blocked) {
            return false;
        }
    }
    return can_walk(search, from, to);
}

/* Follows the steps back from a node, and keeps those that cannot be cut. */
static LocalWay trace_way(LocalSearch *search, int index, Vec2 end)
{
    search->steps.count = 0;
    for (;;) {
        ARRAY_PUSH(&search->steps, place_of(search, index % SIDE, index / SIDE));
        uint8_t from = filled_node(search, index % SIDE, index / SIDE)->from;
        if (from == FROM_START) {
            break;
        }
        index -= STEP_Y[from] * SIDE + STEP_X[from];
    }
    LocalWay way = {0};
    const Vec2 *steps = search->steps.items;
    Vec2 corner = search->body->position;
    for (uint32_t i = search->steps.count; i-- > 0 && way.corner_count < LOCAL_MOST_CORNERS - 1;) {
        if (i == 0 || !is_clear(search, corner, steps[i - 1])) {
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

static void pocket_add(LocalSearch *search, Pocket *pocket, int x, int y)
{
    LocalNode *node = node_at(search, x, y);
    if (node && (node->blocked || (node->state == NODE_UNSEEN && node->from == FROM_GOAL))) {
        return;
    }
    pocket->leaks |= !node || node->state == NODE_OPEN || pocket->count == LARGEST_POCKET;
    if (node && !pocket->leaks && body_fits(search, place_of(search, x, y))) {
        node->from = FROM_GOAL;
        pocket->nodes[pocket->count++] = (uint16_t)(y * SIDE + x);
    }
}

/*
 * Whether every free place at the goal is shut in by bodies, as most are in a battle. A flood from
 * there shows that in a few nodes, where the search would spend all that it has.
 */
static bool goal_is_shut_in(LocalSearch *search)
{
    const LocalQuery *query = &search->query;
    int reach = (int)((query->goal.range + query->goal.half_side) / search->spacing) + 3;
    if (query->region || query->settles || query->avoids_jams || reach > WIDEST_POCKETED_GOAL) {
        return false;
    }
    Vec2 at = vec2_scale(vec2_sub(query->goal.at, search->origin), 1 / search->spacing), end;
    Pocket pocket = {.count = 0};
    for (int y = (int)at.y - reach; y <= (int)at.y + reach && !pocket.leaks; y++) {
        for (int x = (int)at.x - reach; x <= (int)at.x + reach; x++) {
            const LocalNode *node = node_at(search, x, y);
            if (node && !node->blocked && reaches_goal(search, place_of(search, x, y), &end)) {
                pocket_add(search, &pocket, x, y);
            }
        }
    }
    for (uint32_t next = 0; next < pocket.count && !pocket.leaks; next++) {
        for (int i = 0; i < DIRECTIONS; i++) {
            pocket_add(search, &pocket, pocket.nodes[next] % SIDE + STEP_X[i],
                       pocket.nodes[next] / SIDE + STEP_Y[i]);
        }
    }
    search->work += 3 * (WORK_OF_A_TILE + pocket.count);
    return !pocket.leaks;
}

LocalWay local_search(LocalSearch *search, const Travel *travel, LocalQuery query)
{
    if (query.most_nodes == 0) {
        return (LocalWay){.work = 2 * WORK_OF_A_TILE};
    }
    begin(search, travel, query);
    if (goal_is_shut_in(search)) {
        return (LocalWay){.work = search->work};
    }
    int best = -1;
    Vec2 end = {0};
    float least = FLT_MAX;
    for (uint32_t taken = 0; search->open.count > 0 && taken < query.most_nodes;) {
        int index = (int)sort_key_index(key_heap_pop(&search->open));
        int x = index % SIDE, y = index / SIDE;
        LocalNode *node = filled_node(search, x, y);
        if (node->state == NODE_CLOSED) {
            continue;
        }
        node->state = NODE_CLOSED;
        taken++;
        search->work += WORK_OF_A_NODE;
        Vec2 place = place_of(search, x, y), last_step;
        if (reaches_goal(search, place, &last_step)) {
            best = index;
            end = last_step;
            break;
        }
        if (query.settles && node->cost + estimate(search, place) < least) {
            least = node->cost + estimate(search, place);
            best = index;
            end = place;
        }
        for (uint8_t i = 0; i < (uint8_t)DIRECTIONS; i++) {
            /* A whole cell's step aslant could pass between two walls that touch. */
            if (i >= 4 && query.avoids_jams && grid_open_radius(search->grid, place) < 1) {
                break;
            }
            float step = search->spacing * (i < 4 ? 1 : 1.4142f) * (1 + JAM_DELAY * node->walkers);
            offer(search, x + STEP_X[i], y + STEP_Y[i], node->cost + step, i);
        }
    }
    LocalWay way = best < 0 ? (LocalWay){0} : trace_way(search, best, end);
    way.work = search->work;
    return way;
}
