#pragma once

#include "common/bytes.h"
#include "common/cells.h"

/* SVG elements for the map, one unit to a cell: rectangles, or a bitmap if those would be many. */
void put_map(ByteWriter *out, const CellMap *map);
