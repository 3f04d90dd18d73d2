/* What the readers of the rules share. */
#pragma once

#include "common/integer.h"
#include "rules/rules.h"

/* A creep, and the entry that describes it. */
typedef struct Traveller {
    Json *entry;
    SimSpawn spawn;
    Vec2 area;
} Traveller;

typedef struct Travellers {
    ARRAY(Traveller) list;
    uint32_t route_capacity; /* of defs->routes, once goals have been added to it */
} Travellers;

/* Turns the entry's "goal" into a route of one point, and lists the unit if it is a creep. */
void traveller_read(Loader *loader, Travellers *travellers, Json *entry, SimSpawn *spawn,
                    Vec2 area);
/* Lists the lanes, and reports each creep that cannot get through. */
void travellers_check(Loader *loader, const Travellers *travellers);

void spawners_read(Loader *loader, Travellers *travellers);
void script_read(Loader *loader, Travellers *travellers);

/* "floor", "wall", "void" or the name of an obstacle type. */
Cell cell_read(const Loader *loader, const Json *value);

static inline uint32_t loader_ticks(const Loader *loader, const Json *value,
                                    double fallback_seconds)
{
    return json_ticks(value, loader->defs->tick_rate, fallback_seconds);
}
