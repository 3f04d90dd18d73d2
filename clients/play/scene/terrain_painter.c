#include "scene/terrain_painter.h"

#include "common/hash.h"
#include "common/integer.h"
#include "game/rules.h"

#include <string.h>

#define GRASS_DARK 0x33502fffu
#define GRASS_LIGHT 0x506b3cffu
#define SAND 0x9a946affu
#define SHALLOWS 0x3b7f96ffu
#define DEEPS 0x1f4a6bffu
#define ROCK 0x7d828cffu
#define CLIFF 0x444852ffu

typedef struct ObstacleStyle {
    const char *word;
    Colour colour;
    float radius, roughness;
    bool square, spotted;
} ObstacleStyle;

/* The last is for any other name. */
static const ObstacleStyle STYLES[] = {
    {"tree", 0x2a5c30ffu, 0.68f, 0.26f, false, false},
    {"bush", 0x4b8a3cffu, 0.52f, 0.2f, false, false},
    {"rock", 0x8f8d88ffu, 0.5f, 0.16f, false, false},
    {"mushroom", 0xb069c9ffu, 0.47f, 0, false, true},
    {"sprout", 0xcf9fe0ffu, 0.3f, 0, false, true},
    {"door", 0x8a5a2bffu, 0.5f, 0, true, false},
    {"", 0xa17c4affu, 0.43f, 0, true, false},
};

static Colour ground_colour(const char *name, bool is_walkable)
{
    static const struct {
        const char *words[6];
        Colour colour;
    } GROUNDS[] = {
        {{"water", "sea", "lake", "river", "deep"}, 0},
        {{"road", "path", "bridge", "dirt"}, 0x9a8663ffu},
        {{"swamp", "marsh", "bog"}, 0x3f4632ffu},
        {{"mud"}, 0x54412effu},
        {{"shallow", "ford"}, 0x5c9aa3ffu},
        {{"sand", "desert", "beach"}, 0xc2b280ffu},
        {{"snow", "ice"}, 0xd5e3eaffu},
        {{"lava"}, 0xc2441cffu},
        {{"hill", "mountain", "rock"}, 0x77756affu},
    };
    for (size_t i = 0; i < COUNT_OF(GROUNDS); i++) {
        for (const char *const *word = GROUNDS[i].words; *word; word++) {
            if (strstr(name, *word)) {
                return GROUNDS[i].colour;
            }
        }
    }
    return is_walkable ? colour_mix(GRASS_DARK, colour_for_name(name), 0.45f)
                       : colour_mix(DEEPS, colour_for_name(name), 0.15f);
}

void terrain_painter_prepare(TerrainPainter *painter, const Game *game)
{
    for (uint32_t type = 0; type < CELL_MAX_OBSTACLE_TYPES; type++) {
        uint8_t style = 0;
        while (!strstr(muster_obstacle_name(game->client, type), STYLES[style].word)) {
            style++;
        }
        painter->styles[type] = style;
    }
    MusterMoveClass ground = {.size = sizeof ground};
    muster_move_class(game->client, 0, &ground);
    for (uint32_t terrain = 1; terrain < CELL_MAX_TERRAINS; terrain++) {
        painter->grounds[terrain] =
            ground_colour(muster_terrain_name(game->client, terrain),
                          terrain >= ground.speed_count || ground.speeds[terrain] > 0);
    }
    for (int i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) {
        painter->noise[i / NOISE_SIDE][i % NOISE_SIDE] = hash_fraction(hash_mix(0, (uint64_t)i));
    }
}

static float smooth(float fraction)
{
    return fraction * fraction * (3 - 2 * fraction);
}

static float blend(float a, float b, float c, float d, Vec2 fraction)
{
    float top = a + (b - a) * fraction.x, bottom = c + (d - c) * fraction.x;
    return top + (bottom - top) * fraction.y;
}

/* The whole part, for values that are at most a little below zero. */
static int whole(float value)
{
    return (int)(value + 256) - 256;
}

/* From -0.5 to 0.5, changing `frequency` times a cell. */
static float noise_at(const TerrainPainter *painter, Vec2 point, float frequency)
{
    point = vec2_scale(point, frequency);
    unsigned x = (unsigned)whole(point.x), y = (unsigned)whole(point.y);
    const float *top = painter->noise[y % NOISE_SIDE];
    const float *bottom = painter->noise[(y + 1) % NOISE_SIDE];
    unsigned left = x % NOISE_SIDE, right = (x + 1) % NOISE_SIDE;
    Vec2 fraction = vec2(smooth(point.x - (int)x), smooth(point.y - (int)y));
    return blend(top[left], top[right], bottom[left], bottom[right], fraction) - 0.5f;
}

