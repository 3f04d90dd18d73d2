/* What each camp remembers of the cells, and the questions that are asked of the fog. */
#include "sim/fog.h"

#include "common/site.h"
#include "module.h"
#include "vision/fog.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 32 /* round a camp's picture, for views that hang over the map's edge */
};

static Camp *camp_of(const SimWorld *world, SimTeamId team)
{
    return &world->vision.fog->camps[world->vision.fog->camp_of[team]];
}

static void note_changes(SimWorld *world, Camp *camp)
{
    const Grid *grid = &world->grid;
    camp->changes.count = 0;
    for (uint32_t i = 0; i < grid->changed.count; i++) {
        uint32_t cell = grid->changed.items[i];
        int x = (int)cell % grid->map.width, y = (int)cell / grid->map.width;
        if (camp->cells.cells[cell] != grid->map.cells[cell] &&
            !plane_get(&camp->misremembered, x, y)) {
            plane_flip(&camp->misremembered, x, y);
            ARRAY_PUSH(&world->vision.memories,
                       (Memory){cell, camp->cells.cells[cell], camp->first_team, 0});
        }
    }
}

/* False while the camp still has it wrong. */
static bool correct(SimWorld *world, const Memory *memory)
{
    const CellMap *map = &world->grid.map;
    Camp *camp = camp_of(world, memory->team);
    int x = (int)memory->cell % map->width, y = (int)memory->cell / map->width;
    if (memory->remembered != map->cells[memory->cell]) {
        if (!plane_get(&camp->seen, x, y)) {
            return false;
        }
        camp->cells.cells[memory->cell] = map->cells[memory->cell];
        ARRAY_PUSH(&camp->changes, memory->cell);
    }
    plane_flip(&camp->misremembered, x, y);
    return true;
}

void vision_update(SimWorld *world)
{
    Vision *vision = &world->vision;
    if (!vision->fog) {
        return;
    }
    eyes_look(world);
    for (uint32_t i = 0; i < vision->fog->camp_count; i++) {
        note_changes(world, &vision->fog->camps[i]);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vision->memories.count; i++) {
        if (!correct(world, &vision->memories.items[i])) {
            vision->memories.items[kept++] = vision->memories.items[i];
        }
    }
    vision->memories.count = kept;
}

static bool knows_all(const SimWorld *world, SimTeamId team)
{
    return !world->vision.fog || team == SIM_NO_TEAM;
}

bool sim_team_sees_cell(const SimWorld *world, SimTeamId team, int x, int y)
{
    return cells_contain(&world->grid.map, x, y) &&
           (knows_all(world, team) || plane_get(&camp_of(world, team)->seen, x, y));
}

static bool sees_site(const SimWorld *world, SimTeamId team, Site site)
{
    for (int i = 0; i < site.side * site.side; i++) {
        if (sim_team_sees_cell(world, team, site.x + i % site.side, site.y + i / site.side)) {
            return true;
        }
    }
    return false;
}

bool sim_team_sees_unit(const SimWorld *world, SimTeamId team, SimSlot slot)
{
    if (slot >= world->roster.end || world->units[slot].life == LIFE_NONE) {
        return false;
    }
    if (knows_all(world, team)) {
        return true;
    }
    const Camp *camp = camp_of(world, team);
    Vec2 at = world->bodies[slot].position;
    int side = unit_type(world, slot)->economy.footprint;
    return camp->friends & sim_team_bit(world->units[slot].team) ||
           plane_get(&camp->seen, (int)at.x, (int)at.y) ||
           (side > 1 && sees_site(world, team, site_at(at, side)));
}

const CellMap *sim_team_cells(const SimWorld *world, SimTeamId team)
{
    return knows_all(world, team) ? &world->grid.map : &camp_of(world, team)->cells;
}

const uint32_t *sim_team_cell_changes(const SimWorld *world, SimTeamId team, size_t *count)
{
    if (knows_all(world, team)) {
        *count = world->grid.changed.count;
        return world->grid.changed.items;
    }
    *count = camp_of(world, team)->changes.count;
    return camp_of(world, team)->changes.items;
}

