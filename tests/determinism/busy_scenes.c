#include "busy_scenes.h"

#include "common/hash.h"
#include "common/integer.h"

enum {
    PASS_WIDTH = 144,
    PASS_HEIGHT = 72,
    PASS_GAP = 10,
    BOULDER_SIDE = 3,
    BOULDER_RARITY = 24
};

/* Boulders, and a ridge down the middle with one gap in it. */
static bool is_rock(int x, int y)
{
    if (x / 2 == PASS_WIDTH / 4) {
        return y < (PASS_HEIGHT - PASS_GAP) / 2 || y >= (PASS_HEIGHT + PASS_GAP) / 2;
    }
    return hash_mix(hash_mix(0, x / BOULDER_SIDE), y / BOULDER_SIDE) % BOULDER_RARITY == 0;
}

static BenchScene make_choke(void)
{
    Cell cells[PASS_WIDTH * PASS_HEIGHT];
    for (int i = 0; i < PASS_WIDTH * PASS_HEIGHT; i++) {
        cells[i] = is_rock(i % PASS_WIDTH, i / PASS_WIDTH) ? CELL_WALL : CELL_FLOOR;
    }
    return scene_choke(&(CellMap){PASS_WIDTH, PASS_HEIGHT, cells}, 2400);
}

static BenchScene make_battle(void)
{
    return scene_battle(4500, 20);
}

static BenchScene make_wall(void)
{
    return scene_wall(1200, 11); /* late enough that it goes up on top of the front ranks */
}

const BusyScene busy_scenes[] = {
    {"battle", make_battle, 6, SIM_EVENT_REMOVE},
    {"choke", make_choke, 9, SIM_EVENT_SPAWN},
    {"wall", make_wall, 14, SIM_EVENT_CELL},
};
const size_t busy_scene_count = COUNT_OF(busy_scenes);
