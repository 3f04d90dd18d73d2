/*
 * A unit looks from the centre of its cell, and keeps what it saw as a row of bits for each row of
 * cells. It looks again only when it enters another cell or a wall near it changes. A group's
 * mask is then all its units' views laid over one another, 64 cells at a time.
 */
#include "fog.h"

enum {
    KEPT_REACH = 31, /* a wider view does not fit a word, and is cast anew for every mask */
    SOURCES_A_TASK = 256
};

typedef struct CellBox {
    int left, top, right, bottom;
} CellBox;

/* Returns the box round the walls that came or went; an empty one lies far off the map. */
static CellBox update_walls(FogState *fog, const Grid *grid)
{
    CellBox box = {4 * MAP_MAX_SIDE, 4 * MAP_MAX_SIDE, -1, -1};
    for (uint32_t i = 0; i < grid->changed.count; i++) {
        int cell = (int)grid->changed.items[i];
        int x = cell % grid->map.width, y = cell / grid->map.width;
        if (plane_get(&fog->walls, x, y) != (grid->map.cells[cell] == CELL_WALL)) {
            plane_flip(&fog->walls, x, y);
            box = (CellBox){int_min(box.left, x), int_min(box.top, y), int_max(box.right, x),
                            int_max(box.bottom, y)};
        }
    }
    return box;
}

static bool reaches(const VisionSource *source, CellBox box)
{
    int reach = sight_reach(source->span);
    return source->x + reach >= box.left && source->x - reach <= box.right &&
           source->y + reach >= box.top && source->y - reach <= box.bottom;
}

static void queue_look(FogState *fog, SimSlot slot)
{
    VisionSource *source = &fog->sources.items[slot];
    int reach = sight_reach(source->span);
    if (reach > KEPT_REACH) {
        return;
    }
    if (source->room < 2 * reach + 1) {
        source->room = (uint8_t)(2 * reach + 1);
        source->view = fog->views.count;
        fog->views.count += source->room;
        ARRAY_RESERVE(&fog->views, fog->views.count);
    }
    ARRAY_PUSH(&fog->moved, slot);
}

static void follow_units(Vision *vision, CellBox changed_walls)
{
    FogState *fog = vision->fog;
    while (fog->sources.count < vision->core->slot_end) {
        ARRAY_PUSH(&fog->sources, (VisionSource){0});
    }
    fog->moved.count = fog->standing_buildings.count = 0;
    fog->active = 0;
    for (SimSlot slot = 1; slot < vision->core->slot_end; slot++) {
        VisionSource *source = &fog->sources.items[slot], now = *source;
        now.open = vision->core->units[slot].life == LIFE_ALIVE;
        if (now.open) {
            now.x = (int16_t)vision->crowd->bodies[slot].position.x;
            now.y = (int16_t)vision->crowd->bodies[slot].position.y;
            now.span = sight_span(unit_stats(vision->stats, slot)->sight);
            now.team = vision->core->units[slot].team;
            now.flies =
                fog->no_walls.words && body_flies(vision->crowd, &vision->crowd->bodies[slot]);
            if (vision->crowd->bodies[slot].mode == BODY_BUILT) {
                ARRAY_PUSH(&fog->standing_buildings, slot);
            }
        }
        bool same = now.x == source->x && now.y == source->y && now.span == source->span &&
                    now.team == source->team && now.open == source->open &&
                    now.flies == source->flies;
        if (same && (changed_walls.right < 0 || !reaches(source, changed_walls))) {
            continue;
        }
        fog->active |= sim_team_bit(source->team) | sim_team_bit(now.team);
        now.round &= now.span == source->span;
        *source = now;
        if (source->open) {
            queue_look(fog, slot);
        }
    }
}

static BitPlane view_of(const FogState *fog, const VisionSource *source, int reach)
{
    return (BitPlane){&fog->views.items[source->view], source->x - reach, source->y - reach, 1,
                      2 * reach + 1};
}

static const BitPlane *walls_for(const FogState *fog, const VisionSource *source)
{
    return source->flies ? &fog->no_walls : &fog->walls;
}

