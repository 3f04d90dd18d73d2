/*
 * Looking round is most of what a walker costs, so the rows take turns at it, and between its turns
 * a walker keeps the course that it last chose.
 */
#pragma once

#include "simd_windows.h"

/* One that would cover more than this share of its look between turns looks in every tick. */
#define LONGEST_BLIND_WALK 0.75f

/* Steering, in shares of a full step. */
typedef struct Course {
    Lanes slowing, left;
} Course;

typedef struct Step {
    Lanes x, y;
} Step;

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
    LaneBits left = __builtin_convertvector(course.left * INT16_MAX, LaneBits);
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        steering[slots[lane]] = (WalkerCourse){(int16_t)slowing[lane], (int16_t)left[lane]};
    }
}

/*
 * The share of its last step that a walker among others keeps. It then leans on those in its way
 * with only the rest, and squashes them that much less, yet is as quick once the way is clear.
 */
#define INERTIA 0.7f

/* It fades out this far from its aim: a crowd in the open would run into its own jams. */
#define INERTIA_LENGTH 20.0f

static inline Lanes course_inertia(const Columns *columns, uint32_t at, Course course)
{
    Lanes among_others = (lanes_abs(course.left) + course.slowing) * 10;
    Lanes near_aim = 2 - lanes_abs(lanes_load(columns->way_left + at)) * (2 / INERTIA_LENGTH);
    return lanes_clamp(lanes_min(among_others, near_aim), 0, 1) * INERTIA;
}

/* Zero for those that do not walk. */
static inline Step course_step(const Columns *columns, uint32_t at, Course course)
{
    Lanes heading_x = lanes_load(columns->heading_x + at);
    Lanes heading_y = lanes_load(columns->heading_y + at);
    Lanes pace = lanes_load(columns->pace + at), forward = 1 - course.slowing, left = course.left;
    Lanes scale = pace / lanes_max(lanes_sqrt(forward * forward + left * left), lanes_all(1));
    return (Step){lanes_if(pace > 0, (heading_x * forward + heading_y * left) * scale),
                  lanes_if(pace > 0, (heading_y * forward - heading_x * left) * scale)};
}
