/*
 * How hard the workers are pressed. New matches are refused while there is still time to spare. A
 * match that cannot keep up slows down alone, so it is left out of that until there are several.
 */
#include "internal.h"

#include <math.h>

#define BUSY_SHARE_MAX 0.75
#define LATE_SHARE_MAX 0.2
#define EXCESS_SHARE_MAX 0.1
#define BLOCKED_TICK_US (5 * SECOND_US)
#define ENDLESS_TICK_US (60 * SECOND_US)

enum {
    STRAINED_WINDOWS = 2 /* one bad second is a hiccup */
};

const double host_tick_bounds[HOST_TICK_BUCKETS] = {
    0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, INFINITY};

void load_count_tick(HostedMatch *hosted, uint64_t duration_us, bool overran)
{
    HostCounters *counters = &hosted->host->counters;
    double seconds = (double)duration_us / SECOND_US;
    uint32_t bucket = 0;
    while (seconds > host_tick_bounds[bucket]) {
        bucket++;
    }
    counters->tick_buckets[bucket]++;
    counters->tick_seconds += seconds;
    counters->ticks++;
    counters->overruns += overran;

    hosted->late_ticks += overran;
    hosted->window.busy_us += duration_us;
    hosted->window.excess_us += duration_us * hosted->schedule.rate > SECOND_US ? duration_us : 0;
    hosted->window.ticks++;
    hosted->window.overruns += overran;
}

bool load_is_slow(const HostedMatch *hosted)
{
    return hosted->window.strained >= STRAINED_WINDOWS;
}

static uint64_t time_in_tick(const HostedMatch *hosted, uint64_t now_us)
{
    return hosted->ticking ? now_us - hosted->busy_since_us : 0;
}

/* By its own weight: lateness alone may be the machine's doing. */
static bool is_behind(const LoadWindow *window, uint64_t span_us)
{
    return (double)window->excess_us > EXCESS_SHARE_MAX * (double)span_us ||
           ((double)window->busy_us > BUSY_SHARE_MAX * (double)span_us &&
            window->overruns > LATE_SHARE_MAX * window->ticks);
}

/* Starts its next window, and returns whether it kept up in the last. */
static bool review_match(HostedMatch *hosted, uint64_t span_us)
{
    const Host *host = hosted->host;
    const LoadWindow last = hosted->window;
    uint64_t present_us = time_in_tick(hosted, host->now_us);
    bool was_slow = load_is_slow(hosted);
    bool kept_up = present_us < SECOND_US && !is_behind(&last, span_us);
    hosted->window = (LoadWindow){.strained = kept_up ? 0 : last.strained + 1};
    if (!was_slow && load_is_slow(hosted)) {
        uint64_t tick_us = last.ticks > 0 ? last.busy_us / last.ticks : present_us;
        log_write(
            host->log, LOG_WARNING, hosted->name,
            "cannot keep up, so it runs slow: ticks take %.0f ms or more, and are due every %.0f",
            (double)tick_us / 1000, 1000.0 / hosted->status.tick_rate);
    } else if (was_slow && kept_up) {
        log_write(host->log, LOG_INFO, hosted->name, "no longer slow");
    }
    return kept_up;
}

static void review_processor(Host *host, uint64_t span_us)
{
    uv_rusage_t usage = {0};
    uv_getrusage(&usage);
    uint64_t used_us = usage.ru_utime.tv_sec * SECOND_US + usage.ru_utime.tv_usec;
    host->computing = used_us - host->processor_us > span_us / 20;
    host->processor_us = used_us;
}

void load_review(Host *host)
{
    HostCounters *counters = &host->counters;
    uint64_t span_us = host->now_us - host->window_start_us, all_busy_us = 0;
    if (span_us < SECOND_US) {
        return;
    }
    host->window_start_us = host->now_us;
    review_processor(host, span_us);
    LoadWindow rest = {0};
    uint32_t behind = 0;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        const LoadWindow last = host->matches.items[i]->window;
        all_busy_us += last.busy_us;
        if (review_match(host->matches.items[i], span_us)) {
            rest.busy_us += last.busy_us;
            rest.ticks += last.ticks;
            rest.overruns += last.overruns;
        } else {
            behind++;
        }
    }
    uint32_t workers = host->config.threads > 0 ? host->config.threads : 1;
    double capacity_us = (double)(span_us * workers);
    counters->load = (double)all_busy_us / capacity_us;
    bool strained = (double)rest.busy_us > BUSY_SHARE_MAX * capacity_us ||
                    rest.overruns > LATE_SHARE_MAX * rest.ticks ||
                    (behind > 1 && behind >= workers);
    host->strained_windows = strained ? host->strained_windows + 1 : 0;

    bool overloaded = host->strained_windows >= STRAINED_WINDOWS;
    if (overloaded && !counters->overloaded) {
        log_write(host->log, LOG_WARNING, NULL,
                  "overloaded, so new matches are refused: ticks take %.0f%% of the workers' time, "
                  "%u matches cannot keep up, and %u of the others' last %u ticks were late",
                  counters->load * 100, behind, rest.overruns, rest.ticks);
    } else if (!overloaded && counters->overloaded) {
        log_write(host->log, LOG_INFO, NULL, "no longer overloaded");
    }
    counters->overloaded = overloaded;
}

/* A tick that is computing may only be heavy, so it gets longer than one that waits for a file. */
bool host_is_alive(const Host *host)
{
    uint64_t now_us = host->config.clock_us();
    uint64_t patience_us = host->computing ? ENDLESS_TICK_US : BLOCKED_TICK_US;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        if (time_in_tick(host->matches.items[i], now_us) <= patience_us) {
            return true;
        }
    }
    return host->matches.count == 0;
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
