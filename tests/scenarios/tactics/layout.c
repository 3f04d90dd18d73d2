#include "layout.h"

#include "scenes/quality.h"

#include <string.h>

enum {
    MOST_UNITS = 1024
};

static int direction;
static char cells[SIDE][SIDE];
static ByteWriter types_text, units_text;

Vec2 turned(float x, float y)
{
    x = direction & 1 ? SIDE - x : x;
    return direction & 2 ? vec2(y, x) : vec2(x, y);
}

Vec2 drawn(Vec2 point)
{
    point = direction & 2 ? vec2(point.y, point.x) : point;
    return vec2(direction & 1 ? SIDE - point.x : point.x, point.y);
}

void layout_begin(int variant, const char *types)
{
    direction = variant;
    memset(cells, '.', sizeof cells);
    types_text.size = units_text.size = 0;
    write_format(&types_text, "'post':{'base':'dummy','hp':1000000},%s", types);
}

void fill(int x, int y, int width, int height, char letter)
{
    for (int i = 0; i < width * height; i++) {
        Vec2 centre = cell_centre(x + i % width, y + i / width), at = turned(centre.x, centre.y);
        cells[(int)at.y][(int)at.x] = letter;
    }
}

void place(const char *team, const char *name, const char *type, float x, float y)
{
    Vec2 at = turned(x, y);
    write_format(&units_text, "{'team':'%s','name':'%s','type':'%s','at':[%g,%g]},", team, name,
                 type, at.x, at.y);
}

void place_group(const char *team, const char *name, const char *type, int count, int x, int y,
                 int width, int height)
{
    Vec2 a = turned((float)x, (float)y), b = turned((float)(x + width), (float)(y + height));
    write_format(&units_text,
                 "{'team':'%s','name':'%s','type':'%s','count':%d,'area':[%g,%g,%g,%g]},", team,
                 name, type, count, float_min(a.x, b.x), float_min(a.y, b.y), fabsf(a.x - b.x),
                 fabsf(a.y - b.y));
}

Scene *layout_open(const char *more)
{
    ByteWriter rows = {0};
    for (int y = 0; y < SIDE; y++) {
        write_format(&rows, "'%.*s',", SIDE, cells[y]);
    }
    Scene *scene = scene_open("{'seed':%d,'map':{'rows':[%s]},'types':{%s},'units':[%s],"
                              "'teams':[{'name':'blue','seats':1,'gold':9000},{'name':'red'}],%s}",
                              direction, (char *)rows.data, (char *)types_text.data,
                              (char *)units_text.data, more);
    writer_free(&rows);
    return scene;
}

void send_to_point(Scene *scene, const char *name, SimCommandKind kind, float x, float y)
{
    Vec2 to = turned(x, y);
    order_to(scene, name, kind, to.x, to.y);
}

static bool has_hit(const Scene *scene, uint32_t first_event, SimUnitId id)
{
    for (uint32_t i = first_event; i < scene->events.count; i++) {
        if (scene->events.items[i].kind == SIM_EVENT_HIT && scene->events.items[i].other == id) {
            return true;
        }
    }
    return false;
}

Activity watch(Scene *scene, const char *name, double seconds)
{
    static SimUnitView units[MOST_UNITS];
    static Vec2 positions[MOST_UNITS];
    float walked[MOST_UNITS] = {0};
    size_t count = scene_units(scene, name, units, MOST_UNITS);
    uint32_t first_event = scene->events.count;
    Activity activity = {0};
    for (int step = 0; step < seconds * 10; step++) {
        scene_run(scene, 0.1);
        for (size_t i = 0; i < count; i++) {
            Vec2 before = units[i].position;
            sim_unit_view(scene->world, sim_unit_slot(scene->world, units[i].id), &units[i]);
            walked[i] += vec2_distance(before, units[i].position);
            activity.farthest = float_max(activity.farthest, walked[i]);
        }
        uint32_t alive = quality_positions(scene->world, positions);
        activity.overlap =
            fmax(activity.overlap, quality_overlap(sim_cells(scene->world), positions, alive));
    }
    for (size_t i = 0; i < count; i++) {
        activity.hitters += has_hit(scene, first_event, units[i].id);
    }
    return activity;
}
