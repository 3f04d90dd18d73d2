/* Fog of war: what each team sees, and remembers. */
#pragma once

#include "body/crowd.h"

/* An enemy building as a group of allies last saw it. It may have fallen since. */
typedef struct RememberedBuilding {
    UnitRef ref;
    Vec2 at;
    int32_t hp;
    SimTypeId type;
    SimTeamId team;
    SimTeamId viewer; /* see team_viewer */
    uint8_t in_sight;
    uint8_t spare[3];
} RememberedBuilding;

/* What is seen follows from where units stand, so only what is remembered is state. */
typedef struct Vision {
    const SimDefs *defs;
    const Core *core;
    const Terrain *terrain;
    const Stats *stats;
    const Crowd *crowd;

    ARRAY(struct RememberedCell) memories;
    ARRAY(RememberedBuilding) buildings; /* by ref, and then by viewer */
    struct FogState *fog;                /* NULL without fog */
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
Cell team_cell(const Vision *vision, SimTeamId team, int x, int y);
void team_copy_row(const Vision *vision, SimTeamId team, int x, int y, int count, Cell *cells);
const uint32_t *team_cell_changes(const Vision *vision, SimTeamId team, size_t *count);

static inline Cell team_cell_at(const Vision *vision, SimTeamId team, Vec2 point)
{
    return cells_contain_point(&vision->terrain->grid.map, point)
               ? team_cell(vision, team, (int)point.x, (int)point.y)
               : CELL_VOID;
}

/* Teams with a unit that may be near enough to see this one. All of them without fog. */
SimTeamMask teams_near_unit(const Vision *vision, SimSlot slot);

/* Lists what the team takes each cell for that has changed out of its sight. Some come twice. */
void team_list_mistakes(const Vision *vision, SimTeamId team, CellValueList *mistakes);

/* The one of a team's allies under which their memories are kept. SIM_NO_TEAM without fog. */
SimTeamId team_viewer(const Vision *vision, SimTeamId team);
/* NULL unless the team remembers that building. */
const RememberedBuilding *team_recalls(const Vision *vision, SimTeamId team, UnitRef ref);
