/* What the files of the fog share. */
#pragma once

#include "common/sight.h"
#include "common/site.h"
#include "vision/vision.h"

#include <stdatomic.h>

enum {
    FOG_TILE_BITS = 5,
    FOG_TILE_SIDE = 1 << FOG_TILE_BITS
};

/* A cell that has changed since a group last saw it. They are in order of cell, and then team. */
typedef struct RememberedCell {
    uint32_t cell;
    Cell remembered;
    SimTeamId team; /* the group's first */
    uint16_t spare;
} RememberedCell;

/* For each row of a tile: the cells that have been asked about, and above them those seen. */
typedef _Atomic uint64_t AnswerRow;

/* Teams with the same friends, which therefore know the same. */
typedef struct VisionGroup {
    SimTeamMask friends;
    SimTeamId first_team;
    AnswerRow **answers; /* by tile; NULL until the group's sight has reached it */
    ARRAY(uint32_t) changes;
} VisionGroup;

/* The cells of one tile that hold living units of one team with the same sight. */
typedef struct ViewerSet {
    int32_t span;
    int16_t left, top; /* of the tile */
    SimTeamId team;
    bool flies;
    bool changed;
    uint32_t next; /* in its tile, or among the spare ones */
    SightBox bounds;
    uint32_t rows[FOG_TILE_SIDE];
} ViewerSet;

/* Where a unit looks from, and what else its set follows from. */
typedef struct UnitViewer {
    uint32_t set; /* zero unless it lives */
    uint16_t x, y;
    float sight;
    SimTypeId type;
    SimTeamId team;
} UnitViewer;

typedef struct FogTile {
    ARRAY(uint32_t) reaching; /* the sets that may see into it, or a cell beside it */
    SimTeamMask teams;        /* of those */
    SimTeamMask stale;        /* teams whose sight here may have changed in this tick */
    uint32_t first_set;
    int32_t wall_count;
    uint32_t remembered_rows; /* a bit for each that may hold a RememberedCell */
} FogTile;

/* All of it is as of the last vision_update, so that no answer changes within a tick. */
typedef struct FogState {
    CellMap cells;
    BitPlane walls;
    BitPlane transposed_walls; /* in which a steep line crosses few rows */
    FogTile *tiles;
    int tile_columns, tile_rows;

    VisionGroup groups[SIM_MAX_TEAMS];
    uint32_t group_count;
    uint8_t group_of[SIM_MAX_TEAMS];

    ARRAY(UnitViewer) viewers; /* by slot */
    ARRAY(ViewerSet) sets;     /* the first is unused */
    uint32_t spare_set;
    SlotList standing_buildings;

    /* Of the latest update. */
    ARRAY(uint32_t) changed_sets, stale_tiles;
    ARRAY(uint64_t) changed_cells, spare_keys; /* the cell, and below it what it was */
} FogState;

static inline VisionGroup *group_of(const Vision *vision, SimTeamId team)
{
    return &vision->fog->groups[vision->fog->group_of[team]];
}

static inline uint32_t fog_tile_index(const FogState *fog, int x, int y)
{
    return (uint32_t)((y >> FOG_TILE_BITS) * fog->tile_columns + (x >> FOG_TILE_BITS));
}

static inline FogTile *fog_tile(const FogState *fog, int x, int y)
{
    return &fog->tiles[fog_tile_index(fog, x, y)];
}

static inline void fog_flip_wall(const FogState *fog, int x, int y)
{
    plane_flip(&fog->walls, x, y);
    plane_flip(&fog->transposed_walls, y, x);
    fog_tile(fog, x, y)->wall_count += plane_get(&fog->walls, x, y) ? 1 : -1;
}

/* viewers.c */
void viewers_mark_stale(FogState *fog, uint32_t tile, SimTeamMask teams);
/* Follows the units and the walls among changed_cells, and forgets the answers that they affect. */
void viewers_update(Vision *vision);

/* seen.c. Any number of threads may ask at once, about cells of the map. */
bool group_sees_cell(const FogState *fog, const VisionGroup *group, int x, int y);
bool group_sees_above(const FogState *fog, const VisionGroup *group, int x, int y);

/* memories.c */
/* Brings `cells` up to date, and lists changed_cells. */
void memories_note_changes(Vision *vision);
void memories_update(Vision *vision);
void memories_rebuild(Vision *vision);

/* queries.c */
bool team_sees_site(const Vision *vision, SimTeamId team, Site site);

/* buildings.c */
void buildings_update(Vision *vision);
bool buildings_are_in_order(const Vision *vision);
