/* No result depends on how the work is shared out, on what is skipped, or on a resume. */
#include "fight.h"

#include "common/hash.h"
#include "sim/state.h"

static Scene *melee_of_every_kind(void)
{
    static const struct {
        const char *type;
        int count;
    } host[] = {{"soldier", 250}, {"bow", 100},   {"brawler", 100}, {"hopper", 40},
                {"seeker", 20},   {"knight", 20}, {"shell", 20},    {"bot", 2}};
    char units[2048];
    size_t used = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(host); i++) {
        used += (size_t)snprintf(units + used, sizeof units - used,
                                 "{'type':'%s','team':'%s','count':%d,'area':[%d,0,22,40]},",
                                 host[i / 2].type, i % 2 ? "red" : "blue", host[i / 2].count,
                                 i % 2 ? 34 : 4);
    }
    return FIGHT(.units = units, .more = "'fog':true",
                 .types =
                     "'bow':{'base':'archer','spread':1,'avoid_overkill':true,"
                     "'stance':'defensive','weapon':{'projectile_speed':9}},"
                     "'shell':{'base':'mortar','weapon':{'projectile_speed':6,'homing':false}},"
                     "'seeker':{'base':'hopper','hop':'shortest'},"
                     "'bot':{'base':'hero','brain':'autoplay'}");
}

static void run_backward(void *context, ExecutorTask *task, void *argument, uint32_t count)
{
    (void)context;
    while (count-- > 0) {
        task(argument, count, count % 2);
    }
}

static void save_and_resume(Scene *scene)
{
    Error err;
    ByteWriter out = {0};
    sim_world_save(scene->world, &out);
    ByteReader in = reader_over(out.data, out.size);
    SimWorld *world = sim_world_load(sim_defs(scene->world), &in, &err);
    cr_assert_not_null(world, "%s", err.text);
    sim_world_destroy(scene->world);
    scene->world = world;
    writer_free(&out);
}

Test(repeatable, neither_the_order_of_blocks_nor_a_resume_changes_a_fight)
{
    static const Executor backward = {.run = run_backward, .workers = 2};
    Scene *plain = melee_of_every_kind(), *other = melee_of_every_kind();
    other->executor = &backward;
    while (now(plain) < 240) {
        scene_tick(plain);
        scene_tick(other);
        if (now(plain) % 17 == 0) {
            save_and_resume(other);
            cr_assert_eq(sim_world_hash(plain->world), sim_world_hash(other->world), "at tick %u",
                         now(plain));
        }
    }
    cr_assert_gt(scene_count_events(plain, SIM_EVENT_DEATH, 0), 50);
}

enum {
    FRONT_HEIGHT = 48
};

/* Ranks that mostly stand, with brawlers that are knocked about and darts that cross many cells. */
static Scene *long_front(unsigned seed, int width)
{
    return scene_open(
        "{'seed':%u,'map':{'size':[%d,%d]},'teams':[{'name':'blue'},{'name':'red'}],"
        "'types':{'rank':{'base':'soldier','hp':400},'giant':{'base':'soldier','radius':1.2},"
        "'dart':{'base':'soldier','speed':60,'hp':10,'corpse_time':0}},"
        "'units':[{'type':'rank','team':'blue','count':1300,'area':[0,14,%d,7]},"
        "{'type':'rank','team':'red','count':1300,'area':[0,25,%d,7]}]}",
        seed, width, FRONT_HEIGHT, width, width);
}

static void stir_up(Scene *scene, uint64_t dice)
{
    static const char *const types[] = {"dart", "dart", "brawler", "giant"};
    int x = (int)(dice % sim_cells(scene->world)->width), y = (int)((dice >> 16) % FRONT_HEIGHT);
    unsigned roll = (dice >> 32) % 16;
    if (roll < COUNT_OF(types)) {
        spawn_at(scene, NULL, types[roll], dice >> 48 & 1, (float)x + 0.5f, (float)y + 0.5f);
    } else if (roll < 8) {
        set_cell(scene, x, 20 + y % 6, roll % 2 ? CELL_WALL : CELL_FLOOR);
    }
}

/* A loaded world sorts and computes every body, where a running one mends only what changed. */
Test(repeatable, skipping_the_quiet_parts_of_a_long_front_changes_nothing)
{
    static const Executor backward = {.run = run_backward, .workers = 2};
    static const int widths[] = {190, 512, 1100};
    for (unsigned seed = 0; seed < COUNT_OF(widths); seed++) {
        Scene *kept = long_front(seed, widths[seed]), *reloaded = long_front(seed, widths[seed]);
        reloaded->executor = &backward;
        while (now(kept) < 420) {
            uint64_t dice = hash_mix(seed, now(kept));
            stir_up(kept, dice);
            stir_up(reloaded, dice);
            scene_tick(kept);
            scene_tick(reloaded);
            if (now(kept) % 4 == 0) {
                cr_assert_eq(sim_world_hash(kept->world), sim_world_hash(reloaded->world),
                             "width %d, tick %u", widths[seed], now(kept));
                save_and_resume(reloaded);
            }
        }
        cr_assert_gt(scene_count_events(kept, SIM_EVENT_REMOVE, 0), 20);
        scene_close(kept);
        scene_close(reloaded);
    }
}

Test(repeatable, cramped_battles_resume_the_same_from_every_tick)
{
    for (unsigned seed = 0; seed < 60; seed++) {
        unsigned height = 4 + seed % 10, count = 30 + seed;
        Scene *pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = scene_open(
                "{'seed':%u,'map':{'size':[40,%u]},'teams':[{'name':'b'},{'name':'r'}],'units':["
                "{'type':'soldier','team':'b','count':%u,'area':[8,0,10,%u]},"
                "{'type':'soldier','team':'r','count':%u,'area':[22,0,10,%u]}]}",
                seed, height, count, height, count, height);
        }
        while (now(pair[0]) < 400) {
            scene_tick(pair[0]);
            scene_tick(pair[1]);
            cr_assert_eq(sim_world_hash(pair[0]->world), sim_world_hash(pair[1]->world),
                         "seed %u, tick %u", seed, now(pair[0]));
            save_and_resume(pair[1]);
        }
        scene_close(pair[0]);
        scene_close(pair[1]);
    }
}
