/* One run of a scene, by Muster or by the peer, timed and judged in the same way. */
#pragma once

#include "bench.h"
#include "loaded_scene.h"
#include "peer/peer.h"

enum {
    RUN_TIMED_SECONDS = 30,
    RUN_TIMED_TICKS = RUN_TIMED_SECONDS * SCENE_TICK_RATE,
    RUN_MAX_PHASES = 16
};

typedef struct RunPlan {
    uint32_t seconds;
    uint32_t threads;
    /* Takes the quality figures once a second. That costs memory and empties the caches. */
    bool judge;
    double most_ms;       /* it stops early once it has taken this long; zero for no limit */
    double until_arrived; /* or once it has judged that this share have; zero for no limit */
} RunPlan;

typedef struct Phase {
    const char *name;
    double mean_ms, worst_ms;
} Phase;

/* Times are of the first RUN_TIMED_SECONDS, but for the worst tick, which is of the whole run. */
typedef struct Run {
    double mean_ms, median_ms, worst_ms;
    uint32_t worst_tick;
    uint32_t phase_count;
    Phase phases[RUN_MAX_PHASES];
    uint64_t hits, deaths;

    double overlap;     /* at the worst sample */
    uint32_t in_walls;  /* at the worst sample */
    uint32_t under_way; /* after one second */
    double arrived;     /* at the end, if the units have goals of their own */
    uint32_t seconds;   /* when the last sample was taken */
    uint32_t units;
} Run;

bool run_muster(const Bench *bench, const LoadedScene *loaded, RunPlan plan, Run *run, Error *err);
bool run_peer(const Bench *bench, const LoadedScene *loaded, PeerMesh *mesh, RunPlan plan, Run *run,
              Error *err);

/* Opens the scene, runs it once for each of the bench's rounds, and gives the typical run. */
bool run_scene(const Bench *bench, const char *name, uint32_t units, RunPlan plan, Run *run,
               Error *err);

/* Each time's median over the rounds, with the quality figures of the first. */
Run run_typical(const Run *rounds, uint32_t count);

void report_ticks(const char *label, const Run *run);
void report_phases(const Run *run);

/* Runs the scene in a new process, all of which is counted: program, scenario, map and world. */
bool run_bytes_a_unit(const char *name, uint32_t seconds, double *bytes, Error *err);

/* The most memory that this process has had resident, in bytes. Zero if Linux does not say. */
uint64_t run_peak_resident_bytes(void);
