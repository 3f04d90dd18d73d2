#include "scene/fog.h"

#include "common/integer.h"

static const uint8_t DARKNESS[] = {
    [MUSTER_UNEXPLORED] = 190, [MUSTER_EXPLORED] = 115, [MUSTER_IN_SIGHT] = 0};

/* Each sample with its neighbours, to round off the corners of cells. */
static void blur(FogLayer *layer, int columns, int rows)
{
    for (int y = 0; y < rows; y++) {
        const uint8_t *above = layer->darkness[y], *level = layer->darkness[y + 1];
        const uint8_t *below = layer->darkness[y + 2];
        for (int x = 0; x < columns; x++) {
            int sum = 4 * level[x + 1] + level[x] + level[x + 2] + above[x + 1] + below[x + 1];
            layer->pixels[y][x] = (BACKDROP & ~0xffu) | (Colour)(sum / 8);
        }
    }
}

void fog_draw(FogLayer *layer, Canvas *canvas, const Game *game, Rect area, Rect to)
{
    const uint8_t *fog = muster_fog(game->client);
    if (!fog) {
        return;
    }
    if (!layer->texture) {
        layer->texture = canvas_new_texture(canvas, FOG_SAMPLES, FOG_SAMPLES);
    }
    int width = (int)game->match.width, height = (int)game->match.height;
    int stride = 1 + (int)float_max(area.w, area.h) / (FOG_SAMPLES - 4);
    int left = (int)area.x / stride - 1, top = (int)area.y / stride - 1;
    int columns = (int)area.w / stride + 4, rows = (int)area.h / stride + 4;
    for (int y = 0; y < rows + 2; y++) {
        const uint8_t *row =
            &fog[int_clamp((top + y - 1) * stride + stride / 2, 0, height - 1) * width];
        for (int x = 0; x < columns + 2; x++) {
            int column = int_clamp((left + x - 1) * stride + stride / 2, 0, width - 1);
            layer->darkness[y][x] = DARKNESS[row[column]];
        }
    }
    blur(layer, columns, rows);
    SDL_UpdateTexture(layer->texture, &(SDL_Rect){0, 0, columns, rows}, layer->pixels,
                      sizeof layer->pixels[0]);
    Rect from = {area.x / stride - left, area.y / stride - top, area.w / stride, area.h / stride};
    draw_texture(canvas, layer->texture, from, to);
}

void fog_free(FogLayer *layer)
{
    if (layer->texture) {
        SDL_DestroyTexture(layer->texture);
    }
}
