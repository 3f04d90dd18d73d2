/* Everything on the map is drawn in cells, inside an inner <svg> that scales and clips it. */
#include "report/picture.h"

#include "common/integer.h"
#include "common/text.h"
#include "output.h"
#include "picture_map.h"
#include "sim/brains.h"
#include "sim/standing.h"
#include "svg.h"
#include "trails.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONG_SIDE = 1400, /* pixels */
    LEAST_WIDTH = 640,
    MAX_CELL_SIZE = 64,
    MARGIN = 10,
    LINE_HEIGHT = 20,
    MAX_LABELLED = 2000, /* units in view that still get a facing and a tooltip */
    MAX_CIRCLES = 30000, /* and that still get an outline */
    MAX_PLANS = 300,     /* units whose way ahead is drawn */
    MAX_CORNERS = 256
};

struct Picture {
    PictureView view;
    float pixel; /* in cells */
    Trails trails;
};

typedef struct PictureCanvas {
    const Picture *picture;
    const SimWorld *world;
    const SimDefs *defs;
    uint32_t in_view; /* living units */
    ByteWriter *out;
} PictureCanvas;

Picture *picture_create(PictureView view)
{
    Picture *picture = memory_alloc(1, sizeof *picture);
    picture->view = view;
    picture->pixel =
        float_max(float_max(view.size.x, view.size.y) / LONG_SIDE, 1.0f / MAX_CELL_SIZE);
    picture->trails.tolerance = float_min(picture->pixel / 4, 0.05f);
    return picture;
}

void picture_destroy(Picture *picture)
{
    if (picture) {
        trails_release(&picture->trails);
        free(picture);
    }
}

void picture_tick(Picture *picture, const SimWorld *world)
{
    trails_extend(&picture->trails, world);
}

static int64_t hundredths(float value)
{
    return llrint(value * 100.0);
}

static void put_pair(ByteWriter *out, const char *command, int64_t x, int64_t y)
{
    put(out, command);
    put_scaled(out, x, 2);
    put(out, " ");
    put_scaled(out, y, 2);
}

static void put_move(ByteWriter *out, Vec2 to)
{
    put_pair(out, "M", hundredths(to.x), hundredths(to.y));
}

/* Steps are shorter to write than places. They join rounded places, so errors do not add up. */
static void put_line(ByteWriter *out, const Vec2 *points, size_t count)
{
    put(out, "<path d=\"");
    put_move(out, points[0]);
    for (size_t i = 1; i < count; i++) {
        put_pair(out, "l", hundredths(points[i].x) - hundredths(points[i - 1].x),
                 hundredths(points[i].y) - hundredths(points[i - 1].y));
    }
    put(out, "\"/>\n");
}

static void put_circle_start(ByteWriter *out, Vec2 centre, float radius)
{
    write_format(out, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.3g\"", centre.x, centre.y, radius);
}

static bool is_shown(const PictureCanvas *drawing, SimSlot slot, SimUnitView *unit)
{
    if (!sim_unit_view(drawing->world, slot, unit) || unit->dead) {
        return false;
    }
    PictureView view = drawing->picture->view;
    Vec2 at = vec2_sub(unit->position, view.corner);
    return at.x > -SIM_MAX_RADIUS && at.x < view.size.x + SIM_MAX_RADIUS &&
           at.y > -SIM_MAX_RADIUS && at.y < view.size.y + SIM_MAX_RADIUS;
}

static bool is_close_up(const PictureCanvas *drawing)
{
    return drawing->picture->pixel < 0.1f;
}

static void draw_grid_lines(const PictureCanvas *drawing)
{
    const CellMap *map = sim_cells(drawing->world);
    write_format(drawing->out, "<path stroke=\"#000\" opacity=\".08\" stroke-width=\"%.3g\" d=\"",
                 drawing->picture->pixel);
    for (int x = 1; x < map->width; x++) {
        write_format(drawing->out, "M%d 0v%d", x, map->height);
    }
    for (int y = 1; y < map->height; y++) {
        write_format(drawing->out, "M0 %dh%d", y, map->width);
    }
    put(drawing->out, "\"/>\n");
}

static void draw_routes(const PictureCanvas *drawing)
{
    float pixel = drawing->picture->pixel;
    write_format(drawing->out, "<g id=\"routes\" stroke=\"#e3c96f\" stroke-width=\"%.3g\">\n",
                 5 * pixel);
    for (uint32_t i = 1; i < drawing->defs->route_count; i++) {
        const SimRoute *route = &drawing->defs->routes[i];
        put_line(drawing->out, route->points, route->point_count);
        for (uint32_t point = 0; point < route->point_count; point++) {
            put_circle_start(drawing->out, route->points[point], 3 * pixel);
            put(drawing->out, "/>\n");
        }
    }
    put(drawing->out, "</g>\n");
}

