/* The grid, from whichever form the scenario gives it in. */
#pragma once

#include "document.h"
#include "loader.h"

void map_set_standard_legend(Cell legend[LEGEND_SIZE]);

/* Reads the scenario's "map". */
void map_read(Loader *loader);

/* Whether the document is a map rather than a scenario. */
bool map_is_bare(const Document *document);
void map_read_bare(Loader *loader, const Document *document);

/* Makes the grid, all floor, unless there has been a mistake. The caller has checked the size. */
bool map_create(Loader *loader, int width, int height);
/* The cell that a text of one letter stands for. */
Cell map_letter(const Loader *loader, const Json *value, Cell fallback);

/* Whether the text begins like a Moving AI map. */
bool moving_ai_starts(const char *text);
void moving_ai_read(Loader *loader, const JsonFile *file, Text text);
