/* The economy, as a client sees and commands it. */
#include "game.h"

GAME_SUITE(economy);

enum {
    WOOD = 2,
    FOOD = 3
};

static MusterClient *open_village(SimnetPath path)
{
    game_open(
        "{'fog': true, 'map': {'rows': ['..............T.', '................', '................',"
        "     '................', '................', '................'], 'legend': {'T': "
        "'tree'}},"
        " 'vars': {'wood': {'of': 'team'}, 'food': {'of': 'team'}}, 'statuses': {'sharp': {}},"
        " 'obstacles': {'tree': {'yields': {'wood': 20}}},"
        " 'teams': [{'name': 'blue', 'seats': 1, 'gold': 100}, {'name': 'wild', 'neutral': true}],"
        " 'types': {'peon': {'base': 'worker', 'gathers': {'gold': {}, 'wood': {'carry': 7}},"
        "                    'builds': ['farm'], 'uses': {'food': 1}},"
        "   'hall': {'brain': 'building', 'footprint': 2, 'sight': 20, 'depot': ['gold', 'wood'],"
        "            'provides': {'food': 1}, 'trains': ['peon', 'sharpen']},"
        "   'farm': {'brain': 'building', 'footprint': 2, 'cost': {'wood': 5}, 'build_time': 6,"
        "            'provides': {'food': 4}},"
        "   'sharpen': {'research': 'sharp', 'requires': ['farm'], 'train_time': 3},"
        "   'mine': {'brain': 'building', 'footprint': 2, 'yields': 500}},"
        " 'units': [{'name': 'hall', 'type': 'hall', 'team': 'blue', 'at': [1, 1]},"
        "           {'name': 'mine', 'type': 'mine', 'team': 'wild', 'at': [14, 5]},"
        "           {'name': 'peon', 'type': 'peon', 'team': 'blue', 'at': [4, 2]}]}");
    MusterClient *blue = game_join("blue", path);
    RUN_UNTIL(unit_count(blue) == 3, 10);
    return blue;
}

static MusterDetails details_of(MusterClient *client, uint32_t id)
{
    MusterDetails details = {.size = sizeof details};
    cr_assert(id ? muster_details(client, id, &details)
                 : muster_team_details(client, 0, 1, &details));
    return details;
}

static MusterLack lack_of(const MusterClient *client, const char *type)
{
    MusterLack lack = {.size = sizeof lack};
    muster_lack(client, type_named(client, type), &lack);
    return lack;
}

static uint32_t order_one(MusterClient *client, uint32_t unit, MusterOrder given)
{
    given.units = &unit;
    given.unit_count = 1;
    return refusal_of(client, order(client, given));
}

/* The server's reason must be the one that the client foresaw. */
static void expect_lack(MusterClient *client, uint32_t unit, MusterOrder given, const char *text)
{
    MusterLack lack = {.size = sizeof lack};
    cr_assert(muster_lack(client, given.type, &lack));
    given.units = &unit;
    given.unit_count = 1;
    uint32_t tag = order(client, given);
    RUN_UNTIL(strcmp(last_text(client), text) == 0, 30);
    cr_assert_eq(refusal_of(client, tag), lack.refusal);
}

static uint32_t find_site(MusterClient *client)
{
    MusterUnit units[8];
    uint32_t site = 0, count = muster_units(client, units, 8, sizeof *units);
    for (uint32_t i = 0; i < count; i++) {
        site = units[i].flags & MUSTER_UNIT_SITE ? units[i].id : site;
    }
    return site;
}

Test(economy, definitions_say_who_does_what)
{
    MusterClient *blue = open_village(PERFECT);
    MusterEconomy peon = {.size = sizeof peon}, hall = peon, sharpen = peon;
    muster_economy(blue, type_named(blue, "peon"), &peon);
    muster_economy(blue, type_named(blue, "hall"), &hall);
    muster_economy(blue, type_named(blue, "sharpen"), &sharpen);
    cr_assert(peon.gather_count == 2 && peon.gathers[1].amount == 7 && peon.uses[0].index == FOOD);
    cr_assert(peon.builds[0] == type_named(blue, "farm") && peon.research < 0);
    cr_assert(hall.deposits[1] == WOOD && hall.provides[0].amount == 1 && sharpen.research == 0);
    cr_assert(team_of(blue, 1).is_neutral && !team_of(blue, 0).is_neutral);

    uint32_t worker = real_unit("peon").id, mine = real_unit("mine").id;
    cr_assert_eq(muster_work_order(blue, worker, mine, 0, 0), MUSTER_GATHER);
    cr_assert_eq(muster_work_order(blue, worker, 0, 14.5f, 0.5f), MUSTER_GATHER);
    cr_assert_eq(muster_work_order(blue, worker, 0, NAN, 3), MUSTER_MOVE);
    cr_assert_eq(muster_work_order(blue, worker, real_unit("hall").id, 0, 0), MUSTER_MOVE);
    cr_assert_eq(order_one(blue, worker, (MusterOrder){.kind = MUSTER_GATHER, .target = mine}), 0);
    RUN_UNTIL(details_of(blue, mine).yields[0].amount == 490, 10);
}

