/* Which part of the map the window shows. */
#pragma once

#include "game/game.h"

enum {
    TOP_BAR_HEIGHT = 36,
    BOTTOM_MARGIN = 60
};

typedef struct Camera {
    Vec2 centre;
    float zoom; /* pixels a cell */
    float wanted_zoom;
    Vec2 anchor; /* the pixel that stays put while it zooms */
    Vec2 window;
    uint32_t followed; /* a unit that it keeps near the middle */
    bool placed;       /* it has found the player's units, or the player has moved it */
    double placed_by;  /* when it stops looking for them */
    Rect reported;     /* the view that the server knows */
} Camera;

/* Finds the player's units at the start, eases, keeps to the map, and tells the server. */
void camera_update(Camera *camera, const Game *game, Vec2 window);

void camera_keep_to_map(Camera *camera, const Game *game);
void camera_look_at(Camera *camera, Vec2 point);
void camera_pan(Camera *camera, Vec2 pixels);
void camera_zoom(Camera *camera, float factor, Vec2 anchor);
bool camera_shows_all(const Camera *camera, const Game *game);

static inline Vec2 to_screen(const Camera *camera, Vec2 point)
{
    return vec2_add_scaled(vec2_scale(camera->window, 0.5f), vec2_sub(point, camera->centre),
                           camera->zoom);
}

static inline Vec2 to_map(const Camera *camera, Vec2 pixel)
{
    return vec2_add_scaled(camera->centre, vec2_add_scaled(pixel, camera->window, -0.5f),
                           1 / camera->zoom);
}

static inline Rect area_to_screen(const Camera *camera, Rect area)
{
    return rect_between(to_screen(camera, rect_start(area)), to_screen(camera, rect_end(area)));
}

static inline Rect camera_view(const Camera *camera)
{
    return rect_between(to_map(camera, vec2(0, 0)), to_map(camera, camera->window));
}

/* The whole cells of the map that are in view. */
Rect camera_cells(const Camera *camera, const Game *game);
