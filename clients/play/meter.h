/* What frames cost, for --stats. */
#pragma once

#include "draw/canvas.h"

#include <time.h>

typedef struct Meter {
    double since;
    unsigned frames;
    clock_t mark, preparing, rendering;
    char text[160];
} Meter;

/* Call these before and after presenting. Each second's figures go to the window and the log. */
void meter_prepared(Meter *meter, Canvas *canvas);
void meter_presented(Meter *meter, double now, uint32_t units_shown);
