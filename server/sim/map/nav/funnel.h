/*
 * Pulls a walk over the lattice taut. The walk is noted as the runs that it passes through. Runs
 * end at real walls and nowhere else, so the result is the shortest way that passes every obstacle
 * on the same side as the walk did, with no trace of the portals or headings that found it.
 */
#pragma once

#include "lattice.h"

typedef ARRAY(Point) PointList;

/* The wall corners on one side that the way may yet have to turn round. */
typedef struct Chain {
    PointList points; /* y is an index in `runs` */
    uint32_t first;
} Chain;

typedef struct Funnel {
    const Lattice *lattice;
    Point start;
    ARRAY(OpenRun) runs;
    Point apex; /* the last certain corner; y is an index in `runs` */
    Chain chains[2];
    PointList corners; /* the result, both ends included */
} Funnel;

void funnel_begin(Funnel *funnel, const Lattice *lattice, Point start);
void funnel_release(Funnel *funnel);

/* Notes one step of the walk. */
static inline __attribute__((always_inline)) void funnel_step(Funnel *funnel, Point to)
{
    const OpenRun *last = &funnel->runs.items[funnel->runs.count - 1];
    if (to.y == last->y) {
        return;
    }
    if (funnel->runs.count > 1 && last[-1].y == to.y && to.x >= last[-1].left &&
        to.x <= last[-1].right) {
        funnel->runs.count--;
    } else {
        ARRAY_PUSH(&funnel->runs, lattice_run(funnel->lattice, to));
    }
}

/* Fills `corners` for the walk, which ended at `end`. */
void funnel_pull(Funnel *funnel, Point end);
