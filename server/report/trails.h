/* Where units have been, in bounded memory: the busier the run, the coarser the trails. */
#pragma once

#include "common/memory.h"
#include "sim/world.h"

typedef struct Trail {
    SimUnitId id;
    SimTeamId team;
    bool died;
    ARRAY(Vec2) points;
    /* The last leg grows while the unit stays near this ray from the leg's start. */
    Vec2 heading;
    float reach; /* along it; zero until there is a heading */
} Trail;

/* Set `tolerance`, and leave the rest zero. */
typedef struct Trails {
    float tolerance;   /* how far a trail may stray from the truth, in cells */
    uint32_t thinning; /* one unit in two to this power has a trail */
    ARRAY(Trail) all;
    ARRAY(uint32_t) by_slot; /* an index into `all` plus one, or zero */
    size_t point_count;
} Trails;

void trails_extend(Trails *trails, const SimWorld *world);
void trails_release(Trails *trails);
