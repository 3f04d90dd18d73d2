/* One visit to a match or a replay: everything that is forgotten on connecting again. */
#pragma once

#include "control/command_panel.h"
#include "control/hero.h"
#include "scene/effects.h"
#include "widgets/alarm.h"

typedef enum Drag {
    DRAG_NONE,
    DRAG_BOX,
    DRAG_BUILD,
    DRAG_MINIMAP,
    DRAG_SEEK
} Drag;

/* Taken from the events in their order, because SDL's own state is that after the last of them. */
typedef struct InputState {
    Vec2 pointer, pressed_at;
    Drag drag, last_drag;
    bool shift, control;
    int last_group;
    uint32_t last_group_time;
} InputState;

typedef struct Play {
    Canvas *canvas;
    const char *source; /* the server's address or the replay's path */
    Game game;
    Camera camera;
    TerrainView terrain;
    FogLayer fog;
    Effects effects;
    Minimap minimap;
    Notices notices;
    Alarm alarm;
    UnitSelection selection;
    OrderControl orders;
    HeroControl hero;
    CommandPanel panel;
    InputState input;
    uint32_t units_shown, inspected;
    bool ready, greeted, shows_help, hides_result;
    bool
        inspector_toggled; /* it starts on for a server with debugging, and off for a local match */
    bool wants_retry, wants_quit;
} Play;

/* Takes over the client. */
Play *play_create(Canvas *canvas, MusterClient *client, const char *source);
void play_destroy(Play *play);
