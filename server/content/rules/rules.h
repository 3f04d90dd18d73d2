/* Reads the rules of a game. docs/rules.md describes the keys. */
#pragma once

#include "loader/loader.h"

/* Obstacle types, and the map's legend, which names them. */
void rules_read_obstacles(Loader *loader);

/* Types' costs and footprints, and what teams start with. */
void rules_read_economy(Loader *loader);

/* Spawners, waves, the script and endings; and whether every creep can get where it is sent. */
void rules_read(Loader *loader);
