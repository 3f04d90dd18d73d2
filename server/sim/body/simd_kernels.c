#include "simd_kernels.h"

const Kernels FOR_THIS_BUILD(crowd_kernels) = {
    .sort_row = FOR_THIS_BUILD(crowd_sort_row),
    .load_row = FOR_THIS_BUILD(crowd_load_row),
    .steer_row = FOR_THIS_BUILD(crowd_steer_row),
    .push_row = FOR_THIS_BUILD(crowd_push_row),
    .search = FOR_THIS_BUILD(crowd_search),
    .standing_area = FOR_THIS_BUILD(crowd_standing_area),
    .is_covered = FOR_THIS_BUILD(crowd_is_covered),
};
