/* The end of a move: each body takes its step, as far as walls allow. */
#include "simd_batch.h"

/* A standing body ignores a smaller push, which is what lets a crowd come to a dead stop. */
#define LEAST_PUSH 0.002f
/* Ranks that wait to fight ignore more, or each who steps up would move them all. */
#define LEAST_PUSH_IN_RANKS 0.006f

typedef struct Stride {
    Lanes from_x, from_y, step_x, step_y, to_x, to_y;
    Lanes radius;
    LaneBits mode;
} Stride;

static inline Stride begin_stride(const Body *bodies, const Columns *columns, uint32_t at)
{
    Quad motion, intent;
    bodies_gather(bodies, columns->slot + at, &motion, &intent);
    Lanes x = lanes_load(columns->x + at), y = lanes_load(columns->y + at);
    Lanes step_x = lanes_load(columns->step_x + at), step_y = lanes_load(columns->step_y + at);
    return (Stride){x, y, step_x, step_y, x + step_x, y + step_y, intent.c, mode_of(intent)};
}

static inline LaneBits is_negligible(const Stride *stride, Lanes x, Lanes y)
{
    LaneBits resting = (stride->mode < BODY_WALKING) & (stride->mode != BODY_RETURNING);
    Lanes least = lanes_choose(stride->mode == BODY_WAITING, lanes_all(LEAST_PUSH_IN_RANKS),
                               lanes_all(LEAST_PUSH));
    least *= lanes_min(stride->radius * 2.5f, lanes_all(1));
    return resting & (x * x + y * y < least * least);
}

static Vec2 place_after(const Grid *grid, const Body *body, Vec2 step)
{
    if (body->mode == BODY_GLIDING) {
        bool on_floor = body->aim.x >= 0 && body->aim.y >= 0 &&
                        cells_are_floor(&grid->map, (int)body->aim.x, (int)body->aim.y);
        return on_floor ? body->aim : body->position;
    }
    return cells_slide_body(&grid->map, body->position, step, body->radius);
}

/* Most bodies are in the open, and only the rest are taken one at a time. */
static inline void stop_at_walls(Stride *stride, const Crowd *crowd, int y, uint32_t at)
{
    LaneBits still = is_negligible(stride, stride->step_x, stride->step_y);
    Lanes reach = stride->radius + lanes_abs(stride->step_x) + lanes_abs(stride->step_y);
    LaneBits near_a_wall = (open_radii(crowd, y, at) < reach) & (stride->radius > 0);
    unsigned lanes = lanes_mask(~still & (near_a_wall | (stride->mode == BODY_GLIDING)));
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const Body *body = &crowd->bodies[crowd->index->columns.slot[at + lane]];
        Vec2 to = place_after(body_grid(crowd, body), body,
                              vec2(stride->step_x[lane], stride->step_y[lane]));
        stride->to_x[lane] = to.x;
        stride->to_y[lane] = to.y;
    }
    still |= is_negligible(stride, stride->to_x - stride->from_x, stride->to_y - stride->from_y);
    stride->to_x = lanes_choose(still, stride->from_x, stride->to_x);
    stride->to_y = lanes_choose(still, stride->from_y, stride->to_y);
}

static inline void store_motion(const Stride *stride, Body *bodies, const SimSlot *slots,
                                uint32_t count)
{
    Quad motion = {stride->to_x, stride->to_y, stride->to_x - stride->from_x,
                   stride->to_y - stride->from_y};
    Body padding; /* whose slot all workers share */
    void *rows[LANE_COUNT];
    if (count >= LANE_COUNT) {
        EACH_LANE (lane) {
            rows[lane] = &bodies[slots[lane]];
        }
        lanes_untranspose(rows, motion);
        return;
    }
    EACH_LANE (lane) {
        rows[lane] = lane < count ? &bodies[slots[lane]] : &padding;
    }
    lanes_untranspose(rows, motion);
}

static inline uint64_t stretches_crossed(const CrowdIndex *index, const Stride *stride)
{
    LaneBits from = __builtin_convertvector(stride->from_x, LaneBits) >> index->stretch_shift;
    LaneBits to = __builtin_convertvector(stride->to_x, LaneBits) >> index->stretch_shift;
    uint64_t crossed = 0;
    for (unsigned lanes = lanes_mask(from != to); lanes; lanes &= lanes - 1) {
        float a = stride->from_x[__builtin_ctz(lanes)], b = stride->to_x[__builtin_ctz(lanes)];
        crossed |= stretch_span(index, float_min(a, b), float_max(a, b));
    }
    return crossed;
}

/* Returns the lanes whose bodies have a place to go back to, and may have changed. */
static inline unsigned keep_places(Crowd *crowd, uint32_t at, const Stride *stride, LaneBits moved)
{
    const Columns *columns = &crowd->index->columns;
    unsigned keepers =
        lanes_mask((stride->mode == BODY_RETURNING) | (moved & (stride->mode == BODY_PARKED)));
    for (unsigned lanes = keepers; lanes; lanes &= lanes - 1) {
        uint32_t entry = at + (uint32_t)__builtin_ctz(lanes);
        FOR_THIS_BUILD(crowd_keep_place)(crowd, columns->slot[entry], columns->pace[entry]);
    }
    return keepers;
}

static inline void list_leavers(const Crowd *crowd, int y, const uint32_t *entries, uint32_t count,
                                CrowdWorker *worker)
{
    ARRAY_RESERVE(&worker->left_row, worker->left_row.count + count);
    for (uint32_t i = 0; i < count; i++) {
        SimSlot slot = crowd->index->columns.slot[entries[i]];
        Vec2 place = crowd->bodies[slot].position;
        worker->left_row.items[worker->left_row.count++] =
            (RowChange){slot, place.x, (uint16_t)y, (uint16_t)place.y};
    }
}

uint64_t FOR_THIS_BUILD(crowd_apply_batch)(Crowd *crowd, int y, const Batch *batch,
                                           CrowdWorker *worker)
{
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    uint32_t left[BATCH_BODIES + LANE_COUNT], *left_end = left;
    uint64_t changed = 0;
    for (uint32_t at = batch->first, end = batch->end; at < end; at += LANE_COUNT) {
        Stride stride = begin_stride(crowd->bodies, &columns, at);
        stop_at_walls(&stride, crowd, y, at);
        store_motion(&stride, crowd->bodies, columns.slot + at, end - at);
        /* The vector may not be loaded again before it is next pushed. */
        lanes_store(columns.step_x + at, lanes_all(0));
        lanes_store(columns.step_y + at, lanes_all(0));

        LaneBits moved = (stride.to_x != stride.from_x) | (stride.to_y != stride.from_y);
        LaneBits leaves = moved & (__builtin_convertvector(stride.to_y, LaneBits) != y);
        left_end = lanes_list(left_end, lanes_mask(leaves), at, 1);
        changed |=
            stretch_lanes(index, at, lanes_mask(moved) | keep_places(crowd, at, &stride, moved));
        changed |= stretches_crossed(index, &stride);
    }
    list_leavers(crowd, y, left, (uint32_t)(left_end - left), worker);
    return changed;
}
