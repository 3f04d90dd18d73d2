#pragma once

#include "rules/rules.h"

/* The turn of a commander that only trains and attacks. */
void simple_take_turn(Rules *rules, SimTeamId team);
