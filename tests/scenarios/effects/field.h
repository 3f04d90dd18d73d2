/* An open field with two teams, for a test to add its rules to. */
#pragma once

#include "support/player.h"

#define FIELD                                                                                    \
    "{'map': {'size': [60, 20]}, 'teams': [{'name': 'blue', 'seats': 2, 'gold': 100}, {'name': " \
    "'red'}],"

#define open_field(text) scene_open("%s", FIELD text "}")
#define EVENTS(scene, kind) scene_count_events(scene, SIM_EVENT_##kind, 0)
