#include "widgets/demo_list.h"

#include "game/game.h"

#include <stdio.h>
#include <stdlib.h>

static SDL_Texture *paint_map(Canvas *canvas, const Game *game)
{
    static const Colour CELLS[8] = {[MUSTER_FLOOR] = 0x47693fffu,
                                    [MUSTER_WALL] = 0x8a909cffu,
                                    [MUSTER_VOID] = 0x24466effu,
                                    [MUSTER_OBSTACLE] = 0x2c4a2affu,
                                    [MUSTER_BUILDING] = 0x8a909cffu};
    size_t width = game->match.width, count = width * game->match.height;
    const uint8_t *cells = muster_cells(game->client);
    Colour *pixels = memory_alloc(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = CELLS[cells[i] & 7];
    }
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        size_t at = (size_t)unit->y * width + (size_t)unit->x;
        pixels[at < count ? at : 0] = game->colours[unit->team];
    }
    SDL_Texture *picture = canvas_new_texture(canvas, (int)width, (int)game->match.height);
    SDL_UpdateTexture(picture, NULL, pixels, (int)(width * sizeof *pixels));
    free(pixels);
    return picture;
}

static void describe(Demo *demo, Canvas *canvas)
{
    char address[80];
    snprintf(address, sizeof address, "local:%s", demo->name);
    Game game = {.client =
                     muster_connect(&(MusterOptions){sizeof(MusterOptions), .address = address})};
    if (game.client && muster_local_step(game.client, 0)) {
        game_update(&game);
    }
    if (game.has_match) {
        SDL_utf8strlcpy(demo->description, game.match.description, sizeof demo->description);
        demo->picture = paint_map(canvas, &game);
        demo->size = vec2(game.match.width, game.match.height);
    }
    game_free(&game);
}

void demos_update(DemoList *demos, Canvas *canvas)
{
    for (; demos->count < MAX_DEMOS && *muster_local_demo((uint32_t)demos->count); demos->count++) {
        demos->items[demos->count].name = muster_local_demo((uint32_t)demos->count);
    }
    if (demos->described < demos->count) {
        describe(&demos->items[demos->described++], canvas);
    }
}

void demos_free(DemoList *demos)
{
    for (int i = 0; i < demos->count; i++) {
        if (demos->items[i].picture) {
            SDL_DestroyTexture(demos->items[i].picture);
        }
    }
}
