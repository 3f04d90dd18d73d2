/* What a rule can ask of the world: filters, amounts and places, as seen from where it runs. */
#pragma once

#include "body/crowd.h"

/* $self or $other. It keeps enough for a rule to go on when the unit is gone. */
typedef struct Party {
    Source who; /* no unit for a seat, and no team for nobody */
    Vec2 at;
    SimNameId name;
    SimRouteId route;
    uint16_t waypoint;
    uint16_t origin; /* the spawner that made it, from 1 */
    SimTeamId against;
    uint8_t spare;
} Party;

#define NOBODY ((Party){.who.team = SIM_NO_TEAM, .against = SIM_NO_TEAM})

typedef struct RuleContext {
    Party self, other;
    Vec2 point;
    int32_t amount;
    uint32_t draw; /* tells one use of chance from the others in the tick */
    SimRuleId rule;
    SimTeamId seat_team;
    SimSeat seat;
    uint8_t depth;      /* of rules that set each other off; zero in the script */
    uint8_t from_other; /* what it does is $other's doing, as in a poison */
    uint16_t message;   /* which of this tick's set it off, from 1, for Lua */
} RuleContext;

/* All but its waypoint and origin, which higher layers know. NOBODY for slot zero. */
Party party_of(const Crowd *crowd, SimSlot slot);
/* For one that may be gone, and is then taken to be at `at`. */
Party party_of_source(const Crowd *crowd, Source source, Vec2 at);

/* The slot of its unit, dead or alive, or zero. */
static inline SimSlot party_slot(const Core *core, const Party *party)
{
    const Unit *unit = &core->units[ref_slot(party->who.ref)];
    return unit->ref == party->who.ref && unit->life != LIFE_NONE ? ref_slot(unit->ref) : 0;
}

/* With $point at $self. */
static inline RuleContext context_of(Party self, Party other)
{
    return (RuleContext){self, other, self.at, .seat_team = self.who.team, .seat = self.who.seat};
}

/* For any role but SIM_STATED and SIM_POINT. */
Holder context_holder(const Core *core, const RuleContext *context, SimRole role);
Vec2 context_place(const RuleContext *context, SimPlace place);
int32_t context_amount(const Stats *stats, const RuleContext *context, const SimAmount *amount);

/* `most` and `order` play no part. It may be dead, or gone and known by its type alone. */
bool filter_meets(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                  const Party *party);
bool filter_meets_unit(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                       SimSlot slot);
/* Only the keys that say what it is: `type`, `tags` and so on. */
bool filter_meets_kind(const SimFilter *filter, const Unit *unit, const SimTags *tags);

/* The teams whose units can meet it. */
SimTeamMask filter_teams(const Core *core, const SimFilter *filter, const RuleContext *context);

/* Whether testing that many units is quicker than searching the crowd within the radius. */
static inline bool are_few_for_a_search(uint32_t count, float radius)
{
    return (float)count <= radius;
}

/* Told of each unit found. Returns whether it wants more. */
typedef bool FilterVisitor(void *data, SimSlot slot);

/*
 * Visits the living units that meet it, in an order that depends on the state alone, ignoring
 * `most`. The crowd must be sorted. Returns a measure of the work that it took.
 */
uint32_t filter_visit(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                      FilterVisitor *visit, void *data);

/* By its `order`: lower for a unit that it takes first. The slot is in the low 32 bits. */
uint64_t filter_rank(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                     SimSlot slot);

/* How many it finds, but it stops at `enough`. Adds to `work`. */
uint32_t filter_count(const Crowd *crowd, const SimFilter *filter, const RuleContext *context,
                      uint32_t enough, uint32_t *work);
