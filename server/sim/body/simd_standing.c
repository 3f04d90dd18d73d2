/* Sums over the bodies that stand round a point. Whole numbers, so that no order changes them. */
#include "simd_kernels.h"

/* To a squared radius of one. The largest bodies could be stacked thousands deep within a word. */
#define AREA_UNITS 16384.0f

/* What each of a vector of standing bodies adds, by its squared distance and its radius. */
typedef LaneBits Weigh(Lanes distances, Lanes radii, float reach);

typedef struct Tally {
    CrowdCircle what;
    float reach; /* beyond which nobody adds anything */
    uint32_t layer;
    uint32_t enough; /* it may stop at this sum, which spares reading a whole heap */
} Tally;

static inline LaneWords sum_run(const Columns *columns, uint32_t at, uint32_t end,
                                const Tally *tally, Weigh *weigh)
{
    LaneWords sums = {0};
    for (; at < end; at += LANE_COUNT) {
        Lanes dx = lanes_load(columns->x + at) - tally->what.centre.x;
        Lanes dy = lanes_load(columns->y + at) - tally->what.centre.y;
        Lanes radii = lanes_load(columns->standing_radius + at);
        LaneBits counts = (lanes_numbers() < (int32_t)(end - at)) & (radii > 0) &
                          (lanes_load_bits(columns->slot + at) != (int32_t)tally->what.except);
        if (columns->layer) {
            counts &= (lanes_load_bits(columns->layer + at) & (int32_t)tally->layer) != 0;
        }
        sums += (LaneWords)weigh(dx * dx + dy * dy, lanes_if(counts, radii), tally->what.radius) &
                (LaneWords)counts;
    }
    return sums;
}

static inline uint32_t total_of(LaneWords sums)
{
    uint32_t sum = 0;
    EACH_LANE (lane) {
        sum += sums[lane];
    }
    return sum;
}

static inline LaneWords add_long_run(LaneWords sums, const Columns *columns, uint32_t at,
                                     uint32_t end, const Tally *tally, Weigh *weigh)
{
    float left = tally->what.centre.x - tally->reach, right = tally->what.centre.x + tally->reach;
    at = run_bisect(columns->x, at, end, left);
    for (; at < end && columns->x[at] <= right && total_of(sums) < tally->enough;
         at += 2 * LANE_COUNT) {
        sums += sum_run(columns, at, u32_min(at + 2 * LANE_COUNT, end), tally, weigh);
    }
    return sums;
}

__attribute__((always_inline)) static inline uint32_t
sum_within(const Crowd *crowd, CrowdCircle what, float reach, uint32_t enough, Weigh *weigh)
{
    const CrowdIndex *index = crowd->index;
    Tally tally = {what, reach + 0.001f,
                   crowd->has_layers ? body_layer(crowd, what.except) : LAYER_OF_SURFACE, enough};
    int first = segment_at(index, what.centre.x - tally.reach);
    int last = segment_at(index, what.centre.x + tally.reach);
    int bottom = int_min((int)(what.centre.y + tally.reach), index->row_count - 1);
    LaneWords sums = {0};
    for (int y = int_max((int)(what.centre.y - tally.reach), 0); y <= bottom; y++) {
        if (!index->rows[y].has_standing) {
            continue;
        }
        const Segment *segments = row_segments(index, y);
        uint32_t at = index->rows[y].start + segments[first].start;
        uint32_t end = index->rows[y].start + segments[last + 1].start;
        sums = end - at > LONG_RUN ? add_long_run(sums, &index->columns, at, end, &tally, weigh)
                                   : sums + sum_run(&index->columns, at, end, &tally, weigh);
    }
    return u32_min(total_of(sums), enough);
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
    float outer = what.radius + crowd->index->largest_radius;
    uint32_t enough = (uint32_t)float_min(2 * outer * outer * AREA_UNITS, (float)(1 << 30));
    return (float)sum_within(crowd, what, what.radius, enough, area_if_inside) / AREA_UNITS;
}

bool FOR_THIS_BUILD(crowd_is_covered)(const Crowd *crowd, CrowdCircle what)
{
    return sum_within(crowd, what, what.radius + crowd->index->largest_radius, 1, one_if_touching);
}
