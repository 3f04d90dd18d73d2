/* What the files of the fog share. */
#pragma once

#include "common/sight.h"
#include "common/site.h"
#include "vision/vision.h"

/* A cell that has changed since a group last saw it. */
typedef struct RememberedCell {
    uint32_t cell;
    Cell remembered;
    SimTeamId team; /* the group's first */
    uint16_t spare;
} RememberedCell;

/* Teams with the same friends, which therefore know the same. */
typedef struct VisionGroup {
    SimTeamMask friends;
    SimTeamId first_team;
    BitPlane seen;
    BitPlane over_walls; /* if a type flies: further cells in which such a unit is seen */
    BitPlane misremembered;
    CellMap cells;
    ARRAY(uint32_t) changes;
} VisionGroup;

/* Where a unit last looked from, and what it saw. */
typedef struct VisionSource {
    int16_t x, y;
    int32_t span;
    uint32_t view; /* where its rows start in FogState.views */
    uint8_t room;  /* the rows that it has there */
    SimTeamId team;
    bool open, flies;
    bool round; /* its view is a whole disc, which serves wherever else nothing is in the way */
} VisionSource;

typedef struct FogState {
    BitPlane walls;
    BitPlane no_walls; /* what hides things from and in the air; made only if a type flies */
    VisionGroup groups[SIM_MAX_TEAMS];
    uint32_t group_count;
    uint8_t group_of[SIM_MAX_TEAMS];

    ARRAY(VisionSource) sources; /* by slot */
    ARRAY(uint64_t) views;
    ARRAY(SimSlot) moved;
    SlotList standing_buildings;
    SimTeamMask active; /* teams whose sources changed in this tick */
} FogState;

static inline VisionGroup *group_of(const Vision *vision, SimTeamId team)
{
    return &vision->fog->groups[vision->fog->group_of[team]];
}

bool team_sees_site(const Vision *vision, SimTeamId team, Site site);

void buildings_update(Vision *vision);
bool buildings_are_in_order(const Vision *vision);

/* Brings each group's `seen` up to date with the units, and with the cells changed in this tick. */
void sources_update(Vision *vision);