static void draw_trails(const PictureCanvas *drawing, SimTeamId team)
{
    const Trails *trails = &drawing->picture->trails;
    /* Fainter the more there are, so that busy ways stand out, and bodies against those. */
    float faintest = is_close_up(drawing) ? 0.3f : 0.1f;
    float opacity = float_clamp(4 / sqrtf((float)trails->all.count + 1), faintest, 0.7f);
    write_format(drawing->out,
                 "<g class=\"trails\" stroke=\"%s\" stroke-opacity=\"%.2f\" opacity=\"%.2f\" "
                 "stroke-width=\"%.3g\">\n",
                 svg_team_colour(drawing->defs, team), opacity, 0.3f + opacity,
                 drawing->picture->pixel * (0.5f + 1.5f * opacity));
    for (uint32_t i = 0; i < trails->all.count; i++) {
        const Trail *trail = &trails->all.items[i];
        if (trail->team == team) {
            put_line(drawing->out, trail->points.items, trail->points.count);
        }
    }
    put(drawing->out, "</g>\n");
}

static void draw_deaths(const PictureCanvas *drawing, SimTeamId team)
{
    const Trails *trails = &drawing->picture->trails;
    write_format(drawing->out,
                 "<path class=\"deaths\" stroke=\"%s\" opacity=\".7\" stroke-width=\".08\" d=\"",
                 svg_team_colour(drawing->defs, team));
    for (uint32_t i = 0; i < trails->all.count; i++) {
        const Trail *trail = &trails->all.items[i];
        if (trail->team == team && trail->died) {
            put_move(drawing->out, trail->points.items[trail->points.count - 1]);
            put(drawing->out, "m-.2-.2l.4.4m0-.4l-.4.4");
        }
    }
    put(drawing->out, "\"/>\n");
}

static void draw_plans(const PictureCanvas *drawing)
{
    float pixel = drawing->picture->pixel;
    write_format(drawing->out,
                 "<g id=\"plans\" stroke=\"#000\" stroke-opacity=\".3\" stroke-width=\"%.3g\" "
                 "stroke-dasharray=\"%.3g\">\n",
                 0.8f * pixel, 4 * pixel);
    uint32_t seen = 0, every = drawing->in_view / MAX_PLANS + 1;
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(drawing->world); slot++) {
        if (is_shown(drawing, slot, &unit) && seen++ % every == 0) {
            Vec2 way[MAX_CORNERS + 1] = {unit.position};
            size_t corners = sim_unit_route(drawing->world, slot, way + 1, MAX_CORNERS);
            if (corners > 0) {
                put_line(drawing->out, way, corners + 1);
            }
        }
    }
    put(drawing->out, "</g>\n");
}

static void draw_labelled_body(const PictureCanvas *drawing, const SimUnitView *unit)
{
    ByteWriter *out = drawing->out;
    const SimType *type = &drawing->defs->types[unit->type];
    put_circle_start(out, unit->position, type->radius);
    put(out, "><title>");
    write_xml_text(out, unit->name ? drawing->defs->names[unit->name] : type->name);
    write_format(out, " #%u: %d hp, ", unit->id, unit->hp);
    write_xml_text(out, sim_state_name(type, unit->state));
    put(out, "</title></circle>");
    Vec2 facing[] = {unit->position, vec2_add_scaled(unit->position, unit->facing, type->radius)};
    put_line(out, facing, COUNT_OF(facing));
}

/* See-through, so that overlaps show. */
static void draw_bodies(const PictureCanvas *drawing, SimTeamId team)
{
    write_format(drawing->out,
                 "<g class=\"bodies\" fill=\"%s\" fill-opacity=\".7\" stroke=\"#111\" "
                 "stroke-width=\"%.3g\">\n",
                 svg_team_colour(drawing->defs, team), float_min(drawing->picture->pixel, 0.06f));
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(drawing->world); slot++) {
        if (!is_shown(drawing, slot, &unit) || unit.team != team) {
            continue;
        }
        if (drawing->in_view <= MAX_LABELLED) {
            draw_labelled_body(drawing, &unit);
        } else {
            put_circle_start(drawing->out, unit.position, drawing->defs->types[unit.type].radius);
            put(drawing->out, "/>\n");
        }
    }
    put(drawing->out, "</g>\n");
}

