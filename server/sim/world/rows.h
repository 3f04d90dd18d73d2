/* What the files that hash, save and load a world share. */
#pragma once

#include "world.h"

/* Row zero of a per-unit table is no unit's, and is left out. */
typedef struct StateRows {
    uint8_t *bytes;
    uint32_t count;
} StateRows;

/* The tables of all layers, counting from zero. NULL after the last. */
const StateTable *state_table(size_t index);

StateRows state_rows(const SimWorld *world, const StateTable *table);

/* Readies an empty table for `count` rows, zeroed. A per-unit table gets one for each slot. */
void state_make_rows(SimWorld *world, const StateTable *table, uint32_t count);

/* A field holds one or more values of this size. Zero if its meaning says nothing of them. */
size_t state_value_size(StateMeaning meaning);

static inline bool state_is_per_unit(const StateTable *table)
{
    return table->shape == STATE_PER_UNIT || table->shape == STATE_PER_UNIT_ON_USE;
}

/*
 * The state refers to types, routes and names by number. A name table says what those numbers were
 * called, so that the state can be read under definitions that number them differently.
 */
void name_table_write(const SimDefs *defs, ByteWriter *out);

/*
 * Checks every field by its meaning, and renumbers those that follow `name_table` to follow the
 * world's definitions. A unit whose name is gone loses it. A type or route that is gone must be
 * unused.
 */
bool name_table_translate(ByteReader name_table, SimWorld *world, Error *err);

/* Fills in what a save of revision 1 kept elsewhere. Does nothing to a later one. */
void migrate_minds(ByteReader tables, SimWorld *world);