/* The edge of the map goes on outward, so that no coast or cliff is drawn along it. */
static Cell cell_near(const CellMap *map, int x, int y)
{
    return map
        ->cells[int_clamp(y, 0, map->height - 1) * map->width + int_clamp(x, 0, map->width - 1)];
}

/* 1 at the centres of cells of that kind, 0 at others', and a half at the border between. */
static float presence(const CellMap *map, Vec2 point, Cell kind)
{
    int x = whole(point.x - 0.5f), y = whole(point.y - 0.5f);
    Vec2 fraction = vec2(point.x - 0.5f - x, point.y - 0.5f - y);
    if (kind == CELL_WALL) {
        fraction = vec2(smooth(fraction.x), smooth(fraction.y));
    }
    return blend(cell_near(map, x, y) == kind, cell_near(map, x + 1, y) == kind,
                 cell_near(map, x, y + 1) == kind, cell_near(map, x + 1, y + 1) == kind, fraction);
}

static float cover(float presence_there, float pixel)
{
    return 0.5f + (presence_there - 0.45f) / pixel;
}

static Colour grass_at(const TerrainPainter *painter, Vec2 point, float grain)
{
    float patch = noise_at(painter, point, 0.09f) + 0.45f * noise_at(painter, point, 0.43f);
    return colour_light(colour_mix(GRASS_DARK, GRASS_LIGHT, 0.5f + 0.75f * patch), 0.045f * grain);
}

static Colour ground_at(const TerrainPainter *painter, int x, int y)
{
    return painter->terrain.cells
               ? painter->grounds[cell_near(&painter->terrain, x, y) % CELL_MAX_TERRAINS]
               : 0;
}

/* Each of the four nearest cells lays its terrain, with a ragged edge. */
static Colour add_terrain(const TerrainPainter *painter, Vec2 point, float pixel, Colour below,
                          float grain)
{
    int x = whole(point.x - 0.5f), y = whole(point.y - 0.5f);
    for (int i = 0; i < 4; i++) {
        Colour ground = ground_at(painter, x + i % 2, y + i / 2);
        if (ground) {
            float there = presence(&painter->terrain, point,
                                   cell_near(&painter->terrain, x + i % 2, y + i / 2));
            there += noise_at(painter, point, 2.1f) * there * (1 - there);
            ground = colour_light(ground, 0.14f * noise_at(painter, point, 0.9f) + 0.08f * grain);
            below = colour_mix(below, ground, cover(there, pixel));
        }
    }
    return below;
}

static Colour add_water(const TerrainPainter *painter, Vec2 point, float pixel, Colour land)
{
    float wet = presence(&painter->map, point, CELL_VOID);
    if (wet == 0) {
        return land;
    }
    wet += noise_at(painter, point, 1.3f) * wet * (1 - wet);
    float ripple = noise_at(painter, vec2(point.x, point.y * 3), 0.5f);
    Colour water = colour_mix(SHALLOWS, DEEPS, (wet - 0.5f) * 1.7f + 0.25f * ripple);
    water = colour_light(water, float_max(0, 0.58f - wet) * 3);
    return colour_mix(colour_mix(land, SAND, wet * 2.4f), water, cover(wet, pixel));
}

static Colour add_walls(const TerrainPainter *painter, Vec2 point, float pixel, Colour ground,
                        float grain)
{
    const CellMap *map = &painter->map;
    float shadow = presence(map, vec2(point.x - 0.25f, point.y - 0.3f), CELL_WALL);
    float wall = presence(map, point, CELL_WALL);
    ground = colour_light(ground, -0.5f * shadow);
    if (wall == 0) {
        return ground;
    }
    float top = presence(map, vec2(point.x, point.y + 0.35f), CELL_WALL);
    float light = 0.16f * noise_at(painter, point, 0.35f) + 0.07f * grain;
    light += 0.3f * float_max(0, 0.85f - float_min(wall, top));
    Colour stone = colour_light(colour_mix(CLIFF, ROCK, cover(top, pixel)), light);
    return colour_mix(ground, stone, cover(wall, pixel));
}

