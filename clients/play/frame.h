#pragma once

#include "state/play.h"

/* Reads the match and the player's input, and draws. The caller presents the canvas. */
void play_frame(Play *play);
