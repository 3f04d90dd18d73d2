/*
 * Where each team's units stand, as a bit for each cell. A tick does no more for the fog than keep
 * these bits up to date, and forget the answers of the tiles near those that changed.
 */
#include "fog.h"

void viewers_mark_stale(FogState *fog, uint32_t tile, SimTeamMask teams)
{
    if (!fog->tiles[tile].stale) {
        ARRAY_PUSH(&fog->stale_tiles, tile);
    }
    fog->tiles[tile].stale |= teams;
}

typedef void TileAction(FogState *fog, uint32_t tile, uint32_t set);

/* One cell further than it sees, since a wall is seen by way of its neighbours. */
static void for_tiles_in_reach(FogState *fog, uint32_t index, SightBox from, TileAction *action)
{
    int reach = sight_reach(fog->sets.items[index].span) + 1;
    int right = int_min(from.right + reach, fog->cells.width - 1);
    int bottom = int_min(from.bottom + reach, fog->cells.height - 1);
    int left = int_max(from.left - reach, 0) & -FOG_TILE_SIDE;
    for (int y = int_max(from.top - reach, 0) & -FOG_TILE_SIDE; y <= bottom; y += FOG_TILE_SIDE) {
        for (int x = left; x <= right; x += FOG_TILE_SIDE) {
            action(fog, fog_tile_index(fog, x, y), index);
        }
    }
}

static SightBox whole_tile(int left, int top)
{
    return (SightBox){left, top, left + FOG_TILE_SIDE - 1, top + FOG_TILE_SIDE - 1};
}

static void start_reaching(FogState *fog, uint32_t index, uint32_t set)
{
    FogTile *tile = &fog->tiles[index];
    SimTeamMask team = sim_team_bit(fog->sets.items[set].team);
    for (uint32_t i = 0; !(tile->teams & team) && i < fog->group_count; i++) {
        const VisionGroup *group = &fog->groups[i];
        if (group->friends & team && !group->answers[index]) {
            group->answers[index] = memory_alloc(FOG_TILE_SIDE, sizeof(AnswerRow));
        }
    }
    tile->teams |= team;
    ARRAY_PUSH(&tile->reaching, set);
}

static void stop_reaching(FogState *fog, uint32_t index, uint32_t set)
{
    FogTile *tile = &fog->tiles[index];
    uint32_t kept = 0;
    tile->teams = 0;
    for (uint32_t i = 0; i < tile->reaching.count; i++) {
        uint32_t other = tile->reaching.items[i];
        if (other != set) {
            tile->reaching.items[kept++] = other;
            tile->teams |= sim_team_bit(fog->sets.items[other].team);
        }
    }
    tile->reaching.count = kept;
}

static void make_stale(FogState *fog, uint32_t tile, uint32_t set)
{
    viewers_mark_stale(fog, tile, sim_team_bit(fog->sets.items[set].team));
}

/* What the units of one set have in common. */
typedef struct SetKey {
    int span, left, top;
    SimTeamId team;
    bool flies;
} SetKey;

static inline bool set_has_key(const ViewerSet *set, SetKey key)
{
    return (set->span == key.span) & (set->left == key.left) & (set->top == key.top) &
           (set->team == key.team) & (set->flies == key.flies);
}

static uint32_t set_for(FogState *fog, SetKey key)
{
    FogTile *tile = fog_tile(fog, key.left, key.top);
    for (uint32_t index = tile->first_set; index; index = fog->sets.items[index].next) {
        if (set_has_key(&fog->sets.items[index], key)) {
            return index;
        }
    }
    if (!fog->spare_set) {
        fog->spare_set = fog->sets.count;
        ARRAY_PUSH(&fog->sets, (ViewerSet){0});
    }
    uint32_t index = fog->spare_set;
    fog->spare_set = fog->sets.items[index].next;
    fog->sets.items[index] = (ViewerSet){key.span,
                                         (int16_t)key.left,
                                         (int16_t)key.top,
                                         key.team,
                                         key.flies,
                                         .next = tile->first_set,
                                         .bounds = whole_tile(key.left, key.top)};
    tile->first_set = index;
    for_tiles_in_reach(fog, index, whole_tile(key.left, key.top), start_reaching);
    return index;
}

static void drop_set(FogState *fog, uint32_t index)
{
    ViewerSet *set = &fog->sets.items[index];
    for_tiles_in_reach(fog, index, whole_tile(set->left, set->top), stop_reaching);
    uint32_t *link = &fog_tile(fog, set->left, set->top)->first_set;
    while (*link != index) {
        link = &fog->sets.items[*link].next;
    }
    *link = set->next;
    set->next = fog->spare_set;
    fog->spare_set = index;
}

/* It is emptied, to be filled again: a cell that one unit has left may hold another. */
static inline void note_change(FogState *fog, uint32_t index)
{
    ViewerSet *set = &fog->sets.items[index];
    if (!set->changed && index) {
        set->changed = true;
        memset(set->rows, 0, sizeof set->rows);
        ARRAY_PUSH(&fog->changed_sets, index);
    }
}

