/* How a run ended, for programs and for people. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

/* In milliseconds. */
typedef struct TickTimes {
    double p50, p99, max;
} TickTimes;

/* Sorts the samples. All zero if there are none. */
TickTimes tick_times(float *samples, size_t count);

void summary_write_json(const SimWorld *world, TickTimes times, ByteWriter *out);
void summary_write_text(const SimWorld *world, TickTimes times, ByteWriter *out);
