/* A save's state as named columns, read from docs/saves.md alone and not by the server's loader. */
#pragma once

#include "common/bytes.h"
#include "common/memory.h"

typedef struct Column {
    char name[128]; /* "table.field", or a whole section such as "cells" */
    const uint8_t *values;
    size_t rows, value_size;
    bool is_cache;
} Column;

typedef struct Columns {
    ARRAY(Column) list;
    uint32_t revision;
    uint8_t *bytes; /* decompressed */
} Columns;

Columns columns_of_file(const void *file, size_t size);
void columns_free(Columns *columns);

/* NULL if there is none of that name. */
const Column *column_find(const Columns *columns, const char *name);
