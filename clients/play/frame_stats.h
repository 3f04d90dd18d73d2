/* What frames cost, for --stats. */
#pragma once

#include "draw/text.h"

#include <time.h>

typedef struct FrameStats {
    double since;
    unsigned frames;
    clock_t mark, preparing, rendering;
    char text[160];
} FrameStats;

/* Call these before and after presenting. Each second's figures go to the window and the log. */
void frame_stats_prepared(FrameStats *stats, Canvas *canvas);
void frame_stats_presented(FrameStats *stats, double now, uint32_t units_shown);
