#pragma once

#include "report/picture.h"

/* SVG elements for the cells in view, one unit each: rectangles, or a bitmap if those are many. */
void put_map(ByteWriter *out, const SimDefs *defs, const CellMap *map, PictureView view);
