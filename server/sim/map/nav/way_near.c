/* A wavefront from the goal, in a window between the two ends. */
#include "way.h"

#include "common/integer.h"

/* Spreads until it reaches `target`, leaving out rows from which it cannot in time. */
static bool spread(Way *way, Wavefront *wavefront, Point source, Point target, int height,
                   int beats)
{
    wavefront_add_source(wavefront, source);
    int rows = 0;
    for (int idle = 0; wavefront_is_dry(wavefront, target) && idle < DIAGONAL_BEATS;) {
        int gone = (wavefront->beat + 1) / STRAIGHT_BEATS;
        int left = (beats - wavefront->beat - 1) / STRAIGHT_BEATS;
        int top = int_max(0, int_max(source.y - gone, target.y - left));
        int bottom = int_min(height - 1, int_min(source.y + gone, target.y + left));
        if (top > bottom) {
            break;
        }
        idle = wavefront_advance(wavefront, top, bottom) ? 0 : idle + 1;
        rows += bottom - top + 4;
    }
    way->work += (uint32_t)rows / WAVEFRONT_ROWS_PER_WORK;
    return !wavefront_is_dry(wavefront, target);
}

bool way_by_wavefront(Way *way, float longest)
{
    const Lattice *lattice = &way->hierarchy->lattice;
    Point start = way->start, goal = way->goal;
    int beats = (int)(float_min(longest, WAVEFRONT_SIDE * WAVEFRONT_SIDE) * STRAIGHT_BEATS);
    int height = int_min(WAVEFRONT_SIDE, beats / STRAIGHT_BEATS + 2);
    if (abs(start.x - goal.x) >= WAVEFRONT_SIDE - 1 || abs(start.y - goal.y) >= height - 1) {
        return false;
    }
    Point origin = {(start.x + goal.x + 1) / 2 - WAVEFRONT_SIDE / 2,
                    (start.y + goal.y + 1) / 2 - height / 2};
    uint64_t open[WAVEFRONT_SIDE];
    for (int y = 0; y < height; y++) {
        open[y] = lattice_row(lattice, origin.x, origin.y + y);
    }
    Wavefront wavefront;
    wavefront_begin(&wavefront, open, height, UINT64_MAX);
    Point at = {start.x - origin.x, start.y - origin.y};
    if (!spread(way, &wavefront, (Point){goal.x - origin.x, goal.y - origin.y}, at, height,
                beats)) {
        return false;
    }
    funnel_begin(&way->funnel, lattice, start);
    for (int beat = wavefront.beat; beat > 0;) {
        at = point_add(at, HEADINGS[wavefront_step_back(&wavefront, at, &beat)]);
        funnel_step(&way->funnel, point_add(origin, at));
    }
    return true;
}
