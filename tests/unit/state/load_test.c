/* Bytes as another release would have written them, and bytes that nobody should have. */
#include "support/scene.h"
#include "twins.h"

#include "common/sections.h"
#include "world.h"

#include <criterion/criterion.h>
#include <string.h>

#define SCENE(types, routes)                                                    \
    "{'map': {'size': [20, 10]}, 'teams': [{'name': 'blue'}],"                  \
    " 'types': {" types "'ogre': {'base': 'knight', 'hp': 70}},"                \
    " 'routes': {" routes "'wall': [[2.5, 2.5], [17.5, 2.5]]},"                 \
    " 'units': [{'name': 'watch', 'type': 'ogre', 'team': 'blue', 'at': [2.5, " \
    "2.5], 'route': 'wall'}]}"

static Scene *scene;
static ByteWriter saved;
static Error err;

static void start(void)
{
    scene = scene_open(SCENE("", ""));
    scene_run(scene, 0.5);
    scene->world->core.id_secret = 0x5ec7e7;
    sim_world_save(scene->world, &saved);
}

static void finish(void)
{
    writer_free(&saved);
}

TestSuite(load, .init = start, .fini = finish);

static SimWorld *load(const SimDefs *defs)
{
    ByteReader in = reader_over(saved.data, saved.size);
    return sim_world_load(defs, &in, &err);
}

/* The bytes of one field of the only unit. */
static uint8_t *column(const char *table, const char *field)
{
    ByteReader rows =
        section_find(section_find(reader_over(saved.data, saved.size), "tables"), table);
    read_varint(&rows, 1);
    ByteReader found = section_find(rows, field);
    cr_assert(!found.failed);
    return (uint8_t *)found.data;
}

static void assert_refused(const char *cause)
{
    cr_assert_null(load(sim_defs(scene->world)));
    cr_assert(strstr(err.text, cause), "%s", err.text);
}

Test(load, keeps_the_id_secret)
{
    SimWorld *world = load(sim_defs(scene->world));
    cr_assert_eq(world->core.id_secret, scene->world->core.id_secret);
    sim_world_destroy(world);
}

Test(load, skips_an_unknown_section)
{
    section_write(&saved, "weather", "rain", 4);
    SimWorld *world = load(sim_defs(scene->world));
    cr_assert(world, "%s", err.text);
    assert_same_state(world, scene->world, "loaded");
    sim_world_destroy(world);
}

Test(load, skips_an_unknown_field_and_zeroes_a_missing_one)
{
    column("units", "name")[-5] = 'z'; /* the last letter, before the length */
    SimWorld *world = load(sim_defs(scene->world));
    cr_assert(world, "%s", err.text);
    cr_assert_eq(world->core.units[1].name, 0);
    cr_assert_eq(world->core.units[1].hp, 70);
    sim_world_destroy(world);
}

Test(load, discards_the_caches_of_another_revision_and_plays_on)
{
    cr_assert_neq(scene->world->core.wake[1], 0);
    ByteReader caches = section_find(reader_over(saved.data, saved.size), "caches");
    *(uint8_t *)caches.data += 1;
    Scene *later = scene_open(SCENE("", ""));
    sim_world_destroy(later->world);
    later->world = load(scenario_defs(later->scenario));
    cr_assert(later->world, "%s", err.text);
    cr_assert_eq(later->world->core.wake[1], 0);

    scene_run(scene, 2);
    scene_run(later, 2);
    Vec2 expected = scene_unit(scene, "watch").position;
    cr_assert_gt(expected.x, 8);
    cr_assert_lt(vec2_distance(scene_unit(later, "watch").position, expected), 0.5f);
}

Test(load, follows_names_when_the_definitions_are_numbered_differently)
{
    Scene *other = scene_open(SCENE("'imp': {'base': 'soldier'}, ", "'gate': [[1, 1]], "));
    const SimDefs *defs = sim_defs(other->world);
    SimWorld *world = load(defs);
    cr_assert(world, "%s", err.text);
    cr_assert_neq(world->core.units[1].type, scene->world->core.units[1].type);
    cr_assert_str_eq(defs->types[world->core.units[1].type].name, "ogre");
    cr_assert_str_eq(defs->routes[world->core.units[1].route].name, "wall");
    sim_world_destroy(world);
}

Test(load, refuses_a_type_that_does_not_exist)
{
    memset(column("units", "type"), 0xff, sizeof(SimTypeId));
    assert_refused("units.type: there is no type number 65535");
}

Test(load, refuses_a_team_that_does_not_exist)
{
    *column("units", "team") = SIM_NO_TEAM;
    assert_refused("units.team: there is no team number 255");
}

Test(load, refuses_a_reference_beyond_the_slots)
{
    *column("units", "ref") = 2;
    assert_refused("units.ref: it refers to a unit that never was");
}

Test(load, refuses_a_position_on_the_far_edge)
{
    memcpy(column("bodies", "position"), &(Vec2){20, 1}, sizeof(Vec2));
    assert_refused("bodies.position: a position is off the map");
}

Test(load, refuses_a_number_that_is_not_one)
{
    memcpy(column("bodies", "velocity"), &(Vec2){0, NAN}, sizeof(Vec2));
    assert_refused("bodies.velocity: a number is not finite");
}

Test(load, runs_the_modules_checks)
{
    *column("units", "life") = 9;
    assert_refused("slot 1");
}

Test(load, refuses_an_unknown_cell)
{
    *(uint8_t *)section_find(reader_over(saved.data, saved.size), "cells").data = 7;
    assert_refused("cell 0 is of no known kind");
}

Test(load, refuses_a_state_that_is_cut_short)
{
    saved.size--;
    assert_refused("the state is damaged");
}
