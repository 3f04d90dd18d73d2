/*
 * A long trip is first searched over the large patches, only to learn which of them it crosses. The
 * search over small patches then keeps to those, and their headings unfold its result into steps.
 */
#include "way_timed.h"

#include "point_search.h"

enum {
    LONG_TRIP = 128,
    MOST_NODES_OF_SHORT_TRIP = 1000, /* a trip that takes more is long, however near its goal is */
    WORK_OF_ENDS = 200,
    WORK_OF_GATE = 14,
    WORK_OF_POINT = 8
};

void way_timed_release(TimedWay *way)
{
    gate_search_release(&way->gates);
    free(way->turns.items);
    free(way->corridor.items);
    if (way->points) {
        free(way->points->queue.items);
        free(way->points);
    }
}

/* A step that goes straight on only moves the last turn. */
static void add_step(PointList *turns, Point to)
{
    if (turns->count >= 2) {
        Point *last = &turns->items[turns->count - 1], before = last[-1];
        if ((last->x - before.x) * (to.y - last->y) == (last->y - before.y) * (to.x - last->x)) {
            *last = to;
            return;
        }
    }
    ARRAY_PUSH(turns, to);
}

static float find_near(TimedWay *way, const PatchMap *map, Point start, Point goal, float limit)
{
    way->points = way->points ? way->points : memory_alloc(1, sizeof *way->points);
    float cost = point_search_find(way->points, map, start, goal, limit);
    way->work += way->points->taken * WORK_OF_POINT;
    if (cost < INFINITY) {
        way->turns.count = 0;
        add_step(&way->turns, goal);
        while (!point_equal(goal, start)) {
            goal = point_search_before(way->points, goal);
            add_step(&way->turns, goal);
        }
    }
    return cost;
}

bool way_timed_find_near(TimedWay *way, const PatchMap *map, Point start, Point goal, float limit)
{
    return find_near(way, map, start, goal, limit) < INFINITY;
}

static void walk_to_gate(PointList *turns, const Patch *patch, Point at, int gate)
{
    add_step(turns, at);
    for (int heading; (heading = patch_heading(patch, at, gate)) != NO_HEADING;) {
        at = point_add(at, HEADINGS[heading]);
        add_step(turns, at);
    }
}

/* Headings lead to gates, so the stretch in the start's patch is found forward and noted backward.
 */
static void walk_from_gate(PointList *turns, const Patch *patch, Point start, int gate)
{
    Point points[TILE_SIDE * TILE_SIDE] = {start};
    int count = 1;
    for (int heading; (heading = patch_heading(patch, start, gate)) != NO_HEADING;) {
        start = points[count++] = point_add(start, HEADINGS[heading]);
    }
    while (count > 0) {
        add_step(turns, points[--count]);
    }
}

static void unfold(TimedWay *way, const GateQuery *query, uint32_t last)
{
    const Patch *patch = patch_at(query->map, chunk_id_holding(query->goal.point, PATCH_SMALL));
    Point at = query->goal.point;
    int gate = 0;
    way->turns.count = 0;
    for (uint32_t node = last; node != NO_GATE_NODE; node = way->gates.nodes.items[node].from) {
        const PatchVisit *visit = gate_search_visit(&way->gates, node);
        gate = (int)(node - visit->first_node);
        walk_to_gate(&way->turns, patch, at, patch_twin(visit->patch, gate, patch));
        patch = visit->patch;
        at = gate_point(visit->id, patch->gates[gate]);
    }
    walk_from_gate(&way->turns, patch, query->start.point, gate);
}

static WayEnd widen_end(TimedWay *way, const PatchMap *map, WayEnd end, float *costs)
{
    ChunkId id = chunk_id_holding(end.point, PATCH_LARGE);
    gate_search_spread(&way->gates, map, end, patch_at(map, id), costs);
    way->corridor.items[patch_index(map, id)] = true;
    return (WayEnd){end.point, costs};
}

static const uint8_t *find_corridor(TimedWay *way, GateQuery query)
{
    const PatchMap *map = query.map;
    uint32_t count = (uint32_t)(map->levels[PATCH_LARGE].columns * map->levels[PATCH_LARGE].rows);
    ARRAY_RESERVE(&way->corridor, count);
    memset(way->corridor.items, 0, count);
    float start_costs[PATCH_MOST_GATES], goal_costs[PATCH_MOST_GATES];
    query.level = PATCH_LARGE;
    query.start = widen_end(way, map, query.start, start_costs);
    query.goal = widen_end(way, map, query.goal, goal_costs);
    for (uint32_t node = gate_search_find(&way->gates, &query).last; node != NO_GATE_NODE;
         node = way->gates.nodes.items[node].from) {
        way->corridor.items[patch_index(map, gate_search_visit(&way->gates, node)->id)] = true;
    }
    return way->corridor.items;
}

void way_timed_find(TimedWay *way, const PatchMap *map, Point start, Point goal)
{
    float start_costs[SIDE_COUNT * TILE_SIDE], goal_costs[SIDE_COUNT * TILE_SIDE];
    patch_costs_from(map, start, start_costs);
    patch_costs_from(map, goal, goal_costs);
    GateQuery query = {map,
                       PATCH_SMALL,
                       {start, start_costs},
                       {goal, goal_costs},
                       INFINITY,
                       MOST_NODES_OF_SHORT_TRIP,
                       NULL};
    way->turns.count = way->gates.taken = 0;
    if (chunk_id_equal(chunk_id_holding(start, PATCH_SMALL), chunk_id_holding(goal, PATCH_SMALL))) {
        query.limit = find_near(way, map, start, goal, INFINITY);
    }
    GateWay found = {NO_GATE_NODE, .gave_up = true};
    if (octile_distance(start, goal) < LONG_TRIP) {
        found = gate_search_find(&way->gates, &query);
    }
    if (found.gave_up) {
        query.most_nodes = UINT32_MAX;
        query.corridor = find_corridor(way, query);
        found = gate_search_find(&way->gates, &query);
    }
    if (found.last != NO_GATE_NODE) {
        unfold(way, &query, found.last);
    }
    way->work += WORK_OF_ENDS + way->gates.taken * WORK_OF_GATE;
}
