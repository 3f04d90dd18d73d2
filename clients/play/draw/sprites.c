/* Each sprite is a few shapes in a square from -1 to 1, painted in order. */
#include "draw/sprites.h"

typedef enum ShapeKind {
    NONE,
    CAPSULE, /* from a to b, with round ends; a disc if they are the same */
    BOX,     /* from corner a to corner b, and the radius beyond */
    ARC      /* round a, of radius b.x, where x is beyond b.y */
} ShapeKind;

enum {
    OUTLINED = 1, /* outlined */
    SHADED = 2,   /* lit from the top left */
    BLURRED = 4,
    MAX_SHAPES = 9
};

typedef struct SpriteShape {
    ShapeKind kind;
    Vec2 a, b;
    float radius;
    Colour colour;
    unsigned finish;
} SpriteShape;

#define INK 0x10141cffu
#define STEEL 0xdfe6eeffu
#define IRON 0x4c5563ffu
#define WOOD 0xc08a4dffu
#define STONE 0xb9b5a8ffu
#define SHADE 0x00000070u
#define SOLID (OUTLINED | SHADED)
#define DISC(x, y, ...)                      \
    {                                        \
        CAPSULE, {x, y}, {x, y}, __VA_ARGS__ \
    }
#define SQUARE(half, ...)                                  \
    {                                                      \
        BOX, {-(half), -(half)}, {half, half}, __VA_ARGS__ \
    }
#define HELMET(colour) DISC(0.04f, 0, 0.17f, colour, SOLID)

