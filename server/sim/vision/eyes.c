/*
 * A unit looks from the centre of its cell, and keeps what it saw as a row of bits for each row of
 * cells. It looks again only when it enters another cell or a wall near it changes. A camp's
 * picture is then all its units' views laid over one another, 64 cells at a time.
 */
#include "vision/fog.h"

#include <string.h>

enum {
    KEPT_REACH = 31, /* a wider view does not fit a word, and is cast anew for every picture */
    EYES_A_TASK = 256
};

typedef struct Box {
    int left, top, right, bottom;
} Box;

/* Returns the box round the walls that came or went; an empty one lies far off the map. */
static Box update_walls(Fog *fog, const Grid *grid)
{
    Box box = {4 * MAP_MAX_SIDE, 4 * MAP_MAX_SIDE, -1, -1};
    for (uint32_t i = 0; i < grid->changed.count; i++) {
        int cell = (int)grid->changed.items[i];
        int x = cell % grid->map.width, y = cell / grid->map.width;
        if (plane_get(&fog->walls, x, y) != (grid->map.cells[cell] == CELL_WALL)) {
            plane_flip(&fog->walls, x, y);
            box = (Box){int_min(box.left, x), int_min(box.top, y), int_max(box.right, x),
                        int_max(box.bottom, y)};
        }
    }
    return box;
}

static bool reaches(const Eye *eye, Box box)
{
    int reach = sight_reach(eye->span);
    return eye->x + reach >= box.left && eye->x - reach <= box.right && eye->y + reach >= box.top &&
           eye->y - reach <= box.bottom;
}

static void queue_look(Fog *fog, SimSlot slot)
{
    Eye *eye = &fog->eyes.items[slot];
    int reach = sight_reach(eye->span);
    if (reach > KEPT_REACH) {
        return;
    }
    if (eye->room < 2 * reach + 1) {
        eye->room = (uint8_t)(2 * reach + 1);
        eye->view = fog->views.count;
        fog->views.count += eye->room;
        ARRAY_RESERVE(&fog->views, fog->views.count);
    }
    ARRAY_PUSH(&fog->moved, slot);
}

static void follow_units(SimWorld *world, Box changed_walls)
{
    Fog *fog = world->vision.fog;
    while (fog->eyes.count < world->roster.end) {
        ARRAY_PUSH(&fog->eyes, (Eye){0});
    }
    fog->moved.count = 0;
    fog->stirred = 0;
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        Eye *eye = &fog->eyes.items[slot], now = *eye;
        now.open = world->units[slot].life == LIFE_ALIVE;
        if (now.open) {
            now.x = (int16_t)world->bodies[slot].position.x;
            now.y = (int16_t)world->bodies[slot].position.y;
            now.span = sight_span(unit_type(world, slot)->behaviour.sight);
            now.team = world->units[slot].team;
        }
        bool same = now.x == eye->x && now.y == eye->y && now.span == eye->span &&
                    now.team == eye->team && now.open == eye->open;
        if (same && (changed_walls.right < 0 || !reaches(eye, changed_walls))) {
            continue;
        }
        fog->stirred |= sim_team_bit(eye->team) | sim_team_bit(now.team);
        now.round &= now.span == eye->span;
        *eye = now;
        if (eye->open) {
            queue_look(fog, slot);
        }
    }
}

static BitPlane view_of(const Fog *fog, const Eye *eye, int reach)
{
    return (BitPlane){&fog->views.items[eye->view], eye->x - reach, eye->y - reach, 1,
                      2 * reach + 1};
}

/* Whether its view lies within the map and holds no wall. */
static bool is_in_the_open(const Fog *fog, int width, BitPlane view)
{
    if (view.left < 0 || view.top < 0 || view.left + view.rows > width ||
        view.top + view.rows > fog->walls.rows) {
        return false;
    }
    const uint64_t *first = plane_word(&fog->walls, view.left, view.top);
    const uint64_t *second = plane_word(&fog->walls, view.left + view.rows - 1, view.top);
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
    const SimWorld *world = argument;
    const Fog *fog = world->vision.fog;
    uint32_t end = u32_min((index + 1) * EYES_A_TASK, fog->moved.count);
    for (uint32_t i = index * EYES_A_TASK; i < end; i++) {
        Eye *eye = &fog->eyes.items[fog->moved.items[i]];
        BitPlane view = view_of(fog, eye, sight_reach(eye->span));
        bool was_round = eye->round;
        eye->round = is_in_the_open(fog, world->grid.map.width, view);
        if (was_round && eye->round) {
            continue;
        }
        memset(view.words, 0, (size_t)view.rows * sizeof *view.words);
        sight_cast(&fog->walls, world->grid.map.width, eye->x, eye->y, eye->span, &view);
    }
}

/* The picture has a margin on every side, so a view needs no clipping. */
static void lay_over(const BitPlane *picture, BitPlane view)
{
    uint64_t *restrict first = plane_word(picture, view.left, view.top);
    uint64_t *restrict second = first + picture->rows;
    int shift = (view.left - picture->left) & 63;
    for (int row = 0; row < view.rows; row++) {
        first[row] |= view.words[row] << shift;
    }
    for (int row = 0; shift + view.rows > 64 && row < view.rows; row++) {
        second[row] |= view.words[row] >> (64 - shift);
    }
}

static void paint(void *argument, uint32_t index, uint32_t worker)
{
    (void)worker;
    const SimWorld *world = argument;
    const Fog *fog = world->vision.fog;
    const Camp *camp = &fog->camps[index];
    if (!(camp->friends & fog->stirred)) {
        return;
    }
    memset(camp->seen.words, 0, (size_t)camp->seen.columns * camp->seen.rows * sizeof(uint64_t));
    for (SimSlot slot = 1; slot < fog->eyes.count; slot++) {
        const Eye *eye = &fog->eyes.items[slot];
        if (!eye->open || !(camp->friends & sim_team_bit(eye->team))) {
            continue;
        }
        int reach = sight_reach(eye->span);
        if (reach <= KEPT_REACH) {
            lay_over(&camp->seen, view_of(fog, eye, reach));
        } else {
            sight_cast(&fog->walls, world->grid.map.width, eye->x, eye->y, eye->span, &camp->seen);
        }
    }
}

void eyes_look(SimWorld *world)
{
    Fog *fog = world->vision.fog;
    follow_units(world, update_walls(fog, &world->grid));
    if (fog->stirred) {
        executor_run(world->executor, look, world,
                     (fog->moved.count + EYES_A_TASK - 1) / EYES_A_TASK);
        executor_run(world->executor, paint, world, fog->camp_count);
    }
}
