/* Why the selected unit does what it does, on a server with debugging on. */
#include "hud/parts.h"

#include "common/integer.h"

#include <stdarg.h>
#include <stdio.h>

#define LEASH 0xd29bffffu

enum {
    WIDTH = 340,
    LABEL_WIDTH = 92,
    PADDING = 14,
    MOST_ORDERS = 6
};

/* The rows are gone through twice: first to measure the panel, and then to draw on it. */
typedef struct InspectorRows {
    Canvas *canvas;
    Vec2 at;
    bool measuring;
} InspectorRows;

PRINTF_LIKE(4, 5)
static void add_row(InspectorRows *rows, Colour colour, const char *label, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!rows->measuring) {
        draw_text(rows->canvas, FONT_SMALL, rows->at, colour, label);
    }
    rows->at.y +=
        draw_paragraph(rows->canvas, vec2(rows->at.x + LABEL_WIDTH, rows->at.y),
                       WIDTH - LABEL_WIDTH - 2 * PADDING, rows->measuring ? 0 : PALE, text);
}

static void add_orders(InspectorRows *rows, const MusterInspection *report)
{
    for (uint32_t i = 0; i < u32_min(report->order_count, MOST_ORDERS); i++) {
        const MusterQueuedOrder *order = &report->orders[i];
        const char *label = i == 0 ? "Orders" : "", *name = order_name(order->kind);
        if (order->target) {
            add_row(rows, MUTED, label, "%s #%u", name, order->target);
        } else if (order->x != 0 || order->y != 0) {
            add_row(rows, MUTED, label, "%s %.1f, %.1f", name, order->x, order->y);
        } else {
            add_row(rows, MUTED, label, "%s", name);
        }
    }
    if (report->order_count == 0) {
        add_row(rows, MUTED, "Orders", "none");
    } else if (report->order_count > MOST_ORDERS) {
        add_row(rows, MUTED, "", "and %u more", report->order_count - MOST_ORDERS);
    }
}

/* The labels have the colours of the marks on the map. */
static void add_rows(InspectorRows *rows, const Game *game, const MusterUnit *unit,
                     const MusterInspection *report)
{
    MusterUnit target;
    add_row(rows, MUTED, "Unit", "%s #%u %s", type_of(game, unit)->name, unit->id, report->name);
    add_row(rows, MUTED, "State", "%s, for %.1f s", report->state,
            fmax((double)report->tick - report->since, 0) / game->match.tick_rate);
    add_row(rows, MUTED, "Because", "%s", *report->transition ? report->transition : "it began so");
    if (game_find(game, report->target, &target)) {
        add_row(rows, BAD, "Target", "%s #%u, %.1f away", type_of(game, &target)->name, target.id,
                vec2_distance(place_of(unit), place_of(&target)));
    } else {
        add_row(rows, BAD, "Target", report->target ? "out of sight" : "none");
    }
    add_orders(rows, report);
    add_row(rows, GOOD, "Route", "%u point%s", report->route_count,
            report->route_count == 1 ? "" : "s");
    add_row(rows, CALM, "Sight", "%g, lost beyond %g", report->sight, report->lose_sight);
    if (report->range > 0) {
        add_row(rows, GOLD, "Range", "%g, reaching %g", report->range, report->reach);
    }
    if (report->leash > 0) {
        add_row(rows, LEASH, "Leash", "%g", report->leash);
    }
    const char *label = "Rules";
    for (const char *line = report->causes; *line; label = "") {
        size_t length = strcspn(line, "\n");
        add_row(rows, MUTED, label, "%.*s", (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void draw_radius(const Play *play, Vec2 centre, float radius, Colour colour, float opacity)
{
    if (radius > 0) {
        draw_circle(play->canvas, to_screen(&play->camera, centre), radius * play->camera.zoom,
                    1.5f, colour_fade(colour, opacity));
    }
}

static void draw_plans(const Play *play, Vec2 at, const MusterInspection *report)
{
    Canvas *canvas = play->canvas;
    const Camera *camera = &play->camera;
    Vec2 last = to_screen(camera, at);
    for (uint32_t i = 0; i < report->route_count; i++) {
        Vec2 next = to_screen(camera, vec2(report->route[2 * i], report->route[2 * i + 1]));
        draw_line(canvas, last, next, 2, GOOD);
        draw_sprite(canvas, SPRITE_DISC, next, 3, GOOD);
        last = next;
    }
    for (uint32_t i = 0; i < report->order_count; i++) {
        const MusterQueuedOrder *order = &report->orders[i];
        if (order->kind <= MUSTER_PATROL) {
            Vec2 next = to_screen(camera, vec2(order->x, order->y));
            draw_dashes(canvas, last, next, 1.5f, order_colour(order->kind));
            draw_sprite(canvas, SPRITE_FLAG, next, 20, order_colour(order->kind));
            last = next;
        }
    }
    MusterUnit target;
    if (game_find(&play->game, report->target, &target)) {
        draw_line(canvas, to_screen(camera, at), to_screen(camera, place_of(&target)), 2, BAD);
        draw_radius(play, place_of(&target), extent_of(type_of(&play->game, &target)) * 1.6f, BAD,
                    1);
    }
}

void inspector_draw(const Play *play)
{
    MusterInspection report = {.size = sizeof report};
    MusterUnit unit;
    if (!muster_inspection(play->game.client, &report) ||
        !game_find(&play->game, report.unit, &unit)) {
        return;
    }
    Vec2 at = place_of(&unit);
    draw_radius(play, at, report.sight, CALM, 0.9f);
    draw_radius(play, at, report.lose_sight, CALM, 0.35f);
    draw_radius(play, at, report.range, GOLD, 0.9f);
    draw_radius(play, at, report.reach, GOLD, 0.35f);
    draw_radius(play, vec2(report.post_x, report.post_y), report.leash, LEASH, 0.9f);
    draw_plans(play, at, &report);

    Rect place = {play->canvas->size.x - WIDTH - HUD_MARGIN, TOP_BAR_HEIGHT + HUD_MARGIN, WIDTH, 0};
    InspectorRows rows = {play->canvas, .measuring = true};
    add_rows(&rows, &play->game, &unit, &report);
    place.h = rows.at.y + 20;
    draw_rounded(play->canvas, place, 6, PANEL);
    rows = (InspectorRows){play->canvas, vec2(place.x + PADDING, place.y + 20), false};
    add_rows(&rows, &play->game, &unit, &report);
}
