/* Finds the units near a point, row by row from the nearest. */
#include "simd_windows.h"

typedef struct RowSearch {
    const CrowdIndex *index;
    CrowdSearch what;
    CrowdVisitor *visit;
    void *context;
    float limit; /* squared; negative once the visitor has had enough */
} RowSearch;

static inline void search_run(RowSearch *search, uint32_t at, uint32_t end)
{
    const Columns *columns = &search->index->columns;
    for (; at < end; at += LANE_COUNT) {
        Lanes dx = lanes_load(columns->x + at) - search->what.centre.x;
        Lanes dy = lanes_load(columns->y + at) - search->what.centre.y;
        Lanes distances = dx * dx + dy * dy;
        LaneBits wanted = (lanes_load_bits(columns->team + at) & (int32_t)search->what.teams) != 0;
        unsigned found = lanes_mask(wanted & (distances <= search->limit));
        found &= (1u << u32_min(end - at, LANE_COUNT)) - 1;
        while (found) {
            int lane = __builtin_ctz(found);
            search->limit = search->visit(search->context, columns->slot[at + lane],
                                          distances[lane], search->limit);
            found &= (found - 1) & lanes_mask(distances <= search->limit);
        }
    }
}

/* `gap` is how far the row's nearer edge is from the centre. */
static inline void search_row(RowSearch *search, int y, float gap)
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
    for (int first = segment_at(index, search->what.centre.x - half_width); first <= last;
         first++) {
        if (segments[first].teams & search->what.teams) {
            search_run(search, row->start + segments[first].start,
                       row->start + segments[last + 1].start);
            return;
        }
    }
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
