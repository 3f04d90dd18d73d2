/* The end of a move: each body takes its step, as far as walls allow. */
#include "simd_windows.h"

/* A standing body ignores a smaller push, which is what lets a crowd come to a dead stop. */
#define LEAST_PUSH 0.002f
/* Ranks that wait to fight ignore more, or each who steps up would move them all. */
#define LEAST_PUSH_IN_RANKS 0.006f

typedef struct Stride {
    Lanes from_x, from_y, step_x, step_y, to_x, to_y;
    Lanes radius;
    LaneBits mode;
} Stride;

static inline Stride begin_stride(Body *const *bodies, const Columns *columns, uint32_t at)
{
    const void *back[LANE_COUNT];
    EACH_LANE (lane) {
        back[lane] = &bodies[lane]->aim;
    }
    Quad intent = lanes_transpose(back);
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
static inline void stop_at_walls(Stride *stride, const Crowd *crowd, int y, uint32_t at,
                                 Body *const *bodies)
{
    LaneBits still = is_negligible(stride, stride->step_x, stride->step_y);
    Lanes reach = stride->radius + lanes_abs(stride->step_x) + lanes_abs(stride->step_y);
    LaneBits near_a_wall = (open_radii(crowd, y, at) < reach) & (stride->radius > 0);
    unsigned lanes = lanes_mask(~still & (near_a_wall | (stride->mode == BODY_GLIDING)));
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        Vec2 to = place_after(body_grid(crowd, bodies[lane]), bodies[lane],
                              vec2(stride->step_x[lane], stride->step_y[lane]));
        stride->to_x[lane] = to.x;
        stride->to_y[lane] = to.y;
    }
    still |= is_negligible(stride, stride->to_x - stride->from_x, stride->to_y - stride->from_y);
    stride->to_x = lanes_choose(still, stride->from_x, stride->to_x);
    stride->to_y = lanes_choose(still, stride->from_y, stride->to_y);
}

static inline void store_motion(const Stride *stride, Body *const *bodies, uint32_t count)
{
    float rows[LANE_COUNT][4];
    lanes_untranspose(rows, (Quad){stride->to_x, stride->to_y, stride->to_x - stride->from_x,
                                   stride->to_y - stride->from_y});
    for (uint32_t lane = 0; lane < count; lane++) {
        memcpy(bodies[lane], rows[lane], sizeof rows[lane]);
    }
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

uint64_t FOR_THIS_BUILD(crowd_apply_lanes)(Crowd *crowd, int y, uint32_t at, uint32_t count,
                                           CrowdWorker *worker)
{
    const CrowdIndex *index = crowd->index;
    const Columns *columns = &index->columns;
    const SimSlot *slots = columns->slot + at;
    Body *bodies[LANE_COUNT];
    EACH_LANE (lane) {
        bodies[lane] = &crowd->bodies[slots[lane]];
    }
    Stride stride = begin_stride(bodies, columns, at);
    stop_at_walls(&stride, crowd, y, at, bodies);
    store_motion(&stride, bodies, count);

    LaneBits moved = (stride.to_x != stride.from_x) | (stride.to_y != stride.from_y);
    LaneBits keeps_place = (stride.mode == BODY_RETURNING) | (moved & (stride.mode == BODY_PARKED));
    for (unsigned lanes = lanes_mask(keeps_place); lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes);
        FOR_THIS_BUILD(crowd_keep_place)(crowd, slots[lane], columns->pace[at + lane]);
    }
    /* Listed without a branch, since a marching crowd would mispredict it. */
    unsigned left = lanes_mask(moved & (__builtin_convertvector(stride.to_y, LaneBits) != y));
    if (left) {
        ARRAY_RESERVE(&worker->left_row, worker->left_row.count + LANE_COUNT);
        uint32_t listed = worker->left_row.count;
        EACH_LANE (lane) {
            worker->left_row.items[listed] = slots[lane];
            listed += left >> lane & 1;
        }
        worker->left_row.count = listed;
    }
    return stretch_lanes(index, at, moved | keeps_place) | stretches_crossed(index, &stride);
}
