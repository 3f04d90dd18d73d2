/* A scenario being written, in whatever order its units and script steps come to mind. */
#pragma once

#include "scenes/scene.h"

typedef struct Draft {
    ByteWriter settings, units, script;
} Draft;

/* Adds one item, given as JSON, to one of the draft's three lists. */
#define DRAFT_ADD(list, ...) \
    (write_format(list, (list)->size ? ",\n  " : "\n  "), write_format(list, __VA_ARGS__))

void draft_open_field(Draft *draft, int width, int height);
/* Every closed cell becomes a wall. */
void draft_map(Draft *draft, const CellMap *map);

/* Releases the draft. */
BenchScene draft_finish(Draft *draft, uint32_t unit_count);
