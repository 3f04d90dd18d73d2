/* What a unit's columns of details say, by its type's definition. */
#pragma once

#include "tracks.h"

typedef struct UnitStats {
    int32_t max_hp;
    float speed, sight, range;
    uint32_t effect_flags; /* of all its statuses */
    bool is_detailed;
    float progress; /* below 1 for a site */
} UnitStats;

/* `type` is the track's. */
UnitStats track_stats(const Definitions *definitions, const UnitType *type, const Track *track);

/* The status in a column of kind DETAIL_STATUS, with its stacks. False if there is none. */
bool detail_effect(const Definitions *definitions, uint32_t detail, MusterValue *effect);