static Colour add_obstacle(const TerrainPainter *painter, Vec2 point, float pixel, Colour ground,
                           int x, int y)
{
    Cell cell = cells_at(&painter->map, x, y);
    if (cell_kind(cell) != CELL_OBSTACLE) {
        return ground;
    }
    const ObstacleStyle *style = &STYLES[painter->styles[cell_obstacle_type(cell)]];
    float luck = painter->noise[y % NOISE_SIDE][x % NOISE_SIDE] - 0.5f;
    float other_luck = painter->noise[x % NOISE_SIDE][y % NOISE_SIDE] - 0.5f;
    Vec2 offset = vec2_sub(point, cell_centre(x, y));
    offset = vec2_add_scaled(offset, vec2(luck, other_luck), 1.5f * style->roughness);
    float bumps = noise_at(painter, point, 5);
    float distance =
        style->square ? float_max(fabsf(offset.x), fabsf(offset.y)) : vec2_length(offset);
    float inside = style->radius - distance + style->roughness * bumps;
    float light =
        style->roughness * (0.7f * bumps + luck * 0.8f) - 1.8f * float_max(0, 0.14f - inside);
    if (style->square) {
        light -= fabsf(fabsf(offset.x) - 0.14f) < 0.025f ? 0.25f : 0;
    } else {
        light -= 0.16f * (offset.x + offset.y);
        light += style->spotted && bumps > 0.22f ? 0.55f : 0;
    }
    float shadow = style->radius + 0.1f - vec2_distance(offset, vec2(0.12f, 0.16f));
    ground = colour_light(ground, -float_clamp(shadow * 2.5f, 0, 0.35f));
    return colour_mix(ground, colour_light(style->colour, light), 0.5f + inside / pixel);
}

/* A bit for each kind of cell in and around one. */
static unsigned kinds_around(const CellMap *map, int x, int y)
{
    unsigned kinds = 0;
    for (int i = 0; i < 9; i++) {
        kinds |= 1u << cell_kind(cell_near(map, x + i % 3 - 1, y + i / 3 - 1));
    }
    return kinds;
}

static Colour paint_near(const TerrainPainter *painter, Vec2 point, float pixel, unsigned kinds)
{
    float grain = pixel < 0.2f ? noise_at(painter, point, 3.7f) : 0;
    Colour colour = grass_at(painter, point, grain);
    if (kinds & 1u << CELL_VOID) {
        colour = add_water(painter, point, pixel, colour);
    }
    if (painter->terrain.cells) {
        colour = add_terrain(painter, point, pixel, colour, grain);
    }
    if (kinds & 1u << CELL_WALL) {
        colour = add_walls(painter, point, pixel, colour, grain);
    }
    for (int i = 0; kinds & 1u << CELL_OBSTACLE && i < 4; i++) {
        int x = whole(point.x - 0.5f) + i % 2, y = whole(point.y - 0.5f) + i / 2;
        colour = add_obstacle(painter, point, pixel, colour, x, y);
    }
    return colour;
}

static Colour paint_far(const TerrainPainter *painter, Vec2 point, float pixel)
{
    Cell cell = cell_near(&painter->map, whole(point.x), whole(point.y));
    Colour ground = ground_at(painter, whole(point.x), whole(point.y));
    if (ground) {
        return ground;
    }
    switch (cell_kind(cell)) {
    case CELL_WALL:
        return ROCK;
    case CELL_VOID:
        return DEEPS;
    case CELL_OBSTACLE:
        return colour_light(STYLES[painter->styles[cell_obstacle_type(cell)]].colour, -0.15f);
    default:
        return pixel > 2 ? colour_mix(GRASS_DARK, GRASS_LIGHT, 0.5f) : grass_at(painter, point, 0);
    }
}

void terrain_painter_paint(const TerrainPainter *painter, Vec2 start, float pixel, Colour *row,
                           int count)
{
    unsigned kinds = 0;
    for (int i = 0, column = 0; i < count; i++) {
        Vec2 point = vec2(start.x + i * pixel, start.y);
        if (pixel >= 1) {
            row[i] = paint_far(painter, point, pixel);
            continue;
        }
        if (i == 0 || whole(point.x) != column) {
            column = whole(point.x);
            kinds = kinds_around(&painter->map, column, whole(point.y));
        }
        row[i] = paint_near(painter, point, pixel, kinds);
    }
}
