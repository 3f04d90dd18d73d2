/*
 * Sorting after a tick. Few bodies change row, and those that stay are nearly in order, so the
 * serial part only counts those that changed, and each row then mends itself in parallel.
 */
#include "common/sort.h"
#include "crowd/index.h"

static void refile(SimWorld *world, SimSlot slot)
{
    CrowdIndex *index = world->crowd.index;
    bool gone = index->team_of.items[slot] == SIM_NO_TEAM && world->units[slot].life == LIFE_NONE;
    uint16_t from = index->row_of.items[slot];
    uint16_t to = gone ? NOT_FILED : (uint16_t)world->bodies[slot].position.y;
    if (from == to) {
        return;
    }
    index->row_of.items[slot] = to;
    if (from != NOT_FILED) {
        index->rows[from].count--;
    }
    if (to != NOT_FILED) {
        Row *row = &index->rows[to];
        ARRAY_PUSH(&index->arrivals, (Arrival){slot, row->last_arrival});
        row->last_arrival = index->arrivals.count;
        row->count++;
        row->unsorted = true;
    }
}

static void refile_all(SimWorld *world)
{
    CrowdIndex *index = world->crowd.index;
    index->arrivals.count = 0;
    for (uint32_t i = 0; i < index->misfiled.count; i++) {
        refile(world, index->misfiled.items[i]);
    }
    index->misfiled.count = 0;
    for (uint32_t w = 0; w < index->workers.count; w++) {
        CrowdWorker *worker = &index->workers.items[w];
        for (uint32_t i = 0; i < worker->left_row.count; i++) {
            refile(world, worker->left_row.items[i]);
        }
        worker->left_row.count = 0;
    }
}

/* Gives each row its place, and lists those that have changed or must shift. */
static void lay_out_rows(CrowdIndex *index)
{
    Columns *columns = &index->columns;
    uint32_t start = 0;
    index->busy_rows.count = 0;
    for (int y = 0; y < index->row_count; y++) {
        Row *row = &index->rows[y];
        row->start = start;
        start += row_padded(row->count);
        if (row->unsorted || (row->count > 0 && row->start != row->sorted_start)) {
            ARRAY_PUSH(&index->busy_rows, (uint32_t)y);
            if (row->sorted_count > 0) {
                memcpy(columns->unsorted_slot + row->sorted_start,
                       columns->slot + row->sorted_start, row->sorted_count * sizeof(SimSlot));
            }
        }
    }
    columns_reserve(index, start + 1);
}

static uint32_t gather_stayers(const SimWorld *world, int y, uint64_t *keys)
{
    const CrowdIndex *index = world->crowd.index;
    const Row *row = &index->rows[y];
    const SimSlot *slots = index->columns.unsorted_slot + row->sorted_start;
    uint32_t count = 0;
    for (uint32_t i = 0; i < row->sorted_count; i++) {
        keys[count] = sort_key(world->bodies[slots[i]].position.x, slots[i]);
        count += index->row_of.items[slots[i]] == y;
    }
    return count;
}

/* The list runs backward, and filling from the end restores the rough order they came in. */
static void gather_arrivals(const SimWorld *world, const Row *row, uint64_t *keys, uint32_t count)
{
    const Arrival *arrivals = world->crowd.index->arrivals.items;
    for (uint32_t at = row->last_arrival; at; at = arrivals[at - 1].previous) {
        SimSlot slot = arrivals[at - 1].slot;
        keys[--count] = sort_key(world->bodies[slot].position.x, slot);
    }
}

/* Both lists end with a key above all others. */
static void merge(const uint64_t *a, const uint64_t *b, SimSlot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = sort_key_index(*a < *b ? *a++ : *b++);
    }
}

static void order_slots(SimWorld *world, int y, CrowdWorker *worker)
{
    CrowdIndex *index = world->crowd.index;
    const Row *row = &index->rows[y];
    ARRAY_RESERVE(&worker->keys, 2 * row->count + 2);
    uint64_t *stayers = worker->keys.items, *spare = stayers + row->count + 2;
    uint32_t stayed = gather_stayers(world, y, stayers), arrived = row->count - stayed;
    uint64_t *arrivals = stayers + stayed + 1;
    gather_arrivals(world, row, arrivals, arrived);
    sort_keys(stayers, spare, stayed);
    sort_keys(arrivals, spare, arrived);
    stayers[stayed] = arrivals[arrived] = UINT64_MAX;
    merge(stayers, arrivals, index->columns.slot + row->start, row->count);
}

static void fill_columns(SimWorld *world, int y)
{
    CrowdIndex *index = world->crowd.index;
    const Columns columns = index->columns;
    Row *row = &index->rows[y];
    Segment *segments = index->segments + y * index->segments_per_row;
    memset(segments, 0, (size_t)index->segments_per_row * sizeof *segments);
    uint32_t start = row->start, end = start + row->count;
    for (uint32_t at = start; at < end; at++) {
        SimSlot slot = columns.slot[at];
        Vec2 position = world->bodies[slot].position;
        SimTeamId team = index->team_of.items[slot];
        SimTeamMask bit = team == SIM_NO_TEAM ? 0 : sim_team_bit(team);
        columns.x[at] = position.x;
        columns.y[at] = position.y;
        columns.team[at] = bit;
        columns.friends[at] = bit ? world->defs->teams[team].friends : 0;
        Segment *segment = &segments[(int)position.x >> SEGMENT_SHIFT];
        segment[0].teams |= bit;
        segment[1].start = at + 1 - start;
    }
    for (uint32_t at = end; at < start + row_padded(row->count); at++) {
        columns.slot[at] = columns.team[at] = columns.friends[at] = 0;
        columns.x[at] = columns.y[at] = 0;
    }
    row->teams = 0;
    uint32_t passed = 0;
    for (int i = 0; i < index->segments_per_row; i++) {
        segments[i].start = passed = u32_max(passed, segments[i].start);
        row->teams |= segments[i].teams;
    }
}

static void sort_row(SimWorld *world, int y, CrowdWorker *worker)
{
    order_slots(world, y, worker);
    fill_columns(world, y);
    Row *row = &world->crowd.index->rows[y];
    row->sorted_start = row->start;
    row->sorted_count = row->count;
    row->last_arrival = 0;
    row->unsorted = false;
    row->unloaded = true;
}

/* Filing a whole army at once leaves the lists far longer than walking will ever need. */
static void trim_lists(CrowdIndex *index)
{
    if (index->arrivals.count > 4096 + index->row_of.count / 4 * 3) {
        ARRAY_CLEAR(&index->arrivals);
        ARRAY_CLEAR(&index->misfiled);
    }
}

void crowd_sort(SimWorld *world)
{
    CrowdIndex *index = world->crowd.index;
    if (index->unsorted) {
        refile_all(world);
        lay_out_rows(index);
        crowd_run_rows(world, sort_row);
        trim_lists(index);
        index->unsorted = false;
    }
}
