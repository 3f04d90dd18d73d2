/* One visit to a match or a replay: everything that is forgotten on connecting again. */
#pragma once

#include "control/card.h"
#include "control/hero.h"
#include "hud/alarm.h"
#include "scene/effects.h"

typedef enum Drag {
    DRAG_NONE,
    DRAG_BOX,
    DRAG_BUILD,
    DRAG_MINIMAP,
    DRAG_SEEK
} Drag;

/* Taken from the events in their order, because SDL's own state is that after the last of them. */
typedef struct Input {
    Vec2 pointer, pressed_at;
    Drag drag, last_drag;
    bool shift, control;
    int last_group;
    uint32_t last_group_time;
} Input;

typedef struct Play {
    Canvas *canvas;
    const char *source; /* the server's address or the replay's path */
    Game game;
    Camera camera;
    Terrain terrain;
    FogLayer fog;
    Effects effects;
    Minimap minimap;
    Notices notices;
    Alarm alarm;
    Selection selection;
    Orders orders;
    Hero hero;
    Card card;
    Input input;
    uint32_t units_shown, inspected;
    bool ready, greeted, shows_help, hides_result;
    bool wants_retry, wants_quit;
} Play;

/* Takes over the client. */
Play *play_create(Canvas *canvas, MusterClient *client, const char *source);
void play_destroy(Play *play);

/* Reads the match and the player's input, and draws. The caller presents the canvas. */
void play_frame(Play *play);

/* After a change of the selection or of the order being aimed. */
void play_update_card(Play *play);
