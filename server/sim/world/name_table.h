/*
 * The state refers to types, routes and names by number. A name table says what those numbers were
 * called, so that the state can be read under definitions that number them differently.
 */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

void name_table_write(const SimDefs *defs, ByteWriter *out);

/*
 * Checks every field by its meaning, and renumbers those that follow `name_table` to follow the
 * world's definitions. A unit whose name is gone loses it. A type or route that is gone must be
 * unused.
 */
bool name_table_translate(ByteReader name_table, SimWorld *world, Error *err);
