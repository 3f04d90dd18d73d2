/*
 * The units that one perspective sees, in groups of neighbours; each group is a block on the wire.
 * A group travels with its units, so an army on the march never changes blocks.
 *
 * Everything here follows from what that perspective has seen and from nothing else: not from
 * slots, nor from how many units there are. So the bytes made from it give nothing away.
 */
#pragma once

#include "details.h"
#include "frame.h"

#include "common/memory.h"
#include "sim/watch.h"

typedef struct UnitGroup {
    Frame *frame;
    Frame *next;  /* ready for a worker to fill */
    bool differs; /* it has been filled */
    SimTeamId team;
    BlockShape shape;

    /*
     * Units that move to another group are listed in both for a while, so that a client that hears
     * of one block before the other does not see them blink.
     */
    uint64_t leaving; /* a bit for each */
    uint32_t leave_at;

    SimSlot slots[BLOCK_SAFE_UNITS];
} UnitGroup;

/* What a viewer needs in order to decide on a group, packed so that all can be scanned quickly. */
typedef struct GroupSummary {
    uint64_t serial; /* of its frame */
    BoundingBox box;
    uint32_t changed; /* the snapshot in which it last did */
    uint32_t coded;   /* the encoder's: see encoder.h */
} GroupSummary;

typedef struct Newcomer {
    uint64_t place; /* its team, and then its place along a curve that keeps neighbours together */
    const BlockShape *shape;
    SimSlot slot;
    uint32_t first_detail; /* in TeamSnapshot.new_details */
    uint32_t fields[FIELD_COUNT];
} Newcomer;

typedef struct TeamSnapshot {
    SimTeamId team; /* SIM_NO_TEAM sees everything */
    FramePool *pool;
    uint32_t number;     /* of the latest snapshot */
    uint32_t per_second; /* snapshots */
    uint32_t unit_count;

    ARRAY(UnitGroup) groups;
    ARRAY(GroupSummary) summaries; /* one for each group */
    ARRAY(bool) grouped;           /* by slot: whether its unit has a group */
    ARRAY(Newcomer) newcomers;
    ARRAY(uint32_t) new_details;
    ARRAY(uint32_t) open_groups, empty_groups;
} TeamSnapshot;

void team_snapshot_capture(TeamSnapshot *snapshot, const SimWorld *world, const SimWatch *watch,
                           const TypeDetails *types, uint32_t number, const Executor *executor);
void team_snapshot_free(TeamSnapshot *snapshot);

uint32_t position_steps(float cells);

/* grouping.c */

/* Makes `frame` the group's, and takes over the caller's reference. */
void team_snapshot_set_frame(TeamSnapshot *snapshot, uint32_t group, Frame *frame);
/* Marks some units as leaving groups that have spread out or dwindled. */
void grouping_review(TeamSnapshot *snapshot, const CellMap *map);
void grouping_add_empty(TeamSnapshot *snapshot);
/* Gives each newcomer a group. */
void grouping_admit(TeamSnapshot *snapshot, const CellMap *map);
