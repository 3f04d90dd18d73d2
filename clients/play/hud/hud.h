/* All that is drawn over the map. */
#pragma once

#include "play.h"

enum {
    TIMELINE_HEIGHT = 40
};

void hud_draw(Play *play);
/* Connecting, the lobby, the result and the help. It needs no match. */
void dialogs_draw(const Play *play);

/* Where a replay's line of time is. */
Rect timeline_place(const Play *play);
Rect summary_place(const Play *play);

/* The parts of hud_draw. */
void top_bar_draw(const Play *play);
void guides_draw(const Play *play);
void summary_draw(const Play *play);
void buttons_draw(const Play *play);
void inspector_draw(const Play *play);
void timeline_draw(const Play *play);

typedef struct ClockText {
    char text[24];
} ClockText;

/* "12:05" */
ClockText clock_text(const Game *game, double ticks);
