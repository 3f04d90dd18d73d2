/* The last pass of a move: bodies that would overlap are pushed apart, and take their steps. */
#include "simd_batch.h"

/* The share of an overlap undone in one tick. A little softness lets streams slide past. */
#define STIFFNESS 0.9f

/* How much less each contact counts when there are several, which would overshoot together. */
#define SHARING 0.5f

/* A creeping body that would be turned back stops instead, or it could rock to and fro for ever. */
static inline void add_to_steps(const Columns *columns, uint32_t at, Lanes push_x, Lanes push_y)
{
    Lanes own_x = lanes_load(columns->step_x + at), own_y = lanes_load(columns->step_y + at);
    Lanes x = own_x + push_x, y = own_y + push_y;
    LaneBits creeping =
        (lanes_load(columns->pace + at) == 0) & (own_x * own_x + own_y * own_y < CREEP * CREEP);
    LaneBits goes_on = ~(creeping & (x * own_x + y * own_y < 0));
    lanes_store(columns->step_x + at, lanes_if(goes_on, x));
    lanes_store(columns->step_y + at, lanes_if(goes_on, y));
}

static inline void push_lanes(const Columns *columns, uint32_t at, const PushSum *sums)
{
    Quad sum = quad_load(sums, sizeof *sums);
    Lanes x = sum.a, y = sum.b, shares = sum.c;
    Lanes scale = STIFFNESS / lanes_max(shares * SHARING, lanes_all(1));
    Lanes longest = lanes_clamp(lanes_load(columns->size + at) * 0.6f, 0.05f, 0.5f);
    Lanes length = lanes_sqrt(x * x + y * y) * scale;
    scale *= longest / lanes_max(length, longest);
    add_to_steps(columns, at, x * scale, y * scale);
}

/* A longer step than this, in sizes, is traced. */
#define QUICK_STEP 0.4f

static inline LaneBits find_quick(const Columns *columns, uint32_t at)
{
    Lanes x = lanes_load(columns->step_x + at), y = lanes_load(columns->step_y + at);
    Lanes most = lanes_load(columns->size + at) * QUICK_STEP;
    return (most > 0) & (x * x + y * y > most * most);
}

static void block_quick(const CrowdIndex *index, int y, const Batch *batch, const LaneBits *quick,
                        CrowdWorker *worker)
{
    NearRows near;
    near_rows_find(&near, index, y, LOOK_AHEAD, true);
    for (uint32_t at = batch->first, i = 0; at < batch->end; at += LANE_COUNT, i++) {
        if (lanes_mask(quick[i])) {
            Span span = span_of(index, &near, batch->spans[i].left, batch->spans[i].right);
            Neighbours neighbours = neighbours_find(&index->columns, &near, at, &span, worker);
            FOR_THIS_BUILD(crowd_block_lanes)(index, at, quick[i], neighbours);
        }
    }
}

/* Returns where along the row any of its bodies changed. */
static uint64_t push_batch(Crowd *crowd, int y, const Batch *batch, const NearRows *near,
                           CrowdWorker *worker)
{
    const Columns columns = crowd->index->columns;
    FOR_THIS_BUILD(crowd_sum_pushes)(crowd->index, y, batch, near, worker);
    const PushSum *sums = worker->sums.items;
    LaneBits quick[BATCH_VECTORS], any_quick = {0};
    for (uint32_t at = batch->first, i = 0; at < batch->end; at += LANE_COUNT, i++) {
        any_quick |= quick[i] = find_quick(&columns, at);
        push_lanes(&columns, at, &sums[at - batch->first]);
    }
    if (lanes_mask(any_quick)) {
        block_quick(crowd->index, y, batch, quick, worker);
    }
    return FOR_THIS_BUILD(crowd_apply_batch)(crowd, y, batch, worker);
}

void FOR_THIS_BUILD(crowd_push_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    CrowdIndex *index = crowd->index;
    NearRows near;
    near_rows_find(&near, index, y, 0, true);
    float margin = float_max(widest_contact(index), near.widest_margin);
    Cursor cursor = cursor_start(index, y, active_near(index, y), margin);
    uint64_t changed = 0;
    for (bool more = cursor_next(&cursor); more;) {
        Batch batch;
        batch.first = batch.end = cursor.at;
        for (int i = 0; more && cursor.at == batch.end && i < BATCH_VECTORS; i++) {
            batch.spans[i] = span_of(index, &near, cursor.left, cursor.right);
            batch.end = cursor.end;
            more = cursor_next(&cursor);
        }
        changed |= push_batch(crowd, y, &batch, &near, worker);
    }
    if (changed) {
        row_mark_dirty(&index->rows[y], changed);
        index->rows[y].unsorted |= changed;
    }
}
