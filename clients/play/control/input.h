#pragma once

#include "play.h"

/* Acts on all that the player has done since the last frame. */
void input_read(Play *play);

void keys_take(Play *play, const SDL_KeyboardEvent *key);
void mouse_take(Play *play, const SDL_Event *event);

/* The unit that a click at the pointer would hit, or NULL. */
const MusterUnit *unit_under_pointer(const Play *play);
/* Whether the pointer is on the map, and not on a panel. */
bool points_at_map(const Play *play);
