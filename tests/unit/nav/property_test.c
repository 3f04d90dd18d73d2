/* What must hold on any map, for any size of body. */
#include "terrain.h"

#include "common/integer.h"
#include "nav/anchor.h"
#include "nav/internal.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const float RADII[] = {0.4f, 0.5f, 0.6f, 0.1f, 1, 1.2f, 0.45f, 1.7f, 2.2f, 3, 3.3f, 0.4f, 4};

/* Mostly small maps; some large enough for blocks of blocks; a few thin ones with every level. */
static Terrain *terrain_for_round(Dice *dice, int round)
{
    int width = 1 + dice_below(dice, 150), height = 1 + dice_below(dice, 150);
    if (round % 12 == 7) {
        width += 300;
        height += 200;
    } else if (round % 24 == 11) {
        width = MAP_MAX_SIDE - dice_below(dice, 2) * width;
        height = 20 + height / 8;
    }
    bool turned = dice_below(dice, 2);
    return terrain_random(dice, round % STYLE_COUNT, turned ? height : width,
                          turned ? width : height, RADII[round % COUNT_OF(RADII)]);
}

static int lattice_size(const Terrain *terrain)
{
    return terrain->grid.map.width * terrain->grid.map.height;
}

/* The first open point from `index` on, wrapping round, or -1. */
static int open_point(const Terrain *terrain, const bool *lattice, int index)
{
    for (int i = 0; i < lattice_size(terrain); i++) {
        if (lattice[(index + i) % lattice_size(terrain)]) {
            return (index + i) % lattice_size(terrain);
        }
    }
    return -1;
}

typedef struct Tally {
    double ratio_sum;
    int routes, unreachable;
} Tally;

/* From such a point a large body may have a way out that the plain search knows nothing of. */
static bool is_in_crevice(const Terrain *terrain, Vec2 lattice_place)
{
    const Atlas *atlas = nav_atlas(terrain->nav, terrain->radius);
    Point point = {(int)lattice_place.x, (int)lattice_place.y};
    return atlas->lattice.span > 1 && anchor_is_islet(atlas, atlas_whole_area(atlas, point));
}

static void check_route(Terrain *terrain, Vec2 from, Vec2 goal, float optimum, Tally *tally)
{
    if (is_in_crevice(terrain, from) || is_in_crevice(terrain, goal)) {
        return;
    }
    uint32_t region = nav_region(terrain->nav, from, terrain->radius);
    bool same = region == nav_region(terrain->nav, goal, terrain->radius);
    CHECK(region != 0 && same == (optimum < INFINITY), "the regions are wrong");
    float length = terrain_route(terrain, from, goal);
    if (!same) {
        tally->unreachable++;
        CHECK(length == INFINITY || grid_can_walk(&terrain->grid, from, goal, terrain->radius),
              "a route between two regions");
    } else if (optimum > 0) {
        CHECK(length <= 1.15f * optimum + 1, "radius %g from (%g, %g) to (%g, %g): %g for %g",
              terrain->radius, from.x, from.y, goal.x, goal.y, length, optimum);
        tally->ratio_sum += length / optimum;
        tally->routes++;
    }
}

Test(nav, routes_exist_just_when_reachable_and_are_nearly_shortest)
{
    Dice dice = {5};
    Tally tally = {0};
    for (int round = 0; round < 120; round++) {
        Terrain *terrain = terrain_for_round(&dice, round);
        bool *lattice = terrain_lattice(terrain);
        int source = open_point(terrain, lattice, dice_below(&dice, lattice_size(terrain)));
        float *distances = source < 0 ? NULL : terrain_distances(terrain, lattice, source);
        for (int i = 0; distances && i < 200; i++) {
            int target = open_point(terrain, lattice, dice_below(&dice, lattice_size(terrain)));
            check_route(terrain, terrain_lattice_place(terrain, i % 2 ? source : target),
                        terrain_lattice_place(terrain, i % 2 ? target : source), distances[target],
                        &tally);
        }
        free(distances);
        free(lattice);
        terrain_free(terrain);
    }
    cr_assert(tally.routes > 10000 && tally.unreachable > 2000, "%d", tally.routes);
    cr_assert_lt(tally.ratio_sum / tally.routes, 0.99);
}

