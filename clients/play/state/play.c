#include "state/play.h"

#include <stdlib.h>

Play *play_create(Canvas *canvas, MusterClient *client, const char *source)
{
    Play *play = memory_alloc(1, sizeof *play);
    play->canvas = canvas;
    play->source = source;
    play->game.client = client;
    play->input.last_group = -1;
    return play;
}

void play_destroy(Play *play)
{
    terrain_free(&play->terrain);
    fog_free(&play->fog);
    minimap_free(&play->minimap);
    selection_free(&play->selection);
    demos_free(&play->menu.demos);
    free(play->maze_paths.legs.items);
    game_free(&play->game);
    free(play);
}

Play *play_renew(Play *play)
{
    Play *fresh = play_create(play->canvas, play->game.client, play->source);
    fresh->ready = play->ready;
    fresh->inspector_toggled = play->inspector_toggled;
    /* Whoever edits a map keeps looking at the same part of it. */
    if (!play->hero.last) {
        fresh->camera = play->camera;
    }
    muster_inspect(play->game.client, 0);
    play->game.client = NULL;
    play_destroy(play);
    return fresh;
}

void play_show_menu(Play *play, bool shown)
{
    bool pauses = shown && play->game.is_local && !play->game.local.is_paused;
    if (pauses || play->paused_by_menu) {
        muster_local_pause(play->game.client, pauses);
    }
    play->paused_by_menu = pauses;
    play->menu.is_open = shown;
    play->menu.note = NULL;
    play->input.drag = DRAG_NONE;
}

static bool reopens(const Game *game)
{
    return game->is_local || game->is_replay || game->status.state == MUSTER_CLOSED;
}

bool play_can_restart(const Play *play)
{
    return reopens(&play->game) || play->game.match.flags & MUSTER_MATCH_RESTARTABLE;
}

void play_restart(Play *play)
{
    if (reopens(&play->game)) {
        play->wants_retry = true;
    } else {
        muster_restart(play->game.client);
    }
}