/* A line of no length with round ends is a disc, in a third of a circle's bytes. */
static void draw_dots(const PictureCanvas *drawing, SimTeamId team)
{
    ByteWriter *out = drawing->out;
    write_format(out, "<g class=\"bodies\" stroke=\"%s\"><path d=\"",
                 svg_team_colour(drawing->defs, team));
    float radius = 0;
    uint32_t drawn = 0;
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(drawing->world); slot++) {
        if (!is_shown(drawing, slot, &unit) || unit.team != team) {
            continue;
        }
        /* XML readers limit the length of an attribute. */
        if (drawn++ % MAX_CIRCLES == 0 || drawing->defs->types[unit.type].radius != radius) {
            radius = drawing->defs->types[unit.type].radius;
            write_format(out, "\"/>\n<path stroke-width=\"%.3g\" d=\"", 2 * radius);
        }
        put_move(out, unit.position);
        put(out, "h0");
    }
    put(out, "\"/></g>\n");
}

static void draw_each_team(const PictureCanvas *drawing,
                           void (*draw)(const PictureCanvas *, SimTeamId))
{
    for (uint32_t team = 0; team < drawing->defs->team_count; team++) {
        draw(drawing, (SimTeamId)team);
    }
}

static void draw_scene(const PictureCanvas *drawing, float top)
{
    PictureView view = drawing->picture->view;
    float pixel = drawing->picture->pixel;
    write_format(drawing->out,
                 "<svg x=\"%d\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\" "
                 "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
                 MARGIN, top, view.size.x / pixel, view.size.y / pixel, view.corner.x,
                 view.corner.y, view.size.x, view.size.y);
    put_map(drawing->out, sim_defs(drawing->world), sim_cells(drawing->world), view);
    if (is_close_up(drawing)) {
        draw_grid_lines(drawing);
    }
    draw_routes(drawing);
    draw_each_team(drawing, draw_trails);
    draw_each_team(drawing, draw_deaths);
    draw_plans(drawing);
    draw_each_team(drawing, drawing->in_view <= MAX_CIRCLES ? draw_bodies : draw_dots);
    put(drawing->out, "</svg>\n");
}

static void draw_route_names(const PictureCanvas *drawing, float top)
{
    PictureView view = drawing->picture->view;
    for (uint32_t i = 1; i < drawing->defs->route_count; i++) {
        const SimRoute *route = &drawing->defs->routes[i];
        Vec2 at = vec2_sub(route->points[0], view.corner);
        if (at.x >= 0 && at.y >= 0 && at.x <= view.size.x && at.y <= view.size.y) {
            bool on_right = at.x > view.size.x / 2;
            at = vec2_scale(at, 1 / drawing->picture->pixel);
            svg_text(drawing->out, MARGIN + at.x + (on_right ? -8.0 : 8.0), top + at.y - 8,
                     on_right ? "fill=\"#8a6d00\" text-anchor=\"end\"" : "fill=\"#8a6d00\"",
                     route->name);
        }
    }
}

/* Returns the height that it takes. */
static float draw_caption(const PictureCanvas *drawing, const char *title, float width,
                          ByteWriter *out)
{
    const SimDefs *defs = drawing->defs;
    char text[320];
    int length = snprintf(text, sizeof text, "%.200s after %.1f s", title,
                          (double)sim_tick(drawing->world) / defs->tick_rate);
    if (drawing->picture->trails.thinning > 0) {
        snprintf(text + length, sizeof text - (size_t)length, ", with the trail of 1 unit in %u",
                 1u << drawing->picture->trails.thinning);
    }
    svg_text(out, MARGIN, LINE_HEIGHT, "font-weight=\"bold\"", text);

    double x = MARGIN, y = 2 * LINE_HEIGHT;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        SimTeamView view = sim_team_view(drawing->world, (SimTeamId)team);
        snprintf(text, sizeof text, "%.200s: %u alive, %u lost", defs->teams[team].name, view.alive,
                 view.losses);
        double room = svg_text_width(text) + 2 * LINE_HEIGHT;
        if (x > MARGIN && x + room > width) {
            x = MARGIN;
            y += LINE_HEIGHT;
        }
        write_format(out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"6\" fill=\"%s\"/>", x + 6, y - 5,
                     svg_team_colour(defs, (SimTeamId)team));
        svg_text(out, x + 16, y, "", text);
        x += room;
    }
    return (float)y + MARGIN;
}

void picture_write(const Picture *picture, const SimWorld *world, const char *title,
                   ByteWriter *out)
{
    PictureCanvas drawing = {
        .picture = picture, .world = world, .defs = sim_defs(world), .out = out};
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        drawing.in_view += is_shown(&drawing, slot, &unit);
    }
    Vec2 size = vec2_scale(picture->view.size, 1 / picture->pixel);
    float width = float_max(size.x + 2 * MARGIN, LEAST_WIDTH);

    ByteWriter caption = {0};
    float top = draw_caption(&drawing, title, width, &caption);
    svg_begin(out, width, top + size.y + MARGIN);
    write_bytes(out, caption.data, caption.size);
    writer_free(&caption);
    draw_scene(&drawing, top);
    draw_route_names(&drawing, top);
    svg_end(out);
}
