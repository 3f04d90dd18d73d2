/* Where the panels are in the window, and what is under the pointer. */
#pragma once

#include "state/play.h"

enum {
    TIMELINE_HEIGHT = 40,
    CLICK_SLACK = 5 /* pixels */
};

/* Where a replay's line of time is. */
Rect timeline_place(const Play *play);
Rect summary_place(const Play *play);

/* After a change of the selection or of the order being aimed. */
void play_update_panel(Play *play);

bool points_at_minimap(const Play *play);
/* Whether the pointer is on the map, and not on a panel. */
bool points_at_map(const Play *play);
/* On the map, also through the minimap. */
Vec2 pointed_place(const Play *play);
/* The unit that a click at the pointer would hit, or NULL. */
const MusterUnit *unit_under_pointer(const Play *play);
