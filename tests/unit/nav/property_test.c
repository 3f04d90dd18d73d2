/* What must hold on any map, for any size of body. */
#include "test_map.h"

#include "anchor.h"
#include "common/integer.h"
#include "internal.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const float RADII[] = {0.4f, 0.5f, 0.6f, 0.1f, 1, 1.2f, 0.45f, 1.7f, 2.2f, 3, 3.3f, 0.4f, 4};

/* Mostly small maps; some large enough for blocks of blocks; a few thin ones with every level. */
static TestMap *test_map_for_round(Random *random, int round)
{
    int width = 1 + random_below(random, 150), height = 1 + random_below(random, 150);
    if (round % 12 == 7) {
        width += 300;
        height += 200;
    } else if (round % 24 == 11) {
        width = MAP_MAX_SIDE - random_below(random, 2) * width;
        height = 20 + height / 8;
    }
    bool turned = random_below(random, 2);
    return test_map_random(random, round % STYLE_COUNT, turned ? height : width,
                           turned ? width : height, RADII[round % COUNT_OF(RADII)]);
}

static int lattice_size(const TestMap *test_map)
{
    return test_map->grid.map.width * test_map->grid.map.height;
}

/* The first open point from `index` on, wrapping round, or -1. */
static int open_point(const TestMap *test_map, const bool *lattice, int index)
{
    for (int i = 0; i < lattice_size(test_map); i++) {
        if (lattice[(index + i) % lattice_size(test_map)]) {
            return (index + i) % lattice_size(test_map);
        }
    }
    return -1;
}

typedef struct Tally {
    double ratio_sum;
    int routes, unreachable;
} Tally;

/* From such a point a large body may have a way out that the plain search knows nothing of. */
static bool is_in_crevice(const TestMap *test_map, Vec2 lattice_place)
{
    const Hierarchy *hierarchy = nav_hierarchy(test_map->nav, test_map->radius);
    Point point = {(int)lattice_place.x, (int)lattice_place.y};
    return hierarchy->lattice.span > 1 &&
           anchor_is_islet(hierarchy, hierarchy_whole_area(hierarchy, point));
}

static void check_route(TestMap *test_map, Vec2 from, Vec2 goal, float optimum, Tally *tally)
{
    if (is_in_crevice(test_map, from) || is_in_crevice(test_map, goal)) {
        return;
    }
    uint32_t region = nav_region(test_map->nav, from, test_map->radius);
    bool same = region == nav_region(test_map->nav, goal, test_map->radius);
    CHECK(region != 0 && same == (optimum < INFINITY), "the regions are wrong");
    float length = test_map_route(test_map, from, goal);
    if (!same) {
        tally->unreachable++;
        CHECK(length == INFINITY || grid_can_walk(&test_map->grid, from, goal, test_map->radius),
              "a route between two regions");
    } else if (optimum > 0) {
        CHECK(length <= 1.15f * optimum + 1, "radius %g from (%g, %g) to (%g, %g): %g for %g",
              test_map->radius, from.x, from.y, goal.x, goal.y, length, optimum);
        tally->ratio_sum += length / optimum;
        tally->routes++;
    }
}

Test(nav, routes_exist_just_when_reachable_and_are_nearly_shortest)
{
    Random random = {5};
    Tally tally = {0};
    for (int round = 0; round < 120; round++) {
        TestMap *test_map = test_map_for_round(&random, round);
        bool *lattice = test_map_lattice(test_map);
        int source = open_point(test_map, lattice, random_below(&random, lattice_size(test_map)));
        float *distances = source < 0 ? NULL : test_map_distances(test_map, lattice, source);
        for (int i = 0; distances && i < 200; i++) {
            int target =
                open_point(test_map, lattice, random_below(&random, lattice_size(test_map)));
            check_route(test_map, test_map_lattice_place(test_map, i % 2 ? source : target),
                        test_map_lattice_place(test_map, i % 2 ? target : source),
                        distances[target], &tally);
        }
        free(distances);
        free(lattice);
        test_map_free(test_map);
    }
    cr_assert(tally.routes > 10000 && tally.unreachable > 2000, "%d", tally.routes);
    cr_assert_lt(tally.ratio_sum / tally.routes, 0.99);
}

Test(nav, routes_start_and_end_wherever_the_body_fits)
{
    Random random = {6};
    int routes = 0;
    for (int round = 0; round < 120; round++) {
        TestMap *test_map = test_map_for_round(&random, round);
        float radius = test_map->radius;
        Vec2 from, goal;
        for (int i = 0; i < 60 && test_map_free_place(test_map, &random, &from) &&
                        test_map_free_place(test_map, &random, &goal);
             i++) {
            uint32_t region = nav_region(test_map->nav, from, radius);
            bool joined = (region && region == nav_region(test_map->nav, goal, radius)) ||
                          grid_can_walk(&test_map->grid, from, goal, radius);
            CHECK(joined == (test_map_route(test_map, from, goal) < INFINITY), "round %d", round);
            CHECK(joined ==
                      vec2_equal(goal, nav_nearest_reachable(test_map->nav, from, goal, radius)),
                  "round %d", round);
            routes += joined;
        }
        test_map_free(test_map);
    }
    cr_assert_gt(routes, 3000);
}

