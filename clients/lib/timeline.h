/*
 * Which tick to show. It runs behind the snapshots by just enough for nearly all of them to have
 * arrived, and it adjusts by changing speed a little, never by jumping. Times are in ticks.
 */
#pragma once

#include "proto/game.h"

enum {
    TIMELINE_WINDOW = 32 /* snapshots */
};

/* Zero, with `shown` and `tick` set, is a new one. */
typedef struct Timeline {
    double shown;
    uint32_t tick, number;            /* of the newest snapshot */
    double lateness[TIMELINE_WINDOW]; /* the clock at each one's arrival, less its due time */
    uint32_t arrivals;
} Timeline;

void timeline_note(Timeline *timeline, SnapshotHeader header, uint32_t interval, double clock);

/* `elapsed` has passed on `clock`. With loss about, it leaves time for the next snapshot too. */
void timeline_advance(Timeline *timeline, const Setup *setup, double clock, double elapsed,
                      bool lossy);
