/* The life of the fog. */
#include "fog.h"

static void clear_stale_tiles(FogState *fog)
{
    for (uint32_t i = 0; i < fog->stale_tiles.count; i++) {
        fog->tiles[fog->stale_tiles.items[i]].stale = 0;
    }
    fog->stale_tiles.count = 0;
}

void vision_update(Vision *vision)
{
    if (!vision->fog) {
        return;
    }
    memories_note_changes(vision);
    viewers_update(vision);
    buildings_update(vision);
    memories_update(vision);
    clear_stale_tiles(vision->fog);
}

static size_t tile_count(const FogState *fog)
{
    return (size_t)fog->tile_columns * (size_t)fog->tile_rows;
}

void vision_release(Vision *vision)
{
    FogState *fog = vision->fog;
    if (!fog) {
        return;
    }
    for (VisionGroup *group = fog->groups; group < fog->groups + fog->group_count; group++) {
        for (size_t tile = 0; tile < tile_count(fog); tile++) {
            free((void *)group->answers[tile]);
        }
        free((void *)group->answers);
        free(group->changes.items);
    }
    for (size_t tile = 0; tile < tile_count(fog); tile++) {
        free(fog->tiles[tile].reaching.items);
    }
    free(fog->cells.cells);
    free(fog->walls.words);
    free(fog->transposed_walls.words);
    free(fog->tiles);
    free(fog->viewers.items);
    free(fog->sets.items);
    free(fog->standing_buildings.items);
    free(fog->changed_sets.items);
    free(fog->stale_tiles.items);
    free(fog->changed_cells.items);
    free(fog->spare_keys.items);
    free(fog);
}

static void join_group(FogState *fog, SimTeamId team, SimTeamMask friends)
{
    uint8_t index = 0;
    while (index < fog->group_count && fog->groups[index].friends != friends) {
        index++;
    }
    fog->group_of[team] = index;
    if (index == fog->group_count) {
        fog->groups[fog->group_count++] = (VisionGroup){
            friends, team, .answers = memory_alloc(tile_count(fog), sizeof(AnswerRow *))};
    }
}

static BitPlane empty_plane(int width, int height)
{
    int columns = (width + 63) / 64;
    return (BitPlane){memory_alloc((size_t)columns * height, sizeof(uint64_t)), .columns = columns,
                      .rows = height};
}

static void copy_map(FogState *fog, const CellMap *map)
{
    size_t size = (size_t)map->width * (size_t)map->height;
    fog->cells = (CellMap){map->width, map->height, memory_alloc(size, 1)};
    memcpy(fog->cells.cells, map->cells, size);
    fog->tile_columns = (map->width + FOG_TILE_SIDE - 1) / FOG_TILE_SIDE;
    fog->tile_rows = (map->height + FOG_TILE_SIDE - 1) / FOG_TILE_SIDE;
    fog->tiles = memory_alloc(tile_count(fog), sizeof *fog->tiles);
    fog->walls = empty_plane(map->width, map->height);
    fog->transposed_walls = empty_plane(map->height, map->width);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (map->cells[y * map->width + x] == CELL_WALL) {
                fog_flip_wall(fog, x, y);
            }
        }
    }
}

static void lay_fog(Vision *vision)
{
    FogState *fog = vision->fog = memory_alloc(1, sizeof *fog);
    copy_map(fog, &vision->terrain->grid.map);
    for (SimTeamId team = 0; team < vision->defs->team_count; team++) {
        join_group(fog, team, vision->defs->teams[team].friends);
    }
    ARRAY_PUSH(&fog->sets, (ViewerSet){.span = -1});
    /* The tiles stay stale, so that the next update reviews every memory that a unit can see. */
    viewers_update(vision);
}

void vision_rebuild(Vision *vision)
{
    if (vision->defs->fog) {
        lay_fog(vision);
    }
    memories_rebuild(vision);
}

bool vision_check(const Vision *vision, Error *err)
{
    const CellMap *map = &vision->terrain->grid.map;
    for (uint32_t i = 0; i < vision->memories.count; i++) {
        const RememberedCell *memory = &vision->memories.items[i];
        if (memory->cell >= (uint32_t)(map->width * map->height) ||
            !sim_cell_is_valid(vision->defs, memory->remembered)) {
            return FAIL(err, "a team remembers a cell that cannot be");
        }
    }
    return buildings_are_in_order(vision) || FAIL(err, "the remembered buildings are out of order");
}

static const StateField BUILDING_FIELDS[] = {
    STATE_FIELD("ref", RememberedBuilding, ref, STATE_UNIT),
    STATE_FIELD("at", RememberedBuilding, at, STATE_POSITION),
    STATE_FIELD("hp", RememberedBuilding, hp, STATE_NUMBER),
    STATE_FIELD("type", RememberedBuilding, type, STATE_TYPE),
    STATE_FIELD("team", RememberedBuilding, team, STATE_TEAM),
    STATE_FIELD("viewer", RememberedBuilding, viewer, STATE_TEAM),
    STATE_FIELD("in_sight", RememberedBuilding, in_sight, STATE_NUMBER),
    STATE_FIELD("spare", RememberedBuilding, spare, STATE_SPARE),
};

static const StateField REMEMBERED_FIELDS[] = {
    STATE_FIELD("cell", RememberedCell, cell, STATE_NUMBER),
    STATE_FIELD("remembered", RememberedCell, remembered, STATE_NUMBER),
    STATE_FIELD("team", RememberedCell, team, STATE_TEAM),
    STATE_FIELD("spare", RememberedCell, spare, STATE_SPARE),
};

const StateTable vision_tables[] = {
    {STATE_TABLE("memories", STATE_LIST, Vision, memories, RememberedCell, REMEMBERED_FIELDS)},
    {STATE_TABLE("remembered_buildings", STATE_LIST, Vision, buildings, RememberedBuilding,
                 BUILDING_FIELDS)},
    {0},
};
