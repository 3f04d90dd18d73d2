#include "scene/cones.h"

#include "game/rules.h"
#include "scene/labels.h"

#define RAY_STEP 0.2f /* cells */
#define MAX_REACH 64.0f

enum {
    DEGREES_A_RAY = 3,
    MAX_CONES = 200
};

static Vec2 ray_end(const Game *game, Vec2 from, Vec2 way, float reach)
{
    int steps = 0, most = (int)(reach / RAY_STEP);
    while (steps < most &&
           game_cell_at(game, vec2_add_scaled(from, way, (float)steps * RAY_STEP)) != MUSTER_WALL) {
        steps++;
    }
    return vec2_add_scaled(from, way, (float)steps * RAY_STEP);
}

static void draw_cone(Canvas *canvas, const Game *game, const Camera *camera,
                      const MusterUnit *unit, float reach)
{
    float fov = type_of(game, unit)->fov;
    int rays = ((int)fov / (2 * DEGREES_A_RAY) + 1) * 2;
    Colour colour = unit->state == 0
                        ? colour_fade(colour_light(game->colours[unit->team], 0.35f), 0.22f)
                        : colour_fade(GOLD, 0.3f);
    Vec2 corners[4] = {to_screen(camera, place_of(unit))}; /* the eye, and the ends of three rays */
    for (int ray = 0; ray <= rays; ray++) {
        Vec2 way = heading(unit->facing + ((float)ray / (float)rays - 0.5f) * fov / 360 * TURN);
        corners[1] = corners[2];
        corners[2] = corners[3];
        corners[3] = to_screen(camera, ray_end(game, place_of(unit), way, reach));
        if (ray > 0 && ray % 2 == 0) {
            draw_quad(canvas, corners, colour);
        }
    }
}

/* A watcher that has left its brain's first state has noticed something, and says what it does. */
static void draw_state(Canvas *canvas, const Game *game, const Camera *camera,
                       const MusterUnit *unit)
{
    if (unit->state != 0) {
        Vec2 at = to_screen(camera, place_of(unit));
        at.y -= extent_of(type_of(game, unit)) * camera->zoom + 26;
        label_draw(canvas, camera, at, GOLD,
                   muster_state_name(game->client, unit->type, unit->state));
    }
}

void cones_draw(Canvas *canvas, const Game *game, const Camera *camera)
{
    for (uint32_t i = 0, drawn = 0; i < game->units.count && drawn < MAX_CONES; i++) {
        const MusterUnit *unit = &game->units.items[i];
        if (type_of(game, unit)->fov >= 360 ||
            unit->flags & (MUSTER_UNIT_DEAD | MUSTER_UNIT_COARSE)) {
            continue;
        }
        float reach = float_min(game_details(game, unit->id).sight, MAX_REACH);
        if (rect_contains(rect_grow(camera_view(camera), reach), place_of(unit))) {
            draw_cone(canvas, game, camera, unit, reach);
            draw_state(canvas, game, camera, unit);
            drawn++;
        }
    }
}
