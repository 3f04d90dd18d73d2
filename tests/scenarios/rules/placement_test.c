#include "support/player.h"

#include "common/hash.h"

#include <stdio.h>

#define TEAMS "'teams': [{'name': 'blue'}, {'name': 'red'}]"

enum {
    MOST = 700
};

static float nearest_pair(const SimUnitView *units, size_t count)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            nearest = float_min(nearest, vec2_distance(units[i].position, units[k].position));
        }
    }
    return nearest;
}

static void expect_inside(const Scene *scene, const SimUnitView *units, size_t count, Vec2 corner,
                          Vec2 size)
{
    for (size_t i = 0; i < count; i++) {
        Vec2 at = vec2_sub(units[i].position, corner);
        if (at.x < 0 || at.x > size.x || at.y < 0 || at.y > size.y ||
            !cells_fit_body(sim_cells(scene->world), units[i].position, 0.4f)) {
            cr_assert_fail("(%g, %g)", units[i].position.x, units[i].position.y);
        }
    }
}

Test(placement, any_count_that_has_room_is_spread_without_overlap)
{
    static SimUnitView units[MOST];
    for (int count = 1; count <= 72; count++) {
        Scene *scene =
            scene_open("{'map': {'size': [20, 20]}, " TEAMS ", 'units': [{'type': 'dummy',"
                       "'team': 'blue', 'count': %d, 'area': [0, 3, 10, 5]}]}",
                       count);
        cr_assert_eq(scene_units(scene, NULL, units, MOST), (size_t)count);
        expect_inside(scene, units, count, vec2(0, 3), vec2(10, 5));
        cr_assert_geq(nearest_pair(units, count), float_max(0.8f, 0.5f * sqrtf(50.0f / count)),
                      "%d units", count);
        scene_close(scene);
    }
}

Test(placement, fills_corridors_one_cell_wide)
{
    SimUnitView units[20];
    Scene *scene =
        scene_open("{'map': {'rows': ['#########', '.........', '####o###.', '.........',"
                   "'_________']}, " TEAMS ", 'units': [{'type': 'dummy', 'team': 'blue',"
                   "'count': 19, 'area': [0, 0, 9, 5]}]}");
    cr_assert_eq(scene_units(scene, NULL, units, 20), 19);
    expect_inside(scene, units, 19, vec2(0, 0), vec2(9, 5));
    cr_assert_geq(nearest_pair(units, 19), 0.8f);
}

Test(placement, a_crowd_with_no_room_overlaps_but_stays_out_of_walls)
{
    SimUnitView units[200];
    Scene *scene =
        scene_open("{'map': {'rows': ['####', '#..#', '####']}, " TEAMS ", 'units':"
                   "[{'type': 'dummy', 'team': 'blue', 'count': 200, 'area': [0, 0, 4, 3]}]}");
    cr_assert_eq(scene_units(scene, NULL, units, 200), 200);
    expect_inside(scene, units, 200, vec2(1, 1), vec2(2, 1));
}

Test(placement, entries_that_share_an_area_keep_clear_of_each_other)
{
    SimUnitView units[52];
    Scene *scene =
        scene_open("{'map': {'size': [20, 20]}, " TEAMS ", 'units': ["
                   "{'type': 'dummy', 'team': 'blue', 'count': 25, 'area': [0, 0, 15, 15]},"
                   "{'type': 'dummy', 'team': 'blue', 'count': 25, 'area': [0, 0, 15, 15]},"
                   "{'type': 'dummy', 'team': 'blue', 'at': [7.5, 7.5]},"
                   "{'type': 'tower', 'team': 'blue', 'at': [1.5, 1.5]}]}");
    cr_assert_eq(scene_units(scene, NULL, units, 52), 52);
    cr_assert_geq(nearest_pair(units, 52), 0.8f);
}

/* A map of 60 by 30 with scattered walls, the same after being mirrored, or turned half round. */
static const char *symmetric_rows(uint64_t seed, bool turned)
{
    static char text[30 * 64];
    char *next = text;
    for (int y = 0; y < 30; y++) {
        next += sprintf(next, "%s'", y ? "," : "");
        for (int x = 0; x < 60; x++) {
            int cell = x < 30 ? y * 60 + x : (turned ? 29 - y : y) * 60 + 59 - x;
            *next++ = hash_mix(seed, cell) % 100 < seed % 4 * 6 ? '#' : '.';
        }
        *next++ = '\'';
    }
    *next = '\0';
    return text;
}