/* A body fills 0.7 of its sprite, and 0.4 of the sprite of what it carries. */
/* clang-format off */
static const SpriteShape SHAPES[SPRITE_COUNT][MAX_SHAPES] = {
    [SPRITE_BLOCK] = {SQUARE(2, 0, WHITE, 0)},
    [SPRITE_DISC] = {DISC(0, 0, 0.97f, WHITE, 0)},
    [SPRITE_GLOW] = {DISC(0, 0, 0.5f, WHITE, BLURRED)},
    [SPRITE_RING] = {{ARC, {0, 0}, {0.86f, -1}, 0.06f, WHITE, 0}},
    [SPRITE_SLASH] = {{ARC, {0, 0}, {0.86f, 0.4f}, 0.06f, WHITE, 0},
                      {ARC, {0, 0}, {0.72f, 0.45f}, 0.09f, 0xffffff60u, 0}},
    [SPRITE_CHEVRON] = {{CAPSULE, {-0.3f, -0.65f}, {0.35f, 0}, 0.2f, WHITE, 0},
                        {CAPSULE, {-0.3f, 0.65f}, {0.35f, 0}, 0.2f, WHITE, 0}},
    [SPRITE_FLAG] = {{BOX, {0.05f, -0.8f}, {0.7f, -0.45f}, 0.04f, WHITE, OUTLINED},
                     {CAPSULE, {0, -0.85f}, {0, 0}, 0.05f, WHITE, OUTLINED}},
    [SPRITE_COIN] = {DISC(0, 0, 0.85f, GOLD, SHADED),
                     {ARC, {0, 0}, {0.5f, -1}, 0.07f, 0xb9821cffu, 0}},
    [SPRITE_HEART] = {{CAPSULE, {-0.42f, -0.3f}, {-0.1f, 0.1f}, 0.46f, WHITE, 0},
                      {CAPSULE, {0.42f, -0.3f}, {0.1f, 0.1f}, 0.46f, WHITE, 0},
                      {CAPSULE, {-0.55f, 0}, {0, 0.62f}, 0.2f, WHITE, 0},
                      {CAPSULE, {0.55f, 0}, {0, 0.62f}, 0.2f, WHITE, 0}},
    [SPRITE_BODY] = {DISC(0.1f, 0.16f, 0.68f, 0x00000050u, 0), DISC(0, 0, 0.66f, WHITE, SOLID)},
    [SPRITE_SWORD] = {{CAPSULE, {0.2f, 0.3f}, {0.86f, 0.16f}, 0.045f, STEEL, OUTLINED},
                      {CAPSULE, {0.26f, 0.17f}, {0.31f, 0.39f}, 0.035f, GOLD, OUTLINED},
                      {CAPSULE, {0.36f, -0.14f}, {0.18f, -0.37f}, 0.05f, STEEL, OUTLINED}, HELMET(STEEL)},
    [SPRITE_LANCE] = {{CAPSULE, {-0.45f, 0.28f}, {0.7f, 0.14f}, 0.035f, WOOD, OUTLINED},
                      {CAPSULE, {0.66f, 0.145f}, {0.88f, 0.12f}, 0.055f, STEEL, OUTLINED},
                      {CAPSULE, {-0.16f, 0}, {0.1f, 0}, 0.14f, STEEL, SOLID}},
    [SPRITE_BOW] = {{CAPSULE, {0.28f, -0.42f}, {0.28f, 0.42f}, 0.012f, PALE, 0},
                    {ARC, {0.05f, 0}, {0.5f, 0.27f}, 0.04f, WOOD, OUTLINED},
                    {CAPSULE, {0.2f, 0}, {0.75f, 0}, 0.02f, PALE, 0}, HELMET(0x8a6238ffu)},
    [SPRITE_BARREL] = {{CAPSULE, {0, 0}, {0.62f, 0}, 0.12f, IRON, SOLID},
                       {BOX, {0.64f, -0.11f}, {0.72f, 0.11f}, 0.03f, 0x8d97a6ffu, OUTLINED},
                       DISC(-0.02f, 0, 0.2f, IRON, SOLID)},
    [SPRITE_CREST] = {{CAPSULE, {0.2f, 0.32f}, {0.88f, 0.2f}, 0.055f, WHITE, OUTLINED},
                      {CAPSULE, {0.27f, 0.17f}, {0.32f, 0.44f}, 0.04f, GOLD, OUTLINED},
                      {CAPSULE, {0.36f, -0.14f}, {0.16f, -0.4f}, 0.06f, GOLD, OUTLINED}, HELMET(GOLD)},
    [SPRITE_PICK] = {{CAPSULE, {0.1f, 0.3f}, {0.62f, 0.3f}, 0.035f, WOOD, OUTLINED},
                     {ARC, {0.3f, 0.3f}, {0.34f, 0.53f}, 0.04f, STEEL, OUTLINED},
                     DISC(0.02f, 0, 0.2f, 0xe6c873ffu, SOLID), DISC(0.02f, 0, 0.08f, WOOD, SHADED)},
    [SPRITE_EYES] = {{CAPSULE, {-0.33f, 0}, {0.02f, 0}, 0.02f, SHADE, 0},
                     DISC(0.2f, -0.15f, 0.1f, WHITE, OUTLINED), DISC(0.2f, 0.15f, 0.1f, WHITE, OUTLINED),
                     DISC(0.24f, -0.15f, 0.05f, INK, 0), DISC(0.24f, 0.15f, 0.05f, INK, 0)},
    [SPRITE_STONES] = {{BOX, {-0.6f, -0.6f}, {0.84f, 0.86f}, 0.12f, SHADE, 0},
                       SQUARE(0.7f, 0.08f, STONE, OUTLINED), SQUARE(0.56f, 0.04f, 0x77756effu, 0),
                       DISC(-0.66f, -0.66f, 0.17f, STONE, SOLID),
                       DISC(0.66f, -0.66f, 0.17f, STONE, SOLID),
                       DISC(-0.66f, 0.66f, 0.17f, STONE, SOLID),
                       DISC(0.66f, 0.66f, 0.17f, STONE, SOLID)},
    [SPRITE_ROOF] = {{BOX, {-0.5f, -0.44f}, {0.5f, 0.44f}, 0.03f, WHITE, OUTLINED},
                     {BOX, {-0.53f, 0}, {0.53f, 0.47f}, 0, 0xc0c0c0ffu, 0},
                     {CAPSULE, {-0.5f, -0.44f}, {0.5f, 0.44f}, 0.02f, 0x00000060u, 0},
                     {CAPSULE, {-0.5f, 0.44f}, {0.5f, -0.44f}, 0.02f, 0x00000060u, 0},
                     DISC(0, 0, 0.2f, WHITE, SOLID)},
    [SPRITE_DOME] = {DISC(0, 0, 0.5f, WHITE, SOLID)},
    [SPRITE_CRATE] = {{BOX, {-0.6f, -0.6f}, {0.84f, 0.86f}, 0.1f, SHADE, 0},
                      SQUARE(0.7f, 0.06f, WOOD, OUTLINED), SQUARE(0.54f, 0, 0x8f6234ffu, 0),
                      {CAPSULE, {-0.55f, -0.55f}, {0.55f, 0.55f}, 0.09f, WOOD, 0},
                      {CAPSULE, {0.55f, -0.55f}, {-0.55f, 0.55f}, 0.09f, WOOD, 0}},
};
/* clang-format on */

