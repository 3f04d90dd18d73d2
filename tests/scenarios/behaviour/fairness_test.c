/* No side gains by its ids or its place in the file. */
#include "fight.h"

#include "sim/standing.h"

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
    return FIGHT(.seed = seed, .types = types, .units = units);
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

Test(fairness, mirrored_soldiers_win_equally_often)
{
    assert_fair("'base':'soldier'");
}

Test(fairness, mirrored_archers_that_spread_their_fire_win_equally_often)
{
    assert_fair("'base':'archer','spread':2,'avoid_overkill':true");
}

Test(fairness, mirrored_brawlers_win_equally_often)
{
    assert_fair("'base':'brawler'");
}

Test(fairness, mirrored_hoppers_win_equally_often)
{
    assert_fair("'base':'hopper'");
}

/* Rows take turns to steer, which must not favour those who walk down the map, or up it. */
Test(fairness, crowds_get_as_far_walking_up_as_walking_down)
{
    double lead = 0;
    for (unsigned seed = 0; seed < 8; seed++) {
        Scene *s = scene_open(
            "{'seed':%u,'map':{'size':[80,120]},'teams':[{'name':'blue'}],'units':["
            "{'name':'down','type':'dummy','team':'blue','count':400,'area':[20,20,40,16]},"
            "{'name':'up','type':'dummy','team':'blue','count':400,'area':[20,84,40,16]}]}",
            seed);
        order_to(s, "down", SIM_COMMAND_MOVE, 40, 105);
        order_to(s, "up", SIM_COMMAND_MOVE, 40, 15);
        scene_run(s, 16);
        SimUnitView units[800];
        for (size_t i = scene_units(s, NULL, units, 800); i-- > 0;) {
            lead += (units[i].position.y - 60) / (800.0 * 8);
        }
        scene_close(s);
    }
    ASSERT_NEAR(lead, 0, 0.25);
}
