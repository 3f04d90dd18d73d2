/*
 * On a large map nearly every chunk is a cache miss. Unfolding a whole level before the next lets
 * those of all the legs overlap, where recursion would wait for each in turn.
 */
#include "legs.h"

#include "tile.h"

void legs_release(Legs *legs)
{
    free(legs->backward.items);
    free(legs->lists[0].items);
    free(legs->lists[1].items);
}

static void fetch_chunks(LegList *legs, const Hierarchy *hierarchy)
{
    for (Leg *leg = legs->items; leg < legs->items + legs->count; leg++) {
        leg->chunk = hierarchy_chunk(hierarchy, leg->id);
        if (leg->id.level > 0) {
            memory_prefetch(&leg->chunk->hops[leg->index]);
        } else {
            memory_prefetch(leg->chunk->fields[leg->index].planes[0]);
            memory_prefetch(leg->chunk->fields[leg->index].planes[TILE_SIDE - 1]);
        }
    }
}

static void unfold_block(const Leg *leg, LegList *parts)
{
    for (const PortalStep *hop = &leg->chunk->hops[leg->index];; hop++) {
        hop = hop->is_jump ? &leg->chunk->hops[hop->index] : hop;
        ARRAY_PUSH(parts, (Leg){.id = chunk_id_child(leg->id, hop->child), .index = hop->index});
        if (hop->is_last) {
            return;
        }
    }
}

/* False if the legs were all tiles already. */
static bool unfold(const LegList *legs, LegList *parts)
{
    bool any = false;
    parts->count = 0;
    for (const Leg *leg = legs->items; leg < legs->items + legs->count; leg++) {
        if (leg->id.level > 0) {
            unfold_block(leg, parts);
            any = true;
        } else {
            ARRAY_PUSH(parts, *leg);
        }
    }
    return any;
}

static bool is_in_tile(Point point)
{
    return (unsigned)(point.x | point.y) < TILE_SIDE;
}

/* Returns the point beyond the exit. */
static Point walk_tile(const Leg *leg, Point from, Funnel *funnel)
{
    const Field *field = &leg->chunk->fields[leg->index];
    Point origin = chunk_id_origin(leg->id), at = point_in_tile(from);
    while (is_in_tile(at)) {
        /* Headings come in stretches, and guessing so spares each step the wait for its lookup. */
        int heading = field_heading(field, at);
        Point step = HEADINGS[heading];
        do {
            at = point_add(at, step);
            funnel_step(funnel, point_add(origin, at));
        } while (is_in_tile(at) && field_heading(field, at) == heading);
    }
    return point_add(origin, at);
}

void legs_walk(Legs *legs, const Hierarchy *hierarchy, Funnel *funnel)
{
    LegList *list = &legs->lists[0], *spare = &legs->lists[1];
    list->count = 0;
    for (uint32_t i = legs->backward.count; i-- > 0;) {
        ARRAY_PUSH(list, legs->backward.items[i]);
    }
    for (fetch_chunks(list, hierarchy); unfold(list, spare); fetch_chunks(list, hierarchy)) {
        LegList *unfolded = spare;
        spare = list;
        list = unfolded;
    }
    Point at = funnel->start;
    for (uint32_t i = 0; i < list->count; i++) {
        at = walk_tile(&list->items[i], at, funnel);
    }
}

/* Fields lead to portals, so this stretch is found from the goal and then noted backward. */
void legs_walk_last(const Hierarchy *hierarchy, const Portal *entrance, Point goal, Funnel *funnel)
{
    ChunkId id = chunk_id_holding(goal, 0);
    const Field *field = &hierarchy_chunk(hierarchy, id)->fields[entrance->exit];
    Point points[TILE_SIDE * TILE_SIDE];
    int count = 0;
    for (Point at = point_in_tile(goal); !point_equal(at, portal_point(entrance));
         at = point_add(at, HEADINGS[field_heading(field, at)])) {
        points[count++] = at;
    }
    while (count > 0) {
        funnel_step(funnel, point_add(chunk_id_origin(id), points[--count]));
    }
}
