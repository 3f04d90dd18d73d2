/* All that is drawn over the map. */
#pragma once

#include "state/play.h"

void hud_draw(Play *play);
