/* Plays variants of a scenario over the same seeds, and compares each with the first. */
#pragma once

#include "common/bytes.h"
#include "common/executor.h"
#include "report/statistics.h"
#include "sim/defs.h"

typedef enum SweepMeasure {
    SWEEP_WINS,    /* as a share */
    SWEEP_SECONDS, /* until the match is over or the sweep stops it */
    SWEEP_LOSSES,
    SWEEP_DAMAGE, /* dealt */
    SWEEP_MEASURE_COUNT
} SweepMeasure;

typedef struct SweepRow {
    const char *key, *value; /* what was changed; for the baseline, "baseline" and "" */
    const SimDefs *defs;

    /* Filled in by sweep_run. */
    Estimate measures[SWEEP_MEASURE_COUNT];
    Estimate changes[SWEEP_MEASURE_COUNT]; /* from the baseline, seed by seed */
    uint32_t draws, unfinished;
} SweepRow;

/* Called from the executor's threads, perhaps by several at once. */
typedef void SweepProgress(void *context, uint32_t done, uint32_t total);

typedef struct Sweep {
    const char *title;
    SweepRow *rows; /* the baseline first */
    uint32_t row_count;
    uint64_t first_seed;
    uint32_t seeds;
    double most_seconds; /* for one run */
    SimTeamId team;      /* whose wins, losses and damage count */
    SweepProgress *progress;
    void *context;

    Error warning;     /* from sweep_run: the first that a rule gave, or empty */
    bool seeds_matter; /* from sweep_run: whether any two runs of a row differed */
} Sweep;

/* Whether teams are hostile and no rule ends the match. A sweep ends it when one side is left. */
bool sweep_adds_ending(const SimDefs *defs);

/* The result does not depend on the executor, which may be NULL. */
bool sweep_run(Sweep *sweep, const Executor *executor, Error *err);

/* Whether the interval of a row's change leaves out zero. */
bool sweep_differs(const SweepRow *row, SweepMeasure measure);

void sweep_write_table(const Sweep *sweep, ByteWriter *out);
void sweep_write_csv(const Sweep *sweep, ByteWriter *out);
void sweep_write_chart(const Sweep *sweep, ByteWriter *out);
