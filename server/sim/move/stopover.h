/*
 * A hopper searches for its way at every hop. In a large match it searches only as far as a
 * stopover, a cell some way along a walker's route, so a hop costs the same however far it goes.
 */
#pragma once

#include "cell_search.h"

/*
 * The cell to search for in place of `end`, which the hopper can reach. A new route takes its work
 * from `budget`. False if one is needed and that is spent.
 */
bool stopover_choose(Travel *travel, SimSlot slot, CellPoint end, uint32_t *budget,
                     CellPoint *stopover);

/* Has it choose afresh the next time. */
void stopover_forget(Hop *hop);
