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
    game_free(&play->game);
    free(play);
}
