/* The panel that says what is selected. */
#include "hud/parts.h"
#include "scene/units.h"

#include <stdio.h>

enum {
    QUEUE_HEIGHT = 40,
    MOST_TYPES = 5
};

static void draw_queue(const Play *play, const MusterUnit *unit, Rect below)
{
    const Game *game = &play->game;
    MusterTraining training = {.size = sizeof training};
    if (!muster_training(game->client, unit->id, &training) || training.count == 0) {
        return;
    }
    Rect place = {below.x, below.y - QUEUE_HEIGHT - 4, below.w, QUEUE_HEIGHT};
    draw_rounded(play->canvas, place, 6, PANEL);
    for (uint32_t i = 0; i < training.count && training.queue[i] < game->types.count; i++) {
        const MusterType *type = &game->types.items[training.queue[i]];
        Vec2 at = vec2(place.x + 24 + 34 * i, place.y + 17);
        units_draw_portrait(play->canvas, type, at, 11, game->colours[unit->team]);
        if (i == 0) {
            double done = (game->match.shown_tick - training.started) / fmax(type->train_time, 1);
            draw_gauge(play->canvas, (Rect){at.x - 14, at.y + 15, 28, 3}, (float)done, GOLD);
        }
    }
}

static void draw_one(const Play *play, const MusterUnit *unit, Rect place)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    const MusterType *type = type_of(game, unit);
    float left = place.x + place.h, right = place.x + place.w - 12;
    units_draw_portrait(canvas, type, vec2(place.x + place.h / 2.0f - 3, place.y + place.h / 2.0f),
                        18, game->colours[unit->team]);
    float end =
        draw_clipped(canvas, FONT_MEDIUM, vec2(left, place.y + 18), right - left, PALE, type->name);
    const char *state = muster_state_name(game->client, unit->type, unit->state);
    float state_x = right - text_width(canvas, FONT_SMALL, state);
    if (state_x > end) {
        draw_text(canvas, FONT_SMALL, vec2(state_x, place.y + 20), MUTED, state);
    }
    draw_gauge(canvas, (Rect){left, place.y + 35, right - left, 4},
               (float)unit->hp / (float)type->hp, GOOD);
    draw_textf(canvas, FONT_SMALL, vec2(left, place.y + 51), MUTED, "%d / %d", unit->hp, type->hp);
    draw_queue(play, unit, place);
}

/* The first few types in the selection, and how many there are of each. */
static void draw_many(const Play *play, Rect place)
{
    const Game *game = &play->game;
    uint32_t types[MOST_TYPES], counts[MOST_TYPES] = {0}, found = 0;
    MusterUnit unit = {0};
    for (uint32_t i = 0; i < play->selection.units.count; i++) {
        game_find(game, play->selection.units.items[i], &unit);
        uint32_t slot = 0;
        while (slot < found && types[slot] != unit.type) {
            slot++;
        }
        if (slot < MOST_TYPES) {
            found += slot == found;
            types[slot] = unit.type;
            counts[slot]++;
        }
    }
    for (uint32_t i = 0; i < found; i++) {
        Vec2 at = vec2(place.x + 32 + 56 * i, place.y + 24);
        char count[16];
        snprintf(count, sizeof count, "%u", counts[i]);
        units_draw_portrait(play->canvas, &game->types.items[types[i]], at, 15,
                            game->colours[unit.team]);
        draw_centred(play->canvas, FONT_SMALL, vec2(at.x, at.y + 26), PALE, count);
    }
}

void summary_draw(const Play *play)
{
    const UnitList *selected = &play->selection.units;
    Rect place = summary_place(play);
    MusterUnit unit;
    if (selected->count == 0 || !game_find(&play->game, selected->items[0], &unit)) {
        return;
    }
    draw_rounded(play->canvas, place, 6, PANEL);
    if (selected->count == 1) {
        draw_one(play, &unit, place);
    } else {
        draw_many(play, place);
    }
}
