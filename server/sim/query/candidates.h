/* Narrows a filter to the units of the names or types that could meet it. */
#pragma once

#include "query/query.h"

enum {
    MOST_CANDIDATE_SETS = 16
};

typedef struct Candidates {
    const SlotSet *sets[MOST_CANDIDATE_SETS];
    uint32_t set_count, unit_count;
} Candidates;

/* False if the filter does not narrow them to a few names or types. */
bool candidates_find(const Stats *stats, const SimFilter *filter, Candidates *candidates);
