/* What each group remembers of the cells. */
#include "fog.h"

enum {
    MARGIN = 32 /* round a group's mask, for views that hang over the map's edge */
};

static void note_changes(Vision *vision, VisionGroup *group)
{
    const Grid *grid = &vision->terrain->grid;
    group->changes.count = 0;
    for (uint32_t i = 0; i < grid->changed.count; i++) {
        uint32_t cell = grid->changed.items[i];
        int x = (int)cell % grid->map.width, y = (int)cell / grid->map.width;
        if (group->cells.cells[cell] != grid->map.cells[cell] &&
            !plane_get(&group->misremembered, x, y)) {
            plane_flip(&group->misremembered, x, y);
            ARRAY_PUSH(&vision->memories,
                       (RememberedCell){cell, group->cells.cells[cell], group->first_team, 0});
        }
    }
}

/* False while the group still has it wrong. */
static bool correct(Vision *vision, const RememberedCell *memory)
{
    const CellMap *map = &vision->terrain->grid.map;
    VisionGroup *group = group_of(vision, memory->team);
    int x = (int)memory->cell % map->width, y = (int)memory->cell / map->width;
    if (memory->remembered != map->cells[memory->cell]) {
        if (!plane_get(&group->seen, x, y)) {
            return false;
        }
        group->cells.cells[memory->cell] = map->cells[memory->cell];
        ARRAY_PUSH(&group->changes, memory->cell);
    }
    plane_flip(&group->misremembered, x, y);
    return true;
}

void vision_update(Vision *vision)
{
    if (!vision->fog) {
        return;
    }
    sources_update(vision);
    buildings_update(vision);
    for (uint32_t i = 0; i < vision->fog->group_count; i++) {
        note_changes(vision, &vision->fog->groups[i]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vision->memories.count; i++) {
        if (!correct(vision, &vision->memories.items[i])) {
            vision->memories.items[kept++] = vision->memories.items[i];
        }
    }
    vision->memories.count = kept;
}

void vision_release(Vision *vision)
{
    FogState *fog = vision->fog;
    if (!fog) {
        return;
    }
    for (uint32_t i = 0; i < fog->group_count; i++) {
        free(fog->groups[i].seen.words);
        free(fog->groups[i].over_walls.words);
        free(fog->groups[i].misremembered.words);
        free(fog->groups[i].cells.cells);
        free(fog->groups[i].changes.items);
    }
    free(fog->walls.words);
    free(fog->no_walls.words);
    free(fog->sources.items);
    free(fog->views.items);
    free(fog->moved.items);
    free(fog->standing_buildings.items);
    free(fog);
}

static BitPlane plane_over(const CellMap *map, int margin)
{
    BitPlane plane = {NULL, -margin, -margin, (map->width + 2 * margin + 63) / 64,
                      map->height + 2 * margin};
    plane.words = memory_alloc((size_t)plane.columns * plane.rows, sizeof *plane.words);
    return plane;
}

static void join_group(FogState *fog, const CellMap *map, SimTeamId team, SimTeamMask friends)
{
    uint8_t index = 0;
    while (index < fog->group_count && fog->groups[index].friends != friends) {
        index++;
    }
    fog->group_of[team] = index;
    if (index < fog->group_count) {
        return;
    }
    size_t size = (size_t)map->width * map->height;
    fog->groups[fog->group_count++] = (VisionGroup){
        .friends = friends,
        .first_team = team,
        .seen = plane_over(map, MARGIN),
        .over_walls = fog->no_walls.words ? plane_over(map, 0) : (BitPlane){0},
        .misremembered = plane_over(map, 0),
        .cells = {map->width, map->height, memcpy(memory_alloc(size, 1), map->cells, size)}};
}

/* A group keeps one memory of a cell, even if its teams were apart when they made theirs. */
static void recall(Vision *vision)
{
    int width = vision->terrain->grid.map.width;
    uint32_t kept = 0;
    for (uint32_t i = 0; vision->fog && i < vision->memories.count; i++) {
        RememberedCell memory = vision->memories.items[i];
        VisionGroup *group = group_of(vision, memory.team);
        int x = (int)memory.cell % width, y = (int)memory.cell / width;
        if (!plane_get(&group->misremembered, x, y)) {
            plane_flip(&group->misremembered, x, y);
            group->cells.cells[memory.cell] = memory.remembered;
            vision->memories.items[kept++] = memory;
        }
    }
    vision->memories.count = kept;
}

static void lay_fog(Vision *vision)
{
    const CellMap *map = &vision->terrain->grid.map;
    FogState *fog = vision->fog = memory_alloc(1, sizeof *fog);
    fog->walls = plane_over(map, 0);
    if (vision->terrain->classes[CLASS_AIR].grid) {
        fog->no_walls = plane_over(map, 0);
    }
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (cells_at(map, x, y) == CELL_WALL) {
                plane_flip(&fog->walls, x, y);
            }
        }
    }
    for (SimTeamId team = 0; team < vision->defs->team_count; team++) {
        join_group(fog, map, team, vision->defs->teams[team].friends);
    }
    sources_update(vision);
}

void vision_rebuild(Vision *vision)
{
    if (vision->defs->fog) {
        lay_fog(vision);
    }
    recall(vision);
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
