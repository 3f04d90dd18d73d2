/* Warns that a building is being hurt out of view. Hits there bring no events, so it watches
 * health. */
#pragma once

#include "widgets/minimap.h"
#include "widgets/notices.h"

enum {
    WATCHED_SLOTS = 1024
};

typedef struct Alarm {
    struct Watched {
        uint32_t unit;
        int32_t hp;
    } watched[WATCHED_SLOTS];
    Vec2 place;
    double until;
} Alarm;

void alarm_update(Alarm *alarm, const Game *game, const Camera *camera, Notices *notices);
/* A pulse on the minimap. */
void alarm_draw(const Alarm *alarm, Canvas *canvas, const Minimap *minimap, double now);
