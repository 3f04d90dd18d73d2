/*
 * The state as sections: see docs/saves.md. A table is its row count and then one section for each
 * field, holding that field of every row. Columns of like values also compress well.
 */
#include "sim/state.h"

#include "common/sections.h"
#include "rows.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "columns are stored little-endian"
#endif

static inline void gather(uint8_t *column, const uint8_t *value, size_t size, size_t stride,
                          uint32_t count)
{
    for (size_t row = 0; row < count; row++) {
        memcpy(column + row * size, value + row * stride, size);
    }
}

static void write_column(StateRows rows, size_t stride, const StateField *field, ByteWriter *out)
{
    uint8_t *column = write_space(out, rows.count * field->size);
    if (!column) {
        return;
    }
    /* A match waits for this, and a constant size turns each copy into one move. */
    const uint8_t *first = rows.bytes + field->offset;
    switch (field->size) {
    case 1:
        gather(column, first, 1, stride, rows.count);
        break;
    case 2:
        gather(column, first, 2, stride, rows.count);
        break;
    case 4:
        gather(column, first, 4, stride, rows.count);
        break;
    case 8:
        gather(column, first, 8, stride, rows.count);
        break;
    default:
        gather(column, first, field->size, stride, rows.count);
    }
}

static void write_table(const SimWorld *world, const StateTable *table, ByteWriter *out)
{
    StateRows rows = state_rows(world, table);
    size_t section = section_begin(out, table->name);
    write_varint(out, rows.count);
    for (size_t i = 0; rows.count > 0 && i < table->field_count; i++) {
        const StateField *field = &table->fields[i];
        if (field->meaning != STATE_SPARE) {
            size_t column = section_begin(out, field->name);
            write_column(rows, table->row_size, field, out);
            section_end(out, column);
        }
    }
    section_end(out, section);
}

static void write_tables(const SimWorld *world, bool caches, ByteWriter *out)
{
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        if (table->is_cache == caches) {
            write_table(world, table, out);
        }
    }
}

void sim_world_save(const SimWorld *world, ByteWriter *out)
{
    size_t section = section_begin(out, "world");
    write_u32(out, world->core.tick);
    write_u32(out, world->core.slot_end);
    write_u64(out, world->core.id_secret);
    section_end(out, section);

    const CellMap *map = &world->terrain.grid.map;
    section_write(out, "cells", map->cells, (size_t)map->width * map->height);

    section = section_begin(out, "legend");
    name_table_write(world->defs, out);
    section_end(out, section);

    section = section_begin(out, "tables");
    write_tables(world, false, out);
    section_end(out, section);

    section = section_begin(out, "caches");
    write_u32(out, SIM_REVISION);
    write_tables(world, true, out);
    section_end(out, section);
}
