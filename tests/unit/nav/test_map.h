/* Seeded maps for the tests, and slow, plain answers to compare with. */
#pragma once

#include "nav/nav.h"

typedef struct Random {
    uint64_t state;
} Random;

int random_below(Random *random, int limit);
float random_between(Random *random, float low, float high);

typedef enum Style {
    STYLE_SCATTER,
    STYLE_BLOCKS,
    STYLE_ROOMS,
    STYLE_MAZE,
    STYLE_CAVES,
    STYLE_COUNT
} Style;

typedef struct TestMap {
    Grid grid;
    Nav *nav;
    NavSearch *search;
    float radius;
} TestMap;

/* Passages are scaled to the radius. */
TestMap *test_map_random(Random *random, Style style, int width, int height, float radius);
/* '#' is a wall and '_' no ground. The list ends with NULL. */
TestMap *test_map_of_rows(const char *const *rows, float radius);
TestMap *test_map_of_map(const CellMap *map, float radius);
void test_map_free(TestMap *test_map);

#define TEST_MAP(radius, ...) test_map_of_rows((const char *[]){__VA_ARGS__, NULL}, radius)

/* Sets a cell and notes it for the next nav_repair. */
void test_map_set(TestMap *test_map, int x, int y, Cell cell);

Vec2 test_map_any_place(const TestMap *test_map, Random *random);
/* False if many tries found nowhere that the body fits. */
bool test_map_free_place(const TestMap *test_map, Random *random, Vec2 *place);

/* The place of lattice point `index`, which counts as cells do. */
Vec2 test_map_lattice_place(const TestMap *test_map, int index);
/* For each lattice point, whether the widest body of the span fits there. To be freed. */
bool *test_map_lattice(const TestMap *test_map);
/* The octile distance to each lattice point, or INFINITY. To be freed. */
float *test_map_distances(const TestMap *test_map, const bool *lattice, int source);

/* Plans, asserts that every leg can be walked, and returns the length, or INFINITY. */
float test_map_route(TestMap *test_map, Vec2 from, Vec2 goal);

/* cr_assert for hot loops: Criterion's own is slow even when it passes. */
#define CHECK(condition, ...)            \
    do {                                 \
        if (!(condition)) {              \
            cr_assert_fail(__VA_ARGS__); \
        }                                \
    } while (0)
