/*
 * A move is three passes over the rows where something is active: load, steer, and push apart. Each
 * needs the one before it to have passed a few rows further. So a worker sweeps a band of rows with
 * all three at once, a little behind each other, and a row comes from memory once instead of three
 * times. The seams between bands are left until their neighbours are ready.
 */
#include "move.h"

typedef enum PassKind {
    PASS_LOAD,
    PASS_STEER,
    PASS_PUSH,
    PASS_COUNT
} PassKind;

enum {
    BANDS_A_WORKER = 4
};

typedef struct Pass {
    RowPass *run;
    int lag; /* behind the first pass, in rows */
} Pass;

typedef struct RowBand {
    int first, end;
} RowBand;

typedef struct MoveSweep {
    Crowd *crowd;
    RowBand busy; /* no pass has anything to do outside it */
    Pass passes[PASS_COUNT];
} MoveSweep;

static bool is_stale(const Crowd *crowd, int y)
{
    Row *row = &crowd->index->rows[y];
    return row->unloaded || row->active || atomic_load_explicit(&row->dirty, memory_order_relaxed);
}

static inline bool is_wanted(const Crowd *crowd, PassKind pass, int y)
{
    const Row *row = &crowd->index->rows[y];
    if (pass == PASS_STEER) {
        return row->longest_step > 0 && (row->has_fast_walker || row_has_turn(crowd, y));
    }
    return pass == PASS_LOAD ? is_stale(crowd, y) : row->count > 0 && active_near(crowd->index, y);
}

static RowBand find_stale_rows(const Crowd *crowd)
{
    RowBand stale = {0, crowd->index->row_count};
    while (stale.first < stale.end && !is_stale(crowd, stale.first)) {
        stale.first++;
    }
    while (stale.first < stale.end && !is_stale(crowd, stale.end - 1)) {
        stale.end--;
    }
    return stale;
}

/* Shares out the stale rows by their bodies. */
static void cut_bands(Crowd *crowd, RowBand stale)
{
    CrowdIndex *index = crowd->index;
    uint32_t total = 0, workers = executor_workers(crowd->core->executor);
    for (int y = stale.first; y < stale.end; y++) {
        total += is_stale(crowd, y) ? index->rows[y].count + 1 : 0;
    }
    uint32_t share = u32_max(total / (workers * BANDS_A_WORKER), BODIES_A_TASK), bodies = 0;
    index->band_ends.count = 0;
    for (int y = 0; workers > 1 && total > share && y < index->row_count - 1; y++) {
        bodies += is_stale(crowd, y) ? index->rows[y].count : 0;
        if (bodies >= share) {
            ARRAY_PUSH(&index->band_ends, y + 1);
            bodies = 0;
        }
    }
    ARRAY_PUSH(&index->band_ends, index->row_count);
}

/* The rows of a band that are at least `lag` from any other band. */
static RowBand inside_of(const CrowdIndex *index, uint32_t band, int lag)
{
    int end = index->band_ends.items[band];
    return (RowBand){band > 0 ? index->band_ends.items[band - 1] + lag : 0,
                     end < index->row_count ? end - lag : end};
}

static void sweep_band(void *argument, uint32_t band, uint32_t worker)
{
    const MoveSweep *sweep = argument;
    CrowdIndex *index = sweep->crowd->index;
    RowBand insides[PASS_COUNT];
    for (int i = 0; i < PASS_COUNT; i++) {
        insides[i] = inside_of(index, band, sweep->passes[i].lag);
    }
    int end = insides[0].end + sweep->passes[PASS_COUNT - 1].lag;
    end = int_min(end, sweep->busy.end + sweep->passes[PASS_COUNT - 1].lag);
    for (int front = int_max(insides[0].first, sweep->busy.first); front < end; front++) {
        for (PassKind i = 0; i < PASS_COUNT; i++) {
            const Pass *pass = &sweep->passes[i];
            int y = front - pass->lag;
            if (y >= insides[i].first && y < insides[i].end && is_wanted(sweep->crowd, i, y)) {
                pass->run(sweep->crowd, y, &index->workers.items[worker]);
            }
        }
    }
}

static void run_seams(Crowd *crowd, PassKind kind, const Pass *pass)
{
    CrowdIndex *index = crowd->index;
    index->busy_rows.count = 0;
    int y = 0;
    for (uint32_t band = 0; band < index->band_ends.count; band++) {
        RowBand inside = inside_of(index, band, pass->lag);
        for (; y < int_min(inside.first, index->row_count); y++) {
            if (is_wanted(crowd, kind, y)) {
                ARRAY_PUSH(&index->busy_rows, (uint32_t)y);
            }
        }
        y = int_max(y, inside.end);
    }
    crowd_run_rows(crowd, pass->run);
}

void crowd_move(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    crowd_sort(crowd);
    RowBand stale = find_stale_rows(crowd);
    if (stale.first == stale.end) {
        return;
    }
    cut_bands(crowd, stale);
    body_parameters_update(crowd);
    const Kernels *kernels = crowd_kernels();
    int look = rows_within(index, LOOK_AHEAD), contact = rows_within(index, 0);
    MoveSweep sweep = {
        crowd,
        {stale.first - contact, stale.end + contact},
        {{kernels->load_row, 0}, {kernels->steer_row, look}, {kernels->push_row, look + contact}}};
    crowd_prepare_workers(crowd);
    for (uint32_t i = 0; i < index->workers.count; i++) {
        index->workers.items[i].summed_row = NULL;
    }
    executor_run(crowd->core->executor, sweep_band, &sweep, index->band_ends.count);
    for (PassKind i = PASS_STEER; i < PASS_COUNT; i++) {
        run_seams(crowd, i, &sweep.passes[i]);
    }
    index->unsorted = true;
}
