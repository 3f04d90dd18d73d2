/*
 * Shadow casting, a row at a time, upward and then downward. A beam is the light between two
 * slopes. Each stretch of open cells in a row passes on a narrower beam, so the work goes with the
 * number of rows and wall ends, not with the number of cells. No light passes where two walls
 * touch.
 */
#include "common/sight.h"

#include "common/integer.h"

#include <stdlib.h>

/* Keeps a centre that lies exactly on a beam's edge from being lost to rounding. */
static const float GRAZE = 0.001f;

/* A line that passes a wall nearer than this is left to the beams, however they round. */
static const float NEAR_MISS = 0.01f;

typedef struct Cast {
    const BitPlane *walls;
    SightVisitor *visit;
    void *context;
    int x, y;
    int span;
    int least, most; /* the box's columns, counted from x */
    int step;        /* in y: -1 or 1 */
    int last_row;    /* counted from y */
    bool stopped;
} Cast;

/* Slopes are columns a row. */
typedef struct Beam {
    float low, high;
} Beam;

static int round_down(float value)
{
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static int round_up(float value)
{
    return -round_down(-value);
}

static inline void light(Cast *cast, int y, int first, int last)
{
    if (first <= last && !cast->stopped) {
        cast->stopped = cast->visit(cast->context, y, cast->x + first, cast->x + last);
    }
}

/* The first column from `first` to `last` that is a wall, or is not; last + 1 if there is none. */
static inline int find(const Cast *cast, int y, int first, int last, bool wall)
{
    while (first <= last) {
        int bit = (cast->x + first - cast->walls->left) & 63;
        uint64_t word = *plane_word(cast->walls, cast->x + first, y);
        uint64_t found = (wall ? word : ~word) >> bit;
        if (found) {
            return int_min(first + __builtin_ctzll(found), last + 1);
        }
        first += 64 - bit;
    }
    return last + 1;
}

/* What is left of a beam after passing between two upright edges at some depth. */
static Beam narrow(Beam beam, float left, float right, float depth)
{
    return (Beam){float_max(beam.low, left / depth), float_min(beam.high, right / depth)};
}

/* The columns of a row that a beam touches, within the box and the sight. */
typedef struct Stretch {
    int first, last;
} Stretch;

static Stretch touched(const Cast *cast, int row, Beam beam)
{
    float near = (float)row - 0.5f, far = (float)row + 0.5f;
    int half = sight_reach(cast->span - row * row);
    int first = round_up(beam.low * (beam.low < 0 ? far : near) - 0.5f);
    int last = round_down(beam.high * (beam.high > 0 ? far : near) + 0.5f);
    return (Stretch){int_max(first, int_max(-half, cast->least)),
                     int_min(last, int_min(half, cast->most))};
}

static inline void light_centres(Cast *cast, int row, Beam beam, Stretch open)
{
    light(cast, cast->y + row * cast->step,
          int_max(open.first, round_up(beam.low * (float)row - GRAZE)),
          int_min(open.last, round_down(beam.high * (float)row + GRAZE)));
}

static void light_faces(Cast *cast, int row, Beam beam, Stretch walls)
{
    float near = (float)row - 0.5f;
    light(cast, cast->y + row * cast->step,
          int_max(walls.first, round_up(beam.low * near - 0.5f - GRAZE)),
          int_min(walls.last, round_down(beam.high * near + 0.5f + GRAZE)));
}

/* Lights an open stretch of `whole`, and the walls at its ends. Returns the beam that goes on. */
static Beam pass(Cast *cast, int row, Beam beam, Stretch open, Stretch whole)
{
    int y = cast->y + row * cast->step;
    float left = (float)open.first - 0.5f, right = (float)open.last + 0.5f;
    Beam entering = narrow(beam, left, right, (float)row - 0.5f);
    if (entering.low >= entering.high) {
        return entering;
    }
    light_centres(cast, row, entering, open);
    Beam leaving = narrow(entering, left, right, (float)row + 0.5f);
    if (leaving.low > entering.low && open.first > whole.first) {
        light(cast, y, open.first - 1, open.first - 1);
    }
    if (leaving.high < entering.high && open.last < whole.last) {
        light(cast, y, open.last + 1, open.last + 1);
    }
    return leaving;
}

static void shine(Cast *cast, int row, Beam beam);

/* Follows all but the last of the beams that get through a row, and returns that one. */
static Beam split(Cast *cast, int row, Beam beam, Stretch whole)
{
    int y = cast->y + row * cast->step;
    Beam onward = {0};
    for (int x = whole.first; x <= whole.last;) {
        int wall = find(cast, y, x, whole.last, true);
        if (wall > x) {
            shine(cast, row + 1, onward);
            onward = pass(cast, row, beam, (Stretch){x, wall - 1}, whole);
        }
        x = find(cast, y, wall, whole.last, false);
        if (x > wall) {
            light_faces(cast, row, beam, (Stretch){wall, x - 1});
        }
    }
    return onward;
}

static void shine(Cast *cast, int row, Beam beam)
{
    for (; row <= cast->last_row && beam.low < beam.high && !cast->stopped; row++) {
        Stretch whole = touched(cast, row, beam);
        if (find(cast, cast->y + row * cast->step, whole.first, whole.last, true) > whole.last) {
            light_centres(cast, row, beam, whole);
        } else {
            beam = split(cast, row, beam, whole);
        }
    }
}

bool sight_search(const BitPlane *walls, SightBox box, int x, int y, int span, SightVisitor *visit,
                  void *context)
{
    int reach = sight_reach(span);
    Cast cast = {walls,
                 visit,
                 context,
                 x,
                 y,
                 span,
                 .least = int_max(box.left - x, -reach),
                 .most = int_min(box.right - x, reach)};
    int right = find(&cast, y, 1, cast.most, true), left = -1;
    while (left >= cast.least && !plane_get(walls, x + left, y)) {
        left--;
    }
    light(&cast, y, int_max(left, cast.least), int_min(right, cast.most));

    Beam beam = {(float)(2 * left + 1), (float)(2 * right - 1)};
    cast.step = -1;
    cast.last_row = int_min(reach, y - box.top);
    shine(&cast, 1, beam);
    cast.step = 1;
    cast.last_row = int_min(reach, box.bottom - y);
    shine(&cast, 1, beam);
    return cast.stopped;
}

static bool paint(void *context, int y, int first, int last)
{
    const BitPlane *seen = context;
    while (first <= last) {
        int bit = (first - seen->left) & 63, count = int_min(last + 1 - first, 64 - bit);
        *plane_word(seen, first, y) |= UINT64_MAX >> (64 - count) << bit;
        first += count;
    }
    return false;
}

void sight_cast(const BitPlane *walls, int width, int x, int y, int span, const BitPlane *seen)
{
    BitPlane plane = *seen;
    sight_search(walls, (SightBox){0, 0, width - 1, walls->rows - 1}, x, y, span, paint, &plane);
}

bool sight_is_clear(const BitPlane *walls, int x, int y, int to_x, int to_y)
{
    Cast cast = {.walls = walls, .x = int_min(x, to_x)};
    int columns = abs(to_x - x), rows = abs(to_y - y);
    int top = x < to_x ? y : to_y, step = (x < to_x) == (y < to_y) ? 1 : -1;
    float slope = rows ? (float)columns / (float)rows : 0;
    for (int row = 0, first = 0; row <= rows; row++) {
        float leaves = slope * ((float)row + 0.5f) + 0.5f;
        int last = row < rows ? int_min((int)(leaves + NEAR_MISS), columns) : columns;
        if (find(&cast, top + row * step, first, last, true) <= last) {
            return false;
        }
        first = (int)(leaves - NEAR_MISS);
    }
    return true;
}