/* The nearest point of the line or area that the shape is a thickening of. */
static Vec2 nearest_core(const SpriteShape *shape, Vec2 point)
{
    if (shape->kind == CAPSULE) {
        return nearest_on_segment(shape->a, shape->b, point);
    }
    if (shape->kind == BOX) {
        return rect_nearest(rect_between(shape->a, shape->b), point);
    }
    float radius = shape->b.x, least_x = shape->b.y - shape->a.x;
    Vec2 spoke = vec2_scale(vec2_direction(vec2_sub(point, shape->a), vec2(1, 0)), radius);
    if (spoke.x < least_x) {
        spoke = vec2(least_x, copysignf(sqrtf(radius * radius - least_x * least_x), spoke.y));
    }
    return vec2_add(shape->a, spoke);
}

static Colour lay_over(Colour under, Colour over, float cover)
{
    float top = (float)(over & 0xff) * float_clamp(cover, 0, 1);
    float total = top + (float)(under & 0xff) * (1 - top / 255);
    return top > 0 ? (colour_mix(under, over, top / total) & ~0xffu) | (Colour)total : under;
}

static Colour paint_shape(Colour under, const SpriteShape *shape, Vec2 point, float pixel)
{
    Vec2 offset = vec2_sub(point, nearest_core(shape, point));
    float distance = vec2_length(offset);
    float inside = distance > 0 ? shape->radius - distance : 1;
    Colour colour = shape->colour;
    if (shape->finish & BLURRED) {
        float cover = float_clamp(0.5f + inside / (2 * shape->radius), 0, 1);
        return lay_over(under, colour, cover * cover * (3 - 2 * cover));
    }
    if (shape->finish & SHADED) {
        float away = vec2_distance(vec2_scale(offset, 1 / shape->radius), vec2(-0.35f, -0.45f));
        colour = colour_light(colour, -0.13f * away * away);
    }
    if (shape->finish & OUTLINED) {
        under = lay_over(under, INK, 0.5f + (inside + 0.045f) / pixel);
    }
    return lay_over(under, colour, 0.5f + inside / pixel);
}

/* Clear pixels have a colour too, which shows at the edges when the sprite is scaled. */
static Colour paint_point(const SpriteShape *shapes, Vec2 point, float pixel)
{
    Colour colour = (shapes->finish & OUTLINED ? INK : shapes->colour) & ~0xffu;
    for (int i = 0; i < MAX_SHAPES && shapes[i].kind != NONE; i++) {
        colour = paint_shape(colour, &shapes[i], point, pixel);
    }
    return colour;
}

static Rect paint_sprite(TextureAtlas *atlas, const SpriteShape *shapes, int side)
{
    Colour pixels[SPRITE_LARGEST + 2][SPRITE_LARGEST + 2];
    float pixel = 2.0f / side;
    for (int y = 0; y < side + 2; y++) {
        for (int x = 0; x < side + 2; x++) {
            pixels[y][x] =
                paint_point(shapes, vec2((x - 0.5f) * pixel - 1, (y - 0.5f) * pixel - 1), pixel);
        }
    }
    return rect_grow(atlas_add(atlas, pixels[0], side + 2, side + 2, sizeof pixels[0]), -1);
}

void sprites_paint(TextureAtlas *atlas)
{
    for (int level = 0; level < SPRITE_LEVELS; level++) {
        for (int i = 0; i < SPRITE_COUNT; i++) {
            atlas->sprites[i][level] = paint_sprite(atlas, SHAPES[i], SPRITE_LARGEST >> level);
        }
    }
}
