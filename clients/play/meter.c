#include "meter.h"

#include <stdio.h>

static clock_t lap(Meter *meter)
{
    clock_t last = meter->mark;
    meter->mark = clock();
    return meter->mark - last;
}

void meter_prepared(Meter *meter, Canvas *canvas)
{
    Rect place = {0, canvas->size.y - 240, text_width(canvas, FONT_SMALL, meter->text) + 16, 24};
    draw_rect(canvas, place, PANEL);
    draw_centred(canvas, FONT_SMALL, rect_centre(place), MUTED, meter->text);
    meter->preparing += lap(meter);
}

void meter_presented(Meter *meter, double now, uint32_t units_shown)
{
    meter->rendering += lap(meter);
    meter->frames++;
    if (now - meter->since < 1) {
        return;
    }
    double to_ms = 1000.0 / CLOCKS_PER_SEC / meter->frames;
    if (meter->since > 0) {
        snprintf(
            meter->text, sizeof meter->text,
            "%u units in view, %.0f frames a second, CPU %.1f ms to prepare and %.1f to render",
            units_shown, meter->frames / (now - meter->since), (double)meter->preparing * to_ms,
            (double)meter->rendering * to_ms);
        fprintf(stderr, "%s\n", meter->text);
    }
    meter->since = now;
    meter->frames = 0;
    meter->preparing = meter->rendering = 0;
}
