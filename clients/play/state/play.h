/* One visit to a match or a replay: everything that is forgotten on connecting again. */
#pragma once

#include "control/command_panel.h"
#include "control/hero.h"
#include "scene/effects.h"
#include "scene/maze_paths.h"
#include "widgets/alarm.h"
#include "widgets/menu.h"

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
    double moved_at;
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
    MazePaths maze_paths;
    Effects effects;
    Minimap minimap;
    Notices notices;
    Alarm alarm;
    UnitSelection selection;
    OrderControl orders;
    HeroControl hero;
    CommandPanel panel;
    Menu menu;
    InputState input;
    uint32_t units_shown, inspected;
    bool ready, greeted, shows_help, hides_result;
    bool
        inspector_toggled; /* it starts on for a server with debugging, and off for a local match */
    bool paused_by_menu;
    bool wants_retry, wants_quit;
    const char *wanted_demo;
} Play;

/* Takes over the client. */
Play *play_create(Canvas *canvas, MusterClient *client, const char *source);
void play_destroy(Play *play);
/* Keeps the client, for a match that has started again. Destroys `play`. */
Play *play_renew(Play *play);

/* A local match pauses while it is open. */
void play_show_menu(Play *play, bool shown);
bool play_can_restart(const Play *play);
/* Does nothing unless it can. */
void play_restart(Play *play);
