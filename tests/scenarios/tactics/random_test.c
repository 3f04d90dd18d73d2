/* Random maps, sizes and orders of every kind, from fixed seeds. */
#include "layout.h"

#include "common/hash.h"

enum {
    GROUPS = 4,
    MOST_IN_A_GROUP = 20
};

static const char *const NAMES[GROUPS] = {"g0", "g1", "g2", "g3"};

static int below(uint64_t *random, int limit)
{
    *random = hash_mix(*random, 1);
    return (int)(*random % (uint64_t)limit);
}

static Scene *random_scene(uint64_t *random)
{
    static const float radii[] = {0.2f, 0.4f, 0.4f, 0.5f, 0.7f, 1.2f};
    float radius[GROUPS];
    ByteWriter types = {0};
    for (int g = 0; g < GROUPS; g++) {
        radius[g] = radii[below(random, COUNT_OF(radii))];
        int speed = 3 + below(random, 6), range = 1 + below(random, 7);
        write_format(&types,
                     "'%s':{'base':'soldier','hp':1000000,'radius':%g,'speed':%d,"
                     "'weapon':{'range':%d},'stance':'%s'},",
                     NAMES[g], radius[g], speed, range,
                     below(random, 3) ? "aggressive" : "defensive");
    }
    layout_begin(below(random, VARIANTS), (char *)types.data);
    writer_free(&types);
    for (int walls = below(random, 60); walls > 0; walls--) {
        int x = below(random, SIDE - 14), y = below(random, SIDE - 14),
            length = 1 + below(random, 14);
        fill(x, y, walls % 2 ? length : 1, walls % 2 ? 1 : length, "#_o"[walls % 3]);
    }
    for (int g = 0; g < GROUPS; g++) {
        int x = 8 + g % 2 * 36, y = 8 + g / 2 * 36;
        fill(x, y, 12, 12, '.');
        place_group(g < 2 ? "blue" : "red", NAMES[g], NAMES[g],
                    1 + below(random, radius[g] > 0.6f ? 5 : MOST_IN_A_GROUP), x + 1, y + 1, 10,
                    10);
    }
    return layout_open("");
}

/* Only the first of a team is followed, since two that follow each other need never stop. */
static void give_random_order(Scene *scene, uint64_t *random)
{
    int group = below(random, GROUPS), roll = below(random, 8);
    float x = (float)below(random, SIDE), y = (float)below(random, SIDE);
    if (roll < 4) {
        order_to(scene, NAMES[group], roll % 2 ? SIM_COMMAND_MOVE : SIM_COMMAND_ATTACK_MOVE, x, y);
    } else if (roll == 4) {
        order_at(scene, NAMES[group], SIM_COMMAND_ATTACK, NAMES[(group + 2) % GROUPS]);
    } else if (roll == 5) {
        order_at(scene, NAMES[group | 1], SIM_COMMAND_FOLLOW, NAMES[group & 2]);
    } else if (roll == 6) {
        order_plain(scene, NAMES[group], SIM_COMMAND_HOLD, 0);
    } else {
        set_cell(scene, (int)x, (int)y, CELL_WALL);
    }
}

static void assert_clear_of_walls(const Scene *scene, int seed)
{
    SimUnitView units[GROUPS * MOST_IN_A_GROUP];
    for (size_t i = scene_units(scene, NULL, units, COUNT_OF(units)); i-- > 0;) {
        float radius = sim_defs(scene->world)->types[units[i].type].radius;
        if (!cells_fit_body(sim_cells(scene->world), units[i].position, radius - 0.001f)) {
            cr_assert_fail("seed %d: unit %u is in a wall at tick %u", seed, units[i].id,
                           now(scene));
        }
    }
}

static void play(int seed)
{
    uint64_t random = (uint64_t)seed;
    Scene *scene = random_scene(&random);
    for (int tick = 0; tick < 30 * 100; tick++) {
        if (tick < 30 * 15 && tick % 30 == 0) {
            give_random_order(scene, &random);
        }
        scene_tick(scene);
        if (tick % 5 == 0) {
            assert_clear_of_walls(scene, seed);
        }
    }
    /* Those who wait may yet be let through, so it asks for one quiet spell in several. */
    float walked = INFINITY;
    for (int spell = 0; spell < 6 && walked >= 1; spell++) {
        walked = watch(scene, NULL, 10).farthest;
    }
    cr_expect_lt(walked, 1, "seed %d: one still walks %g cells in 10 s", seed, walked);
    scene_close(scene);
}

Test(random, nobody_enters_a_wall_and_all_come_to_rest)
{
    const char *asked = getenv("MUSTER_TEST_SEEDS"), *first = getenv("MUSTER_TEST_FIRST_SEED");
    int start = first ? (int)strtol(first, NULL, 10) : 0;
    for (int seed = 0; seed < (asked ? strtol(asked, NULL, 10) : 24); seed++) {
        play(start + seed);
    }
}

/*
 * In most of these the way round a crowd leads beyond a defender's leash. In the last two, another
 * body is on a walker's corner.
 */
Test(random, those_who_are_crowded_out_come_to_rest)
{
    static const int seeds[] = {289, 295, 318, 419, 441, 479, 855, 987};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        play(seeds[i]);
    }
}
