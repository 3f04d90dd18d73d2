#pragma once

#include "sim/command.h"

static const char *const STANCE_WORDS[SIM_STANCE_COUNT] = {
    [SIM_STANCE_AGGRESSIVE] = "aggressive",
    [SIM_STANCE_DEFENSIVE] = "defensive",
    [SIM_STANCE_HOLD_GROUND] = "hold_ground",
    [SIM_STANCE_HOLD_FIRE] = "hold_fire",
};
