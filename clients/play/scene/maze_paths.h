/* The shortest ways from where mazing creeps set out to their goals, as the map now is. */
#pragma once

#include "draw/canvas.h"
#include "game/camera.h"

typedef struct MazeLeg {
    Vec2 from, to;
} MazeLeg;

/* Zero is empty. */
typedef struct MazePaths {
    ARRAY(MazeLeg) legs; /* each way's in order */
    uint32_t map_revision, definitions;
    Rect site;
    double next_update;
} MazePaths;

/* `site` is where a building is about to go, so that the player sees its effect; or empty. */
void maze_paths_update(MazePaths *paths, const Game *game, Rect site);
void maze_paths_draw(const MazePaths *paths, Canvas *canvas, const Game *game,
                     const Camera *camera);