Test(economy, a_player_gathers_builds_and_researches_over_a_bad_line)
{
    MusterClient *blue = open_village(DREADFUL);
    uint32_t peon = real_unit("peon").id, hall = real_unit("hall").id;
    MusterOrder build = {.kind = MUSTER_BUILD, .type = type_named(blue, "farm"), .x = 6, .y = 4};
    MusterOrder train = {.kind = MUSTER_TRAIN, .type = type_named(blue, "peon")};
    MusterOrder research = {.kind = MUSTER_TRAIN, .type = type_named(blue, "sharpen")};
    expect_lack(blue, peon, build, "not enough wood");
    cr_assert_eq(lack_of(blue, "farm").index, WOOD);
    expect_lack(blue, hall, train, "that needs more food");
    expect_lack(blue, hall, research, "that requires a finished farm");

    order_one(blue, peon, (MusterOrder){.kind = MUSTER_GATHER, .x = 14.5f, .y = 0.5f});
    RUN_UNTIL(details_of(blue, peon).load_count == 1, 10);
    cr_assert(details_of(blue, peon).loads[0].index == WOOD &&
              details_of(blue, peon).loads[0].amount == 7);
    RUN_UNTIL(muster_can_build(blue, build.type, build.x, build.y, NULL), 10);
    cr_assert_eq(order_one(blue, peon, build), 0);
    RUN_UNTIL(find_site(blue) && details_of(blue, find_site(blue)).progress > 0.3f, 10);
    cr_assert_eq(muster_work_order(blue, peon, find_site(blue), 0, 0), MUSTER_REPAIR);
    cr_assert_eq(lack_of(blue, "sharpen").refusal, MUSTER_REFUSED_NEEDS_TYPE);
    RUN_UNTIL(!find_site(blue) && details_of(blue, 0).supplies[0].amount == 5, 15);

    cr_assert(!lack_of(blue, "peon").refusal && !lack_of(blue, "sharpen").refusal);
    cr_assert_eq(order_one(blue, hall, research), 0);
    RUN_UNTIL(lack_of(blue, "sharpen").refusal == MUSTER_REFUSED_RESEARCHED, 5);
    RUN_UNTIL(count_events(blue, MUSTER_EVENT_FINISH) == 2, 10);
}

Test(economy, a_dock_goes_at_the_shore_in_the_preview_and_on_the_server)
{
    game_open(
        "{'map': {'rows': ['....~~~~~~', '....~~~~~~', '....~~~~~~'], 'legend': {'~': 'water'}},"
        " 'terrain': {'water': {'sea': 1}}, 'teams': [{'name': 'blue', 'seats': 1}],"
        " 'types': {'peon': {'base': 'worker', 'builds': ['dock']},"
        "   'dock': {'brain': 'building', 'moves': 'sea', 'footprint': 2, 'build_time': 1}},"
        " 'units': [{'name': 'peon', 'type': 'peon', 'team': 'blue', 'at': [1, 1]}]}");
    MusterClient *blue = game_join("blue", PERFECT);
    RUN_UNTIL(unit_count(blue) == 1, 10);
    static const uint32_t REFUSALS[] = {MUSTER_REFUSED_NEEDS_BUILDER, MUSTER_REFUSED_BLOCKED, 0};
    static const float PLACES[] = {6, 4, 5};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        MusterOrder build = {
            .kind = MUSTER_BUILD, .type = type_named(blue, "dock"), .x = PLACES[i], .y = 1};
        MusterSite site = {.size = sizeof site};
        muster_can_build(blue, build.type, build.x, build.y, &site);
        cr_assert_eq(site.refusal, REFUSALS[i]);
        cr_assert_eq(order_one(blue, real_unit("peon").id, build), REFUSALS[i]);
    }
    RUN_UNTIL(count_events(blue, MUSTER_EVENT_FINISH) == 1, 10);
}
