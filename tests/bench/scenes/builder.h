/* A scenario being written, in whatever order its units and script steps come to mind. */
#pragma once

#include "scenes/scene.h"

typedef struct SceneBuilder {
    ByteWriter settings, units, script;
} SceneBuilder;

/* Adds one item, given as JSON, to one of the builder's three lists. */
#define BUILDER_ADD(list, ...) \
    (write_format(list, (list)->size ? ",\n  " : "\n  "), write_format(list, __VA_ARGS__))

void builder_open_field(SceneBuilder *builder, int width, int height);
/* Every closed cell becomes a wall. */
void builder_map(SceneBuilder *builder, const CellMap *map);

/* Releases the builder. */
BenchScene builder_finish(SceneBuilder *builder, uint32_t unit_count);
