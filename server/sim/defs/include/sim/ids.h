/* How things are named across the simulation's interface, and how many of each there may be. */
#pragma once

#include <stdint.h>

/* Below 2^31, never reused within a match, and zero for no unit. */
typedef uint32_t SimUnitId;

/* Where a unit is stored: from 1 up, fixed for its life, and then reused. Zero is no unit. */
typedef uint32_t SimSlot;

/* Rows of the tables in SimDefs. Name and route zero mean none. */
typedef uint32_t SimNameId;
typedef uint16_t SimTypeId;
typedef uint16_t SimRouteId;
typedef uint8_t SimTeamId;

/* Rows of the tables in SimLanguage. Rule zero means none. */
typedef uint16_t SimVarId;
typedef uint16_t SimStatusId;
typedef uint16_t SimRuleId;
typedef uint8_t SimAbilityId;

/* One bit for each team. */
typedef uint32_t SimTeamMask;

/* A player's place in a team, from 1. As an owner, zero means the whole team. */
typedef uint8_t SimSeat;

enum {
    SIM_SLOT_BITS = 20,
    SIM_MAX_UNITS = (1 << SIM_SLOT_BITS) - 1,
    SIM_MAX_TEAMS = 32,
    SIM_MAX_SEATS = 255,
    SIM_MAX_TYPES = 1024,
    SIM_MAX_QUEUED_ORDERS = 64,
    SIM_NO_TEAM = 255,
    SIM_NO_ROW = UINT16_MAX /* in place of a type, a var or a status */
};

static inline SimTeamMask sim_team_bit(SimTeamId team)
{
    return (SimTeamMask)1 << team;
}
