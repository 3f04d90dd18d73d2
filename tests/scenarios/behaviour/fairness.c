/* No side gains by its ids or its place in the file, and no result depends on how it is run. */
#include "bout.h"

#include "sim/standing.h"
#include "sim/state.h"

/* Blue, which is listed first and so has the lower slots, stands on the left for even seeds. */
static Scene *mirrored_armies(const char *type, unsigned seed)
{
    char units[2048];
    size_t used = 0;
    for (unsigned team = 0; team < 2; team++) {
        for (unsigned i = 0; i < 6; i++) {
            uint64_t dice = (seed / 2 + 1) * 0x9e3779b97f4a7c15u >> (8 * i + 8);
            unsigned x = 25 + dice % 3, y = 15 + 2 * i - (dice >> 2) % 2;
            used += (size_t)snprintf(units + used, sizeof units - used,
                                     "{'type':'fighter','team':'%s','at':[%u.5,%u.5]},",
                                     team ? "red" : "blue", (team ^ seed) & 1 ? 59 - x : x, y);
        }
    }
    char types[128];
    snprintf(types, sizeof types, "'fighter':{'hp':30,%s}", type);
    return BOUT(.seed = seed, .types = types, .units = units);
}

static void assert_fair(const char *type)
{
    int lead = 0, decided = 0;
    for (unsigned seed = 0; seed < 200; seed++) {
        Scene *s = mirrored_armies(type, seed);
        while (now(s) < 900 && sim_team_view(s->world, 0).alive &&
               sim_team_view(s->world, 1).alive) {
            scene_tick(s);
        }
        uint32_t blue = sim_team_view(s->world, 0).alive, red = sim_team_view(s->world, 1).alive;
        cr_assert_lt(blue + red, 12, "nobody died with seed %u", seed);
        lead += (blue > red) - (red > blue);
        decided += blue != red;
        scene_close(s);
    }
    /* Three standard deviations of a fair coin. */
    cr_assert_leq(abs(lead), 3 * sqrt(decided), "blue leads by %d in %d", lead, decided);
}

Test(fairness, c13_mirrored_soldiers)
{
    assert_fair("'base':'soldier'");
}

Test(fairness, c13_mirrored_archers_that_spread_their_fire)
{
    assert_fair("'base':'archer','spread':2,'avoid_overkill':true");
}

Test(fairness, c13_mirrored_brawlers)
{
    assert_fair("'base':'brawler'");
}

Test(fairness, c13_mirrored_hoppers)
{
    assert_fair("'base':'hopper'");
}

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
    return BOUT(.units = units, .more = "'fog':true",
                .types = "'bow':{'base':'archer','spread':1,'avoid_overkill':true,"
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

Test(fairness, neither_the_order_of_blocks_nor_a_resume_changes_a_fight)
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
