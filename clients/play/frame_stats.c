#include "frame_stats.h"

#include <stdio.h>

static clock_t lap(FrameStats *stats)
{
    clock_t last = stats->mark;
    stats->mark = clock();
    return stats->mark - last;
}

void frame_stats_prepared(FrameStats *stats, Canvas *canvas)
{
    Rect place = {0, canvas->size.y - 240, text_width(canvas, FONT_SMALL, stats->text) + 16, 24};
    draw_rect(canvas, place, PANEL);
    draw_centred(canvas, FONT_SMALL, rect_centre(place), MUTED, stats->text);
    stats->preparing += lap(stats);
}

void frame_stats_presented(FrameStats *stats, double now, uint32_t units_shown)
{
    stats->rendering += lap(stats);
    stats->frames++;
    if (now - stats->since < 1) {
        return;
    }
    double to_ms = 1000.0 / CLOCKS_PER_SEC / stats->frames;
    if (stats->since > 0) {
        snprintf(
            stats->text, sizeof stats->text,
            "%u units in view, %.0f frames a second, CPU %.1f ms to prepare and %.1f to render",
            units_shown, stats->frames / (now - stats->since), (double)stats->preparing * to_ms,
            (double)stats->rendering * to_ms);
        fprintf(stderr, "%s\n", stats->text);
    }
    stats->since = now;
    stats->frames = 0;
    stats->preparing = stats->rendering = 0;
}
