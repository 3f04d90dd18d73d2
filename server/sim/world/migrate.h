#pragma once

#include "world.h"

/* Fills in what a save of revision 1 kept elsewhere. Does nothing to a later one. */
void migrate_minds(ByteReader tables, SimWorld *world);
