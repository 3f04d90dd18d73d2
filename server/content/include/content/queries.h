/* Path queries in the Moving AI benchmarks' .scen format. */
#pragma once

#include "common/cells.h"
#include "common/error.h"
#include "common/memory.h"

enum {
    PATH_QUERIES_MAX_BYTES = 64 << 20
};

typedef struct PathQuery {
    Vec2 from, goal; /* cell centres */
    double optimum;  /* in eight directions; some files give zero when there is no route */
} PathQuery;

/* Release with free(queries.items). */
typedef ARRAY(PathQuery) PathQueries;

/* The queries must be for a map of this size. On failure `queries` is empty. */
bool path_queries_load(const char *path, const CellMap *map, PathQueries *queries, Error *err);

/* The same from memory. `name` is for messages. */
bool path_queries_parse(const char *name, const void *bytes, size_t size, const CellMap *map,
                        PathQueries *queries, Error *err);
