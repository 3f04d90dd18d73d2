#include "rows.h"
#include "sim/state.h"
#include "support/files.h"
#include "support/scene.h"
#include "world.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Test(tables, fields_cover_every_byte_of_a_row_once)
{
    cr_assert(state_table(0));
    const StateTable *table;
    for (size_t t = 0; (table = state_table(t)); t++) {
        uint8_t *claims = memory_alloc(table->row_size, 1);
        for (size_t f = 0; f < table->field_count; f++) {
            const StateField *field = &table->fields[f];
            cr_assert_leq(field->offset + field->size, table->row_size);
            for (size_t i = 0; i < field->size; i++) {
                claims[field->offset + i]++;
            }
        }
        for (size_t i = 0; i < table->row_size; i++) {
            cr_expect_eq(claims[i], 1, "byte %zu of %s is in %d fields", i, table->name, claims[i]);
        }
        free(claims);
    }
}

Test(tables, fields_have_the_size_of_their_meaning)
{
    const StateTable *table;
    for (size_t t = 0; (table = state_table(t)); t++) {
        for (size_t f = 0; f < table->field_count; f++) {
            size_t size = state_value_size(table->fields[f].meaning);
            cr_expect(size == 0 || table->fields[f].size % size == 0, "%s.%s", table->name,
                      table->fields[f].name);
        }
    }
}

Test(tables, names_are_unique)
{
    const StateTable *table;
    for (size_t t = 0; (table = state_table(t)); t++) {
        for (size_t other = 0; other < t; other++) {
            cr_expect_str_neq(table->name, state_table(other)->name);
        }
        for (size_t f = 0; f < table->field_count; f++) {
            for (size_t other = 0; other < f; other++) {
                cr_expect_str_neq(table->fields[f].name, table->fields[other].name);
            }
        }
    }
}

static void expect_hash_to_notice(SimWorld *world, void *value, size_t size, const char *what)
{
    uint64_t before = sim_world_hash(world);
    for (uint8_t *byte = value; byte < (uint8_t *)value + size; byte++) {
        *byte ^= 0x80;
        uint64_t after = sim_world_hash(world);
        *byte ^= 0x80;
        if (after == before) {
            cr_assert_fail("the hash misses a byte of %s", what);
        }
    }
}

Test(tables, the_hash_covers_all_but_the_id_secret)
{
    Scene *scene =
        scene_open("{'map': {'size': [13, 7]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
                   " 'units': [{'type': 'soldier', 'team': 'a', 'at': [1, 1], 'count': 3},"
                   "             {'type': 'archer', 'team': 'b', 'at': [8, 5], 'count': 2}]}");
    scene_run(scene, 0.67);
    const StateTable *table;
    for (size_t t = 0; (table = state_table(t)); t++) {
        StateRows rows = state_rows(scene->world, table);
        for (size_t other = 0; other < t && rows.count > 0; other++) {
            cr_expect_neq(rows.bytes, state_rows(scene->world, state_table(other)).bytes);
        }
        if (rows.count > 0) {
            expect_hash_to_notice(scene->world, rows.bytes, rows.count * table->row_size,
                                  table->name);
        }
    }
    expect_hash_to_notice(scene->world, scene->world->terrain.grid.map.cells, 13 * 7, "the cells");
    expect_hash_to_notice(scene->world, &scene->world->core.tick, sizeof scene->world->core.tick,
                          "the tick");

    uint64_t hash = sim_world_hash(scene->world);
    scene->world->core.id_secret++;
    cr_assert_eq(sim_world_hash(scene->world), hash);
}

Test(tables, one_that_holds_nothing_leaves_the_hash_alone)
{
    Scene *scene = scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'a'}],"
                              " 'units': [{'type': 'soldier', 'team': 'a', 'at': [1, 1]}]}");
    uint64_t hash = sim_world_hash(scene->world);
    cr_assert_null(scene->world->travel.hops);
    UNITS_OPEN_TABLE(&scene->world->core, &scene->world->travel.hops);
    cr_assert_eq(sim_world_hash(scene->world), hash);
    scene->world->travel.hops[1].came_from = 1;
    cr_assert_neq(sim_world_hash(scene->world), hash);
}

/* A name may be added to the list. One that leaves it needs a migration, or old saves lose it. */
Test(tables, saved_names_are_those_of_the_committed_list)
{
    char *list = read_whole_file(MUSTER_SOURCE_DIR "/tests/unit/state/saved_fields.txt", NULL);
    size_t listed = 0, saved = 0;
    for (const char *at = list; (at = strchr(at, '.')); at++) {
        listed++;
    }
    const StateTable *table;
    for (size_t t = 0; (table = state_table(t)); t++) {
        for (size_t f = 0; !table->is_cache && f < table->field_count; f++) {
            char line[100];
            snprintf(line, sizeof line, "\n%s.%s\n", table->name, table->fields[f].name);
            bool is_saved = table->fields[f].meaning != STATE_SPARE;
            cr_expect(!is_saved || strstr(list, line), "not listed:%s", line);
            saved += is_saved;
        }
    }
    cr_expect_eq(saved, listed, "a listed field is no longer saved");
    free(list);
}
