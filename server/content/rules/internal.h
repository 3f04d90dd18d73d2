/* What the readers of the rules share. */
#pragma once

#include "common/integer.h"
#include "rules/language.h"
#include "rules/rules.h"

/* Turns the entry's "goal" into a route of one point, and lists the unit if it has a route. */
void creep_read(Loader *loader, Json *entry, SimSpawn *spawn, Vec2 area, bool has_place);
/* Lists the lanes, and reports each creep that cannot get through. */
void creeps_check(Loader *loader);

void spawners_read(Loader *loader);
void script_read(Loader *loader);

/* effects.c: the names of statuses and abilities, and all tags. */
void effects_read_names(Loader *loader);

/* "floor", "wall", "void" or the name of an obstacle type. */
Cell cell_read(const Loader *loader, const Json *value);

/* type_lists.c: of buildings, or else of what is trained. */
SimTypeList type_list_read(Loader *loader, Json *list, bool buildings);
SimTypeList type_list_read_any(Loader *loader, Json *list);

/* resources.c: sources, workers, depots, supply and research. It needs the types' costs. */
void resources_read(Loader *loader);
SimRequirements requirements_read(Loader *loader, Json *list);

/* Warns of what can never be delivered, built or trained. */
void tech_tree_check(Loader *loader);
