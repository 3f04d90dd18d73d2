/* Reading a vector of bodies and what is under them. */
#pragma once

#include "move.h"
#include "simd.h"

_Static_assert(offsetof(Body, velocity) == 8 && offsetof(Body, aim) == 16 &&
                   offsetof(Body, radius) == 24 && offsetof(Body, type) == 28 &&
                   offsetof(Body, mode) == 30 && offsetof(Body, posture) == 31,
               "a body is read as two runs of four floats");

static inline LaneBits layers_load(const Columns *columns, uint32_t at)
{
    return columns->layer ? lanes_load_bits(columns->layer + at) : (LaneBits){0};
}

/* Keeps the lanes whose bodies collide with the other. It is free where there is one layer. */
static inline LaneBits layers_filter(LaneBits chosen, LaneBits layers, const Columns *columns,
                                     uint32_t other)
{
    return columns->layer ? chosen & ((layers & (int32_t)columns->layer[other]) != 0) : chosen;
}

/* `intent` is a body's last four words, from its aim on. */
static inline LaneBits mode_of(Quad intent)
{
    return (LaneBits)intent.d >> 16 & 0xff;
}

static inline LaneBits type_of(Quad intent)
{
    return (LaneBits)intent.d & 0xffff;
}

static inline LaneBits posture_of(Quad intent)
{
    return (LaneBits)intent.d >> 24;
}

/* The bits of Row.active from the first to the last of the chosen lanes. */
static inline uint64_t stretch_lanes(const CrowdIndex *index, uint32_t at, unsigned lanes)
{
    const float *x = index->columns.x + at;
    return lanes ? (UINT64_C(2) << stretch_of(index, x[31 - __builtin_clz(lanes)])) -
                       (UINT64_C(1) << stretch_of(index, x[__builtin_ctz(lanes)]))
                 : 0;
}

/* As grid_open_radius, for a vector of bodies in row y that have yet to take their steps. */
static inline Lanes open_radii(const Crowd *crowd, int y, uint32_t at)
{
    const Columns *columns = &crowd->index->columns;
    if (crowd->index->has_classes) {
        Lanes radii = {0};
        EACH_LANE (lane) {
            const Body *body = &crowd->bodies[columns->slot[at + lane]];
            radii[lane] = grid_open_radius(body_grid(crowd, body), body->position);
        }
        return radii;
    }
    const Grid *grid = crowd->terrain->classes[CLASS_GROUND].grid;
    const uint8_t *clearance = grid->clearance + y * grid->map.width;
    LaneBits steps = {0};
    EACH_LANE (lane) {
        steps[lane] = clearance[(ptrdiff_t)columns->x[at + (size_t)lane]];
    }
    return __builtin_convertvector(steps - 1, Lanes);
}

/* The first and the last four words of each body in those slots. */
__attribute__((always_inline)) static inline void
bodies_gather(const Body *bodies, const SimSlot *slots, Quad *motion, Quad *intent)
{
    const void *front[LANE_COUNT], *back[LANE_COUNT];
    EACH_LANE (lane) {
        front[lane] = &bodies[slots[lane]].position;
        back[lane] = &bodies[slots[lane]].aim;
    }
    *motion = lanes_transpose(front);
    *intent = lanes_transpose(back);
}
