/* A commander runs an economy from types' keys alone, whatever they are. */
#include "games.h"

static Scene *open_village(const char *settings)
{
    return scene_open("{" VILLAGE CAMP "}, " TEAMS "%s, 'units': [" BLUE_BASE "]}", settings,
                      OPEN_MAP(40, 30));
}

Test(commander_economy, keeps_its_workers_busy_and_has_room_for_its_recruits)
{
    Scene *scene = open_village("'workers': 9");
    uint32_t idle = 0, full = 0;
    for (int second = 0; second < 120; second++) {
        scene_run(scene, 1);
        Found peons = find_all(scene, BLUE, "peon");
        for (uint32_t i = 0; i < peons.count; i++) {
            SimSlot slot = sim_unit_slot(scene->world, peons.units[i].id);
            idle += !sim_unit_orders(scene->world, slot, &(SimOrderView){0}, 1);
        }
        full += shared_var(scene, "food", BLUE, 0) == 0;
    }
    ASSERT_EQ(count_finished(scene, BLUE, "peon"), 9);
    cr_expect_geq(count_finished(scene, BLUE, "recruit"), 30);
    cr_expect_lt(idle, 9 * 120 / 20);
    cr_expect_lt(full, 120 / 8, "full for %u s", full);
    cr_expect_lt(team_view(scene, BLUE).gold, 400, "it spends what it earns");
    cr_expect_lt(shared_var(scene, "wood", BLUE, 0), 400, "it gathers what it needs");
}

Test(commander_economy, rebuilds_whatever_it_loses)
{
    Scene *scene = open_village("'workers': 6");
    scene_run(scene, 40);
    static const char *const LOST[] = {"camp", "farm", "peon", "hall"};
    for (size_t i = 0; i < COUNT_OF(LOST); i++) {
        /* Without workers or a depot, only savings can start it again. */
        SimCommand gift = sim_command(SIM_COMMAND_GOLD);
        gift.subject_team = BLUE;
        gift.value = 100;
        scene_command(scene, NULL, gift);
        gift.kind = SIM_COMMAND_ADD;
        gift.index = 2;
        cr_assert_str_eq(sim_defs(scene->world)->language.vars.items[gift.index].name, "wood");
        scene_command(scene, NULL, gift);
        destroy_all(scene, LOST[i]);
        PLAY_UNTIL(scene, 40, count_finished(scene, BLUE, LOST[i]) > 0);
        uint32_t recruits = count_finished(scene, BLUE, "recruit");
        PLAY_UNTIL(scene, 90, count_finished(scene, BLUE, "recruit") > recruits + 4);
    }
}

Test(commander_economy, finishes_a_site_whose_builder_died_and_repairs_unless_easy)
{
    for (int easy = 0; easy <= 1; easy++) {
        Scene *scene = open_village(easy ? "'difficulty': 'easy'" : "'workers': 6");
        PLAY_UNTIL(scene, 20, find_all(scene, BLUE, "camp").count > 0);
        SimUnitId site = find_all(scene, BLUE, "camp").units[0].id;
        destroy_all(scene, "peon");
        spawn_many(scene, "peon", BLUE, 6, vec2(9, 16));
        order_plain(scene, "hall", SIM_COMMAND_DAMAGE, 300);
        scene_run(scene, 30);
        SimSlot slot = sim_unit_slot(scene->world, site);
        cr_assert(slot && !sim_unit_work_left(scene->world, slot));
        cr_assert_eq(hp_of(scene, "hall"), easy ? 300 : 600);
    }
}

Test(commander_economy, gets_buildings_research_and_upgrades_that_its_army_requires)
{
    Scene *scene = scene_open(
        "{" VILLAGE "'peon': {'base': 'serf', 'builds': ['hall', 'farm', 'camp', 'lab', 'statue']},"
        "'hall2': {'base': 'hall', 'abilities': ['grow']}, 'keep': {'base': 'hall'},"
        "'statue': {'base': 'house'}, 'camp': {'base': 'house', 'trains': ['recruit', 'paladin']},"
        "'lab': {'base': 'house', 'requires': ['keep'], 'trains': ['vows']},"
        "'vows': {'research': 'sworn', 'cost': 50, 'train_time': 3},"
        "'paladin': {'base': 'recruit', 'requires': ['sworn']}}, 'statuses': {'sworn': {}},"
        "'abilities': {'grow': {'cost': 80, 'cast_time': 5, 'requires': ['camp'],"
        "  'steps': [{'do': 'morph', 'type': 'keep'}]}}," TEAMS "%s, 'units': ["
        "{'type': 'hall2', 'team': 'blue', 'at': [11.5, 11.5]},"
        "{'type': 'mine', 'team': 'green', 'at': [6, 6]}]}",
        "'trains': ['paladin'], 'workers': 6", OPEN_MAP(40, 30));
    PLAY_UNTIL(scene, 150, count_finished(scene, BLUE, "paladin") >= 3);
    ASSERT_EQ(count_finished(scene, BLUE, "keep"), 1);
    ASSERT_EQ(find_all(scene, BLUE, "lab").count, 1);
    ASSERT_EQ(find_all(scene, BLUE, "recruit").count + find_all(scene, BLUE, "statue").count, 0);
}