static void release(SimWorld *world)
{
    Fog *fog = world->vision.fog;
    if (!fog) {
        return;
    }
    for (uint32_t i = 0; i < fog->camp_count; i++) {
        free(fog->camps[i].seen.words);
        free(fog->camps[i].misremembered.words);
        free(fog->camps[i].cells.cells);
        free(fog->camps[i].changes.items);
    }
    free(fog->walls.words);
    free(fog->eyes.items);
    free(fog->views.items);
    free(fog->moved.items);
    free(fog);
    world->vision.fog = NULL;
}

static BitPlane plane_over(const CellMap *map, int margin)
{
    BitPlane plane = {NULL, -margin, -margin, (map->width + 2 * margin + 63) / 64,
                      map->height + 2 * margin};
    plane.words = memory_alloc((size_t)plane.columns * plane.rows, sizeof *plane.words);
    return plane;
}

static void join_camp(Fog *fog, const CellMap *map, SimTeamId team, SimTeamMask friends)
{
    uint8_t index = 0;
    while (index < fog->camp_count && fog->camps[index].friends != friends) {
        index++;
    }
    fog->camp_of[team] = index;
    if (index < fog->camp_count) {
        return;
    }
    size_t size = (size_t)map->width * map->height;
    fog->camps[fog->camp_count++] =
        (Camp){.friends = friends,
               .first_team = team,
               .seen = plane_over(map, MARGIN),
               .misremembered = plane_over(map, 0),
               .cells = {map->width, map->height, memcpy(memory_alloc(size, 1), map->cells, size)}};
}

/* A camp keeps one memory of a cell, even if its teams were apart when they made theirs. */
static void recall(SimWorld *world)
{
    Vision *vision = &world->vision;
    int width = world->grid.map.width;
    uint32_t kept = 0;
    for (uint32_t i = 0; vision->fog && i < vision->memories.count; i++) {
        Memory memory = vision->memories.items[i];
        Camp *camp = camp_of(world, memory.team);
        int x = (int)memory.cell % width, y = (int)memory.cell / width;
        if (!plane_get(&camp->misremembered, x, y)) {
            plane_flip(&camp->misremembered, x, y);
            camp->cells.cells[memory.cell] = memory.remembered;
            vision->memories.items[kept++] = memory;
        }
    }
    vision->memories.count = kept;
}

static void lay_fog(SimWorld *world)
{
    const CellMap *map = &world->grid.map;
    Fog *fog = world->vision.fog = memory_alloc(1, sizeof *fog);
    fog->walls = plane_over(map, 0);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (cells_at(map, x, y) == CELL_WALL) {
                plane_flip(&fog->walls, x, y);
            }
        }
    }
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        join_camp(fog, map, team, world->defs->teams[team].friends);
    }
    eyes_look(world);
}

static void rebuild(SimWorld *world)
{
    release(world);
    if (world->defs->fog) {
        lay_fog(world);
    }
    recall(world);
}

static bool check(const SimWorld *world, Error *err)
{
    const CellMap *map = &world->grid.map;
    for (uint32_t i = 0; i < world->vision.memories.count; i++) {
        const Memory *memory = &world->vision.memories.items[i];
        if (memory->cell >= (uint32_t)(map->width * map->height) ||
            !rules_cell_is_valid(world->defs, memory->remembered)) {
            return FAIL(err, "a team remembers a cell that cannot be");
        }
    }
    return true;
}

static const StateField MEMORY_FIELDS[] = {
    STATE_FIELD(Memory, cell, STATE_NUMBER),
    STATE_FIELD(Memory, remembered, STATE_NUMBER),
    STATE_FIELD(Memory, team, STATE_TEAM),
    STATE_FIELD(Memory, spare, STATE_SPARE),
};

static const StateTable TABLES[] = {
    {STATE_TABLE("memories", STATE_LIST, vision.memories, Memory, MEMORY_FIELDS)},
};

const SimModule vision_module = {.tables = TABLES,
                                 .table_count = COUNT_OF(TABLES),
                                 .check = check,
                                 .rebuild = rebuild,
                                 .release = release};
