/* The wording that a sweep's table and chart share. */
#pragma once

#include "report/sweep.h"

typedef struct MeasureLabel {
    const char *heading;
    const char *column; /* in CSV */
    double scale;       /* from the measure to what people are shown */
} MeasureLabel;

extern const MeasureLabel measure_labels[SWEEP_MEASURE_COUNT];

/* These append text that is not escaped. */
void put_sweep_heading(ByteWriter *out, const Sweep *sweep);
void put_row_label(ByteWriter *out, const SweepRow *row);