static void move_viewer(const Vision *vision, UnitViewer *viewer, UnitViewer now)
{
    FogState *fog = vision->fog;
    SetKey key = {sight_span(now.sight), now.x & -FOG_TILE_SIDE, now.y & -FOG_TILE_SIDE, now.team,
                  vision->defs->types[now.type].moves == CLASS_AIR};
    now.set = set_has_key(&fog->sets.items[viewer->set], key) ? viewer->set : set_for(fog, key);
    note_change(fog, viewer->set);
    note_change(fog, now.set);
    *viewer = now;
}

static inline bool viewer_stays(const UnitViewer *viewer, UnitViewer now)
{
    return (viewer->x == now.x) & (viewer->y == now.y) & (viewer->sight == now.sight) &
           (viewer->type == now.type) & (viewer->team == now.team) & (viewer->set != 0);
}

static void follow_units(const Vision *vision)
{
    FogState *fog = vision->fog;
    SimSlot end = vision->core->slot_end;
    while (fog->viewers.count < end) {
        ARRAY_PUSH(&fog->viewers, (UnitViewer){0});
    }
    fog->standing_buildings.count = 0;
    /* Copies, which the compiler need not read again after each call. */
    const Stats stats = *vision->stats;
    const Unit *units = vision->core->units;
    const Body *bodies = vision->crowd->bodies;
    UnitViewer *viewers = fog->viewers.items;
    for (SimSlot slot = 1; slot < end; slot++) {
        if (units[slot].life != LIFE_ALIVE) {
            note_change(fog, viewers[slot].set);
            viewers[slot].set = 0;
            continue;
        }
        const Body *body = &bodies[slot];
        UnitViewer now = {.x = (uint16_t)body->position.x,
                          .y = (uint16_t)body->position.y,
                          .sight = stats_of(&stats, slot, body->type)->sight,
                          .type = body->type,
                          .team = units[slot].team};
        if (!viewer_stays(&viewers[slot], now)) {
            move_viewer(vision, &viewers[slot], now);
        }
        if (body->mode == BODY_BUILT) {
            ARRAY_PUSH(&fog->standing_buildings, slot);
        }
    }
}

static void follow_walls(FogState *fog)
{
    const FogTile *last = NULL;
    for (uint32_t i = 0; i < fog->changed_cells.count; i++) {
        int cell = (int)(fog->changed_cells.items[i] >> 32);
        int x = cell % fog->cells.width, y = cell / fog->cells.width;
        bool is_wall = fog->cells.cells[cell] == CELL_WALL;
        if (plane_get(&fog->walls, x, y) == is_wall) {
            continue;
        }
        FogTile *tile = fog_tile(fog, x, y);
        fog_flip_wall(fog, x, y);
        for (uint32_t j = 0; tile != last && j < tile->reaching.count; j++) {
            note_change(fog, tile->reaching.items[j]);
        }
        last = tile;
    }
}

/* False if it is empty. */
static bool find_bounds(ViewerSet *set)
{
    uint32_t columns = 0, rows = 0;
    for (int row = 0; row < FOG_TILE_SIDE; row++) {
        columns |= set->rows[row];
        rows |= (uint32_t)(set->rows[row] != 0) << row;
    }
    if (rows) {
        set->bounds = (SightBox){set->left + __builtin_ctz(columns), set->top + __builtin_ctz(rows),
                                 set->left + 31 - __builtin_clz(columns),
                                 set->top + 31 - __builtin_clz(rows)};
    }
    return rows;
}

static void refill_changed_sets(FogState *fog)
{
    ViewerSet *sets = fog->sets.items;
    for (uint32_t slot = 1, end = fog->viewers.count; slot < end; slot++) {
        UnitViewer viewer = fog->viewers.items[slot];
        sets[viewer.set].rows[viewer.y % FOG_TILE_SIDE] |= 1u << viewer.x % FOG_TILE_SIDE;
    }
    for (uint32_t i = 0; i < fog->changed_sets.count; i++) {
        uint32_t index = fog->changed_sets.items[i];
        sets[index].changed = false;
        for_tiles_in_reach(fog, index, sets[index].bounds, make_stale);
        if (find_bounds(&sets[index])) {
            for_tiles_in_reach(fog, index, sets[index].bounds, make_stale);
        } else {
            drop_set(fog, index);
        }
    }
    fog->changed_sets.count = 0;
}

static void forget_answers(const FogState *fog, uint32_t tile)
{
    for (uint32_t i = 0; i < fog->group_count; i++) {
        AnswerRow *rows = fog->groups[i].answers[tile];
        bool forgets = rows && fog->groups[i].friends & fog->tiles[tile].stale;
        for (int row = 0; forgets && row < FOG_TILE_SIDE; row++) {
            atomic_store_explicit(&rows[row], 0, memory_order_relaxed);
        }
    }
}

void viewers_update(Vision *vision)
{
    FogState *fog = vision->fog;
    follow_walls(fog);
    follow_units(vision);
    if (fog->changed_sets.count > 0) {
        refill_changed_sets(fog);
    }
    for (uint32_t i = 0; i < fog->stale_tiles.count; i++) {
        forget_answers(fog, fog->stale_tiles.items[i]);
    }
}
