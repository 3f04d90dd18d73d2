/* What the passes of a move share. */
#pragma once

#include "crowd/index.h"

/* The most that a body's size exceeds its radius. */
#define MOST_ELBOW_ROOM 0.081f

/* How far beyond touching a walker notices others. For the usual size that is just two rows. */
#define LOOK_AHEAD 1.03f

/* A body's `give` when it does not give way. */
#define FIRM_GIVE 1e-6f

/* The size of the dead, of buildings and of a row's padding: nothing ever reaches them. */
#define NO_SIZE (-100.0f)

/*
 * A standing body that is being eased along more slowly than this keeps going a little. A squashed
 * crowd then springs open in a second or two, where pushes alone would take a minute to seep out.
 */
#define CREEP 0.02f
#define CREEP_KEPT 0.92f

enum {
    TICKS_A_LOOK = 3 /* of a walker at those round it */
};

/* Turns in order would give more to those who walk down the map than to those who walk up. */
static inline bool row_has_turn(const SimWorld *world, int y)
{
    return hash_mix(world->defs->seed, (uint64_t)y) % TICKS_A_LOOK == world->tick % TICKS_A_LOOK;
}

/* What a type of body is like in one mode. Columns has the meanings. */
typedef struct Manner {
    float size, give, heed, pace;
} Manner;

/* For each type, one for each mode. */
Manner *manners_create(const SimDefs *defs);

/* After its step, sends a parked body back to its place or lets it rest. */
void crowd_keep_place(SimWorld *world, SimSlot slot, float pace);

/* The vector loops in lanes/, which are compiled once for each instruction set. */
typedef struct Kernels {
    RowPass *load_row;
    RowPass *steer_row;
    RowPass *push_row;
    void (*search)(const CrowdIndex *index, CrowdSearch what, CrowdVisitor *visit, void *context);
    float (*standing_area)(const CrowdIndex *index, CrowdCensus what);
    bool (*is_covered)(const CrowdIndex *index, CrowdCensus what);
} Kernels;

extern const Kernels crowd_kernels_portable, crowd_kernels_avx2;

const Kernels *crowd_kernels(void);

/* How far apart two bodies' centres can be while they push each other. */
static inline float widest_contact(const CrowdIndex *index)
{
    return 2 * (index->largest_radius + MOST_ELBOW_ROOM);
}

/* How many rows away a body can be that is no further than `beyond` from touching another. */
static inline int rows_within(const CrowdIndex *index, float beyond)
{
    return (int)(widest_contact(index) + beyond) + 1;
}

/* Where along a row something stirs that is near enough to push one of its bodies. */
static inline uint64_t stirred_near(const CrowdIndex *index, int y)
{
    int reach = rows_within(index, 0);
    uint64_t stirred = 0;
    for (int other = int_max(y - reach, 0); other <= int_min(y + reach, index->row_count - 1);
         other++) {
        stirred |= index->rows[other].stirred;
    }
    return stirred;
}
