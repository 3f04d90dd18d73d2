#include "brain/flood.h"

#include <stdlib.h>

static uint32_t *steps_at(const Flood *flood, Spot spot)
{
    return &flood->steps[spot.y * flood->map->width + spot.x];
}

void flood_clear(Flood *flood)
{
    for (uint32_t i = 0; i < flood->reached.count; i++) {
        *steps_at(flood, flood->reached.items[i]) = 0;
    }
    flood->reached.count = flood->taken = 0;
}

void flood_start(Flood *flood, const CellMap *map, Spot origin)
{
    if (!flood->steps) {
        flood->map = map;
        flood->steps = memory_alloc((size_t)map->width * (size_t)map->height, sizeof(uint32_t));
    }
    flood_clear(flood);
    *steps_at(flood, origin) = 1;
    ARRAY_PUSH(&flood->reached, origin);
}

void flood_release(Flood *flood)
{
    free(flood->steps);
    free(flood->reached.items);
}

bool flood_take(Flood *flood, Spot *spot)
{
    if (flood->taken == flood->reached.count) {
        return false;
    }
    *spot = flood->reached.items[flood->taken++];
    return true;
}

void flood_spread(Flood *flood, Spot spot)
{
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        Spot next = spot_beside(spot, side);
        if (cells_are_floor(flood->map, next.x, next.y) && *steps_at(flood, next) == 0) {
            *steps_at(flood, next) = *steps_at(flood, spot) + 1;
            ARRAY_PUSH(&flood->reached, next);
        }
    }
}

uint32_t flood_steps(const Flood *flood, Spot spot)
{
    return cells_contain(flood->map, spot.x, spot.y) ? *steps_at(flood, spot) - 1 : FLOOD_UNREACHED;
}
