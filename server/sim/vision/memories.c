/* Each group knows the true cells, but for a list of those that changed while it did not look. */
#include "fog.h"

#include "common/sort.h"

enum {
    FORGOTTEN = SIM_NO_TEAM /* the team of a memory that is about to be dropped */
};

/* The first memory of this cell or a later one. */
static uint32_t index_of(const Vision *vision, int x, int y)
{
    return sort_search(vision->memories.items, vision->memories.count, sizeof(RememberedCell),
                       UINT32_MAX, (uint32_t)(y * vision->fog->cells.width + x));
}

static void flag_row(const FogState *fog, uint32_t cell)
{
    int x = (int)cell % fog->cells.width, y = (int)cell / fog->cells.width;
    fog_tile(fog, x, y)->remembered_rows |= 1u << y % FOG_TILE_SIDE;
}

static void sort_changed_cells(FogState *fog)
{
    ARRAY_RESERVE(&fog->spare_keys, fog->changed_cells.count);
    sort_keys(fog->changed_cells.items, fog->spare_keys.items, fog->changed_cells.count);
}

void memories_note_changes(Vision *vision)
{
    FogState *fog = vision->fog;
    const Grid *grid = &vision->terrain->grid;
    fog->changed_cells.count = 0;
    for (uint32_t i = 0; i < grid->changed.count; i++) {
        uint32_t cell = grid->changed.items[i];
        if (fog->cells.cells[cell] != grid->map.cells[cell]) {
            ARRAY_PUSH(&fog->changed_cells, (uint64_t)cell << 32 | fog->cells.cells[cell]);
            fog->cells.cells[cell] = grid->map.cells[cell];
            int x = (int)cell % grid->map.width, y = (int)cell / grid->map.width;
            viewers_mark_stale(fog, fog_tile_index(fog, x, y), UINT32_MAX);
            flag_row(fog, cell);
        }
    }
    if (fog->changed_cells.count > 1) {
        sort_changed_cells(fog);
    }
}

/* Gives every group a memory of each changed cell, unless it has an older one. */
static void add_memories(Vision *vision)
{
    const FogState *fog = vision->fog;
    uint32_t old_count = vision->memories.count;
    uint32_t room = fog->changed_cells.count * fog->group_count;
    ARRAY_RESERVE(&vision->memories, (size_t)old_count + room);
    RememberedCell *to = vision->memories.items;
    const RememberedCell *old = memmove(to + room, to, old_count * sizeof *to);
    const RememberedCell *end = old + old_count;
    for (uint32_t i = 0; i < fog->changed_cells.count; i++) {
        uint64_t change = fog->changed_cells.items[i];
        uint32_t cell = (uint32_t)(change >> 32);
        while (old < end && old->cell < cell) {
            *to++ = *old++;
        }
        for (uint32_t j = 0; j < fog->group_count; j++) {
            SimTeamId team = fog->groups[j].first_team;
            bool has_one = old < end && old->cell == cell && old->team == team;
            *to++ = has_one ? *old++ : (RememberedCell){cell, (Cell)change, team, 0};
        }
    }
    memmove(to, old, (size_t)(end - old) * sizeof *to);
    vision->memories.count = (uint32_t)(to - vision->memories.items + (end - old));
}

/* False while the group still has it wrong. */
static bool correct(const Vision *vision, const RememberedCell *memory, int x, int y)
{
    VisionGroup *group = group_of(vision, memory->team);
    if (memory->remembered == vision->fog->cells.cells[memory->cell]) {
        return true;
    }
    if (!group_sees_cell(vision->fog, group, x, y)) {
        return false;
    }
    ARRAY_PUSH(&group->changes, memory->cell);
    return true;
}

/* Marks what is forgotten in the row of a tile that begins at (left, y), and says if any is. */
static bool review_row(Vision *vision, int left, int y)
{
    const FogState *fog = vision->fog;
    FogTile *tile = fog_tile(fog, left, y);
    uint32_t start = (uint32_t)(y * fog->cells.width);
    uint32_t end = start + (uint32_t)int_min(left + FOG_TILE_SIDE, fog->cells.width);
    bool forgot = false, kept = false;
    for (uint32_t i = index_of(vision, left, y);
         i < vision->memories.count && vision->memories.items[i].cell < end; i++) {
        RememberedCell *memory = &vision->memories.items[i];
        bool forgets = group_of(vision, memory->team)->friends & tile->stale &&
                       correct(vision, memory, (int)(memory->cell - start), y);
        memory->team = forgets ? FORGOTTEN : memory->team;
        forgot |= forgets;
        kept |= !forgets;
    }
    tile->remembered_rows &= kept ? UINT32_MAX : ~(1u << y % FOG_TILE_SIDE);
    return forgot;
}

