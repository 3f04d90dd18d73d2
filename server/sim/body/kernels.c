/* Chooses the vector loops that this processor can run, and passes searches on to them. */
#include "move.h"

const Kernels *crowd_kernels(void)
{
#ifdef CROWD_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2")) {
        return &crowd_kernels_avx2;
    }
#endif
    return &crowd_kernels_portable;
}

void crowd_search(const Crowd *crowd, CrowdSearch what, CrowdVisitor *visit, void *context)
{
    crowd_kernels()->search(crowd->index, what, visit, context);
}

uint32_t crowd_search_load(const Crowd *crowd, Vec2 point)
{
    const CrowdIndex *index = crowd->index;
    const Segment *segment = row_segments(index, (int)point.y) + segment_at(index, point.x);
    return segment[1].start - segment[0].start;
}

float crowd_standing_area(const Crowd *crowd, CrowdCircle what)
{
    return crowd_kernels()->standing_area(crowd, what);
}

bool crowd_is_covered(const Crowd *crowd, CrowdCircle what)
{
    return crowd_kernels()->is_covered(crowd, what);
}
