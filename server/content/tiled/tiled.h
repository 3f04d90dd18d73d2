/* Maps from the Tiled editor. Its XML is put in the shape of its JSON, so one reader does both. */
#pragma once

#include "formats/document.h"
#include "loader/loader.h"

/*
 * Makes the grid, and adds the marked objects to the scenario's JSON. `settings` is the scenario's
 * "map", or NULL if there is no scenario.
 */
void tiled_read(Loader *loader, const Document *document, Json *settings);
