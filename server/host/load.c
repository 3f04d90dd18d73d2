/* How hard the workers are pressed. New matches are refused while there is still time to spare. */
#include "internal.h"

#include <math.h>

#define BUSY_SHARE_MAX 0.75
#define LATE_SHARE_MAX 0.2
#define STALL_US (5 * SECOND_US)

enum {
    STRAINED_WINDOWS = 2 /* one bad second is a hiccup */
};

const double host_tick_bounds[HOST_TICK_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, INFINITY};

void load_count_tick(Host *host, uint64_t duration_us, bool overran)
{
    HostCounters *counters = &host->counters;
    double seconds = (double)duration_us / SECOND_US;
    uint32_t bucket = 0;
    while (seconds > host_tick_bounds[bucket]) {
        bucket++;
    }
    counters->tick_buckets[bucket]++;
    counters->tick_seconds += seconds;
    counters->ticks++;
    counters->overruns += overran;

    host->window.busy_us += duration_us;
    host->window.ticks++;
    host->window.overruns += overran;
}

void load_review(Host *host)
{
    LoadWindow *window = &host->window;
    HostCounters *counters = &host->counters;
    uint64_t span_us = host->now_us - window->start_us;
    if (span_us < SECOND_US) {
        return;
    }
    uint32_t workers = host->config.threads > 0 ? host->config.threads : 1;
    counters->load = (double)window->busy_us / (double)(span_us * workers);
    bool strained = counters->load > BUSY_SHARE_MAX ||
                    window->overruns > LATE_SHARE_MAX * window->ticks || !host_is_alive(host);
    uint32_t in_a_row = strained ? window->strained + 1 : 0;

    bool overloaded = in_a_row >= STRAINED_WINDOWS;
    if (overloaded && !counters->overloaded) {
        log_write(host->log, LOG_WARNING, NULL,
                  "overloaded, so new matches are refused: ticks take %.0f%% of the workers' time, "
                  "and %u of the last %u were late",
                  counters->load * 100, window->overruns, window->ticks);
    } else if (!overloaded && counters->overloaded) {
        log_write(host->log, LOG_INFO, NULL, "no longer overloaded");
    }
    counters->overloaded = overloaded;
    *window = (LoadWindow){.start_us = host->now_us, .strained = in_a_row};
}

bool host_is_alive(const Host *host)
{
    uint64_t now_us = host->config.clock_us();
    for (uint32_t i = 0; i < host->matches.count; i++) {
        const HostedMatch *hosted = host->matches.items[i];
        if (hosted->stage == HOSTED_OPEN && hosted->busy &&
            now_us - hosted->busy_since_us > STALL_US) {
            return false;
        }
    }
    return true;
}

const char *host_why_not_ready(const Host *host)
{
    if (host->stopping) {
        return "stopping";
    }
    if (host->counters.draining) {
        return "draining";
    }
    if (host->counters.overloaded) {
        return "overloaded";
    }
    return host->matches.count >= host->config.max_matches ? "full" : NULL;
}
