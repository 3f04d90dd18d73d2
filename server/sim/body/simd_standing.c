/* Sums over the bodies that stand round a point. Whole numbers, so that no order changes them. */
#include "simd_windows.h"

/* To a squared radius of one. The largest bodies could be stacked thousands deep within a word. */
#define AREA_UNITS 16384.0f

/* What each of a vector of standing bodies adds, by its squared distance and its radius. */
typedef LaneBits Weigh(Lanes distances, Lanes radii, float reach);

static inline LaneWords sum_run(const Columns *columns, uint32_t at, uint32_t end, CrowdCircle what,
                                uint32_t layer, Weigh *weigh)
{
    LaneWords sums = {0};
    for (; at < end; at += LANE_COUNT) {
        Lanes dx = lanes_load(columns->x + at) - what.centre.x;
        Lanes dy = lanes_load(columns->y + at) - what.centre.y;
        Lanes radii = lanes_load(columns->standing_radius + at);
        LaneBits counts = (lanes_numbers() < (int32_t)(end - at)) & (radii > 0) &
                          (lanes_load_bits(columns->slot + at) != (int32_t)what.except);
        if (columns->layer) {
            counts &= (lanes_load_bits(columns->layer + at) & (int32_t)layer) != 0;
        }
        sums += (LaneWords)weigh(dx * dx + dy * dy, lanes_if(counts, radii), what.radius) &
                (LaneWords)counts;
    }
    return sums;
}

static inline uint32_t sum_within(const Crowd *crowd, CrowdCircle what, float reach, Weigh *weigh)
{
    const CrowdIndex *index = crowd->index;
    uint32_t layer = crowd->has_layers ? body_layer(crowd, what.except) : LAYER_OF_SURFACE;
    reach += 0.001f;
    int first = segment_at(index, what.centre.x - reach);
    int last = segment_at(index, what.centre.x + reach);
    int bottom = int_min((int)(what.centre.y + reach), index->row_count - 1);
    LaneWords sums = {0};
    for (int y = int_max((int)(what.centre.y - reach), 0); y <= bottom; y++) {
        const Segment *segments = row_segments(index, y);
        uint32_t start = index->rows[y].start;
        sums += sum_run(&index->columns, start + segments[first].start,
                        start + segments[last + 1].start, what, layer, weigh);
    }
    uint32_t sum = 0;
    EACH_LANE (lane) {
        sum += sums[lane];
    }
    return sum;
}

static inline LaneBits area_if_inside(Lanes distances, Lanes radii, float reach)
{
    return (distances <= reach * reach) &
           __builtin_convertvector(radii * radii * AREA_UNITS, LaneBits);
}

static inline LaneBits one_if_touching(Lanes distances, Lanes radii, float reach)
{
    return (distances < (radii + reach) * (radii + reach)) & 1;
}

float FOR_THIS_BUILD(crowd_standing_area)(const Crowd *crowd, CrowdCircle what)
{
    return (float)sum_within(crowd, what, what.radius, area_if_inside) / AREA_UNITS;
}

bool FOR_THIS_BUILD(crowd_is_covered)(const Crowd *crowd, CrowdCircle what)
{
    return sum_within(crowd, what, what.radius + crowd->index->largest_radius, one_if_touching) > 0;
}