/* Whether its view lies within the map and holds no wall. */
static bool is_in_the_open(const BitPlane *plane, int width, BitPlane view)
{
    if (view.left < 0 || view.top < 0 || view.left + view.rows > width ||
        view.top + view.rows > plane->rows) {
        return false;
    }
    const uint64_t *first = plane_word(plane, view.left, view.top);
    const uint64_t *second = plane_word(plane, view.left + view.rows - 1, view.top);
    uint64_t left = 0, right = 0;
    for (int row = 0; row < view.rows; row++) {
        left |= first[row];
        right |= second[row];
    }
    int shift = view.left & 63;
    uint64_t walls = left >> shift | (first == second ? 0 : right << (64 - shift));
    return walls << (64 - view.rows) == 0;
}

static void look(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const Vision *vision = argument;
    const FogState *fog = vision->fog;
    uint32_t end = u32_min((index + 1) * SOURCES_A_TASK, fog->moved.count);
    for (uint32_t i = index * SOURCES_A_TASK; i < end; i++) {
        VisionSource *source = &fog->sources.items[fog->moved.items[i]];
        BitPlane view = view_of(fog, source, sight_reach(source->span));
        bool was_round = source->round;
        source->round =
            is_in_the_open(walls_for(fog, source), vision->terrain->grid.map.width, view);
        if (was_round && source->round) {
            continue;
        }
        memset(view.words, 0, (size_t)view.rows * sizeof *view.words);
        sight_cast(walls_for(fog, source), vision->terrain->grid.map.width, source->x, source->y,
                   source->span, &view);
    }
}

/* The mask has a margin on every side, so a view needs no clipping. */
static void lay_over(const BitPlane *mask, BitPlane view)
{
    uint64_t *restrict first = plane_word(mask, view.left, view.top);
    uint64_t *restrict second = first + mask->rows;
    int shift = (view.left - mask->left) & 63;
    for (int row = 0; row < view.rows; row++) {
        first[row] |= view.words[row] << shift;
    }
    for (int row = 0; shift + view.rows > 64 && row < view.rows; row++) {
        second[row] |= view.words[row] >> (64 - shift);
    }
}

/* A unit that no wall is near sees all that it could already. */
static void paint_over_walls(const Vision *vision, const VisionGroup *group)
{
    const FogState *fog = vision->fog;
    const BitPlane *mask = &group->over_walls;
    memset(mask->words, 0, (size_t)mask->columns * mask->rows * sizeof(uint64_t));
    for (SimSlot slot = 1; slot < fog->sources.count; slot++) {
        const VisionSource *source = &fog->sources.items[slot];
        if (source->open && !source->round && !source->flies &&
            group->friends & sim_team_bit(source->team)) {
            sight_cast(&fog->no_walls, vision->terrain->grid.map.width, source->x, source->y,
                       source->span, mask);
        }
    }
}

static void paint(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const Vision *vision = argument;
    const FogState *fog = vision->fog;
    const VisionGroup *group = &fog->groups[index];
    if (!(group->friends & fog->active)) {
        return;
    }
    if (group->over_walls.words) {
        paint_over_walls(vision, group);
    }
    memset(group->seen.words, 0, (size_t)group->seen.columns * group->seen.rows * sizeof(uint64_t));
    for (SimSlot slot = 1; slot < fog->sources.count; slot++) {
        const VisionSource *source = &fog->sources.items[slot];
        if (!source->open || !(group->friends & sim_team_bit(source->team))) {
            continue;
        }
        int reach = sight_reach(source->span);
        if (reach <= KEPT_REACH) {
            lay_over(&group->seen, view_of(fog, source, reach));
        } else {
            sight_cast(walls_for(fog, source), vision->terrain->grid.map.width, source->x,
                       source->y, source->span, &group->seen);
        }
    }
}

void sources_update(Vision *vision)
{
    FogState *fog = vision->fog;
    follow_units(vision, update_walls(fog, &vision->terrain->grid));
    if (fog->active) {
        executor_run(vision->core->executor, look, vision,
                     (fog->moved.count + SOURCES_A_TASK - 1) / SOURCES_A_TASK);
        executor_run(vision->core->executor, paint, vision, fog->group_count);
    }
}
