/* Builds a hierarchy, and mends it when cells change. Both make each chunk in the same way. */
#pragma once

#include "transit.h"

typedef ARRAY(uint32_t) IndexList;

/* Scratch memory. Zero is ready. */
typedef struct Builder {
    Transit transit;
    PortalList portals;
    IndexList tasks;   /* chunks of the level in hand that may be out of date */
    IndexList changed; /* chunks of the level below it that were */
} Builder;

void builder_release(Builder *builder);

Hierarchy *builder_create_hierarchy(Builder *builder, const Grid *grid, int span);
void builder_destroy_hierarchy(Hierarchy *hierarchy);

void builder_repair(Builder *builder, Hierarchy *hierarchy, const Point *cells, uint32_t count);
