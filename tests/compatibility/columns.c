#include "columns.h"

#include "common/sections.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <zstd.h>

enum {
    NAME_SIZE = 64,
    HEADER_SIZE = 16,
    CHECKSUM_SIZE = 8
};

static ByteReader next_section(ByteReader *in, char name[NAME_SIZE])
{
    read_string(in, name, NAME_SIZE);
    uint32_t size = read_u32(in);
    const uint8_t *body = read_bytes(in, size);
    cr_assert_not(in->failed);
    return reader_over(body, size);
}

static void add_tables(Columns *columns, ByteReader tables, bool are_caches)
{
    while (tables.left > 0) {
        char table_name[NAME_SIZE], field_name[NAME_SIZE];
        ByteReader table = next_section(&tables, table_name);
        size_t rows = read_varint(&table, UINT32_MAX);
        while (rows > 0 && table.left > 0) {
            ByteReader field = next_section(&table, field_name);
            Column column = {"", field.data, rows, field.left / rows, are_caches};
            snprintf(column.name, sizeof column.name, "%s.%s", table_name, field_name);
            ARRAY_PUSH(&columns->list, column);
        }
    }
}

static void add_section(Columns *columns, ByteReader state, const char *name)
{
    ByteReader body = section_find(state, name);
    cr_assert_not(body.failed, "no section %s", name);
    Column column = {.values = body.data, .rows = 1, .value_size = body.left};
    snprintf(column.name, sizeof column.name, "%s", name);
    ARRAY_PUSH(&columns->list, column);
}

Columns columns_of_file(const void *file, size_t size)
{
    const uint8_t *frame = (const uint8_t *)file + HEADER_SIZE;
    size_t frame_size = size - HEADER_SIZE - CHECKSUM_SIZE;
    size_t plain_size = ZSTD_getFrameContentSize(frame, frame_size);
    Columns columns = {.bytes = memory_alloc(plain_size, 1)};
    cr_assert_eq(ZSTD_decompress(columns.bytes, plain_size, frame, frame_size), plain_size);

    ByteReader state = section_find(reader_over(columns.bytes, plain_size), "state");
    add_section(&columns, state, "world");
    add_section(&columns, state, "cells");
    add_tables(&columns, section_find(state, "tables"), false);
    ByteReader caches = section_find(state, "caches");
    columns.revision = read_u32(&caches);
    add_tables(&columns, caches, true);
    return columns;
}

void columns_free(Columns *columns)
{
    free(columns->list.items);
    free(columns->bytes);
}

const Column *column_find(const Columns *columns, const char *name)
{
    for (uint32_t i = 0; i < columns->list.count; i++) {
        if (strcmp(columns->list.items[i].name, name) == 0) {
            return &columns->list.items[i];
        }
    }
    return NULL;
}
