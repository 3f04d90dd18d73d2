#include "draw/canvas.h"

#include "common/integer.h"
#include "common/memory.h"
#include "draw/sprites.h"

#include <stdlib.h>

SDL_Texture *canvas_new_texture(Canvas *canvas, int width, int height)
{
    SDL_Texture *texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGBA8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

/* Leaves only the sprites in it. Glyphs come back as they are drawn. */
static bool reset_atlas(Canvas *canvas)
{
    TextureAtlas *atlas = &canvas->atlas;
    Colour *blank = memory_alloc((size_t)ATLAS_SIDE * ATLAS_SIDE, sizeof *blank);
    int failed = SDL_UpdateTexture(atlas->texture, NULL, blank, ATLAS_SIDE * sizeof *blank);
    free(blank);
    *atlas = (TextureAtlas){.texture = atlas->texture};
    sprites_paint(atlas);
    for (int size = 0; size < FONT_COUNT; size++) {
        memset(canvas->fonts[size].glyphs, 0, sizeof canvas->fonts[size].glyphs);
    }
    return !failed;
}

/* With no display SDL falls back on a driver that shows nothing, where the program would hang. */
static bool is_invisible(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0);
}

/* The old ones stay if a size cannot be opened. */
static bool open_fonts(Canvas *canvas, float scale, Error *err)
{
    static const int FONT_PIXELS[FONT_COUNT] = {13, 19, 42};
    canvas->scale = scale;
    for (int size = 0; size < FONT_COUNT; size++) {
        if (!font_open(&canvas->fonts[size], canvas->options.font, FONT_PIXELS[size], scale, err)) {
            return false;
        }
    }
    return true;
}

/* X11 scales no window by itself, so there it follows from the display's dots an inch. */
static float unscaled_density(int display)
{
    float dots = 96;
    SDL_Rect bounds = {0};
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return 1;
    }
    SDL_GetDisplayDPI(display, NULL, &dots, NULL);
    SDL_GetDisplayBounds(display, &bounds);
    /* A display may state a wrong size, and must still have room for everything. */
    float density = float_min((dots + 2) / 96, (float)bounds.h / 720);
    return float_clamp(floorf(2 * density) / 2, 1, MOST_SCALE);
}

/* The window may have moved to another display. */
static void follow_display(Canvas *canvas)
{
    int width, pixels_across, pixels_down;
    SDL_GetWindowSize(canvas->window, &width, NULL);
    SDL_GetRendererOutputSize(canvas->renderer, &pixels_across, &pixels_down);
    float density = roundf(8 * (float)pixels_across / (float)int_max(width, 1)) / 8;
    float scale = canvas->options.scale > 0
                      ? canvas->options.scale
                      : density * unscaled_density(SDL_GetWindowDisplayIndex(canvas->window));
    scale = float_clamp(scale, 1, MOST_SCALE);
    if (scale != canvas->scale) {
        Error ignored;
        open_fonts(canvas, scale, &ignored);
        canvas->atlas.is_full = true;
    }
    canvas->size = vec2((float)pixels_across / scale, (float)pixels_down / scale);
}

Vec2 canvas_point(const Canvas *canvas, int x, int y)
{
    int width;
    SDL_GetWindowSize(canvas->window, &width, NULL);
    return vec2_scale(vec2(x, y), canvas->size.x / (float)int_max(width, 1));
}

static void open_window(Canvas *canvas)
{
    CanvasOptions options = canvas->options;
    bool is_x11 = SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    float scale = is_x11 && options.scale > 0 ? options.scale : unscaled_density(0);
    SDL_Rect room = {.w = INT16_MAX, .h = INT16_MAX};
    SDL_GetDisplayUsableBounds(0, &room);
    canvas->window = SDL_CreateWindow("Muster", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      int_min((int)(options.width * scale), room.w),
                                      int_min((int)(options.height * scale), room.h),
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

bool canvas_open(Canvas *canvas, CanvasOptions options, Error *err)
{
    canvas->options = options;
    TTF_Init();
    if (!open_fonts(canvas, 1, err)) {
        return false;
    }
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); /* by name, since older SDLs lack it */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(err, "cannot open a window: %s", SDL_GetError());
    }
    if (is_invisible()) {
        return FAIL(err, "cannot open a window: there is no display");
    }
    open_window(canvas);
    if (canvas->window) {
        SDL_SetWindowMinimumSize(canvas->window, 640, 480);
        canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_PRESENTVSYNC);
        canvas->atlas.texture = canvas_new_texture(canvas, ATLAS_SIDE, ATLAS_SIDE);
    }
    if (!canvas->renderer || !reset_atlas(canvas)) {
        return FAIL(err, "cannot open a window: %s", SDL_GetError());
    }
    /* Or an input method could take the letters that are orders. */
    SDL_StopTextInput();
    for (int i = 0; i < 6 * BATCH_QUADS; i++) {
        static const int CORNERS[] = {0, 1, 2, 0, 2, 3};
        canvas->indices[i] = i / 6 * 4 + CORNERS[i % 6];
    }
    return true;
}

