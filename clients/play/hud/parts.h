#pragma once

#include "state/layout.h"

/* The parts of hud_draw. */
void top_bar_draw(const Play *play);
/* Returns the y at which it ends. */
float goals_draw(const Play *play, float top);
void markers_draw(const Play *play);
void summary_draw(const Play *play);
void buttons_draw(const Play *play);
void inspector_draw(const Play *play);
void timeline_draw(const Play *play);