static void drop_forgotten(Vision *vision)
{
    RememberedCell *memories = vision->memories.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vision->memories.count; i++) {
        memories[kept] = memories[i];
        kept += memories[i].team != FORGOTTEN;
    }
    vision->memories.count = kept;
}

static int compare_cells(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

void memories_update(Vision *vision)
{
    FogState *fog = vision->fog;
    for (uint32_t i = 0; i < fog->group_count; i++) {
        fog->groups[i].changes.count = 0;
    }
    if (fog->changed_cells.count > 0) {
        add_memories(vision);
    }
    if (vision->memories.count == 0 || fog->stale_tiles.count == 0) {
        return;
    }
    /* The order in which tiles became stale would tell a team of units that it cannot see. */
    qsort(fog->stale_tiles.items, fog->stale_tiles.count, sizeof(uint32_t), compare_cells);
    bool forgot = false;
    for (uint32_t i = 0; i < fog->stale_tiles.count; i++) {
        int tile = (int)fog->stale_tiles.items[i];
        int left = tile % fog->tile_columns * FOG_TILE_SIDE;
        int top = tile / fog->tile_columns * FOG_TILE_SIDE;
        for (uint32_t rows = fog->tiles[tile].remembered_rows; rows; rows &= rows - 1) {
            forgot |= review_row(vision, left, top + __builtin_ctz(rows));
        }
    }
    if (forgot) {
        drop_forgotten(vision);
    }
}

/* A save may list them in any order, or under any team of the group. */
void memories_rebuild(Vision *vision)
{
    FogState *fog = vision->fog;
    RememberedCell *memories = vision->memories.items;
    uint32_t count = fog ? vision->memories.count : 0;
    vision->memories.count = 0;
    if (count == 0) {
        return;
    }
    fog->changed_cells.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t team = group_of(vision, memories[i].team)->first_team;
        ARRAY_PUSH(&fog->changed_cells,
                   (uint64_t)memories[i].cell << 32 | team << 8 | memories[i].remembered);
    }
    sort_changed_cells(fog);
    const uint64_t *keys = fog->changed_cells.items;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || keys[i] >> 8 != keys[i - 1] >> 8) {
            uint32_t cell = (uint32_t)(keys[i] >> 32);
            memories[vision->memories.count++] =
                (RememberedCell){cell, (Cell)keys[i], (SimTeamId)(keys[i] >> 8), 0};
            flag_row(fog, cell);
        }
    }
    fog->changed_cells.count = 0;
}

void team_copy_row(const Vision *vision, SimTeamId team, int x, int y, int count, Cell *cells)
{
    SimTeamId viewer = team_viewer(vision, team);
    const CellMap *map = viewer == SIM_NO_TEAM ? &vision->terrain->grid.map : &vision->fog->cells;
    uint32_t start = (uint32_t)(y * map->width + x);
    memcpy(cells, map->cells + start, (size_t)count);
    if (viewer == SIM_NO_TEAM) {
        return;
    }
    const RememberedCell *memories = vision->memories.items;
    for (uint32_t i = index_of(vision, x, y);
         i < vision->memories.count && memories[i].cell < start + (uint32_t)count; i++) {
        if (memories[i].team == viewer) {
            cells[memories[i].cell - start] = memories[i].remembered;
        }
    }
}

Cell team_cell(const Vision *vision, SimTeamId team, int x, int y)
{
    const FogState *fog = team == SIM_NO_TEAM ? NULL : vision->fog;
    Cell cell = cells_at(fog ? &fog->cells : &vision->terrain->grid.map, x, y);
    if (fog && cells_contain(&fog->cells, x, y) &&
        fog_tile(fog, x, y)->remembered_rows >> y % FOG_TILE_SIDE & 1) {
        team_copy_row(vision, team, x, y, 1, &cell);
    }
    return cell;
}

static void add_if_mistaken(const Vision *vision, SimTeamId team, uint32_t cell,
                            CellValueList *mistakes)
{
    const CellMap *map = &vision->terrain->grid.map;
    int x = (int)cell % map->width, y = (int)cell / map->width;
    Cell known = team_cell(vision, team, x, y);
    if (known != map->cells[cell] && !team_sees_cell(vision, team, x, y)) {
        ARRAY_PUSH(mistakes, (CellValue){x, y, known});
    }
}

void team_list_mistakes(const Vision *vision, SimTeamId team, CellValueList *mistakes)
{
    SimTeamId viewer = team_viewer(vision, team);
    mistakes->count = 0;
    if (viewer == SIM_NO_TEAM) {
        return;
    }
    for (uint32_t i = 0; i < vision->memories.count; i++) {
        if (vision->memories.items[i].team == viewer) {
            add_if_mistaken(vision, team, vision->memories.items[i].cell, mistakes);
        }
    }
    for (uint32_t i = 0; i < vision->terrain->grid.changed.count; i++) {
        add_if_mistaken(vision, team, vision->terrain->grid.changed.items[i], mistakes);
    }
}