Test(nav, nearest_reachable_is_no_further_than_any_reachable_point)
{
    Random random = {7};
    for (int round = 0; round < 48; round++) {
        TestMap *test_map = test_map_for_round(&random, round);
        bool *lattice = test_map_lattice(test_map);
        int source = open_point(test_map, lattice, random_below(&random, lattice_size(test_map)));
        float *distances = source < 0 ? NULL : test_map_distances(test_map, lattice, source);
        for (int i = 0; distances && i < 12; i++) {
            Vec2 from = test_map_lattice_place(test_map, source);
            Vec2 goal = vec2_scale(test_map_any_place(test_map, &random), i % 3 ? 1 : 1.5f);
            goal = i % 4 ? goal : vec2(goal.x - 40, goal.y - 40);
            Vec2 place = nav_nearest_reachable(test_map->nav, from, goal, test_map->radius);
            CHECK(test_map_route(test_map, from, place) < INFINITY, "round %d", round);
            for (int n = 0; n < lattice_size(test_map); n++) {
                CHECK(distances[n] == INFINITY ||
                          vec2_distance(goal, place) <=
                              vec2_distance(goal, test_map_lattice_place(test_map, n)) + 0.001f,
                      "round %d", round);
            }
        }
        free(distances);
        free(lattice);
        test_map_free(test_map);
    }
}

/* A cell or a short wall, often on the border of a chunk. */
static void change_at_random(TestMap *test_map, Random *random)
{
    Vec2 place = test_map_any_place(test_map, random);
    int snap = 1 << 2 * random_below(random, 5),
        length = random_below(random, 2) ? 1 : random_below(random, 40);
    int x = (int)place.x / snap * snap - random_below(random, 2), y = (int)place.y;
    if (random_below(random, 2)) {
        x = (int)place.x;
        y = y / snap * snap - random_below(random, 2);
    }
    int across = random_below(random, 2);
    Cell cell = random_below(random, 2) ? CELL_WALL : CELL_FLOOR;
    for (int i = 0; i < length; i++) {
        test_map_set(test_map, x + i * across, y + i * !across, cell);
    }
}

static void check_same_answers(TestMap *mended, TestMap *fresh, Vec2 from, Vec2 goal)
{
    float radius = fresh->radius;
    CHECK(nav_region(mended->nav, goal, radius) == nav_region(fresh->nav, goal, radius), "region");
    Vec2 place = nav_nearest_reachable(fresh->nav, from, goal, radius);
    CHECK(vec2_equal(place, nav_nearest_reachable(mended->nav, from, goal, radius)), "nearest");
    NavPlan a = nav_plan(mended->nav, mended->search, from, place, radius);
    NavPlan b = nav_plan(fresh->nav, fresh->search, from, place, radius);
    CHECK(a.work == b.work && a.corner_count == b.corner_count && a.corner_count > 0, "plan");
    for (uint32_t i = 0; i < a.corner_count; i++) {
        CHECK(vec2_equal(a.corners[i], b.corners[i]), "corner %u", i);
    }
}

static bool same_chunk(const Chunk *a, const Chunk *b)
{
    bool same = a->region_count == b->region_count && a->pair_count == b->pair_count &&
                chunk_portal_count(a) == chunk_portal_count(b) &&
                memcmp(a->costs, b->costs, a->pair_count * sizeof *a->costs) == 0;
    for (int i = 0; same && i < chunk_portal_count(a); i++) {
        const Portal *p = &a->portals[i], *q = &b->portals[i];
        same = p->x == q->x && p->y == q->y && p->width == q->width && p->inner == q->inner &&
               p->dead_end == q->dead_end && p->region == q->region;
    }
    return same;
}

static void check_same_atlas(const TestMap *mended, const TestMap *fresh)
{
    const Hierarchy *a = nav_hierarchy(mended->nav, fresh->radius),
                    *b = nav_hierarchy(fresh->nav, fresh->radius);
    size_t words = (size_t)a->lattice.rows * (size_t)a->lattice.words;
    CHECK(memcmp(a->lattice.bits, b->lattice.bits, words * sizeof(uint64_t)) == 0, "lattice");
    for (uint32_t i = 0; i < a->chunk_count; i++) {
        CHECK(same_chunk(a->chunks[i], b->chunks[i]), "chunk %u", i);
    }
}

Test(nav, a_repair_answers_as_a_fresh_build_does)
{
    Random random = {8};
    int compared = 0;
    for (int round = 0; round < 96; round++) {
        TestMap *mended = test_map_for_round(&random, round);
        Vec2 from;
        for (int i = 0; i < 30; i++) {
            change_at_random(mended, &random);
            if (i % 3 > 0) {
                nav_repair(mended->nav);
            }
        }
        TestMap *fresh = test_map_of_map(&mended->grid.map, mended->radius);
        check_same_atlas(mended, fresh);
        for (int i = 0; i < 40 && test_map_free_place(fresh, &random, &from); i++, compared++) {
            check_same_answers(mended, fresh, from, test_map_any_place(fresh, &random));
        }
        test_map_free(fresh);
        test_map_free(mended);
    }
    cr_assert_gt(compared, 3000);
}
