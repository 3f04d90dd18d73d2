/* Estimates with 95% confidence intervals. */
#pragma once

#include <stdint.h>

/* The bounds are NaN where the samples are too few to give any. */
typedef struct Estimate {
    double value, low, high;
} Estimate;

/* Welford's running mean and spread. Zero is empty. */
typedef struct RunningMean {
    uint32_t count;
    double mean, squares;
} RunningMean;

void running_mean_add(RunningMean *running, double sample);

/* Student's interval. */
Estimate estimate_mean(RunningMean running);

/* Wilson's interval, which stays honest at no wins and at all wins. */
Estimate estimate_share(uint32_t successes, uint32_t trials);

/* The change in a share over paired trials, of which some turned each way. Agresti and Min's. */
Estimate estimate_share_change(uint32_t gained, uint32_t lost, uint32_t trials);
