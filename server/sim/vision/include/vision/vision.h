/* Fog of war: what each team sees, and remembers. */
#pragma once

#include "body/crowd.h"

/* What is seen follows from where units stand, so only what is misremembered is state. */
typedef struct Vision {
    const SimDefs *defs;
    const Core *core;
    const Terrain *terrain;
    const Stats *stats;
    const Crowd *crowd;

    ARRAY(struct RememberedCell) memories;
    struct FogState *fog; /* NULL without fog */
} Vision;

extern const StateTable vision_tables[];
bool vision_check(const Vision *vision, Error *err);
void vision_rebuild(Vision *vision);
void vision_release(Vision *vision);

/* Looks again from where units now stand. */
void vision_update(Vision *vision);

/* As sim/fog.h describes them. SIM_NO_TEAM knows everything. */
bool team_sees_cell(const Vision *vision, SimTeamId team, int x, int y);
bool team_sees_unit(const Vision *vision, SimTeamId team, SimSlot slot);
const CellMap *team_cells(const Vision *vision, SimTeamId team);
const uint32_t *team_cell_changes(const Vision *vision, SimTeamId team, size_t *count);
