#include "scenes/quality.h"

#include "common/integer.h"
#include "common/memory.h"

#include <stdlib.h>

static const float OVERLAP_DISTANCE = 0.72f;
static const float ARRIVAL_DISTANCE = 2;
static const float UNDER_WAY_DISTANCE = 0.25f;

uint32_t quality_positions(const SimWorld *world, Vec2 *positions)
{
    uint32_t count = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        SimUnitView unit;
        if (sim_unit_view(world, slot, &unit) && !unit.dead) {
            positions[count++] = unit.position;
        }
    }
    return count;
}

/* A list of units for each cell. Links hold a unit's index plus one, so that zero ends a list. */
typedef struct CellLists {
    const CellMap *map;
    uint32_t *first, *next;
} CellLists;

static int column_of(const CellMap *map, float x)
{
    return int_clamp((int)x, 0, map->width - 1);
}

static int row_of(const CellMap *map, float y)
{
    return int_clamp((int)y, 0, map->height - 1);
}

static bool overlaps_another(const CellLists *lists, const Vec2 *positions, uint32_t unit)
{
    const CellMap *map = lists->map;
    Vec2 at = positions[unit];
    for (int y = row_of(map, at.y - 1); y <= row_of(map, at.y + 1); y++) {
        for (int x = column_of(map, at.x - 1); x <= column_of(map, at.x + 1); x++) {
            uint32_t link = lists->first[y * map->width + x];
            for (; link; link = lists->next[link - 1]) {
                if (link - 1 != unit && vec2_distance(at, positions[link - 1]) < OVERLAP_DISTANCE) {
                    return true;
                }
            }
        }
    }
    return false;
}

double quality_overlap(const CellMap *map, const Vec2 *positions, uint32_t count)
{
    CellLists lists = {
        .map = map,
        .first = memory_alloc((size_t)map->width * map->height, sizeof(uint32_t)),
        .next = memory_alloc(count, sizeof(uint32_t)),
    };
    for (uint32_t unit = 0; unit < count; unit++) {
        int cell = row_of(map, positions[unit].y) * map->width + column_of(map, positions[unit].x);
        lists.next[unit] = lists.first[cell];
        lists.first[cell] = unit + 1;
    }
    uint32_t overlapping = 0;
    for (uint32_t unit = 0; unit < count; unit++) {
        overlapping += overlaps_another(&lists, positions, unit);
    }
    free(lists.first);
    free(lists.next);
    return count ? (double)overlapping / count : 0;
}

static uint32_t count_within(const Vec2 *a, const Vec2 *b, uint32_t count, float distance)
{
    uint32_t within = 0;
    for (uint32_t unit = 0; unit < count; unit++) {
        within += vec2_distance(a[unit], b[unit]) <= distance;
    }
    return within;
}

double quality_arrived(const Vec2 *positions, const Vec2 *goals, uint32_t count)
{
    return count ? (double)count_within(positions, goals, count, ARRIVAL_DISTANCE) / count : 0;
}

uint32_t quality_under_way(const Vec2 *positions, const Vec2 *starts, uint32_t count)
{
    return count - count_within(positions, starts, count, UNDER_WAY_DISTANCE);
}

uint32_t quality_in_walls(const CellMap *map, const Vec2 *positions, uint32_t count)
{
    uint32_t inside = 0;
    for (uint32_t unit = 0; unit < count; unit++) {
        Vec2 at = positions[unit];
        inside += cell_kind(cells_at(map, (int)floorf(at.x), (int)floorf(at.y))) != CELL_FLOOR;
    }
    return inside;
}
