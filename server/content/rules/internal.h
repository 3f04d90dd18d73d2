/* What the readers of the rules share. */
#pragma once

#include "common/integer.h"
#include "rules/rules.h"

/* A creep, and the entry that describes it. */
typedef struct CreepEntry {
    Json *entry;
    SimSpawn spawn;
    Vec2 area;
} CreepEntry;

typedef struct CreepList {
    ARRAY(CreepEntry) list;
    uint32_t route_capacity; /* of defs->routes, once goals have been added to it */
} CreepList;

/* Turns the entry's "goal" into a route of one point, and lists the unit if it is a creep. */
void creep_read(Loader *loader, CreepList *creeps, Json *entry, SimSpawn *spawn, Vec2 area);
/* Lists the lanes, and reports each creep that cannot get through. */
void creeps_check(Loader *loader, const CreepList *creeps);

void spawners_read(Loader *loader, CreepList *creeps);
void script_read(Loader *loader, CreepList *creeps);

/* "floor", "wall", "void" or the name of an obstacle type. */
Cell cell_read(const Loader *loader, const Json *value);
