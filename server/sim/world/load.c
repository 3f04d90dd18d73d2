/* Reads what save.c writes. Unknown tables and fields are skipped, and missing ones are zero. */
#include "sim/state.h"

#include "common/sections.h"
#include "rows.h"

/* A field may have grown since it was saved, and then its upper bytes stay zero. */
static bool read_column(ByteReader column, StateRows rows, const StateTable *table,
                        const StateField *field, Error *err)
{
    size_t size = column.left / rows.count;
    if (column.left % rows.count != 0 || size > field->size) {
        return FAIL(err, "%s.%s has the wrong size", table->name, field->name);
    }
    for (size_t row = 0; row < rows.count; row++) {
        memcpy(rows.bytes + row * table->row_size + field->offset, column.data + row * size, size);
    }
    return true;
}

static bool read_table(ByteReader in, SimWorld *world, const StateTable *table, Error *err)
{
    /* Each row has a byte at least, so a short file cannot ask for much memory. */
    uint32_t count = (uint32_t)read_varint(&in, in.left < INT32_MAX ? in.left : INT32_MAX);
    if (!sections_are_whole(in)) {
        return FAIL(err, "the table %s is damaged", table->name);
    }
    state_make_rows(world, table, count);
    StateRows rows = state_rows(world, table);
    if (count != rows.count) {
        return FAIL(err, "the table %s has %u rows instead of %u", table->name, count, rows.count);
    }
    for (size_t i = 0; count > 0 && i < table->field_count; i++) {
        const StateField *field = &table->fields[i];
        if (field->meaning != STATE_SPARE &&
            !read_column(section_find(in, field->name), rows, table, field, err)) {
            return false;
        }
    }
    return true;
}

static bool read_tables(ByteReader tables, SimWorld *world, bool caches, Error *err)
{
    if (!sections_are_whole(tables)) {
        return FAIL(err, "the tables are damaged");
    }
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        ByteReader in = section_find(tables, table->name);
        if (table->is_cache == caches && !in.failed && !read_table(in, world, table, err)) {
            return false;
        }
    }
    return true;
}

static bool read_caches(ByteReader caches, SimWorld *world, Error *err)
{
    return read_u32(&caches) != SIM_REVISION || read_tables(caches, world, true, err);
}

static bool read_cells(ByteReader in, const SimDefs *defs, CellMap *map, Error *err)
{
    size_t count = (size_t)map->width * map->height;
    if (in.left != count) {
        return FAIL(err, "the cells do not fit a map of %d by %d", map->width, map->height);
    }
    for (size_t i = 0; i < count; i++) {
        CellKind kind = cell_kind(in.data[i]);
        if (kind >= CELL_KIND_COUNT || cell_terrain(in.data[i]) >= defs->terrain_count) {
            return FAIL(err, "cell %zu is of no known kind", i);
        }
    }
    memcpy(map->cells, in.data, count);
    return true;
}

static bool read_state(ByteReader state, SimWorld *world, Error *err)
{
    if (!read_cells(section_find(state, "cells"), world->defs, &world->terrain.grid.map, err) ||
        !read_tables(section_find(state, "tables"), world, false, err) ||
        !read_caches(section_find(state, "caches"), world, err)) {
        return false;
    }
    migrate_minds(section_find(state, "tables"), world);
    return name_table_translate(section_find(state, "legend"), world, err);
}

SimWorld *world_load(const SimDefs *defs, ByteReader state, const SimWorld *old, Error *err)
{

    ByteReader head = section_find(state, "world");
    uint32_t tick = read_u32(&head);
    SimSlot end = read_u32(&head);
    uint64_t id_secret = read_u64(&head);
    if (!sections_are_whole(state) || head.failed || end == 0 || end > SIM_MAX_UNITS + 1 ||
        end > state.left) {
        error_set(err, "the state is damaged");
        return NULL;
    }

    SimWorld *world = world_allocate(defs, end);
    world->core.tick = tick;
    world->core.id_secret = id_secret;
    if (!read_state(state, world, err) || (old && !world_carry_over(world, old, err)) ||
        !world_check_and_rebuild(world, err)) {
        sim_world_destroy(world);
        return NULL;
    }
    return world;
}

SimWorld *sim_world_load(const SimDefs *defs, ByteReader *in, Error *err)
{
    ByteReader state = *in;
    read_bytes(in, in->left);
    return world_load(defs, state, NULL, err);
}

uint32_t sim_saved_revision(ByteReader state)
{
    ByteReader caches = section_find(state, "caches");
    return read_u32(&caches);
}