Test(nav, routes_start_and_end_wherever_the_body_fits)
{
    Dice dice = {6};
    int routes = 0;
    for (int round = 0; round < 120; round++) {
        Terrain *terrain = terrain_for_round(&dice, round);
        float radius = terrain->radius;
        Vec2 from, goal;
        for (int i = 0; i < 60 && terrain_free_place(terrain, &dice, &from) &&
                        terrain_free_place(terrain, &dice, &goal);
             i++) {
            uint32_t region = nav_region(terrain->nav, from, radius);
            bool joined = (region && region == nav_region(terrain->nav, goal, radius)) ||
                          grid_can_walk(&terrain->grid, from, goal, radius);
            CHECK(joined == (terrain_route(terrain, from, goal) < INFINITY), "round %d", round);
            CHECK(joined ==
                      vec2_equal(goal, nav_nearest_reachable(terrain->nav, from, goal, radius)),
                  "round %d", round);
            routes += joined;
        }
        terrain_free(terrain);
    }
    cr_assert_gt(routes, 3000);
}

Test(nav, nearest_reachable_is_no_further_than_any_reachable_point)
{
    Dice dice = {7};
    for (int round = 0; round < 48; round++) {
        Terrain *terrain = terrain_for_round(&dice, round);
        bool *lattice = terrain_lattice(terrain);
        int source = open_point(terrain, lattice, dice_below(&dice, lattice_size(terrain)));
        float *distances = source < 0 ? NULL : terrain_distances(terrain, lattice, source);
        for (int i = 0; distances && i < 12; i++) {
            Vec2 from = terrain_lattice_place(terrain, source);
            Vec2 goal = vec2_scale(terrain_any_place(terrain, &dice), i % 3 ? 1 : 1.5f);
            goal = i % 4 ? goal : vec2(goal.x - 40, goal.y - 40);
            Vec2 place = nav_nearest_reachable(terrain->nav, from, goal, terrain->radius);
            CHECK(terrain_route(terrain, from, place) < INFINITY, "round %d", round);
            for (int n = 0; n < lattice_size(terrain); n++) {
                CHECK(distances[n] == INFINITY ||
                          vec2_distance(goal, place) <=
                              vec2_distance(goal, terrain_lattice_place(terrain, n)) + 0.001f,
                      "round %d", round);
            }
        }
        free(distances);
        free(lattice);
        terrain_free(terrain);
    }
}

/* A cell or a short wall, often on the border of a chunk. */
static void change_at_random(Terrain *terrain, Dice *dice)
{
    Vec2 place = terrain_any_place(terrain, dice);
    int snap = 1 << 2 * dice_below(dice, 5),
        length = dice_below(dice, 2) ? 1 : dice_below(dice, 40);
    int x = (int)place.x / snap * snap - dice_below(dice, 2), y = (int)place.y;
    if (dice_below(dice, 2)) {
        x = (int)place.x;
        y = y / snap * snap - dice_below(dice, 2);
    }
    int across = dice_below(dice, 2);
    Cell cell = dice_below(dice, 2) ? CELL_WALL : CELL_FLOOR;
    for (int i = 0; i < length; i++) {
        terrain_set(terrain, x + i * across, y + i * !across, cell);
    }
}

static void check_same_answers(Terrain *mended, Terrain *fresh, Vec2 from, Vec2 goal)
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

static void check_same_atlas(const Terrain *mended, const Terrain *fresh)
{
    const Atlas *a = nav_atlas(mended->nav, fresh->radius),
                *b = nav_atlas(fresh->nav, fresh->radius);
    size_t words = (size_t)a->lattice.rows * (size_t)a->lattice.words;
    CHECK(memcmp(a->lattice.bits, b->lattice.bits, words * sizeof(uint64_t)) == 0, "lattice");
    for (uint32_t i = 0; i < a->chunk_count; i++) {
        CHECK(same_chunk(a->chunks[i], b->chunks[i]), "chunk %u", i);
    }
}

Test(nav, a_repair_answers_as_a_fresh_build_does)
{
    Dice dice = {8};
    int compared = 0;
    for (int round = 0; round < 96; round++) {
        Terrain *mended = terrain_for_round(&dice, round);
        Vec2 from;
        for (int i = 0; i < 30; i++) {
            change_at_random(mended, &dice);
            if (i % 3 > 0) {
                nav_repair(mended->nav);
            }
        }
        Terrain *fresh = terrain_of_map(&mended->grid.map, mended->radius);
        check_same_atlas(mended, fresh);
        for (int i = 0; i < 40 && terrain_free_place(fresh, &dice, &from); i++, compared++) {
            check_same_answers(mended, fresh, from, terrain_any_place(fresh, &dice));
        }
        terrain_free(fresh);
        terrain_free(mended);
    }
    cr_assert_gt(compared, 3000);
}
