/* The panel that says what is selected, or else how the hero is. */
#include "hud/parts.h"
#include "scene/units.h"
#include "widgets/chip.h"

#include <stdio.h>

enum {
    QUEUE_HEIGHT = 40,
    VAR_HEIGHT = 20,
    MOST_TYPES = 5
};

/* These stack upward. Each returns what it drew, or `below` if that is nothing. */

static Rect draw_queue(const Play *play, const MusterUnit *unit, Rect below)
{
    const Game *game = &play->game;
    MusterTraining training = {.size = sizeof training};
    if (!muster_training(game->client, unit->id, &training) || training.count == 0) {
        return below;
    }
    Rect place = {below.x, below.y - QUEUE_HEIGHT - 4, below.w, QUEUE_HEIGHT};
    draw_rounded(play->canvas, place, 6, PANEL);
    for (uint32_t i = 0; i < training.count && training.queue[i] < game->types.count; i++) {
        const MusterType *type = &game->types.items[training.queue[i]];
        Vec2 at = vec2(place.x + 24 + 34 * i, place.y + 17);
        units_draw_portrait(play->canvas, &play->game, type, at, 11, game->colours[unit->team]);
        if (i == 0) {
            double done = (game->match.shown_tick - training.started) / fmax(type->train_time, 1);
            draw_gauge(play->canvas, (Rect){at.x - 14, at.y + 15, 28, 3}, (float)done, GOLD);
        }
    }
    return place;
}

static Rect draw_unit_vars(const Play *play, const MusterDetails *details, Rect below)
{
    if (details->var_count == 0) {
        return below;
    }
    Canvas *canvas = play->canvas;
    float height = (float)details->var_count * VAR_HEIGHT + 8;
    Rect place = {below.x, below.y - height - 4, below.w, height};
    draw_rounded(canvas, place, 6, PANEL);
    Vec2 at = vec2(place.x + 12, place.y + 14);
    for (const MusterValue *value = details->vars; value < details->vars + details->var_count;
         value++, at.y += VAR_HEIGHT) {
        MusterVar var = game_var(&play->game, value->index);
        draw_clipped(canvas, FONT_SMALL, at, 86, colour_for_name(var.name), var.name);
        if (var_is_bounded(&var)) {
            draw_gauge(canvas, (Rect){at.x + 92, at.y - 2, 104, 4},
                       var_fraction(&var, value->amount), colour_for_name(var.name));
        }
        draw_textf(canvas, FONT_SMALL, vec2(at.x + (var_is_bounded(&var) ? 206 : 92), at.y), PALE,
                   "%d", value->amount);
    }
    return place;
}

static void draw_goods_row(const Play *play, Vec2 at, const char *verb, MusterValue goods)
{
    const char *name = game_var(&play->game, goods.index).name;
    at.x = draw_text(play->canvas, FONT_SMALL, at, MUTED, verb);
    at.x = draw_textf(play->canvas, FONT_SMALL, at, PALE, " %d ", goods.amount);
    draw_clipped(play->canvas, FONT_SMALL, at, 120, colour_for_name(name), name);
}

/* What a worker carries, what a source has left, and how far a site has come. */
static Rect draw_work(const Play *play, const MusterUnit *unit, const MusterDetails *details,
                      Rect below)
{
    bool is_site = unit->flags & MUSTER_UNIT_SITE;
    uint32_t rows = details->load_count + details->yield_count + is_site;
    if (rows == 0) {
        return below;
    }
    float height = (float)rows * VAR_HEIGHT + 8;
    Rect place = {below.x, below.y - height - 4, below.w, height};
    draw_rounded(play->canvas, place, 6, PANEL);
    Vec2 at = vec2(place.x + 12, place.y + 14);
    for (uint32_t i = 0; i < details->load_count; i++, at.y += VAR_HEIGHT) {
        draw_goods_row(play, at, "Carries", details->loads[i]);
    }
    for (uint32_t i = 0; i < details->yield_count; i++, at.y += VAR_HEIGHT) {
        draw_goods_row(play, at, "Holds", details->yields[i]);
    }
    if (is_site) {
        draw_textf(play->canvas, FONT_SMALL, at, PALE, "%d%% built",
                   (int)(100 * details->progress));
        draw_gauge(play->canvas, (Rect){at.x + 92, at.y - 2, place.w - 116, 4}, details->progress,
                   CALM);
    }
    return place;
}

static void draw_statuses(const Play *play, const MusterDetails *details, Rect below)
{
    Vec2 at = vec2(below.x, below.y - 4 - CHIP_HEIGHT / 2.0f);
    for (uint32_t i = 0; i < details->effect_count; i++) {
        float width = chip_draw(play->canvas, &play->game, at, details->effects[i], false);
        if (at.x > below.x && at.x + width > below.x + below.w) {
            at = vec2(below.x, at.y - CHIP_HEIGHT - 4);
        }
        at.x += chip_draw(play->canvas, &play->game, at, details->effects[i], true) + 4;
    }
}

static void draw_one(const Play *play, const MusterUnit *unit, Rect place)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    const MusterType *type = type_of(game, unit);
    float left = place.x + place.h, right = place.x + place.w - 12;
    units_draw_portrait(canvas, &play->game, type,
                        vec2(place.x + place.h / 2.0f - 3, place.y + place.h / 2.0f), 18,
                        game->colours[unit->team]);
    float end =
        draw_clipped(canvas, FONT_MEDIUM, vec2(left, place.y + 18), right - left, PALE, type->name);
    const char *state = muster_state_name(game->client, unit->type, unit->state);
    float state_x = right - text_width(canvas, FONT_SMALL, state);
    if (state_x > end) {
        draw_text(canvas, FONT_SMALL, vec2(state_x, place.y + 20), MUTED, state);
    }
    draw_gauge(canvas, (Rect){left, place.y + 35, right - left, 4},
               (float)unit->hp / (float)unit->max_hp, GOOD);
    draw_textf(canvas, FONT_SMALL, vec2(left, place.y + 51), MUTED, "%d / %d", unit->hp,
               unit->max_hp);
    MusterDetails details = game_details(game, unit->id);
    Rect top = draw_work(play, unit, &details, draw_queue(play, unit, place));
    draw_statuses(play, &details, draw_unit_vars(play, &details, top));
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
        units_draw_portrait(play->canvas, &play->game, &game->types.items[types[i]], at, 15,
                            game->colours[unit.team]);
        draw_centred(play->canvas, FONT_SMALL, vec2(at.x, at.y + 26), PALE, count);
    }
}

void summary_draw(const Play *play)
{
    const UnitList *selected = &play->selection.units;
    Rect place = summary_place(play);
    MusterUnit unit;
    if (!game_find(&play->game, selected->count ? selected->items[0] : play->hero.unit, &unit)) {
        return;
    }
    draw_rounded(play->canvas, place, 6, PANEL);
    if (selected->count <= 1) {
        draw_one(play, &unit, place);
    } else {
        draw_many(play, place);
    }
}
