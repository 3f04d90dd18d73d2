/* The readers of a scenario's sections. loader.c lists their order. */
#pragma once

#include "loader.h"
#include "recipe.h"

/* Fills `defs` from the recipe. Mistakes and warnings are left in the reader. */
void loader_run(Recipe *recipe, JsonReader *reader, SimDefs *defs, Arena *arena);

void teams_read(Loader *loader);
void types_read(Loader *loader);
void routes_read(Loader *loader);
void units_read(Loader *loader);

/* Applies one "path=value" to the scenario's JSON. */
void override_apply(Loader *loader, const char *text);
