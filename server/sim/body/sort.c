/*
 * Sorting after a tick. Few bodies change row, and those that stay are nearly in order, so the
 * serial part only counts those that changed, and each row then sorts the parts of itself that
 * need it, in parallel.
 */
#include "move.h"

static inline void change_row(CrowdIndex *index, RowChange change)
{
    if (change.from != NO_ROW) {
        /* Onward from its old place, which is among those bits: it may have gone anywhere. */
        index->rows[change.from].unsorted |= -index->rows[change.from].unsorted;
    }
    if (change.from == change.to) {
        return;
    }
    index->row_of.items[change.slot] = change.to;
    if (change.from != NO_ROW) {
        index->rows[change.from].count--;
    }
    if (change.to != NO_ROW) {
        Row *row = &index->rows[change.to];
        ARRAY_PUSH(&index->arrivals, (RowArrival){change.slot, change.x, row->last_arrival});
        row->last_arrival = index->arrivals.count;
        row->count++;
        row->unsorted |= stretch_onward(index, change.x);
    }
}

static RowChange change_of_displaced(const Crowd *crowd, SimSlot slot)
{
    Vec2 place = crowd->bodies[slot].position;
    bool gone = crowd->core->units[slot].life == LIFE_NONE;
    return (RowChange){slot, place.x, crowd->index->row_of.items[slot],
                       gone ? NO_ROW : (uint16_t)place.y};
}

static void reassign_all(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    uint64_t *is_displaced = index->is_displaced.items;
    index->arrivals.count = 0;
    for (uint32_t w = 0; w < index->workers.count; w++) {
        CrowdWorker *worker = &index->workers.items[w];
        for (uint32_t i = 0; i < worker->left_row.count; i++) {
            RowChange change = worker->left_row.items[i];
            if (!(is_displaced[change.slot / 64] >> change.slot % 64 & 1)) {
                change_row(index, change);
            }
        }
        worker->left_row.count = 0;
    }
    for (uint32_t i = 0; i < index->displaced.count; i++) {
        SimSlot slot = index->displaced.items[i];
        change_row(index, change_of_displaced(crowd, slot));
        is_displaced[slot / 64] = 0;
    }
    index->displaced.count = 0;
}

/* A row stays where it is if it nearly fits there, so that few shift when one before them grows. */
static uint32_t place_row(const Row *row, uint32_t first_free)
{
    if (row->count == 0) {
        return first_free;
    }
    bool stays = row->sorted_start >= first_free && row->sorted_start <= first_free + MOST_ROW_GAP;
    return stays ? row->sorted_start : first_free + ROW_ALIGNMENT;
}

/* Gives each row its place, and lists those that have changed or must shift. */
static void lay_out_rows(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    Columns *columns = &index->columns;
    uint32_t first_free = 0;
    index->busy_rows.count = 0;
    for (int y = 0; y < index->row_count; y++) {
        Row *row = &index->rows[y];
        row->start = place_row(row, first_free);
        first_free = row->start + row_padded(row->count);
        if (row->count > 0 && row->start != row->sorted_start) {
            row->unsorted = UINT64_MAX;
        }
        if (row->unsorted) {
            ARRAY_PUSH(&index->busy_rows, (uint32_t)y);
            if (row->sorted_count > 0) {
                memcpy(columns->unsorted_slot + row->sorted_start,
                       columns->slot + row->sorted_start, row->sorted_count * sizeof(SimSlot));
            }
        }
    }
    /* Enough for rows' padding and gaps, so that walking about seldom allocates. */
    uint32_t spare = first_free / 4 + MOST_ROW_GAP * (uint32_t)index->row_count;
    columns_reserve(columns, first_free + 1, spare, crowd->has_layers);
}

/* Sorting a whole army at once leaves the lists far longer than walking will ever need. */
static void trim_lists(CrowdIndex *index)
{
    if (index->arrivals.count > 4096 + index->row_of.count / 4 * 3) {
        ARRAY_CLEAR(&index->arrivals);
        ARRAY_CLEAR(&index->displaced);
    }
}

void crowd_sort(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    if (index->unsorted) {
        reassign_all(crowd);
        lay_out_rows(crowd);
        crowd_run_rows(crowd, crowd_kernels()->sort_row);
        trim_lists(index);
        index->unsorted = false;
    }
}
