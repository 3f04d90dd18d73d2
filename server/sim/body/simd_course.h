/*
 * Looking round is most of what a walker costs, so the rows take turns at it, and between its turns
 * a walker keeps the course that it last chose.
 */
#pragma once

#include "simd_kernels.h"

/* One that would cover more than this share of its look between turns looks in every tick. */
#define LONGEST_BLIND_WALK 0.75f

/* Steering, in shares of a full step. */
typedef struct Course {
    Lanes slowing, left;
} Course;

typedef struct Step {
    Lanes x, y;
} Step;

/* Where a vector of bodies is going. columns.h has the meanings. */
typedef struct Walk {
    Lanes heading_x, heading_y, pace, way_left;
} Walk;

/* How far beyond touching a walker notices others. */
static inline Lanes look_of(Lanes size)
{
    return lanes_clamp(size * 2.5f, 0.3f, LOOK_AHEAD);
}

static inline LaneBits cannot_wait(const Columns *columns, uint32_t at)
{
    return lanes_load(columns->pace + at) * TICKS_A_LOOK >
           look_of(lanes_load(columns->size + at)) * LONGEST_BLIND_WALK;
}

_Static_assert(offsetof(WalkerCourse, left) == 2 && sizeof(WalkerCourse) == 4,
               "it is read as one word");

static inline Course course_recall(const WalkerCourse *steering, const SimSlot *slots)
{
    LaneBits packed = lanes_look_up_words(steering, slots);
    return (Course){__builtin_convertvector(packed & INT16_MAX, Lanes) * (1.0f / INT16_MAX),
                    __builtin_convertvector(packed >> 16, Lanes) * (1.0f / INT16_MAX)};
}

static inline void course_remember(WalkerCourse *steering, const SimSlot *slots, unsigned lanes,
                                   Course course)
{
    LaneBits slowing = __builtin_convertvector(course.slowing * INT16_MAX, LaneBits);
    LaneWords left = (LaneWords) __builtin_convertvector(course.left * INT16_MAX, LaneBits);
    uint32_t packed[LANE_COUNT];
    lanes_store_bits(packed, slowing | (LaneBits)(left << 16));
    for (; lanes; lanes &= lanes - 1) {
        size_t lane = (size_t)__builtin_ctz(lanes);
        memcpy(&steering[slots[lane]], &packed[lane], sizeof *packed);
    }
}

/*
 * The share of its last step that a walker among others keeps. It then leans on those in its way
 * with only the rest, and squashes them that much less, yet is as quick once the way is clear.
 */
#define INERTIA 0.7f

/* It fades out this far from its aim: a crowd in the open would run into its own jams. */
#define INERTIA_LENGTH 20.0f

static inline Lanes course_inertia(const Walk *walk, Course course)
{
    Lanes among_others = (lanes_abs(course.left) + course.slowing) * 10;
    Lanes near_aim = 2 - lanes_abs(walk->way_left) * (2 / INERTIA_LENGTH);
    return lanes_clamp(lanes_min(among_others, near_aim), 0, 1) * INERTIA;
}

/* The first four floats of the colliders. */
static inline void next_store(const Columns *columns, uint32_t at, Quad next)
{
    quad_store(&columns->colliders[at].next_x, sizeof(Collider), next);
    lanes_store_bits(columns->next_point + at, points_of(next.a, next.b));
}

/* Zero for those that do not walk. */
static inline Step course_step(const Walk *walk, Course course)
{
    Lanes forward = 1 - course.slowing, left = course.left;
    Lanes scale = walk->pace / lanes_max(lanes_sqrt(forward * forward + left * left), lanes_all(1));
    LaneBits walks = walk->pace > 0;
    return (Step){lanes_if(walks, (walk->heading_x * forward + walk->heading_y * left) * scale),
                  lanes_if(walks, (walk->heading_y * forward - walk->heading_x * left) * scale)};
}