/* Nothing here is gold, supply is trained, buildings use power, and builders do not gather. */
Test(commander_economy, plays_a_game_of_quite_another_kind)
{
    Scene *scene = scene_open(
        "{'tick_rate': 10, 'map': {'size': [70, 30]}, 'vars': {'ore': {'of': 'team', 'start': 150},"
        "'gas': {'of': 'team'}, 'crew': {'of': 'team'}, 'power': {'of': 'team'}}, 'types': {"
        "'rock': {'brain': 'building', 'footprint': 1, 'yields': {'ore': 9000}},"
        "'plant': {'brain': 'building', 'footprint': 2, 'build_time': 4, 'cost': {'ore': 40}},"
        "'reactor': {'base': 'plant', 'provides': {'power': 2}},"
        "'pump': {'base': 'plant', 'income': {'gas': 2}, 'uses': {'power': 1}},"
        "'factory': {'base': 'plant', 'footprint': 4, 'uses': {'power': 2}, 'trains': ['tank']},"
        "'base': {'base': 'plant', 'depot': ['ore'], 'provides': {'crew': 4},"
        "  'trains': ['miner', 'engineer', 'blimp']},"
        "'miner': {'base': 'worker', 'moves': 'air', 'cost': {'ore': 20}, 'uses': {'crew': 1},"
        "  'gathers': {'gold': null, 'ore': {'carry': 8, 'time': 1}}},"
        "'engineer': {'base': 'worker', 'cost': {'ore': 30}, 'gathers': null,"
        "  'builds': ['reactor', 'pump', 'factory']},"
        "'blimp': {'base': 'dummy', 'moves': 'air', 'cost': {'ore': 30}, 'provides': {'crew': 8}},"
        "'tank': {'base': 'archer', 'radius': 1.2, 'squad': 2, 'train_time': 4,"
        "  'cost': {'ore': 60, 'gas': 20}, 'uses': {'crew': 2}}},"
        "'teams': [{'name': 'blue', 'commander': true}, {'name': 'red'},"
        "{'name': 'green', 'neutral': true}], 'endings': [{'when': 'last_team_standing'}],"
        "'units': [{'type': 'base', 'team': 'blue', 'at': [10, 15]},"
        "{'type': 'rock', 'team': 'green', 'at': [4.5, 15.5]},"
        "{'type': 'tower', 'team': 'red', 'at': [65.5, 5.5]}]}");
    cr_assert_eq(run_to_the_end(scene, 240).winners, sim_team_bit(BLUE));
    cr_expect_geq(count_finished(scene, BLUE, "tank"), 8);
    cr_expect_geq(shared_var(scene, "power", BLUE, 0), 0);
}

Test(commander_economy, builds_supply_and_requirements_with_no_workers)
{
    Scene *scene = scene_open(
        "{" VILLAGE "'peon': {}, 'tent': {'brain': 'building', 'footprint': 2, 'cost': 20,"
        "  'provides': {'food': 3}}, 'shrine': {'base': 'tent', 'provides': null},"
        "'camp': {'base': 'shrine', 'trains': ['monk']},"
        "'monk': {'base': 'recruit', 'requires': ['shrine']}}, 'map': {'size': [40, 30]},"
        "'teams': [{'name': 'blue', 'income': 30, 'builds': ['tent', 'shrine'],"
        "  'commander': true}, {'name': 'red'}],"
        "'units': [{'type': 'camp', 'team': 'blue', 'at': [10, 10]}]}");
    PLAY_UNTIL(scene, 60, count_finished(scene, BLUE, "monk") >= 10);
    ASSERT_EQ(count_finished(scene, BLUE, "shrine"), 1);
}

