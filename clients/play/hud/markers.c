/* Marks on the map that go with the player's input: the box, orders, rally points and previews. */
#include "hud/parts.h"
#include "scene/units.h"
#include "widgets/tooltip.h"

#define MARKER_SECONDS 0.6f
#define ROUTE_SECONDS 2.0f
#define TIP_SECONDS 0.4
#define TIP_ENDS_SECONDS 8.0

enum {
    MOST_DETAILED = 32 /* in a larger selection, ranges and rally points are not shown */
};

static void draw_tip(const Play *play, Colour colour, const char *text)
{
    Canvas *canvas = play->canvas;
    float width = text_width(canvas, FONT_SMALL, text) + 14;
    Rect place = {float_min(play->input.pointer.x + 18, canvas->size.x - width),
                  play->input.pointer.y + 20, width, 24};
    draw_rounded(canvas, place, 6, PANEL);
    draw_centred(canvas, FONT_SMALL, rect_centre(place), colour, text);
}

static void draw_range(const Play *play, Vec2 at, const MusterType *type, float range)
{
    if (type->flags & MUSTER_TYPE_ARMED) {
        draw_circle(play->canvas, at, range * play->camera.zoom, 1.5f, colour_fade(PALE, 0.5f));
    }
}

static void draw_building_markers(const Play *play, const MusterUnit *unit)
{
    const Game *game = &play->game;
    Vec2 at = to_screen(&play->camera, place_of(unit));
    MusterTraining training = {.size = sizeof training};
    draw_range(play, at, type_of(game, unit), game_details(game, unit->id).range);
    if (muster_training(game->client, unit->id, &training) && training.has_rally) {
        Vec2 rally = to_screen(&play->camera, vec2(training.rally_x, training.rally_y));
        draw_dashes(play->canvas, at, rally, 2, colour_fade(GOLD, 0.8f));
        draw_sprite(play->canvas, SPRITE_FLAG, rally, 26, GOLD);
    }
}

static void draw_selected_buildings(const Play *play)
{
    const UnitList *selected = &play->selection.units;
    for (uint32_t i = 0; selected->count <= MOST_DETAILED && i < selected->count; i++) {
        MusterUnit unit;
        if (game_find(&play->game, selected->items[i], &unit) &&
            type_of(&play->game, &unit)->footprint) {
            draw_building_markers(play, &unit);
        }
    }
}

/* Queued orders show as a path, for as long as Shift is held. */
static void draw_waypoints(const Play *play)
{
    const OrderControl *orders = &play->orders;
    float since = (float)(play->game.now - orders->given);
    float opacity = play->input.shift ? 1 : orders->waypoint_count > 1 ? ROUTE_SECONDS - since : 0;
    for (uint32_t i = 0; i < orders->waypoint_count; i++) {
        const OrderMarker *point = &orders->waypoints[i];
        Vec2 at = to_screen(&play->camera, point->at);
        if (i > 0) {
            draw_dashes(play->canvas, to_screen(&play->camera, point[-1].at), at, 2,
                        colour_fade(point->colour, opacity));
        }
        draw_sprite(play->canvas, SPRITE_DISC, at, 4, colour_fade(point->colour, opacity));
        for (int arrow = 0; i + 1 == orders->waypoint_count && since < MARKER_SECONDS && arrow < 4;
             arrow++) {
            float left = 1 - since / MARKER_SECONDS;
            Vec2 way = heading(TURN * (arrow + 0.5f) / 4);
            draw_turned(play->canvas, SPRITE_CHEVRON,
                        vec2_add_scaled(at, way, -7 - 18 * left * left), 8, way,
                        colour_fade(point->colour, 2 * left));
        }
    }
}

static const char *refusal_text(uint32_t refusal)
{
    switch (refusal) {
    case MUSTER_REFUSED_NEEDS_BUILDER:
        return "No worker can build it there";
    case MUSTER_REFUSED_ON_ROUTE:
        return "On the creeps' route";
    case MUSTER_REFUSED_UNSEEN:
        return "Out of sight";
    default:
        return "Something is in the way";
    }
}

