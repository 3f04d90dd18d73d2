/* What the files of the fog share. */
#pragma once

#include "common/integer.h"
#include "common/sight.h"
#include "world.h"

/* A cell that has changed since a camp last saw it. */
typedef struct Memory {
    uint32_t cell;
    Cell remembered;
    SimTeamId team; /* the camp's first */
    uint16_t spare;
} Memory;

/* Teams with the same friends, which therefore know the same. */
typedef struct Camp {
    SimTeamMask friends;
    SimTeamId first_team;
    BitPlane seen;
    BitPlane misremembered;
    CellMap cells;
    ARRAY(uint32_t) changes;
} Camp;

/* Where a unit last looked from, and what it saw. */
typedef struct Eye {
    int16_t x, y;
    int32_t span;
    uint32_t view; /* where its rows start in Fog.views */
    uint8_t room;  /* the rows that it has there */
    SimTeamId team;
    bool open;
    bool round; /* its view is a whole disc, which serves wherever else nothing is in the way */
} Eye;

typedef struct Fog {
    BitPlane walls;
    Camp camps[SIM_MAX_TEAMS];
    uint32_t camp_count;
    uint8_t camp_of[SIM_MAX_TEAMS];

    ARRAY(Eye) eyes; /* by slot */
    ARRAY(uint64_t) views;
    ARRAY(SimSlot) moved;
    SimTeamMask stirred; /* teams whose eyes changed in this tick */
} Fog;

/* Brings each camp's `seen` up to date with the units, and with the cells changed in this tick. */
void eyes_look(SimWorld *world);
