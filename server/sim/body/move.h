/* What the passes of a move share. */
#pragma once

#include "index.h"

/* The most that a body's size exceeds its radius. */
#define MOST_PADDING 0.097f

/* How far beyond touching a walker notices others. For the usual size that is just two rows. */
#define LOOK_AHEAD 1.0f

/* How little walkers mind one that has a place to go back to. They push it aside freely. */
#define PARKED_AVOIDANCE 0.4f

/* And how much they mind one that is closing. They do not press on it, nor it on them. */
#define CLOSING_AVOIDANCE 1.05f

/* A body's `give` when it does not give way. */
#define FIRM_GIVE 1e-6f
/* More than that of the smallest firm body, since `give` is divided by area. */
#define LEAST_YIELDING_GIVE (200 * FIRM_GIVE)

/* The size of the dead, of buildings and of a row's padding: nothing ever reaches them. */
#define NO_SIZE (-100.0f)

/*
 * A standing body that is being eased along more slowly than this keeps going a little. A squashed
 * crowd then springs open in a second or two, where pushes alone would take a minute to seep out.
 */
#define CREEP 0.02f
#define CREEP_KEPT 0.92f

enum {
    TICKS_A_LOOK = 4 /* of a walker at those round it */
};

/* Turns in order would give more to those who walk down the map than to those who walk up. */
static inline bool row_has_turn(const Crowd *crowd, int y)
{
    return hash_mix(crowd->defs->seed, (uint64_t)y) % TICKS_A_LOOK ==
           crowd->core->tick % TICKS_A_LOOK;
}

/* What a type of body is like in one mode. columns.h has the meanings. */
typedef struct BodyParameters {
    float size, give, avoidance, pace;
} BodyParameters;

/* Works them out for each block of stats and each mode, unless they are up to date. */
void body_parameters_update(Crowd *crowd);

/* Fills in Columns.next_sample for a row that has just been loaded. */
void heap_sample_row(CrowdIndex *index, int y);

/* The vector loops in simd_*.c, which are compiled once for each instruction set. */
typedef struct Kernels {
    RowPass *sort_row;
    RowPass *load_row;
    RowPass *steer_row;
    RowPass *push_row;
    void (*search)(const CrowdIndex *index, CrowdSearch what, CrowdVisitor *visit, void *context);
    float (*standing_area)(const Crowd *crowd, CrowdCircle what);
    bool (*is_covered)(const Crowd *crowd, CrowdCircle what);
} Kernels;

extern const Kernels crowd_kernels_portable, crowd_kernels_avx2;

const Kernels *crowd_kernels(void);

/* How far apart two bodies' centres can be while they push each other. */
static inline float widest_contact(const CrowdIndex *index)
{
    return 2 * (index->largest_radius + MOST_PADDING);
}

/* How many rows away a body can be that is no further than `beyond` from touching another. */
static inline int rows_within(const CrowdIndex *index, float beyond)
{
    return (int)(widest_contact(index) + beyond) + 1;
}

/* Where along a row something is active that is near enough to push one of its bodies. */
static inline uint64_t active_near(const CrowdIndex *index, int y)
{
    int reach = rows_within(index, 0);
    uint64_t active = 0;
    for (int other = int_max(y - reach, 0); other <= int_min(y + reach, index->row_count - 1);
         other++) {
        active |= index->rows[other].active;
    }
    return active;
}
