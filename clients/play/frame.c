#include "frame.h"

#include "hud/dialogs.h"
#include "hud/hud.h"
#include "input/input.h"
#include "scene/cones.h"
#include "scene/labels.h"
#include "scene/routes.h"
#include "scene/units.h"
#include "state/layout.h"

static void take_events(Play *play)
{
    effects_update(&play->effects, &play->game);
    for (MusterEvent event = {.size = sizeof event};
         muster_next_event(play->game.client, &event);) {
        effects_add(&play->effects, &play->game, &event);
        hero_take_event(&play->hero, &play->game, &event);
        notices_take(&play->notices, &play->game, &event);
    }
}

static void inspect_selection(Play *play)
{
    const UnitList *selected = &play->selection.units;
    bool is_wanted = play->game.match.flags & MUSTER_MATCH_DEBUG && selected->count == 1 &&
                     play->inspector_toggled == play->game.is_local;
    uint32_t unit = is_wanted ? selected->items[0] : 0;
    if (unit != play->inspected) {
        muster_inspect(play->game.client, unit);
        play->inspected = unit;
    }
}

/* Where the building that is being placed would stand. Empty if it could not. */
static Rect previewed_site(const Play *play)
{
    MusterSite site = {.size = sizeof site};
    Vec2 point = pointed_place(play);
    bool fits = play->orders.aiming && play->orders.aimed == MUSTER_BUILD && points_at_map(play) &&
                muster_can_build(play->game.client, play->orders.subject, point.x, point.y, &site);
    return fits ? (Rect){site.x, site.y, site.side, site.side} : (Rect){0};
}

static void update(Play *play)
{
    take_events(play);
    selection_update(&play->selection, &play->game);
    camera_update(&play->camera, &play->game, play->canvas->size);
    minimap_update(&play->minimap, &play->game, &play->camera);
    play_update_panel(play);
    maze_paths_update(&play->maze_paths, &play->game, previewed_site(play));
}

static void draw_map(Play *play)
{
    Canvas *canvas = play->canvas;
    const Game *game = &play->game;
    const Camera *camera = &play->camera;
    Rect cells = camera_cells(camera, game);
    terrain_draw(&play->terrain, canvas, game, camera);
    routes_draw(canvas, game, camera);
    maze_paths_draw(&play->maze_paths, canvas, game, camera);
    effects_draw(&play->effects.ground, canvas, game, camera);
    fog_draw(&play->fog, canvas, game, cells, area_to_screen(camera, cells));
    cones_draw(canvas, game, camera);
    play->units_shown = units_draw(canvas, game, camera, &play->effects, &play->selection);
    labels_draw(canvas, game, camera);
    effects_draw(&play->effects.air, canvas, game, camera);
}

void play_frame(Play *play)
{
    Game *game = &play->game;
    canvas_begin(play->canvas);
    game_update(game);
    if (game->has_match) {
        update(play);
    }
    input_read(play);
    if (game->has_match) {
        hero_steer(&play->hero, game, &play->camera);
        inspect_selection(play);
        camera_keep_to_map(&play->camera, game);
        draw_map(play);
        hud_draw(play);
    }
    if (play->menu.is_open) {
        play->menu.can_restart = play_can_restart(play);
        menu_draw(&play->menu, play->canvas, play->input.pointer);
    } else {
        dialogs_draw(play);
    }
}