void canvas_close(Canvas *canvas)
{
    if (canvas->renderer) {
        SDL_DestroyRenderer(canvas->renderer);
    }
    if (canvas->window) {
        SDL_DestroyWindow(canvas->window);
    }
    for (int size = 0; size < FONT_COUNT; size++) {
        TTF_CloseFont(canvas->fonts[size].face);
    }
    TTF_Quit();
    SDL_Quit();
}

static void flush(Canvas *canvas, SDL_Texture *texture)
{
    for (int i = 0; canvas->scale != 1 && i < 4 * canvas->quad_count; i++) {
        canvas->vertices[i].position.x *= canvas->scale;
        canvas->vertices[i].position.y *= canvas->scale;
    }
    if (canvas->quad_count > 0) {
        SDL_RenderGeometry(canvas->renderer, texture, canvas->vertices, 4 * canvas->quad_count,
                           canvas->indices, 6 * canvas->quad_count);
        canvas->quad_count = 0;
    }
}

void canvas_begin(Canvas *canvas)
{
    canvas->frame_began = SDL_GetTicks();
    follow_display(canvas);
    if (canvas->atlas.is_full) {
        reset_atlas(canvas);
    }
    SDL_SetRenderDrawColor(canvas->renderer, BACKDROP >> 24, BACKDROP >> 16 & 0xff,
                           BACKDROP >> 8 & 0xff, 0xff);
    SDL_RenderClear(canvas->renderer);
}

void canvas_present(Canvas *canvas)
{
    flush(canvas, canvas->atlas.texture);
    SDL_RenderPresent(canvas->renderer);
    /* Not every driver waits for the display, and none does for a hidden window. */
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(canvas->window), &mode);
    int spent = (int)(SDL_GetTicks() - canvas->frame_began);
    SDL_Delay((uint32_t)int_max(0, 1000 / int_max(mode.refresh_rate, 60) - 2 - spent));
}

/* The quad reaches from `centre` by `across` and `down` each way. `source` runs from 0 to 1. */
static void add_quad(Canvas *canvas, Vec2 centre, Vec2 across, Vec2 down, Rect source,
                     Colour colour)
{
    if (canvas->quad_count == BATCH_QUADS) {
        flush(canvas, canvas->atlas.texture);
    }
    SDL_Color tint = {colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff};
    Vec2 top = vec2_sub(centre, down), bottom = vec2_add(centre, down), end = rect_end(source);
    SDL_Vertex *corners = &canvas->vertices[4 * canvas->quad_count++];
    corners[0] = (SDL_Vertex){{top.x - across.x, top.y - across.y}, tint, {source.x, source.y}};
    corners[1] = (SDL_Vertex){{top.x + across.x, top.y + across.y}, tint, {end.x, source.y}};
    corners[2] = (SDL_Vertex){{bottom.x + across.x, bottom.y + across.y}, tint, {end.x, end.y}};
    corners[3] = (SDL_Vertex){{bottom.x - across.x, bottom.y - across.y}, tint, {source.x, end.y}};
}

static Rect as_fractions(Rect part, float width, float height)
{
    return (Rect){part.x / width, part.y / height, part.w / width, part.h / height};
}

static void add_upright(Canvas *canvas, Rect to, Rect source, Colour colour)
{
    add_quad(canvas, rect_centre(to), vec2(to.w / 2, 0), vec2(0, to.h / 2), source, colour);
}

void draw_texture(Canvas *canvas, SDL_Texture *texture, Rect from, Rect to)
{
    int width, height;
    if (texture && SDL_QueryTexture(texture, NULL, NULL, &width, &height) == 0) {
        flush(canvas, canvas->atlas.texture);
        add_upright(canvas, to, as_fractions(from, width, height), WHITE);
        flush(canvas, texture);
    }
}

void draw_part(Canvas *canvas, Rect in_atlas, Rect to, Colour colour)
{
    add_upright(canvas, to, as_fractions(in_atlas, ATLAS_SIDE, ATLAS_SIDE), colour);
}

/* SDL has no mipmaps, and a sprite that is shrunk much sparkles. */
static Rect sprite_place(const Canvas *canvas, Sprite sprite, float reach)
{
    int level = SPRITE_LEVELS - 1;
    while (level > 0 && (SPRITE_LARGEST >> level) < 1.8f * reach * canvas->scale) {
        level--;
    }
    return canvas->atlas.sprites[sprite][level];
}

void draw_turned(Canvas *canvas, Sprite sprite, Vec2 centre, float reach, Vec2 way, Colour colour)
{
    Vec2 across = vec2_scale(way, reach);
    Rect source = as_fractions(sprite_place(canvas, sprite, reach), ATLAS_SIDE, ATLAS_SIDE);
    add_quad(canvas, centre, across, vec2_right(across), source, colour);
}

