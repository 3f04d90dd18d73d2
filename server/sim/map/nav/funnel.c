#include "funnel.h"

#include "common/integer.h"

enum {
    LEFT,
    RIGHT
};

/* Where the way may cross a run: under the runs before and after it. */
typedef struct Gate {
    int left, right;
    bool split; /* those two do not overlap, so the way goes along it, from one end to the other */
} Gate;

void funnel_begin(Funnel *funnel, const Lattice *lattice, Point start)
{
    funnel->lattice = lattice;
    funnel->start = start;
    funnel->runs.count = 0;
    ARRAY_PUSH(&funnel->runs, lattice_run(lattice, start));
}

void funnel_release(Funnel *funnel)
{
    free(funnel->runs.items);
    free(funnel->chains[LEFT].points.items);
    free(funnel->chains[RIGHT].points.items);
    free(funnel->corners.items);
}

static void add_corner(Funnel *funnel, Point corner)
{
    funnel->apex = corner;
    corner.y = funnel->runs.items[corner.y].y;
    PointList *corners = &funnel->corners;
    if (corners->count == 0 || !point_equal(corners->items[corners->count - 1], corner)) {
        ARRAY_PUSH(corners, corner);
    }
}

/* Positive if, seen from `source`, `point` lies further from that side than `other` does. */
static inline int narrows(int side, Point source, Point other, Point point)
{
    int cross =
        (point.x - source.x) * (other.y - source.y) - (other.x - source.x) * (point.y - source.y);
    return side == LEFT ? cross : -cross;
}

static inline void add_to_chain(Funnel *funnel, int side, Point point)
{
    Chain *own = &funnel->chains[side], *other = &funnel->chains[!side];
    for (; own->points.count > own->first; own->points.count--) {
        const Point *last = &own->points.items[own->points.count - 1];
        Point source = own->points.count - 1 > own->first ? last[-1] : funnel->apex;
        if (narrows(side, source, *last, point) < 0) {
            break;
        }
    }
    while (own->points.count == own->first && other->first < other->points.count &&
           narrows(side, funnel->apex, other->points.items[other->first], point) > 0) {
        add_corner(funnel, other->points.items[other->first++]);
    }
    ARRAY_PUSH(&own->points, point);
}

static void restart_at(Funnel *funnel, Point corner)
{
    add_corner(funnel, corner);
    for (int side = LEFT; side <= RIGHT; side++) {
        funnel->chains[side].points.count = funnel->chains[side].first = 0;
    }
}

static void finish_at(Funnel *funnel, Point corner)
{
    add_to_chain(funnel, LEFT, corner);
    const Chain *chain = &funnel->chains[LEFT];
    for (uint32_t i = chain->first; i < chain->points.count; i++) {
        add_corner(funnel, chain->points.items[i]);
    }
}

static inline Gate gate_between(OpenRun before, OpenRun after, OpenRun run)
{
    int left = int_max(run.left, int_max(before.left, after.left));
    int right = int_min(run.right, int_min(before.right, after.right));
    return (Gate){int_min(left, right), int_max(left, right), left > right};
}

void funnel_pull(Funnel *funnel, Point end)
{
    /* Beyond each end lies a run of that point alone, which pins the way to it. */
    int count = (int)funnel->runs.count;
    OpenRun last = {(int16_t)end.y, (int16_t)end.x, (int16_t)end.x};
    ARRAY_PUSH(&funnel->runs, last);
    ARRAY_PUSH(&funnel->runs, last);
    const OpenRun *runs = funnel->runs.items;
    OpenRun before = {.left = (int16_t)funnel->start.x, .right = (int16_t)funnel->start.x};

    funnel->corners.count = 0;
    restart_at(funnel, (Point){funnel->start.x, 0});
    Gate gate = gate_between(before, runs[1], runs[0]), previous = gate;
    for (int i = 0; i < count; i++) {
        Gate next = gate_between(runs[i], runs[i + 2], runs[i + 1]);
        if (gate.split || i == count - 1) {
            bool rightward = before.right < runs[i + 1].left;
            finish_at(funnel, (Point){rightward ? gate.left : gate.right, i});
            restart_at(funnel, (Point){rightward ? gate.right : gate.left, i});
        } else if (i > 0) {
            /* Only where a wall juts out can the way touch it. */
            if (2 * gate.left > previous.left + next.left) {
                add_to_chain(funnel, LEFT, (Point){gate.left, i});
            }
            if (2 * gate.right < previous.right + next.right) {
                add_to_chain(funnel, RIGHT, (Point){gate.right, i});
            }
        }
        before = runs[i];
        previous = gate;
        gate = next;
    }
}
