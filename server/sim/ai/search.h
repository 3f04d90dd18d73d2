/*
 * Searches for a unit to go for, which those who want the same kind of unit share. A far or
 * fruitless search wades through rows and units that are of no use to any of them. Once a worker
 * has spent as much on that in a tick as listing the useful units would cost, it lists them, and
 * later searches look only there. Both ways find the same units, so no result depends on the
 * worker.
 */
#pragma once

#include "point_tree.h"
#include "thinker.h"

/* What makes a unit useful, wherever in its region the seeker stands. It has no padding. */
typedef struct SearchKey {
    SimTeamMask teams;
    uint32_t region; /* the seeker's; zero if it takes those that it cannot get at too */
    float radius;    /* of the seeker's body */
    float range;     /* of its longest weapon */
    uint32_t rule;   /* the SimTargeting that says what a unit's strength is */
    SimTypeId type;  /* or SIM_ANY_TYPE */
    SimTeamId seeker_team;
    uint8_t moves;
} SearchKey;

typedef struct UnitSearch {
    const Thinker *self;
    SearchKey key;
    TreeReach *reach; /* may be NULL */
    uint32_t tested;
} UnitSearch;

/* Hit points to those who want the weakest, and a share of health to any other. */
static inline double search_strength(const Thinker *self, uint32_t rule, SimSlot slot)
{
    double hp = self->core->units[slot].hp;
    return rule == SIM_TARGETING_WEAKEST ? hp : hp / unit_stats(self->brains->stats, slot)->hp;
}

/* `on_foot` leaves out those that are clearly out of range of anywhere that it can get to. */
void search_init(UnitSearch *search, const Thinker *self, SimTeamMask teams, SimTypeId type,
                 bool on_foot);

/* Whether the unit is of the right type, seen by the seeker's team, not deep in a heap, and not
 * clearly cut off. */
bool search_admits(UnitSearch *search, SimSlot slot);

/*
 * As crowd_search round the seeker, but in any order, and it may skip those that search_admits
 * turns down. So the visitor must turn them down too, and settle ties by itself.
 */
void search_run(UnitSearch *search, float radius, CrowdVisitor *visit, void *context);

void search_cache_destroy(struct SearchCache *cache);
