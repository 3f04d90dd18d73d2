/* What every benchmark is given: the settings, a clock, the peer's pace and a way to report. */
#pragma once

#include "common/error.h"

#include <stdint.h>

enum {
    BENCH_MAX_ROUNDS = 15
};

typedef struct Bench {
    uint32_t rounds;                 /* how often each side runs, in turn */
    bool cpu_time;                   /* count the process's CPU time and not the wall clock's */
    uint32_t first_seed, seed_count; /* of the generated scenes */
    uint32_t met, missed, skipped;
    double peer_ms, peer_measured_at;
    struct PeerMesh *swap_mesh; /* made when first needed */
} Bench;

/* One for each row of main.c's table. A missed target is not a failure. */
bool bench_swap(Bench *bench, Error *err);
bool bench_choke(Bench *bench, Error *err);
bool bench_maps(Bench *bench, Error *err);
bool bench_battle(Bench *bench, Error *err);
bool bench_effects(Bench *bench, Error *err);
bool bench_lua(Bench *bench, Error *err);
bool bench_fog(Bench *bench, Error *err);
bool bench_paths(Bench *bench, Error *err);
bool bench_terrain(Bench *bench, Error *err);
bool bench_wire(Bench *bench, Error *err);
bool bench_clients(Bench *bench, Error *err);
bool bench_watched(Bench *bench, Error *err);
bool bench_million(Bench *bench, Error *err);
bool bench_idle(Bench *bench, Error *err);
bool bench_cliffs(Bench *bench, Error *err);
bool bench_random(Bench *bench, Error *err);
bool bench_growth(Bench *bench, Error *err);

double bench_now_ms(const Bench *bench);

/* A peer tick: DetourCrowd's median on swap. It is measured now unless it was a moment ago. */
bool bench_peer_swap_ms(Bench *bench, double *median, Error *err);

/* The value that `share` of them do not exceed: 0.5 for the median. Sorts them. */
double bench_quantile(double *values, uint32_t count, double share);

/* Says on standard error what is about to take a while. */
PRINTF_LIKE(1, 2) void report_progress(const char *format, ...);

PRINTF_LIKE(2, 3) void report_figure(const char *label, const char *format, ...);

/* A figure with its target, met or missed. `unit` follows both numbers: "%", " ms". */
void report_at_least(Bench *bench, const char *label, double value, double least, const char *unit);
void report_at_most(Bench *bench, const char *label, double value, double most, const char *unit);

void report_skip(Bench *bench, const char *reason);
