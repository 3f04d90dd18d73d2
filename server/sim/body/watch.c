/* Where something has changed, so that rules which watch a place need not look at it every tick. */
#include "index.h"

void crowd_note_stats(Crowd *crowd, SimSlot slot)
{
    Vec2 place = crowd->bodies[slot].position;
    Row *row = &crowd->index->rows[(int)place.y];
    uint64_t bit = (uint64_t)1 << stretch_bit(crowd->index, place.x);
    row_mark_dirty(row, bit);
    row->changed |= bit;
    if (crowd->has_layers) {
        row->unsorted |= bit;
        crowd->index->unsorted = true;
    }
}

void crowd_set_passing(Crowd *crowd, SimSlot slot, bool passing)
{
    if (crowd->passing && crowd->passing[slot] != passing) {
        crowd->passing[slot] = passing;
        crowd_note_stats(crowd, slot);
    }
}

static uint64_t changes_between(const CrowdIndex *index, float top, float bottom)
{
    uint64_t changed = 0;
    int last = (int)float_min(bottom, (float)index->row_count - 1);
    for (int y = (int)float_clamp(top, 0, MAP_MAX_SIDE); y <= last; y++) {
        changed |= index->rows[y].changed;
    }
    return changed;
}

bool crowd_changed_in(const Crowd *crowd, Vec2 corner, Vec2 size)
{
    float left = float_clamp(corner.x, 0, MAP_MAX_SIDE),
          right = float_clamp(corner.x + size.x, 0, MAP_MAX_SIDE);
    return changes_between(crowd->index, corner.y, float_max(corner.y + size.y, 0)) &
           stretch_span(crowd->index, left, right);
}

void crowd_mark_near_changes(const Crowd *crowd, float reach, uint64_t *slots)
{
    const CrowdIndex *index = crowd->index;
    for (int y = 0; y < index->row_count; y++) {
        const Row *row = &index->rows[y];
        uint64_t near =
            row->count ? changes_between(index, (float)y - reach - 1, (float)y + reach + 1) : 0;
        for (int i = 0; i <= (int)reach >> index->stretch_shift; i++) {
            near |= near << 1 | near >> 1;
        }
        for (uint32_t at = row->start; near && at < row->start + row->count; at++) {
            SimSlot slot = index->columns.slot[at];
            slots[slot / 64] |= (near >> stretch_bit(index, index->columns.x[at]) & 1) << slot % 64;
        }
    }
}

void crowd_forget_changes(Crowd *crowd)
{
    for (int y = 0; y < crowd->index->row_count; y++) {
        crowd->index->rows[y].changed = 0;
    }
}