Test(placement, mirrored_areas_give_mirrored_places)
{
    static SimUnitView blue[MOST], red[MOST];
    for (uint64_t seed = 0; seed < 40; seed++) {
        bool turned = seed % 3 == 0;
        int count = 1 + (int)(hash_mix(seed, 9999) % 300);
        Scene *scene = scene_open(
            "{'map': {'rows': [%s]}, " TEAMS ", 'units': ["
            "{'name': 'b', 'type': 'dummy', 'team': 'blue', 'count': %d, 'area': [2, 1, 17, 20]},"
            "{'name': 'r', 'type': 'dummy', 'team': 'red', 'count': %d, 'area': [41, %d, 17, "
            "20]}]}",
            symmetric_rows(seed, turned), count, count, turned ? 9 : 1);
        cr_assert_eq(scene_units(scene, "b", blue, MOST), (size_t)count);
        cr_assert_eq(scene_units(scene, "r", red, MOST), (size_t)count);
        expect_inside(scene, blue, count, vec2(2, 1), vec2(17, 20));
        for (int i = 0; i < count; i++) {
            Vec2 at = blue[i].position;
            if (!vec2_equal(red[i].position, vec2(60 - at.x, turned ? 30 - at.y : at.y))) {
                cr_assert_fail("seed %d, unit %d", (int)seed, i);
            }
        }
        scene_close(scene);
    }
}

Test(placement, neighbouring_slots_are_neighbours_on_the_map)
{
    Scene *scene = scene_open("{'map': {'size': [300, 300]}, " TEAMS ", 'units': [{'type': 'dummy',"
                              "'team': 'blue', 'count': 20000, 'area': [0, 0, 300, 300]}]}");
    float total = 0;
    for (SimSlot slot = 1; slot <= 10000; slot++) {
        SimUnitView one, other;
        sim_unit_view(scene->world, slot, &one);
        sim_unit_view(scene->world, slot + 50, &other);
        total += vec2_distance(one.position, other.position);
    }
    cr_assert_lt(total / 10000, 40, "row by row it would be over 100");
}

Test(placement, the_seed_varies_an_army_and_a_spawner_uses_its_whole_area)
{
    Scene *scenes[2];
    for (int seed = 0; seed < 2; seed++) {
        scenes[seed] = scene_open(
            "{'seed': %d, 'map': {'size': [40, 20]}, " TEAMS ", 'units': [{'name': 'army',"
            "'type': 'dummy', 'team': 'blue', 'count': 9, 'area': [30, 0, 9, 9]}], 'spawners': ["
            "{'name': 'drip', 'type': 'dummy', 'team': 'red', 'area': [0, 0, 20, 20], 'interval': "
            "0}]}",
            seed);
    }
    cr_assert_not(
        vec2_equal(scene_unit(scenes[0], "army").position, scene_unit(scenes[1], "army").position));
    scene_run(scenes[0], 2);
    SimUnitView units[60];
    cr_assert_eq(scene_units(scenes[0], "drip", units, 60), 60);
    unsigned ninths = 0;
    for (int i = 0; i < 60; i++) {
        ninths |= 1u << (3 * (int)(units[i].position.y / 6.7f) + (int)(units[i].position.x / 6.7f));
    }
    cr_assert_eq(ninths, 0x1ff);
}

Test(placement, thousands_of_entries_that_share_an_area_stand_apart_in_it)
{
    enum {
        ENTRIES = 2000
    };
    static char entries[ENTRIES * 64];
    static SimUnitView units[ENTRIES];
    for (size_t i = 0, used = 0; i < ENTRIES; i++) {
        used += (size_t)sprintf(entries + used,
                                "%s{'type': 'dummy', 'team': 'red', 'area': [5, 5, 80, 80]}",
                                i ? "," : "");
    }
    Scene *scene = scene_open("{'map': {'size': [90, 90]}, " TEAMS ", 'units': [%s]}", entries);
    cr_assert_eq(scene_units(scene, NULL, units, ENTRIES), ENTRIES);
    expect_inside(scene, units, ENTRIES, vec2(5, 5), vec2(80, 80));
    cr_assert_geq(nearest_pair(units, ENTRIES), 0.8f);
}
