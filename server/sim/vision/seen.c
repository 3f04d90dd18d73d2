/*
 * Whether a group sees a cell, worked out when somebody asks. Sight is the same both ways, so the
 * question is whether one of the group's units stands within the cell's own view. Mostly the
 * nearest does, and one line settles it. Only a cell that walls hide from the nearest has its
 * whole view searched. The answer is kept until a unit or a wall near it changes.
 */
#include "fog.h"

typedef struct Question {
    const FogState *fog;
    SimTeamMask friends;
    int x, y;
} Question;

typedef struct Nearest {
    int x, y;
    int squared; /* distance */
} Nearest;

static inline int gap(int value, int least, int most)
{
    return int_max(0, int_max(least - value, value - most));
}

/* Of the units in one row of a set, which `bits` may narrow down. It must hold one. */
static inline Nearest nearest_in_row(const Question *asked, const ViewerSet *set, int y,
                                     uint32_t bits)
{
    int middle = int_clamp(asked->x - set->left, 0, FOG_TILE_SIDE - 1);
    uint32_t after = bits >> middle, before = bits << (FOG_TILE_SIDE - 1 - middle);
    int right = after ? __builtin_ctz(after) : FOG_TILE_SIDE;
    int left = before ? __builtin_clz(before) : FOG_TILE_SIDE;
    int x = set->left + middle + (right < left ? right : -left);
    return (Nearest){x, y, (x - asked->x) * (x - asked->x) + (y - asked->y) * (y - asked->y)};
}

/* False if none of the set's units has the cell within its sight. */
static bool find_nearest(const Question *asked, const ViewerSet *set, Nearest *best)
{
    SightBox box = set->bounds;
    int across = gap(asked->x, box.left, box.right);
    int middle = int_clamp(asked->y, box.top, box.bottom);
    best->squared = set->span + 1;
    for (int step = -1; step <= 1; step += 2) {
        for (int y = middle + (step > 0); y >= box.top && y <= box.bottom; y += step) {
            if (across * across + (y - asked->y) * (y - asked->y) >= best->squared) {
                break;
            }
            uint32_t bits = set->rows[y - set->top];
            Nearest found = bits ? nearest_in_row(asked, set, y, bits) : *best;
            *best = found.squared < best->squared ? found : *best;
        }
    }
    return best->squared <= set->span;
}

static bool line_is_clear(const FogState *fog, int x, int y, Nearest viewer)
{
    return abs(viewer.x - x) >= abs(viewer.y - y)
               ? sight_is_clear(&fog->walls, x, y, viewer.x, viewer.y)
               : sight_is_clear(&fog->transposed_walls, y, x, viewer.y, viewer.x);
}

static bool is_clear_to(const Question *asked, Nearest viewer)
{
    const FogState *fog = asked->fog;
    int right = int_max(asked->x, viewer.x), bottom = int_max(asked->y, viewer.y);
    int left = int_min(asked->x, viewer.x) & -FOG_TILE_SIDE;
    for (int y = int_min(asked->y, viewer.y) & -FOG_TILE_SIDE; y <= bottom; y += FOG_TILE_SIDE) {
        for (int x = left; x <= right; x += FOG_TILE_SIDE) {
            if (fog_tile(fog, x, y)->wall_count > 0) {
                return line_is_clear(fog, asked->x, asked->y, viewer);
            }
        }
    }
    return true;
}

static bool run_holds_viewer(void *context, int y, int first, int last)
{
    const Question *asked = context;
    const ViewerSet *sets = asked->fog->sets.items;
    for (int left = first & -FOG_TILE_SIDE; left <= last; left += FOG_TILE_SIDE) {
        uint32_t run = UINT32_MAX << int_max(first - left, 0) &
                       UINT32_MAX >> int_max(left + FOG_TILE_SIDE - 1 - last, 0);
        for (uint32_t i = fog_tile(asked->fog, left, y)->first_set; i; i = sets[i].next) {
            uint32_t bits = sets[i].rows[y % FOG_TILE_SIDE] & run;
            if (bits && asked->friends & sim_team_bit(sets[i].team) &&
                nearest_in_row(asked, &sets[i], y, bits).squared <= sets[i].span) {
                return true;
            }
        }
    }
    return false;
}

static bool sees_open_cell(Question asked)
{
    const FogTile *tile = fog_tile(asked.fog, asked.x, asked.y);
    SightBox box = {asked.x, asked.y, asked.x, asked.y};
    int span = -1;
    for (uint32_t i = 0; i < tile->reaching.count; i++) {
        const ViewerSet *set = &asked.fog->sets.items[tile->reaching.items[i]];
        Nearest viewer;
        if (!(asked.friends & sim_team_bit(set->team)) || !find_nearest(&asked, set, &viewer)) {
            continue;
        }
        if (set->flies || is_clear_to(&asked, viewer)) {
            return true;
        }
        span = int_max(span, set->span);
        box = (SightBox){int_min(box.left, set->bounds.left), int_min(box.top, set->bounds.top),
                         int_max(box.right, set->bounds.right),
                         int_max(box.bottom, set->bounds.bottom)};
    }
    return span >= 0 &&
           sight_search(&asked.fog->walls, box, asked.x, asked.y, span, run_holds_viewer, &asked);
}

static bool is_in_range(Question asked, bool of_flier)
{
    const FogTile *tile = fog_tile(asked.fog, asked.x, asked.y);
    for (uint32_t i = 0; i < tile->reaching.count; i++) {
        const ViewerSet *set = &asked.fog->sets.items[tile->reaching.items[i]];
        Nearest viewer;
        if (asked.friends & sim_team_bit(set->team) && (set->flies || !of_flier) &&
            find_nearest(&asked, set, &viewer)) {
            return true;
        }
    }
    return false;
}

static bool sees_open_neighbour(const FogState *fog, const VisionGroup *group, int x, int y)
{
    for (int i = 0; i < 9; i++) {
        int near_x = x + i % 3 - 1, near_y = y + i / 3 - 1;
        if (cells_contain(&fog->cells, near_x, near_y) && !plane_get(&fog->walls, near_x, near_y) &&
            group_sees_cell(fog, group, near_x, near_y)) {
            return true;
        }
    }
    return false;
}

static bool work_out(const FogState *fog, const VisionGroup *group, int x, int y)
{
    Question asked = {fog, group->friends, x, y};
    if (!plane_get(&fog->walls, x, y)) {
        return sees_open_cell(asked);
    }
    return is_in_range(asked, true) ||
           (sees_open_neighbour(fog, group, x, y) && is_in_range(asked, false));
}

bool group_sees_cell(const FogState *fog, const VisionGroup *group, int x, int y)
{
    uint32_t tile = fog_tile_index(fog, x, y);
    if (!(fog->tiles[tile].teams & group->friends)) {
        return false;
    }
    AnswerRow *row = &group->answers[tile][y % FOG_TILE_SIDE];
    uint64_t asked = (uint64_t)1 << x % FOG_TILE_SIDE, seen = asked << FOG_TILE_SIDE;
    uint64_t answers = atomic_load_explicit(row, memory_order_relaxed);
    if (!(answers & asked)) {
        /* An answer that another thread stores meanwhile is lost, and merely worked out again. */
        answers = work_out(fog, group, x, y) ? asked | seen : asked;
        answers |= atomic_load_explicit(row, memory_order_relaxed);
        atomic_store_explicit(row, answers, memory_order_relaxed);
    }
    return answers & seen;
}

bool group_sees_above(const FogState *fog, const VisionGroup *group, int x, int y)
{
    return is_in_range((Question){fog, group->friends, x, y}, false);
}
