/* Seeded maps for the tests, and slow, plain answers to compare with. */
#pragma once

#include "nav/nav.h"

typedef struct Dice {
    uint64_t state;
} Dice;

int dice_below(Dice *dice, int limit);
float dice_between(Dice *dice, float low, float high);

typedef enum Style {
    STYLE_SCATTER,
    STYLE_BLOCKS,
    STYLE_ROOMS,
    STYLE_MAZE,
    STYLE_CAVES,
    STYLE_COUNT
} Style;

typedef struct Terrain {
    Grid grid;
    Nav *nav;
    NavSearch *search;
    float radius;
} Terrain;

/* Passages are scaled to the radius. */
Terrain *terrain_random(Dice *dice, Style style, int width, int height, float radius);
/* '#' is a wall and '_' no ground. The list ends with NULL. */
Terrain *terrain_of_rows(const char *const *rows, float radius);
Terrain *terrain_of_map(const CellMap *map, float radius);
void terrain_free(Terrain *terrain);

#define TERRAIN(radius, ...) terrain_of_rows((const char *[]){__VA_ARGS__, NULL}, radius)

/* Sets a cell and notes it for the next nav_repair. */
void terrain_set(Terrain *terrain, int x, int y, Cell cell);

Vec2 terrain_any_place(const Terrain *terrain, Dice *dice);
/* False if many tries found nowhere that the body fits. */
bool terrain_free_place(const Terrain *terrain, Dice *dice, Vec2 *place);

/* The place of lattice point `index`, which counts as cells do. */
Vec2 terrain_lattice_place(const Terrain *terrain, int index);
/* For each lattice point, whether the widest body of the span fits there. To be freed. */
bool *terrain_lattice(const Terrain *terrain);
/* The octile distance to each lattice point, or INFINITY. To be freed. */
float *terrain_distances(const Terrain *terrain, const bool *lattice, int source);

/* Plans, asserts that every leg can be walked, and returns the length, or INFINITY. */
float terrain_route(Terrain *terrain, Vec2 from, Vec2 goal);

/* cr_assert for hot loops: Criterion's own is slow even when it passes. */
#define CHECK(condition, ...)            \
    do {                                 \
        if (!(condition)) {              \
            cr_assert_fail(__VA_ARGS__); \
        }                                \
    } while (0)
