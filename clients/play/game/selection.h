#pragma once

#include "game/economy.h"

enum {
    GROUP_COUNT = 10
};

typedef ARRAY(uint32_t) UnitList;

typedef struct UnitSelection {
    UnitList units; /* in ascending order; the player's own, or one of anybody's */
    UnitList groups[GROUP_COUNT];
    /* What the player's units among them are like, as of selection_update. */
    uint32_t own, movers, armed, trainers;
    uint32_t gatherers, builders, sites;
    uint32_t sellable;
    Price refund;     /* for all of those */
    uint32_t stances; /* a bit for each that a fighter has */
    Vec2 centre;
} UnitSelection;

/* Drops the units that are gone, and sums up the rest. */
void selection_update(UnitSelection *selection, const Game *game);
void selection_free(UnitSelection *selection);
bool selection_has(const UnitSelection *selection, uint32_t id);

/* With `add`, these keep what was selected, and a unit that was is taken out. `unit` may be NULL.
 */
void select_unit(UnitSelection *selection, const Game *game, const MusterUnit *unit, bool add);
/* Buildings only if there is nothing else of the player's there. */
void select_area(UnitSelection *selection, const Game *game, Rect area, bool add);
void select_type(UnitSelection *selection, const Game *game, Rect area, uint32_t type, bool add);
/* All that move, but for workers. */
void select_army(UnitSelection *selection, const Game *game);
/* The next after the selected one, or all of them. With none, the selection stays. */
void select_idle_workers(UnitSelection *selection, const Game *game, bool all);
void select_group(UnitSelection *selection, const Game *game, int group, bool add);

void selection_store_group(UnitSelection *selection, int group, bool add);
