/* What the index keeps of each body, in its order. */
#pragma once

#include "sim/ids.h"

#include <stdbool.h>

/* Collider.flags, above the number of its team. */
enum {
    COLLIDER_TEAM = SIM_MAX_TEAMS - 1,
    COLLIDER_WALKS = SIM_MAX_TEAMS,
    COLLIDER_SQUEEZES = COLLIDER_WALKS << 1,
    COLLIDER_IGNORES_TEAMS = COLLIDER_WALKS << 2, /* or else `give` is only for its friends */
    COLLIDER_LAYER_SHIFT = 16
};

/* All that a push depends on, kept together since each contact fetches it for both bodies. */
typedef struct Collider {
    float next_x, next_y; /* where steering alone would put it */
    float size;
    float give;                 /* of two that overlap, each backs off in proportion to this */
    float heading_x, heading_y; /* a walker's; zero for the others */
    float avoidance;            /* how much walkers steer round it */
    uint32_t flags;
} Collider;

typedef struct Columns {
    /* Filled by sorting. The dead have no team. */
    SimSlot *slot;
    union {
        SimSlot *unsorted_slot; /* while sorting */
        uint32_t *next_sample;  /* once a row with a heap is loaded; see heap.c */
    };
    float *x, *y;
    float *standing_radius; /* its radius while it stands, else zero; loading keeps it up to date */
    SimTeamMask *team;

    /* Loaded before each move. */
    Collider *colliders;
    uint32_t *next_point;   /* next_x and next_y in 16 bits each; see simd_neighbours.h */
    float *way_left;        /* to its aim; negative if it squeezes */
    float *drag;            /* how much it holds up those behind: more if it is slow itself */
    float *size;            /* the radius and some padding; very negative if it blocks nobody */
    float *pace;            /* a walker's full step; zero for the others */
    float *step_x, *step_y; /* what it wants; then, after each pass, what it gets */

    /* Filled by sorting, but NULL unless Crowd.has_layers. */
    uint32_t *layer;

    uint32_t capacity; /* in entries */
    uint32_t used;     /* the most entries that rows have ever taken, and a few more */
} Columns;

/* Makes room for `count` entries, keeping those there. If it must grow, it leaves `spare` more. */
void columns_reserve(Columns *columns, uint32_t count, uint32_t spare, bool has_layers);

/* Zeroes the columns that sorting does not fill. */
void columns_clear_loaded(const Columns *columns);

void columns_release(Columns *columns);
