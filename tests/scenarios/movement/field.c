#include "field.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_UNITS = 1200
};

Field field_open(int width, int height)
{
    Field field = {.width = width, .height = height};
    field_fill(&field, 0, 0, width, height, '.');
    return field;
}

void field_fill(Field *field, int x, int y, int width, int height, char letter)
{
    for (int row = y; row < int_min(y + height, field->height); row++) {
        memset(&field->cells[row][x], letter, (size_t)int_min(width, field->width - x));
    }
}

Scene *field_scene(const Field *field, const char *format, ...)
{
    char *rest;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&rest, format, args);
    va_end(args);
    cr_assert_geq(length, 0);

    ByteWriter rows = {0};
    for (int y = 0; y < field->height; y++) {
        write_format(&rows, "%s'%.*s'", y ? "," : "", field->width, field->cells[y]);
    }
    Scene *scene =
        scene_open("{'map': {'rows': [%s]}, 'teams': [{'name': 'blue'}, {'name': 'red'}], %s}",
                   (char *)rows.data, rest);
    writer_free(&rows);
    free(rest);
    return scene;
}

void order_queued(Scene *scene, const char *name, SimCommandKind kind, float x, float y)
{
    scene_command(scene, name, (SimCommand){.kind = kind, .point = {x, y}, .queue = true});
}

static SimUnitView units[MOST_UNITS];

static size_t look(const Scene *scene, const char *name)
{
    size_t count = scene_units(scene, name, units, MOST_UNITS);
    cr_assert(count > 0 && count <= MOST_UNITS);
    return count;
}

void order_each(Scene *scene, const char *name, float x, float y)
{
    static SimUnitId ids[MOST_UNITS];
    for (size_t i = 0, count = look(scene, name); i < count; i++) {
        ids[i] = units[i].id;
        SimCommand move = {
            .kind = SIM_COMMAND_MOVE, .units = &ids[i], .unit_count = 1, .point = {x, y}};
        scene_command(scene, NULL, move);
    }
}

static float radius_of(const Scene *scene, const SimUnitView *unit)
{
    return sim_defs(scene->world)->types[unit->type].radius;
}

/* Worked out here afresh, so that a fault in the simulation's own geometry cannot hide. */
static bool overlaps_a_closed_cell(const CellMap *map, Vec2 centre, double radius)
{
    if (!isfinite(centre.x) || !isfinite(centre.y)) {
        return true;
    }
    for (int y = (int)floor(centre.y - radius); y <= centre.y + radius; y++) {
        for (int x = (int)floor(centre.x - radius); x <= centre.x + radius; x++) {
            if (!cells_are_floor(map, x, y) &&
                hypot(fmax(fabs(centre.x - (x + 0.5)) - 0.5, 0),
                      fmax(fabs(centre.y - (y + 0.5)) - 0.5, 0)) < radius - 0.001) {
                return true;
            }
        }
    }
    return false;
}

void step(Scene *scene)
{
    scene_tick(scene);
    size_t count = scene_units(scene, NULL, units, MOST_UNITS);
    for (size_t i = 0; i < count; i++) {
        Vec2 at = units[i].position;
        if (overlaps_a_closed_cell(sim_cells(scene->world), at, radius_of(scene, &units[i]))) {
            cr_assert_fail("unit %u is in a wall at (%g, %g), tick %u", units[i].id, at.x, at.y,
                           sim_tick(scene->world));
        }
    }
}

static SimSlot first_with_an_order(const Scene *scene)
{
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        SimOrderView current;
        if (sim_unit_orders(scene->world, slot, &current, 1) && current.kind != SIM_COMMAND_HOLD) {
            return slot;
        }
    }
    return 0;
}

double run_until_done(Scene *scene, double most_seconds)
{
    double rate = sim_defs(scene->world)->tick_rate;
    for (int ticks = 1;; ticks++) {
        step(scene);
        SimSlot late = first_with_an_order(scene);
        SimUnitView unit;
        if (!late) {
            return ticks / rate;
        }
        if (ticks > most_seconds * rate && sim_unit_view(scene->world, late, &unit)) {
            cr_assert_fail("seed %d: unit %u is still at (%g, %g) after %g s",
                           (int)sim_defs(scene->world)->seed, unit.id, unit.position.x,
                           unit.position.y, most_seconds);
        }
    }
}

static bool step_moves_anything(Scene *scene)
{
    static Vec2 before[MOST_UNITS];
    size_t count = look(scene, NULL);
    for (size_t i = 0; i < count; i++) {
        before[i] = units[i].position;
    }
    step(scene);
    for (size_t i = 0; i < count; i++) {
        if (!vec2_equal(before[i], units[i].position)) {
            return true;
        }
    }
    return false;
}

void run_until_still(Scene *scene, double most_seconds)
{
    int rate = (int)sim_defs(scene->world)->tick_rate, still = 0;
    for (int ticks = 0; still < rate; ticks++) {
        still = step_moves_anything(scene) ? 0 : still + 1;
        if (ticks - still > most_seconds * rate) {
            cr_assert_fail("seed %d: still moving after %g s", (int)sim_defs(scene->world)->seed,
                           most_seconds);
        }
    }
    for (int ticks = 0; ticks < 2 * rate; ticks++) {
        cr_assert_not(step_moves_anything(scene), "something moved again");
    }
}

float farthest_from(const Scene *scene, const char *name, float x, float y)
{
    float farthest = 0;
    for (size_t i = 0, count = look(scene, name); i < count; i++) {
        farthest = fmaxf(farthest, vec2_distance(units[i].position, vec2(x, y)));
    }
    return farthest;
}

float narrowest_gap(const Scene *scene)
{
    float narrowest = INFINITY;
    for (size_t i = 0, count = look(scene, NULL); i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            float contact = radius_of(scene, &units[i]) + radius_of(scene, &units[j]);
            narrowest =
                fminf(narrowest, vec2_distance(units[i].position, units[j].position) - contact);
        }
    }
    return narrowest;
}