static void draw_preview(const Play *play)
{
    const Game *game = &play->game;
    Vec2 point = to_map(&play->camera, play->input.pointer);
    MusterSite site = {.size = sizeof site};
    bool is_free = muster_can_build(game->client, play->orders.subject, point.x, point.y, &site);
    if (site.side == 0) {
        return;
    }
    const MusterType *type = &game->types.items[play->orders.subject];
    Rect place = area_to_screen(&play->camera, (Rect){site.x, site.y, site.side, site.side});
    Colour colour = is_free ? GOOD : 0xff2a1effu;
    units_draw_portrait(play->canvas, &play->game, type, rect_centre(place), place.w / 2,
                        colour_fade(game->colours[(uint8_t)game->match.team], 0.7f));
    draw_rect(play->canvas, place, colour_fade(colour, is_free ? 0.25f : 0.55f));
    draw_frame(play->canvas, rect_grow(place, 1), 2, colour);
    draw_range(play, rect_centre(place), type, type->range);
    if (!is_free) {
        Sentence lack = describe_lack(game, play->orders.subject);
        draw_tip(play, BAD, lack.text[0] ? lack.text : refusal_text(site.refusal));
    }
}

static void draw_cast_aim(const Play *play)
{
    MusterAbility ability = game_ability(&play->game, play->orders.subject);
    Colour colour = colour_for_name(ability.name);
    const UnitList *selected = &play->selection.units;
    uint32_t caster =
        play->orders.caster || selected->count != 1 ? play->orders.caster : selected->items[0];
    MusterUnit unit;
    if (ability.range > 0 && game_find(&play->game, caster, &unit)) {
        draw_circle(play->canvas, to_screen(&play->camera, place_of(&unit)),
                    ability.range * play->camera.zoom, 1.5f, colour_fade(colour, 0.7f));
    }
    draw_circle(play->canvas, play->input.pointer, float_max(ability.area * play->camera.zoom, 11),
                2, colour);
    draw_tip(play, colour, words_of(ability.name).text);
}

/* At once its name, and the rest if the pointer stays: in a fight that would be in the way. */
static void describe_pointed_unit(const Play *play)
{
    const MusterUnit *unit = unit_under_pointer(play);
    double rested = play->game.now - play->input.moved_at;
    bool has_stayed = rested > TIP_SECONDS && !play->hero.held;
    if (!unit || rested > TIP_ENDS_SECONDS ||
        (!has_stayed && selection_has(&play->selection, unit->id))) {
        return;
    }
    const MusterType *type = type_of(&play->game, unit);
    Sentence name = sentence("%s", words_of(type->name).text);
    Sentence figures = describe_stats(&play->game, type);
    Tooltip tip = {name.text, colour_light(play->game.colours[unit->team], 0.4f),
                   has_stayed ? type->description : "", has_stayed ? figures.text : ""};
    tooltip_draw(play->canvas, &tip, vec2_add(play->input.pointer, vec2(18, 20)));
}

static void draw_pointer(const Play *play)
{
    const OrderControl *orders = &play->orders;
    if (orders->aiming && orders->aimed == MUSTER_BUILD) {
        draw_preview(play);
    } else if (orders->aiming && orders->aimed == MUSTER_CAST) {
        draw_cast_aim(play);
    } else if (orders->aiming) {
        draw_circle(play->canvas, play->input.pointer, 11, 2, order_colour(orders->aimed));
        draw_tip(play, order_colour(orders->aimed), order_name(orders->aimed));
    } else {
        describe_pointed_unit(play);
    }
}

void markers_draw(const Play *play)
{
    draw_selected_buildings(play);
    draw_waypoints(play);
    if (play->input.drag == DRAG_BOX) {
        Rect box =
            rect_between(to_screen(&play->camera, play->input.pressed_at), play->input.pointer);
        draw_rect(play->canvas, box, colour_fade(GOOD, 0.12f));
        draw_frame(play->canvas, rect_grow(box, 1), 1, GOOD);
    } else if (SDL_GetMouseFocus() && points_at_map(play)) {
        draw_pointer(play);
    }
}
