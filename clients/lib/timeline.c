#include "timeline.h"

static const double MAX_SPEED_CHANGE = 0.1;
static const double SETTLING_SECONDS = 0.5;

void timeline_note(Timeline *timeline, SnapshotHeader header, uint32_t interval, double clock)
{
    if (timeline->arrivals == 0 || header.number > timeline->number) {
        timeline->number = header.number;
        timeline->tick = header.tick > timeline->tick ? header.tick : timeline->tick;
    } else if (header.number == timeline->number) {
        return;
    }
    /* By number, because ticks stand still while a match waits. */
    timeline->lateness[timeline->arrivals++ % TIMELINE_WINDOW] =
        clock - (double)header.number * interval;
}

/* The second worst, so that one stall does not slow everything that follows it. */
static double usual_lateness(const Timeline *timeline)
{
    double worst = -INFINITY, second = -INFINITY;
    for (uint32_t i = 0; i < timeline->arrivals && i < TIMELINE_WINDOW; i++) {
        second = fmax(second, fmin(worst, timeline->lateness[i]));
        worst = fmax(worst, timeline->lateness[i]);
    }
    return timeline->arrivals > 2 ? second : worst;
}

void timeline_advance(Timeline *timeline, const Setup *setup, double clock, double elapsed,
                      bool lossy)
{
    if (timeline->arrivals == 0) {
        return;
    }
    double since_newest =
        clock - usual_lateness(timeline) - (double)timeline->number * setup->interval;
    double wanted = timeline->tick + since_newest - setup->interval * (lossy ? 2.25 : 1.25);
    double behind = wanted - (timeline->shown + elapsed);
    double change = behind / (SETTLING_SECONDS * setup->tick_rate);
    double step = elapsed * (1 + fmax(-MAX_SPEED_CHANGE, fmin(change, MAX_SPEED_CHANGE)));
    /* Far out, as after a stall or at the start, it catches up at once or waits. */
    if (behind > SETTLING_SECONDS * setup->tick_rate) {
        step = wanted - timeline->shown;
    } else if (behind < -(double)setup->interval && timeline->arrivals < TIMELINE_WINDOW / 4) {
        step = 0;
    }
    timeline->shown = fmin(timeline->shown + step, timeline->tick);
}
