/* The formats besides JSON. Mistakes are left in the file's reader. */
#pragma once

#include "common/cells.h"
#include "json/internal.h"

/* A map, tileset or template in the shape of Tiled's JSON. Its "type" says which. */
Json *tiled_parse_xml(const JsonFile *file, Text text);

/* Whether the text begins like a Moving AI map. */
bool moving_ai_starts(const char *text);
CellMap moving_ai_read(const JsonFile *file, Text text, Arena *arena);
