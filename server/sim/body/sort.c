/*
 * Sorting after a tick. Few bodies change row, and those that stay are nearly in order, so the
 * serial part only counts those that changed, and each row then mends the parts of itself that
 * need it, in parallel.
 */
#include "common/sort.h"
#include "index.h"

enum {
    PREFETCH_DISTANCE = 48
};

/*
 * The segments under a run of a row's unsorted bits. A move marks every stretch that it crosses,
 * and joining or leaving marks all to the row's end, so only a last part can gain or lose a body.
 */
typedef struct Part {
    int y, first_segment, end_segment;
    uint32_t start, old_count, count; /* within the row */
} Part;

static void reassign(Crowd *crowd, SimSlot slot)
{
    CrowdIndex *index = crowd->index;
    bool gone =
        index->team_of.items[slot] == SIM_NO_TEAM && crowd->core->units[slot].life == LIFE_NONE;
    uint16_t from = index->row_of.items[slot];
    uint16_t to = gone ? NO_ROW : (uint16_t)crowd->bodies[slot].position.y;
    if (from != NO_ROW) {
        /* Onward from its old place, which is among those bits: it may have gone anywhere. */
        index->rows[from].unsorted |= -index->rows[from].unsorted;
    }
    if (from == to) {
        return;
    }
    index->row_of.items[slot] = to;
    if (from != NO_ROW) {
        index->rows[from].count--;
    }
    if (to != NO_ROW) {
        Row *row = &index->rows[to];
        ARRAY_PUSH(&index->arrivals, (RowArrival){slot, row->last_arrival});
        row->last_arrival = index->arrivals.count;
        row->count++;
        row->unsorted |= stretch_onward(index, crowd->bodies[slot].position.x);
    }
}

static void reassign_each(Crowd *crowd, const SimSlot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        memory_prefetch(&crowd->bodies[slots[u32_min(i + PREFETCH_DISTANCE, count - 1)]]);
        reassign(crowd, slots[i]);
    }
}

static void reassign_all(Crowd *crowd)
{
    CrowdIndex *index = crowd->index;
    index->arrivals.count = 0;
    reassign_each(crowd, index->displaced.items, index->displaced.count);
    index->displaced.count = 0;
    for (uint32_t w = 0; w < index->workers.count; w++) {
        CrowdWorker *worker = &index->workers.items[w];
        reassign_each(crowd, worker->left_row.items, worker->left_row.count);
        worker->left_row.count = 0;
    }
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
    columns_reserve(crowd, first_free + 1);
}

static uint32_t gather_stayers(const Crowd *crowd, const Part *part, uint64_t *keys)
{
    const CrowdIndex *index = crowd->index;
    const SimSlot *slots =
        index->columns.unsorted_slot + index->rows[part->y].sorted_start + part->start;
    const Body *bodies = crowd->bodies;
    const uint16_t *row_of = index->row_of.items;
    uint32_t count = 0, old_count = part->old_count;
    for (uint32_t i = 0; i < old_count; i++) {
        if (i + PREFETCH_DISTANCE < old_count) {
            memory_prefetch(&bodies[slots[i + PREFETCH_DISTANCE]]);
        }
        keys[count] = sort_key(bodies[slots[i]].position.x, slots[i]);
        count += row_of[slots[i]] == part->y;
    }
    return count;
}

/* The list runs backward, and filling from the end restores the rough order they came in. */
static void gather_arrivals(const Crowd *crowd, const Row *row, uint64_t *keys, uint32_t count)
{
    const RowArrival *arrivals = crowd->index->arrivals.items;
    for (uint32_t at = row->last_arrival; count > 0; at = arrivals[at - 1].previous) {
        SimSlot slot = arrivals[at - 1].slot;
        keys[--count] = sort_key(crowd->bodies[slot].position.x, slot);
    }
}

/* Both lists end with a key above all others. */
static void merge(const uint64_t *a, const uint64_t *b, SimSlot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = sort_key_index(*a < *b ? *a++ : *b++);
    }
}

static void order_slots(Crowd *crowd, const Part *part, CrowdWorker *worker)
{
    CrowdIndex *index = crowd->index;
    const Row *row = &index->rows[part->y];
    ARRAY_RESERVE(&worker->keys, 2 * part->count + 2);
    uint64_t *stayers = worker->keys.items, *spare = stayers + part->count + 2;
    uint32_t stayed = gather_stayers(crowd, part, stayers), arrived = part->count - stayed;
    uint64_t *arrivals = stayers + stayed + 1;
    gather_arrivals(crowd, row, arrivals, arrived);
    sort_keys(stayers, spare, stayed);
    sort_keys(arrivals, spare, arrived);
    stayers[stayed] = arrivals[arrived] = UINT64_MAX;
    merge(stayers, arrivals, index->columns.slot + row->start + part->start, part->count);
}

