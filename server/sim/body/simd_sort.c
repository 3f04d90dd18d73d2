/* Sorts again the parts of a row in which bodies have moved. */
#include "common/sort.h"
#include "simd_kernels.h"

enum {
    PREFETCH_DISTANCE = 64
};

/*
 * The segments under a run of a row's unsorted bits. A move marks every stretch that it crosses,
 * and joining or leaving marks all to the row's end, so only a last part can gain or lose a body.
 */
typedef struct Part {
    int y, first_segment, end_segment;
    uint32_t start, old_count, count; /* within the row */
} Part;

/* No x is negative, so its bits are in order as they are. */
static inline uint64_t key_of(float x, SimSlot slot)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (uint64_t)bits << 33 | slot;
}

static uint32_t gather_stayers(const Crowd *crowd, const Part *part, uint64_t *keys)
{
    const CrowdIndex *index = crowd->index;
    const SimSlot *slots =
        index->columns.unsorted_slot + index->rows[part->y].sorted_start + part->start;
    const Body *bodies = crowd->bodies;
    const uint16_t *row_of = index->row_of.items, y = (uint16_t)part->y;
    size_t count = 0, i = 0, old_count = part->old_count;
    for (; i + PREFETCH_DISTANCE < old_count; i++) {
        memory_prefetch(&bodies[slots[i + PREFETCH_DISTANCE]]);
        memory_prefetch(&row_of[slots[i + PREFETCH_DISTANCE]]);
        keys[count] = key_of(bodies[slots[i]].position.x, slots[i]);
        count += row_of[slots[i]] == y;
    }
    for (; i < old_count; i++) {
        keys[count] = key_of(bodies[slots[i]].position.x, slots[i]);
        count += row_of[slots[i]] == y;
    }
    return (uint32_t)count;
}

/* The list runs backward, and filling from the end restores the rough order they came in. */
static void gather_arrivals(const Crowd *crowd, const Row *row, uint64_t *keys, uint32_t count)
{
    const RowArrival *arrivals = crowd->index->arrivals.items;
    for (uint32_t at = row->last_arrival; count > 0; at = arrivals[at - 1].previous) {
        keys[--count] = key_of(arrivals[at - 1].x, arrivals[at - 1].slot);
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

static inline LaneBits team_bits(const SimTeamId *team_of, const SimSlot *slots)
{
    LaneBits teams = {0};
    EACH_LANE (lane) {
        teams[lane] = team_of[slots[lane]];
    }
    LaneWords lives = (LaneWords)(teams != SIM_NO_TEAM) & 1;
    return (LaneBits)(lives << (LaneWords)(teams & (SIM_MAX_TEAMS - 1)));
}

/* In whole vectors, so entries beside the part get their values again, and padding gets zeros. */
static void fill_columns(Crowd *crowd, const Part *part)
{
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    const Body *bodies = crowd->bodies;
    const SimTeamId *team_of = index->team_of.items;
    uint32_t start = index->rows[part->y].start + part->start;
    uint32_t end = row_padded(start + part->count);
    LaneBits any_stands = {0};
    for (size_t at = start - start % ROW_ALIGNMENT; at < end; at += LANE_COUNT) {
        Quad motion, intent;
        bodies_gather(bodies, columns.slot + at, &motion, &intent);
        LaneBits teams = team_bits(team_of, columns.slot + at);
        lanes_store(columns.x + at, motion.a);
        lanes_store(columns.y + at, motion.b);
        LaneBits stands = (teams != 0) & (posture_of(intent) < BODY_WALKING);
        lanes_store(columns.standing_radius + at, lanes_if(stands, intent.c));
        lanes_store_bits(columns.team + at, teams);
        any_stands |= stands;
    }
    index->rows[part->y].has_standing |= lanes_mask(any_stands) != 0;
    for (uint32_t at = start; columns.layer && at < end; at++) {
        columns.layer[at] =
            columns.slot[at] ? body_layer(crowd, columns.slot[at]) : LAYER_OF_GHOSTS;
    }
}

static void fill_segments(const CrowdIndex *index, const Part *part)
{
    Segment *segments = row_segments(index, part->y);
    const float *x = index->columns.x + index->rows[part->y].start;
    const SimTeamMask *team = index->columns.team + index->rows[part->y].start;
    size_t start = part->start, end = start + part->count, end_segment = (size_t)part->end_segment;
    size_t used_end =
        end > start ? ((size_t)(int)x[end - 1] >> SEGMENT_SHIFT) + 1 : (size_t)part->first_segment;
    for (size_t i = (size_t)part->first_segment; i < end_segment; i++) {
        segments[i] = (Segment){.start = (uint32_t)end};
    }
    segments[end_segment].start = (uint32_t)end;
    SimTeamMask any = 0, all = UINT32_MAX;
    for (size_t at = start; at < end; at++) {
        any |= team[at];
        all &= team[at];
    }
    for (size_t at = end; at-- > start;) {
        segments[(ptrdiff_t)x[at] >> SEGMENT_SHIFT] = (Segment){(uint32_t)at, all};
    }
    /* Most rows have one team, and are spared this, in which each step waits for the last. */
    for (size_t at = start; any != all && at < end; at++) {
        segments[(ptrdiff_t)x[at] >> SEGMENT_SHIFT].teams |= team[at];
    }
    /* An empty one starts where the next does. */
    uint32_t next = (uint32_t)end;
    for (size_t i = used_end; i-- > (size_t)part->first_segment;) {
        segments[i].start = next = u32_min(next, segments[i].start);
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

void FOR_THIS_BUILD(crowd_sort_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    CrowdIndex *index = crowd->index;
    const Row *row = &index->rows[y];
    for (uint32_t at = row->count; at < row_padded(row->count); at++) {
        index->columns.slot[row->start + at] = 0;
    }
    for (uint64_t left = index->rows[y].unsorted; left; left &= left + (left & -left)) {
        Part part = first_part(index, y, left);
        order_slots(crowd, &part, worker);
        fill_columns(crowd, &part);
        fill_segments(index, &part);
    }
    finish_row(index, y);
}
