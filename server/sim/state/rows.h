/* Reaching the rows that a table describes. */
#pragma once

#include "common/bytes.h"
#include "module.h"

/* Row zero of a per-unit table is no unit's, and is left out. */
typedef struct StateRows {
    uint8_t *bytes;
    uint32_t count;
} StateRows;

/* The tables of all modules, counting from zero. NULL after the last. */
const StateTable *state_table(size_t index);

StateRows state_rows(const SimWorld *world, const StateTable *table);

/* A field holds one or more values of this size. Zero if its meaning says nothing of them. */
size_t state_value_size(StateMeaning meaning);

/* Gives an empty list this many zeroed rows. */
void state_size_list(SimWorld *world, const StateTable *table, uint32_t count);

/* A world with zeroed rows for the slots below `end`, waiting for its state. */
SimWorld *state_blank_world(const SimDefs *defs, SimSlot end);

/* Runs every module's check, and then rebuilds. */
bool state_bring_to_life(SimWorld *world, Error *err);