static void fill_columns(Crowd *crowd, const Part *part)
{
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    const Body *bodies = crowd->bodies;
    const SimTeamId *team_of = index->team_of.items;
    uint32_t start = index->rows[part->y].start + part->start, end = start + part->count;
    for (uint32_t at = start; at < end; at++) {
        const Body *body = &bodies[columns.slot[at]];
        SimTeamId team = team_of[columns.slot[at]];
        bool lives = team != SIM_NO_TEAM;
        const float standing_radii[] = {0, body->radius};
        columns.x[at] = body->position.x;
        columns.y[at] = body->position.y;
        columns.standing_radius[at] = standing_radii[lives & body_mode_stands(body->posture)];
        columns.team[at] = lives ? sim_team_bit(team) : 0;
        columns.friends[at] = lives ? crowd->defs->teams[team].friends : 0;
    }
    for (uint32_t at = start; columns.layer && at < end; at++) {
        columns.layer[at] = body_layer(crowd, columns.slot[at]);
    }
}

static void fill_segments(const CrowdIndex *index, const Part *part)
{
    Segment *segments = row_segments(index, part->y);
    for (int i = part->first_segment; i < part->end_segment; i++) {
        segments[i].teams = segments[i + 1].start = 0;
    }
    const float *x = index->columns.x + index->rows[part->y].start;
    const SimTeamMask *team = index->columns.team + index->rows[part->y].start;
    SimTeamMask teams = 0;
    for (uint32_t at = part->start, end = at + part->count, last = 0; at < end; at++) {
        uint32_t segment = (uint32_t)(int)x[at] >> SEGMENT_SHIFT;
        segments[segment].teams = teams = (teams & -(uint32_t)(segment == last)) | team[at];
        segments[segment + 1].start = at + 1;
        last = segment;
    }
    uint32_t passed = part->start;
    for (int i = part->first_segment + 1; i <= part->end_segment; i++) {
        segments[i].start = passed = u32_max(passed, segments[i].start);
    }
}

/* The part that the lowest run of `stretches` covers. */
static Part first_part(const CrowdIndex *index, int y, uint64_t stretches)
{
    const Row *row = &index->rows[y];
    const Segment *segments = row_segments(index, y);
    uint64_t after = stretches + (stretches & -stretches);
    int scale = index->stretch_shift - SEGMENT_SHIFT, last = index->segments_per_row - 1;
    Part part = {.y = y,
                 .first_segment = __builtin_ctzll(stretches) << scale,
                 .end_segment = after ? int_min(__builtin_ctzll(after) << scale, last) : last};
    part.start = segments[part.first_segment].start;
    part.old_count = segments[part.end_segment].start - part.start;
    part.count = part.end_segment == last ? row->count - part.start : part.old_count;
    return part;
}

/* A segment with more than HEAP_BODIES holds two in turn of those that this looks at. */
static bool may_have_heap(const Columns *columns, const Row *row)
{
    const float *x = columns->x + row->start;
    for (uint32_t at = HEAP_BODIES / 2; at < row->count; at += HEAP_BODIES / 2) {
        if ((int)x[at - HEAP_BODIES / 2] >> SEGMENT_SHIFT == (int)x[at] >> SEGMENT_SHIFT) {
            return true;
        }
    }
    return false;
}

static void finish_row(CrowdIndex *index, int y)
{
    const Columns *columns = &index->columns;
    Row *row = &index->rows[y];
    for (uint32_t at = row->start + row->count; at < row->start + row_padded(row->count); at++) {
        columns->slot[at] = columns->team[at] = columns->friends[at] = 0;
        columns->x[at] = columns->y[at] = 0;
        if (columns->layer) {
            columns->layer[at] = LAYER_OF_GHOSTS;
        }
    }
    SimTeamMask teams = 0;
    for (int i = 0; i < index->segments_per_row; i++) {
        teams |= row_segments(index, y)[i].teams;
    }
    row->teams = teams;
    row->has_heap = may_have_heap(columns, row);
    row->sorted_start = row->start;
    row->sorted_count = row->count;
    row->last_arrival = 0;
    row->unloaded |= row->unsorted;
    row->changed |= row->unsorted;
    if (row->count > 0 && row->unsorted >> 63) {
        /* The padding of its last vector may have been somebody. */
        row->unloaded |= stretch_onward(index, columns->x[row->start + row->count - 1]);
    }
    row->unsorted = 0;
}

static void sort_row(Crowd *crowd, int y, CrowdWorker *worker)
{
    CrowdIndex *index = crowd->index;
    for (uint64_t left = index->rows[y].unsorted; left; left &= left + (left & -left)) {
        Part part = first_part(index, y, left);
        order_slots(crowd, &part, worker);
        fill_columns(crowd, &part);
        fill_segments(index, &part);
    }
    finish_row(index, y);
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
        crowd_run_rows(crowd, sort_row);
        trim_lists(index);
        index->unsorted = false;
    }
}
