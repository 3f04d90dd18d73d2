/* What each part of the simulation tells the world about itself. Any function may be NULL. */
#pragma once

#include "sim/world.h"
#include "state/table.h"

typedef struct SimModule {
    const StateTable *tables;
    size_t table_count;
    /* Fits tables copied from `old`, and renumbered, to new definitions. Runs before `check`. */
    bool (*carry_over)(SimWorld *world, const SimWorld *old, Error *err);
    /* Checks what a field's meaning cannot, after loading. A save may hold anything. */
    bool (*check)(const SimWorld *world, Error *err);
    /* Builds what is derived from the tables: for a new world, a loaded one, or new definitions. */
    void (*rebuild)(SimWorld *world);
    /* Frees what `rebuild` and the ticks allocated outside the tables. Safe on zeroes. */
    void (*release)(SimWorld *world);
} SimModule;

/* In the order that they are rebuilt. */
extern const SimModule *const sim_modules[];
extern const size_t sim_module_count;

extern const SimModule units_module, terrain_module, crowd_module, travel_module, orders_module,
    brain_module, combat_module, rules_module, vision_module;
