/* The readers of a scenario's main sections. scenario/read.c lists their order. */
#pragma once

#include "formats/document.h"
#include "loader/loader.h"

void includes_read(Loader *loader);
void teams_read(Loader *loader);
void terrain_read(Loader *loader);
void types_read(Loader *loader);
void map_read(Loader *loader);
void routes_read(Loader *loader);
void units_read(Loader *loader);

/* Plain floor, ground and air. */
void terrain_set_standard(SimDefs *defs);
/* Ground, if the value is absent. */
uint8_t terrain_read_class(const Loader *loader, const Json *value);
void terrain_check_classes(const Loader *loader);

void map_set_standard_legend(Cell legend[LEGEND_SIZE]);
/* `settings` is the scenario's "map", or NULL for a map with no scenario. */
void map_read_document(Loader *loader, const Document *document, Json *settings);
