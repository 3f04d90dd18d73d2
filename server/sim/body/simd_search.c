/* Finds the units near a point, row by row from the nearest. */
#include "simd_kernels.h"

typedef struct RowSearch {
    const CrowdIndex *index;
    CrowdSearch what;
    CrowdVisitor *visit;
    void *context;
    float limit; /* squared; negative once the visitor has had enough */
} RowSearch;

static inline LaneBits wanted_lanes(const RowSearch *search, uint32_t at)
{
    return (lanes_load_bits(search->index->columns.team + at) & (int32_t)search->what.teams) != 0;
}

/* Visits those of `count` bodies from `at` that are wanted. A vector's worth at most. */
static inline void search_lanes(RowSearch *search, uint32_t at, uint32_t count, bool backward)
{
    const Columns *columns = &search->index->columns;
    Lanes dx = lanes_load(columns->x + at) - search->what.centre.x;
    Lanes dy = lanes_load(columns->y + at) - search->what.centre.y;
    Lanes distances = dx * dx + dy * dy;
    unsigned found = lanes_mask(wanted_lanes(search, at) & (distances <= search->limit));
    found &= (1u << u32_min(count, LANE_COUNT)) - 1;
    while (found) {
        int lane = backward ? 31 - __builtin_clz(found) : __builtin_ctz(found);
        search->limit = search->visit(search->context, columns->slot[at + lane], distances[lane],
                                      search->limit);
        found &= ~(1u << lane) & lanes_mask(distances <= search->limit);
    }
}

static inline bool may_reach(const RowSearch *search, uint32_t at, float gap)
{
    float dx = search->index->columns.x[at] - search->what.centre.x;
    return dx * dx + gap * gap <= search->limit * 1.0001f;
}

/* From the centre to each side, so that one who closes in on the nearest reads little of it. */
__attribute__((noinline)) static void search_long_run(RowSearch *search, uint32_t first,
                                                      uint32_t end, float gap)
{
    uint32_t middle = run_bisect(search->index->columns.x, first, end, search->what.centre.x);
    for (uint32_t at = middle; at < end && may_reach(search, at, gap); at += LANE_COUNT) {
        if (lanes_mask(wanted_lanes(search, at))) {
            search_lanes(search, at, end - at, false);
        }
    }
    for (uint32_t at = middle; at > first && may_reach(search, at - 1, gap);) {
        uint32_t count = u32_min(at - first, LANE_COUNT);
        at -= count;
        if (lanes_mask(wanted_lanes(search, at))) {
            search_lanes(search, at, count, true);
        }
    }
}

static inline void search_run(RowSearch *search, uint32_t at, uint32_t end, float gap)
{
    if (end - at > LONG_RUN) {
        search_long_run(search, at, end, gap);
        return;
    }
    for (; at < end; at += LANE_COUNT) {
        search_lanes(search, at, end - at, false);
    }
}

/* `gap` is how far the row's nearer edge is from the centre. */
__attribute__((always_inline)) static inline void search_row(RowSearch *search, int y, float gap)
{
    const CrowdIndex *index = search->index;
    const Row *row = &index->rows[y];
    if (!(row->teams & search->what.teams) || gap * gap > search->limit) {
        return;
    }
    /* A little wide, so that rounding cannot lose a unit that is exactly at the limit. */
    float half_width = sqrtf(search->limit * 1.0001f - gap * gap) + 0.001f;
    int last = segment_at(index, search->what.centre.x + half_width);
    const Segment *segments = row_segments(index, y);
    int first = segment_at(index, search->what.centre.x - half_width);
    while (first <= last && !(segments[first].teams & search->what.teams)) {
        first++;
    }
    if (first > last) {
        return;
    }
    while (!(segments[last].teams & search->what.teams)) {
        last--;
    }
    search_run(search, row->start + segments[first].start, row->start + segments[last + 1].start,
               gap);
}

void FOR_THIS_BUILD(crowd_search)(const CrowdIndex *index, CrowdSearch what, CrowdVisitor *visit,
                                  void *context)
{
    float radius = float_min(what.radius, 2 * MAP_MAX_SIDE);
    RowSearch search = {index, what, visit, context, radius * radius};
    int home = (int)float_clamp(what.centre.y, 0, (float)index->row_count - 1);
    search_row(&search, home, 0);
    for (int above = home - 1, below = home + 1; above >= 0 || below < index->row_count;
         above--, below++) {
        float gap_above = what.centre.y - (float)(above + 1);
        float gap_below = (float)below - what.centre.y;
        float gap = float_max(float_min(gap_above, gap_below), 0);
        if (gap * gap > search.limit) {
            return;
        }
        if (above >= 0) {
            search_row(&search, above, gap_above);
        }
        if (below < index->row_count) {
            search_row(&search, below, gap_below);
        }
    }
}
