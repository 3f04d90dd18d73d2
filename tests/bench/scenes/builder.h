/* A scenario being written, in whatever order its units and script steps come to mind. */
#pragma once

#include "scenes/scene.h"

typedef struct SceneBuilder {
    ByteWriter settings, units, script;
    const char *legend; /* as JSON, for the rows of the map; may be NULL */
} SceneBuilder;

/* Adds one item, given as JSON, to one of the builder's three lists. */
#define BUILDER_ADD(list, ...) \
    (write_format(list, (list)->size ? ",\n  " : "\n  "), write_format(list, __VA_ARGS__))

void builder_open_field(SceneBuilder *builder, int width, int height);
/* `symbol` gives each cell's character in the map's rows. */
void builder_rows(SceneBuilder *builder, int width, int height,
                  char (*symbol)(int x, int y, const void *context), const void *context);
/* Every closed cell becomes a wall. */
void builder_map(SceneBuilder *builder, const CellMap *map);

typedef struct SceneArea {
    int x, y, width, height;
} SceneArea;

/* Units spread over an area, who are named after their team. */
void builder_group(SceneBuilder *builder, const char *team, const char *type, uint32_t count,
                   SceneArea area);
void builder_order(SceneBuilder *builder, double seconds, const char *verb, const char *name,
                   Vec2 to);

/* Releases the builder. */
BenchScene builder_finish(SceneBuilder *builder, uint32_t unit_count);
