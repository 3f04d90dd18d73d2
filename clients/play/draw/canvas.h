/*
 * Drawing in pixels, each of which is `scale` of a dense display's. Shapes, sprites and text all
 * come from the atlas, and go out in large batches.
 */
#pragma once

#include "draw/font.h"

enum {
    BATCH_QUADS = 8192,
    MOST_SCALE = 4
};

typedef enum FontSize {
    FONT_SMALL,
    FONT_MEDIUM,
    FONT_LARGE,
    FONT_COUNT
} FontSize;

typedef struct CanvasOptions {
    int width, height;
    const char *font; /* may be NULL */
    float scale;      /* zero leaves it to the display */
} CanvasOptions;

typedef struct Canvas {
    CanvasOptions options;
    float scale;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Vec2 size;
    TextureAtlas atlas;
    Font fonts[FONT_COUNT];
    SDL_Vertex vertices[4 * BATCH_QUADS];
    int indices[6 * BATCH_QUADS];
    int quad_count;
    uint32_t frame_began;
} Canvas;

/* Close it even if this fails. */
bool canvas_open(Canvas *canvas, CanvasOptions options, Error *err);
void canvas_close(Canvas *canvas);
void canvas_begin(Canvas *canvas);
void canvas_present(Canvas *canvas);
/* From the coordinates of SDL's mouse events. */
Vec2 canvas_point(const Canvas *canvas, int x, int y);

/* A texture of Colours that is scaled smoothly. It may be NULL, and then draws nothing. */
SDL_Texture *canvas_new_texture(Canvas *canvas, int width, int height);
void draw_texture(Canvas *canvas, SDL_Texture *texture, Rect from, Rect to);

/* `reach` is half its side, and `way` the unit vector along which it points. */
void draw_turned(Canvas *canvas, Sprite sprite, Vec2 centre, float reach, Vec2 way, Colour colour);
void draw_sprite(Canvas *canvas, Sprite sprite, Vec2 centre, float reach, Colour colour);
void draw_part(Canvas *canvas, Rect in_atlas, Rect to, Colour colour);

void draw_rect(Canvas *canvas, Rect rect, Colour colour);
void draw_quad(Canvas *canvas, const Vec2 corners[4], Colour colour);
void draw_rounded(Canvas *canvas, Rect rect, float radius, Colour colour);
void draw_frame(Canvas *canvas, Rect rect, float width, Colour colour);
void draw_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour);
/* A line too wide for soft edges. */
void draw_band(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour);
void draw_dashes(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour);
void draw_circle(Canvas *canvas, Vec2 centre, float radius, float width, Colour colour);
/* A bar of which `fraction` is filled. */
void draw_gauge(Canvas *canvas, Rect rect, float fraction, Colour colour);
