#pragma once

#include "state/play.h"

/* Acts on all that the player has done since the last frame. */
void input_read(Play *play);