Test(commander_economy, finds_another_mine_under_fog_and_builds_a_depot_there)
{
    Scene *scene = scene_open(
        "{" VILLAGE CAMP ", 'vein': {'base': 'mine', 'yields': {'gold': 600}}}, 'fog': true," TEAMS
        "%s, 'units': [{'type': 'hall', 'team': 'blue', 'at': [11.5, 11.5]},"
        "{'type': 'vein', 'team': 'green', 'at': [6, 6]},"
        "{'name': 'far', 'type': 'mine', 'team': 'green', 'at': [60, 8]}]}",
        "'workers': 8", OPEN_MAP(70, 70));
    PLAY_UNTIL(scene, 200, count_finished(scene, BLUE, "hall") == 2);
    Found halls = find_all(scene, BLUE, "hall");
    cr_assert_lt(vec2_distance(halls.units[1].position, place_of(scene, "far")), 7);
    scene_run(scene, 40);
    ASSERT_EQ(find_all(scene, BLUE, "hall").count, 2);
}

static void flood(const CellMap *map, int span, int x, int y, bool *reached)
{
    for (int i = 0; i < span * span; i++) {
        if (!cells_are_floor(map, x + i % span, y + i / span)) {
            return;
        }
    }
    if (!reached[y * map->width + x]) {
        reached[y * map->width + x] = true;
        flood(map, span, x + 1, y, reached);
        flood(map, span, x - 1, y, reached);
        flood(map, span, x, y + 1, reached);
        flood(map, span, x, y - 1, reached);
    }
}

static void expect_door(const Scene *scene, SimTeamId team, const char *type, int span,
                        const bool *reached)
{
    const CellMap *map = sim_cells(scene->world);
    Found found = find_all(scene, team, type);
    float half = sim_defs(scene->world)->types[type_id(scene, type)].radius + (float)span / 2;
    for (uint32_t i = 0; i < found.count; i++) {
        bool has_door = false;
        for (int cell = 0; cell < map->width * map->height; cell++) {
            int x = cell % map->width, y = cell / map->width;
            Vec2 body = vec2((float)x + (float)span / 2, (float)y + (float)span / 2);
            Vec2 gap = vec2_sub(body, found.units[i].position);
            has_door |= reached[cell] && fabsf(gap.x) <= half && fabsf(gap.y) <= half;
        }
        cr_assert(has_door, "no way out from the %s at (%g, %g)", type,
                  (double)found.units[i].position.x, (double)found.units[i].position.y);
    }
}

/* With money to burn, it fills a cramped yard whose only way out is a passage two cells wide. */
Test(commander_economy, never_walls_itself_in)
{
    for (int seed = 0; seed < 6; seed++) {
        int span = 1 + seed % 2;
        Scene *scene = scene_open(
            "{'seed': %d," VILLAGE "'peon': {'base': 'serf', 'builds': ['hut', 'camp']},"
            "'hut': {'base': 'house', 'footprint': %d, 'build_time': 1, 'cost': 1,"
            "  'provides': {'food': 1}}, 'ogre': {'base': 'recruit', 'cost': 1, 'radius': %g},"
            "'camp': {'base': 'house', 'cost': 1, 'trains': ['ogre']}}," TEAMS
            "%s, 'units': [" BLUE_BASE "]}",
            seed, 1 + seed % 3, 0.45 * span, "'difficulty': 'hard', 'workers': 5",
            MAP(48, 24, {'#', 19, 0, 6, 24}, {'.', 19, 11, 6, 2}, {'#', 0, 0, 19, 3},
                {'#', 14, 6, 2, 2}, {'#', 15, 16, 1, 5}));
        scene_run(scene, 60);
        cr_assert_geq(find_all(scene, BLUE, "hut").count, 12);
        bool reached[48 * 24] = {0};
        for (int y = 0; y < 24; y++) {
            flood(sim_cells(scene->world), span, 48 - span, y, reached);
        }
        expect_door(scene, BLUE, "hall", span, reached);
        expect_door(scene, BLUE, "camp", span, reached);
        expect_door(scene, NATURE, "mine", span, reached);
        scene_close(scene);
    }
}

Test(commander_economy, settings_are_checked)
{
    expect_mistake("{'map': {'size': [4, 4]}, 'teams': [{'name': 'a', 'commander': "
                   "{'difficulty': 'hrad'}}]}",
                   "did you mean \"hard\"");
    expect_mistake("{'map': {'size': [4, 4]}, 'teams': [{'name': 'a', 'commander': "
                   "{'workers': 1001}}]}",
                   "commander.workers");
}
