/*
 * On a large map nearly every chunk is a cache miss. Unfolding a whole level before the next lets
 * those of all the legs overlap, where recursion would wait for each in turn.
 */
#include "nav/legs.h"

#include "nav/tile.h"

#include <stdlib.h>

void legs_release(Legs *legs)
{
    free(legs->backward.items);
    free(legs->lists[0].items);
    free(legs->lists[1].items);
}

static void fetch_chunks(LegList *legs, const Atlas *atlas)
{
    for (Leg *leg = legs->items; leg < legs->items + legs->count; leg++) {
        leg->chunk = atlas_chunk(atlas, leg->plot);
        if (leg->plot.level > 0) {
            memory_prefetch(&leg->chunk->hops[leg->index]);
        } else {
            memory_prefetch(leg->chunk->fields[leg->index].planes[0]);
            memory_prefetch(leg->chunk->fields[leg->index].planes[TILE_SIDE - 1]);
        }
    }
}

static void unfold_block(const Leg *leg, LegList *parts)
{
    for (const Hop *hop = &leg->chunk->hops[leg->index];; hop++) {
        hop = hop->is_jump ? &leg->chunk->hops[hop->index] : hop;
        ARRAY_PUSH(parts, (Leg){.plot = plot_child(leg->plot, hop->child), .index = hop->index});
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
        if (leg->plot.level > 0) {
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
    Point origin = plot_origin(leg->plot), at = point_in_tile(from);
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

void legs_walk(Legs *legs, const Atlas *atlas, Funnel *funnel)
{
    LegList *list = &legs->lists[0], *spare = &legs->lists[1];
    list->count = 0;
    for (uint32_t i = legs->backward.count; i-- > 0;) {
        ARRAY_PUSH(list, legs->backward.items[i]);
    }
    for (fetch_chunks(list, atlas); unfold(list, spare); fetch_chunks(list, atlas)) {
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
void legs_walk_last(const Atlas *atlas, const Portal *entrance, Point goal, Funnel *funnel)
{
    Plot plot = plot_holding(goal, 0);
    const Field *field = &atlas_chunk(atlas, plot)->fields[entrance->exit];
    Point points[TILE_SIDE * TILE_SIDE];
    int count = 0;
    for (Point at = point_in_tile(goal); !point_equal(at, portal_point(entrance));
         at = point_add(at, HEADINGS[field_heading(field, at)])) {
        points[count++] = at;
    }
    while (count > 0) {
        funnel_step(funnel, point_add(plot_origin(plot), points[--count]));
    }
}
