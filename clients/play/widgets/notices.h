/* Lines that show for a few seconds under the top bar. */
#pragma once

#include "draw/text.h"
#include "game/game.h"

enum {
    MAX_NOTICES = 4
};

typedef struct Notice {
    char text[1025];
    Colour colour;
    double until;
} Notice;

typedef struct Notices {
    Notice items[MAX_NOTICES]; /* the newest last */
} Notices;

PRINTF_LIKE(4, 5)
void notices_add(Notices *notices, double until, Colour colour, const char *format, ...);
/* Announces the event, if it is worth that. */
void notices_take(Notices *notices, const Game *game, const MusterEvent *event);
void notices_draw(const Notices *notices, Canvas *canvas, double now);
