#include "game/camera.h"

#define MOST_ZOOM 72.0f
#define HERO_ZOOM 32.0f
#define COMFORTABLE_ZOOM 18.0f
#define ARMY_ZOOM 11.0f
#define ARRIVAL_SECONDS 0.4 /* the first units come in many datagrams */

/* The window without the bars that lie over it. */
static Vec2 clear_size(const Camera *camera)
{
    return vec2(camera->window.x - 16, camera->window.y - TOP_BAR_HEIGHT - BOTTOM_MARGIN - 16);
}

static float fitting_zoom(const Camera *camera, Rect area)
{
    Vec2 room = clear_size(camera);
    return float_clamp(float_min(room.x / area.w, room.y / area.h), 0.01f, MOST_ZOOM);
}

/* The player's unit that is nearest to the middle of them all, and the area that they cover. */
static const MusterUnit *find_army(const Game *game, Rect *area)
{
    Vec2 sum = {0}, low = {INFINITY, INFINITY}, high = {0};
    uint32_t count = 0;
    const MusterUnit *end = game->units.items + game->units.count, *middle = NULL;
    for (const MusterUnit *unit = game->units.items; unit < end; unit++) {
        if (is_mine(unit)) {
            sum = vec2_add(sum, place_of(unit));
            low = vec2(float_min(low.x, unit->x), float_min(low.y, unit->y));
            high = vec2(float_max(high.x, unit->x), float_max(high.y, unit->y));
            count++;
        }
    }
    float nearest = INFINITY;
    for (const MusterUnit *unit = game->units.items; count && unit < end; unit++) {
        bool is_hero = type_of(game, unit)->flags & MUSTER_TYPE_STEERED;
        float distance = is_hero ? 0 : vec2_distance(place_of(unit), vec2_scale(sum, 1.0f / count));
        if (is_mine(unit) && distance < nearest) {
            nearest = distance;
            middle = unit;
        }
    }
    *area = rect_grow(rect_between(low, high), 4);
    return middle;
}

static void place(Camera *camera, const Game *game)
{
    Rect army;
    const MusterUnit *middle = game->units.count ? find_army(game, &army) : NULL;
    camera->centre = middle ? place_of(middle) : rect_centre(game_bounds(game));
    camera->zoom = fitting_zoom(camera, game_bounds(game));
    if (middle && type_of(game, middle)->flags & MUSTER_TYPE_STEERED) {
        camera->zoom = float_max(camera->zoom, HERO_ZOOM);
        camera->followed = middle->id;
    } else if (middle && camera->zoom < COMFORTABLE_ZOOM) {
        camera->zoom = float_clamp(fitting_zoom(camera, army), ARMY_ZOOM, COMFORTABLE_ZOOM);
    }
    camera->wanted_zoom = camera->zoom;
    if (!middle) {
        camera->placed_by = game->now + ARRIVAL_SECONDS;
    }
    camera->placed = middle && game->now > camera->placed_by;
}

static void ease(Camera *camera, const Game *game)
{
    float least = float_min(fitting_zoom(camera, game_bounds(game)), COMFORTABLE_ZOOM);
    camera->wanted_zoom = float_clamp(camera->wanted_zoom, least, MOST_ZOOM);
    Vec2 before = to_map(camera, camera->anchor);
    camera->zoom += (camera->wanted_zoom - camera->zoom) * (1 - expf(-16 * game->elapsed));
    camera->centre = vec2_add(camera->centre, vec2_sub(before, to_map(camera, camera->anchor)));
    MusterUnit unit;
    if (game_find(game, camera->followed, &unit)) {
        camera->centre =
            point_between(camera->centre, place_of(&unit), 1 - expf(-6 * game->elapsed));
    }
}

/* `before` and `after` are how far the view may pass each end. A map that fits is centred. */
static float keep_within(float centre, float half_view, float side, float before, float after)
{
    float least = half_view - before, most = side - half_view + after;
    return least < most ? float_clamp(centre, least, most) : (least + most) / 2;
}

void camera_keep_to_map(Camera *camera, const Game *game)
{
    Rect view = camera_view(camera), map = game_bounds(game);
    bool fits = camera->zoom <= fitting_zoom(camera, map) * 1.01f;
    /* Far enough to bring the edge out from under the panels, but a hero's view shows no more. */
    float below = fits || camera->followed ? BOTTOM_MARGIN : 200, pixel = 1 / camera->zoom;
    camera->centre.x = keep_within(camera->centre.x, view.w / 2, map.w, 0, 0);
    camera->centre.y =
        keep_within(camera->centre.y, view.h / 2, map.h, TOP_BAR_HEIGHT * pixel, below * pixel);
}

Rect camera_cells(const Camera *camera, const Game *game)
{
    Rect view = camera_view(camera), map = game_bounds(game);
    Vec2 start = rect_nearest(map, rect_start(view)), end = rect_nearest(map, rect_end(view));
    return rect_between(vec2(floorf(start.x), floorf(start.y)), vec2(ceilf(end.x), ceilf(end.y)));
}

static void report_view(Camera *camera, const Game *game)
{
    Rect view = camera_cells(camera, game);
    if (!vec2_equal(rect_start(view), rect_start(camera->reported)) ||
        !vec2_equal(rect_end(view), rect_end(camera->reported))) {
        muster_set_view(game->client, view.x, view.y, view.w, view.h);
        camera->reported = view;
    }
}

void camera_update(Camera *camera, const Game *game, Vec2 window)
{
    camera->window = window;
    if (!camera->placed || camera->zoom == 0) {
        camera->placed_by = camera->placed_by > 0 ? camera->placed_by : game->now + ARRIVAL_SECONDS;
        place(camera, game);
    } else {
        ease(camera, game);
    }
    camera_keep_to_map(camera, game);
    report_view(camera, game);
}

void camera_look_at(Camera *camera, Vec2 point)
{
    camera->centre = point;
    camera->followed = 0;
    camera->placed = true;
}

void camera_pan(Camera *camera, Vec2 pixels)
{
    camera_look_at(camera, vec2_add_scaled(camera->centre, pixels, 1 / camera->zoom));
}

void camera_zoom(Camera *camera, float factor, Vec2 anchor)
{
    camera->wanted_zoom *= factor;
    camera->anchor = camera->followed ? vec2_scale(camera->window, 0.5f) : anchor;
    camera->placed = true;
}

bool camera_shows_all(const Camera *camera, const Game *game)
{
    Rect cells = camera_cells(camera, game);
    return cells.w == game->match.width && cells.h == game->match.height;
}
