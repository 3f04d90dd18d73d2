/* A flood from the goal, in a window between the two ends. */
#include "nav/way.h"

#include "common/integer.h"

#include <stdlib.h>

/* Spreads until it reaches `target`, leaving out rows from which it cannot in time. */
static bool spread(Way *way, Flood *flood, Point source, Point target, int height, int beats)
{
    flood_add_source(flood, source);
    int rows = 0;
    for (int idle = 0; flood_is_dry(flood, target) && idle < DIAGONAL_BEATS;) {
        int gone = (flood->beat + 1) / STRAIGHT_BEATS;
        int left = (beats - flood->beat - 1) / STRAIGHT_BEATS;
        int top = int_max(0, int_max(source.y - gone, target.y - left));
        int bottom = int_min(height - 1, int_min(source.y + gone, target.y + left));
        if (top > bottom) {
            break;
        }
        idle = flood_advance(flood, top, bottom) ? 0 : idle + 1;
        rows += bottom - top + 4;
    }
    way->work += (uint32_t)rows / FLOOD_ROWS_PER_WORK;
    return !flood_is_dry(flood, target);
}

bool way_by_flood(Way *way, float longest)
{
    const Lattice *lattice = &way->atlas->lattice;
    Point start = way->start, goal = way->goal;
    int beats = (int)(float_min(longest, FLOOD_SIDE * FLOOD_SIDE) * STRAIGHT_BEATS);
    int height = int_min(FLOOD_SIDE, beats / STRAIGHT_BEATS + 2);
    if (abs(start.x - goal.x) >= FLOOD_SIDE - 1 || abs(start.y - goal.y) >= height - 1) {
        return false;
    }
    Point origin = {(start.x + goal.x + 1) / 2 - FLOOD_SIDE / 2,
                    (start.y + goal.y + 1) / 2 - height / 2};
    uint64_t open[FLOOD_SIDE];
    for (int y = 0; y < height; y++) {
        open[y] = lattice_row(lattice, origin.x, origin.y + y);
    }
    Flood flood;
    flood_begin(&flood, open, height, UINT64_MAX);
    Point at = {start.x - origin.x, start.y - origin.y};
    if (!spread(way, &flood, (Point){goal.x - origin.x, goal.y - origin.y}, at, height, beats)) {
        return false;
    }
    funnel_begin(&way->funnel, lattice, start);
    for (int beat = flood.beat; beat > 0;) {
        at = point_add(at, HEADINGS[flood_step_back(&flood, at, &beat)]);
        funnel_step(&way->funnel, point_add(origin, at));
    }
    return true;
}
