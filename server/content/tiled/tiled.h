/* Maps from the Tiled editor. Its XML is put in the shape of its JSON, so one reader does both. */
#pragma once

#include "document.h"
#include "loader.h"

/* A map, tileset or template, whose "type" says which. NULL after a mistake. */
Json *tiled_parse_xml(const JsonFile *file, Text text);

/*
 * Makes the grid, and adds the marked objects to the scenario's JSON. `settings` is the scenario's
 * "map", or NULL if there is no scenario.
 */
void tiled_read(Loader *loader, const Document *document, Json *settings);
