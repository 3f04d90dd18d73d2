/* Scenes with the same few terrains and types. */
#pragma once

#include "support/units.h"

/* The terrains, as they are numbered. */
enum {
    SWAMP = 1,
    ROAD,
    WATER,
    MUD
};

/*
 * The text of a scenario whose map has these rows, with `,` swamp, `=` road and `~` water, the
 * teams blue and red, and the types ship, hover, bird, hawk, hut, dock and a few more. `rest` gives
 * its other keys.
 */
const char *land_text(const char *rows, const char *rest);
Scene *land_open(const char *rows, const char *rest);

/* The rows of an open field. */
const char *plain_rows(int width, int height);
void lay(Scene *scene, int x, int y, int width, int height, Cell cell);
Cell cell_under(const Scene *scene, const char *name);

/* Orders the units of a name there, and returns the seconds until the first is within a cell. */
double seconds_to(Scene *scene, const char *name, float x, float y);

/* Runs a tick in which blue builds there. */
SimRefusal build_at(Scene *scene, const char *type, float x, float y);
