#include "widgets/alarm.h"

#include "common/hash.h"

enum {
    ALARM_SECONDS = 5
};

void alarm_update(Alarm *alarm, const Game *game, const Camera *camera, Notices *notices)
{
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        if (!is_mine(unit) || !type_of(game, unit)->footprint) {
            continue;
        }
        struct Watched *last = &alarm->watched[hash_mix(0, unit->id) % WATCHED_SLOTS];
        if (last->unit == unit->id && unit->hp < last->hp && game->now > alarm->until &&
            !rect_contains(camera_view(camera), place_of(unit))) {
            alarm->place = place_of(unit);
            alarm->until = game->now + ALARM_SECONDS;
            notices_add(notices, alarm->until, BAD, "Your %s is under attack",
                        type_of(game, unit)->name);
        }
        *last = (struct Watched){unit->id, unit->hp};
    }
}

void alarm_draw(const Alarm *alarm, Canvas *canvas, const Minimap *minimap, double now)
{
    if (now < alarm->until && minimap->place.w > 0) {
        float left = (float)fmod(alarm->until - now, 1);
        Vec2 at = vec2_add_scaled(rect_start(minimap->place), alarm->place, minimap->scale);
        draw_circle(canvas, at, 5 + 16 * left, 2, colour_fade(GOLD, 1.3f - left));
    }
}
