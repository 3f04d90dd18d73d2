#include "widgets/notices.h"

#include "game/camera.h"
#include "game/wording.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    NOTICE_SECONDS = 4,
    LETTERS_A_SECOND = 20
};

void notices_add(Notices *notices, double until, Colour colour, const char *format, ...)
{
    Notice notice = {.colour = colour, .until = until}, *last = &notices->items[MAX_NOTICES - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    notice.text[0] = (char)toupper((unsigned char)notice.text[0]);
    if (strcmp(notice.text, last->text) != 0) {
        memmove(notices->items, notices->items + 1, (MAX_NOTICES - 1) * sizeof notice);
    }
    *last = notice;
}

void notices_take(Notices *notices, const Game *game, const MusterEvent *event)
{
    double until = game->now + NOTICE_SECONDS;
    if (event->kind == MUSTER_EVENT_REFUSED) {
        notices_add(notices, until, BAD, "%s", event->data);
    } else if (event->kind == MUSTER_EVENT_WAVE && event->amount > 0) {
        notices_add(notices, until, GOLD, "Wave %d is coming", event->amount);
    } else if (event->kind == MUSTER_EVENT_DEFEAT && game->match.phase != MUSTER_OVER) {
        notices_add(notices, until, PALE, "Out of the match: %s",
                    game_team(game, event->team).name);
    } else if (event->kind == MUSTER_EVENT_FINISH && event->team == game->match.team) {
        notices_add(notices, until, GOOD, "Finished: %s",
                    words_of(game_type_name(game, event->index)).text);
    } else if (event->kind == MUSTER_EVENT_SAY) {
        double reading = (double)event->data_size / LETTERS_A_SECOND;
        notices_add(notices, until + reading, GOLD, "%s", event->data);
    } else if (event->kind == MUSTER_EVENT_MESSAGE && event->data_size > 0) {
        notices_add(notices, until, CALM, "%s", event->data);
    }
}

void notices_draw(const Notices *notices, Canvas *canvas, double now)
{
    float top = TOP_BAR_HEIGHT + 10;
    for (const Notice *notice = notices->items; notice < notices->items + MAX_NOTICES; notice++) {
        float opacity = (float)(notice->until - now) * 2;
        if (opacity < 0.02f) {
            continue;
        }
        float width = float_min(text_width(canvas, FONT_SMALL, notice->text) + 1,
                                float_min(canvas->size.x - 60, 690));
        Vec2 at = vec2(roundf((canvas->size.x - width) / 2), top + 15);
        float height = draw_paragraph(canvas, at, width, 0, notice->text) + 10;
        draw_rounded(canvas, (Rect){at.x - 14, top, width + 26, height}, 8,
                     colour_fade(PANEL, opacity));
        draw_paragraph(canvas, at, width, colour_fade(notice->colour, opacity), notice->text);
        top += height + 4;
    }
}
