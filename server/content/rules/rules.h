/* Reads the rules of a game. docs/rules.md describes the keys. */
#pragma once

#include "loader/loader.h"

/* Obstacle types, and the map's legend, which names them. */
void rules_read_obstacles(Loader *loader);

/* The names that rules can use, the vars and the tags. */
void language_read_names(Loader *loader);
/* Statuses, abilities and hooks, once the types' brains are known. */
void effects_read(Loader *loader);
/* Hands the tables over to the definitions. Call it last, even after a mistake. */
void language_publish(Loader *loader);

/* Types' costs and footprints, and what teams start with. */
void rules_read_economy(Loader *loader);

/* Spawners, waves, the script and endings; and whether every creep can get where it is sent. */
void rules_read(Loader *loader);
