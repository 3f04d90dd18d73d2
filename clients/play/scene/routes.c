#include "scene/routes.h"

#define ROAD 0x94805bffu
#define VERGE 0x6b6444ffu
#define CHEVRON_GAP 2.0f /* cells */

static Vec2 point_of(const MusterRoute *route, uint32_t index)
{
    return vec2(route->points[2 * index], route->points[2 * index + 1]);
}

static void draw_road(Canvas *canvas, const Camera *camera, const MusterRoute *route, float width,
                      Colour colour)
{
    float reach = float_max(width * camera->zoom / 2, 1);
    for (uint32_t i = 0; i < route->point_count; i++) {
        Vec2 to = to_screen(camera, point_of(route, i));
        draw_sprite(canvas, SPRITE_DISC, to, reach, colour);
        if (i > 0) {
            draw_band(canvas, to_screen(camera, point_of(route, i - 1)), to, 2 * reach, colour);
        }
    }
}

static void draw_chevrons(Canvas *canvas, const Game *game, const Camera *camera,
                          const MusterRoute *route)
{
    Rect view = rect_grow(camera_view(camera), 1);
    float ahead = (float)fmod(game->now, CHEVRON_GAP);
    for (uint32_t i = 1; i < route->point_count; i++) {
        Vec2 from = point_of(route, i - 1), leg = vec2_sub(point_of(route, i), from);
        Vec2 way = vec2_direction(leg, vec2(1, 0));
        float length = float_min(vec2_length(leg), 8192);
        while (ahead < length) {
            Vec2 at = vec2_add_scaled(from, way, ahead);
            if (rect_contains(view, at)) {
                draw_turned(canvas, SPRITE_CHEVRON, to_screen(camera, at), camera->zoom * 0.22f,
                            way, 0x5d4e3390u);
            }
            ahead += CHEVRON_GAP;
        }
        ahead -= length;
    }
}

static void draw_patrol(Canvas *canvas, const Camera *camera, const MusterRoute *route)
{
    uint32_t legs = route->point_count > 2 ? route->point_count : route->point_count / 2;
    for (uint32_t i = 0; i < legs; i++) {
        Vec2 next = point_of(route, (i + 1) % route->point_count);
        draw_dashes(canvas, to_screen(camera, point_of(route, i)), to_screen(camera, next), 1.5f,
                    colour_fade(PALE, 0.3f));
    }
}

/* Where the creeps must not get to. */
static void draw_goal(Canvas *canvas, const Camera *camera, const MusterRoute *route)
{
    Vec2 at = to_screen(camera, point_of(route, route->point_count - 1));
    draw_sprite(canvas, SPRITE_DISC, at, camera->zoom * 0.75f, 0x3a1614ffu);
    draw_sprite(canvas, SPRITE_HEART, at, camera->zoom * 0.5f, BAD);
}

/* Every verge goes under every road, so that roads that meet merge. */
void routes_draw(Canvas *canvas, const Game *game, const Camera *camera)
{
    for (int layer = 0; layer < 3; layer++) {
        MusterRoute route = {.size = sizeof route};
        for (uint32_t i = 0; muster_route(game->client, i, &route); i++) {
            if (route.is_lane && layer < 2) {
                draw_road(canvas, camera, &route, layer ? 0.84f : 1.04f, layer ? ROAD : VERGE);
            } else if (route.is_lane && camera->zoom > 6) {
                draw_chevrons(canvas, game, camera, &route);
            } else if (!route.is_lane && layer == 2) {
                draw_patrol(canvas, camera, &route);
            }
        }
    }
    MusterRoute route = {.size = sizeof route};
    for (uint32_t i = 0; game->own.lives >= 0 && muster_route(game->client, i, &route); i++) {
        if ((route.is_lane || route.start_count > 0) && route.point_count > 0) {
            draw_goal(canvas, camera, &route);
        }
    }
}
