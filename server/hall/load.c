/* How hard the workers are pressed. New matches are refused while there is still time to spare. */
#include "internal.h"

#include <math.h>

#define BUSY_SHARE_MAX 0.75
#define LATE_SHARE_MAX 0.2

enum {
    STRAINED_WINDOWS = 2 /* one bad second is a hiccup */
};

const double hall_tick_bounds[HALL_TICK_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, INFINITY};

void load_count_tick(Hall *hall, uint64_t duration_us, bool overran)
{
    HallCounters *counters = &hall->counters;
    double seconds = (double)duration_us / SECOND_US;
    uint32_t bucket = 0;
    while (seconds > hall_tick_bounds[bucket]) {
        bucket++;
    }
    counters->tick_buckets[bucket]++;
    counters->tick_seconds += seconds;
    counters->ticks++;
    counters->overruns += overran;

    hall->window.busy_us += duration_us;
    hall->window.ticks++;
    hall->window.overruns += overran;
}

void load_review(Hall *hall)
{
    LoadWindow *window = &hall->window;
    HallCounters *counters = &hall->counters;
    uint64_t span_us = hall->now_us - window->start_us;
    if (span_us < SECOND_US) {
        return;
    }
    uint32_t workers = hall->config.threads > 0 ? hall->config.threads : 1;
    counters->load = (double)window->busy_us / (double)(span_us * workers);
    bool strained = counters->load > BUSY_SHARE_MAX ||
                    window->overruns > LATE_SHARE_MAX * window->ticks || !hall_is_alive(hall);
    uint32_t in_a_row = strained ? window->strained + 1 : 0;

    bool overloaded = in_a_row >= STRAINED_WINDOWS;
    if (overloaded && !counters->overloaded) {
        log_write(hall->log, LOG_WARNING, NULL,
                  "overloaded, so new matches are refused: ticks take %.0f%% of the workers' time, "
                  "and %u of the last %u were late",
                  counters->load * 100, window->overruns, window->ticks);
    } else if (!overloaded && counters->overloaded) {
        log_write(hall->log, LOG_INFO, NULL, "no longer overloaded");
    }
    counters->overloaded = overloaded;
    *window = (LoadWindow){.start_us = hall->now_us, .strained = in_a_row};
}