void draw_sprite(Canvas *canvas, Sprite sprite, Vec2 centre, float reach, Colour colour)
{
    draw_turned(canvas, sprite, centre, reach, vec2(1, 0), colour);
}

void draw_rect(Canvas *canvas, Rect rect, Colour colour)
{
    draw_part(canvas, rect_grow(sprite_place(canvas, SPRITE_BLOCK, 0), -2), rect, colour);
}

void draw_quad(Canvas *canvas, const Vec2 corners[4], Colour colour)
{
    draw_rect(canvas, (Rect){0}, colour);
    for (int i = 0; i < 4; i++) {
        canvas->vertices[4 * (canvas->quad_count - 1) + i].position =
            (SDL_FPoint){corners[i].x, corners[i].y};
    }
}

/* A disc cut in nine, with the middle pieces stretched. */
void draw_rounded(Canvas *canvas, Rect rect, float radius, Colour colour)
{
    Rect disc = sprite_place(canvas, SPRITE_DISC, radius);
    float cuts[] = {0, disc.w / 2 - 0.5f, disc.w / 2 + 0.5f, disc.w};
    float xs[] = {0, radius, rect.w - radius, rect.w}, ys[] = {0, radius, rect.h - radius, rect.h};
    for (int i = 0; i < 9; i++) {
        int x = i % 3, y = i / 3;
        Rect from = {disc.x + cuts[x], disc.y + cuts[y], cuts[x + 1] - cuts[x],
                     cuts[y + 1] - cuts[y]};
        Rect to = {rect.x + xs[x], rect.y + ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]};
        draw_part(canvas, from, to, colour);
    }
}

void draw_frame(Canvas *canvas, Rect rect, float width, Colour colour)
{
    float side = rect.h - 2 * width;
    draw_rect(canvas, (Rect){rect.x, rect.y, rect.w, width}, colour);
    draw_rect(canvas, (Rect){rect.x, rect.y + rect.h - width, rect.w, width}, colour);
    draw_rect(canvas, (Rect){rect.x, rect.y + width, width, side}, colour);
    draw_rect(canvas, (Rect){rect.x + rect.w - width, rect.y + width, width, side}, colour);
}

/* Stretches a slice through a round sprite, whose soft rim smooths the edges. */
static void draw_stroke(Canvas *canvas, Rect round, Vec2 from, Vec2 to, float reach, Colour colour)
{
    Rect slice = {round.x + round.w / 2 - 0.5f, round.y, 1, round.h};
    Vec2 half = vec2_scale(vec2_sub(to, from), 0.5f);
    Vec2 side = vec2_scale(vec2_right(vec2_direction(half, vec2(1, 0))), reach);
    add_quad(canvas, vec2_add(from, half), half, side, as_fractions(slice, ATLAS_SIDE, ATLAS_SIDE),
             colour);
}

void draw_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour)
{
    draw_stroke(canvas, sprite_place(canvas, SPRITE_GLOW, 0), from, to, width, colour);
}

void draw_band(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour)
{
    draw_stroke(canvas, sprite_place(canvas, SPRITE_DISC, width / 2), from, to, width / 2, colour);
}

void draw_dashes(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour)
{
    const float period = 12;
    Vec2 way = vec2_direction(vec2_sub(to, from), vec2(1, 0));
    /* Only the stretch near the window: zoomed in, a line can be 300,000 pixels long. */
    float nearest = vec2_dot(vec2_sub(vec2_scale(canvas->size, 0.5f), from), way);
    float span = vec2_length(canvas->size) / 2, length = vec2_distance(from, to);
    float end = float_min(length, nearest + span);
    for (int i = (int)float_clamp((nearest - span) / period, 0, 1e6f); i * period < end; i++) {
        draw_line(canvas, vec2_add_scaled(from, way, i * period),
                  vec2_add_scaled(from, way, float_min((i + 0.55f) * period, length)), width,
                  colour);
    }
}

void draw_circle(Canvas *canvas, Vec2 centre, float radius, float width, Colour colour)
{
    int sides = (int)float_clamp(radius / 2, 16, 128);
    Vec2 last = vec2(centre.x + radius, centre.y);
    for (int i = 1; i <= sides; i++) {
        Vec2 next = vec2_add_scaled(centre, heading(TURN * i / sides), radius);
        draw_line(canvas, last, next, width, colour);
        last = next;
    }
}

void draw_gauge(Canvas *canvas, Rect rect, float fraction, Colour colour)
{
    draw_rect(canvas, rect_grow(rect, 1), colour_fade(BLACK, 0.7f));
    rect.w *= float_clamp(fraction, 0, 1);
    draw_rect(canvas, rect, colour);
}
