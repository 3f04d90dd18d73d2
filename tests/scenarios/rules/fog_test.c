#include "support/player.h"

#include "pool/pool.h"

#define TEAMS                                                                            \
    "'fog': true, 'teams': [{'name': 'blue', 'seats': 1, 'gold': 500}, {'name': 'red'}," \
    "{'name': 'green', 'allies': ['blue']}], 'types': {'dummy': {'sight': 6}, 'tower': " \
    "{'weapon': null}}, "

/* Blue's scout is in the open. The wall hides one red unit, and distance another. */
static Scene *open_valley(const char *more_units, const char *script)
{
    return scene_open(
        "{'map': {'rows': ['..............................', '....#.........................',"
        "'....#.........................', '....#.........................',"
        "'..............................', '..._o.........................']}, " TEAMS "'units': ["
        "{'name': 'scout', 'type': 'hero', 'team': 'blue', 'at': [1.5, 2.5]},"
        "{'name': 'behind', 'type': 'dummy', 'team': 'red', 'at': [5.5, 2.5]},"
        "{'name': 'far', 'type': 'dummy', 'team': 'red', 'at': [25.5, 0.5]},"
        "{'name': 'near', 'type': 'dummy', 'team': 'red', 'at': [1.5, 5.5]}%s], 'script': [%s]}",
        more_units, script);
}

static bool sees(const Scene *scene, SimTeamId team, const char *name)
{
    return sim_team_sees_unit(scene->world, team,
                              sim_unit_slot(scene->world, scene_unit(scene, name).id));
}

static Cell known(const Scene *scene, SimTeamId team, int x, int y)
{
    Cell cell;
    sim_team_cells(scene->world, team, x, y, 1, &cell);
    return cell;
}

static size_t change_count(const Scene *scene, SimTeamId team)
{
    size_t count;
    sim_team_cell_changes(scene->world, team, &count);
    return count;
}

Test(fog, walls_and_distance_hide_units_from_tick_zero)
{
    Scene *scene = open_valley("", "");
    cr_assert(sees(scene, BLUE, "near") && sees(scene, BLUE, "scout"));
    cr_assert_not(sees(scene, BLUE, "behind") || sees(scene, BLUE, "far"));
    cr_assert(sees(scene, RED, "far") && sees(scene, SIM_NO_TEAM, "behind"));
    cr_assert(sim_team_sees_cell(scene->world, BLUE, 5, 5), "a gap and an obstacle hide nothing");
    cr_assert(sim_team_sees_cell(scene->world, RED, 19, 0));
    cr_assert_not(sim_team_sees_cell(scene->world, RED, 18, 0));
    cr_assert_not(sim_team_sees_cell(scene->world, BLUE, -1, 0));
}

Test(fog, allies_share_their_sight_while_they_live)
{
    Scene *scene =
        open_valley(", {'name': 'ally', 'type': 'dummy', 'team': 'green', 'at': [22, 3]}",
                    "{'time': 0, 'do': 'damage', 'units': 'ally', 'amount': 100}");
    cr_assert(sees(scene, BLUE, "far") && sees(scene, GREEN, "near"));
    scene_tick(scene);
    cr_assert(sees(scene, BLUE, "ally"));
    cr_assert_not(sees(scene, BLUE, "far"));
}

Test(fog, a_standing_unit_sees_past_a_wall_that_goes_and_not_past_one_that_comes)
{
    Scene *scene = open_valley("", "{'time': 1, 'do': 'set_cell', 'cell': [4, 2], 'to': 'floor'},"
                                   "{'time': 2, 'do': 'set_cell', 'cell': [3, 2], 'to': 'wall'}");
    scene_run(scene, 1);
    cr_assert(sees(scene, BLUE, "behind"));
    scene_run(scene, 1);
    cr_assert_not(sees(scene, BLUE, "behind"));
    cr_assert_eq(known(scene, BLUE, 3, 2), CELL_WALL);
}

Test(fog, a_team_remembers_cells_as_it_last_saw_them)
{
    Scene *scene = open_valley(", {'type': 'tower', 'team': 'red', 'at': [28.5, 4.5]}",
                               "{'time': 0, 'do': 'set_cell', 'cell': [27, 3], 'to': 'void'},"
                               "{'time': 1, 'do': 'move', 'units': 'scout', 'to': [24, 4]},"
                               "{'time': 8, 'do': 'move', 'units': 'scout', 'to': [1, 1]},"
                               "{'time': 15, 'do': 'set_cell', 'cell': [27, 3], 'to': 'floor'}");
    scene_tick(scene);
    cr_assert(change_count(scene, RED) == 1 && change_count(scene, BLUE) == 0);
    save_and_load(scene);
    cr_assert(known(scene, RED, 27, 3) == CELL_VOID && known(scene, RED, 28, 4) == CELL_BUILDING);
    cr_assert(known(scene, BLUE, 27, 3) == CELL_FLOOR && known(scene, BLUE, 28, 4) == CELL_FLOOR);
    size_t told = 0;
    while (sim_tick(scene->world) < 16 * 30) {
        scene_tick(scene);
        told += change_count(scene, BLUE);
    }
    cr_assert_eq(told, 2);
    cr_assert(known(scene, BLUE, 27, 3) == CELL_VOID && known(scene, BLUE, 28, 4) == CELL_BUILDING);
    cr_assert_eq(known(scene, RED, 27, 3), CELL_FLOOR);
}

Test(fog, a_refusal_tells_nothing_of_what_is_hidden)
{
    Scene *scene = open_valley(", {'type': 'tower', 'team': 'red', 'at': [28.5, 4.5]}",
                               "{'time': 0, 'do': 'set_cell', 'cell': [27, 3], 'to': 'obstacle'}");
    SimCommand attack = from_blue(SIM_COMMAND_ATTACK);
    SimUnitId targets[] = {scene_unit(scene, "behind").id, scene_unit(scene, "far").id, 12345};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        attack.target = targets[i];
        expect_refusal(send_to(scene, "scout", attack), SIM_REFUSED_NO_TARGET);
    }
    Vec2 places[] = {{25.5f, 0.5f}, {28.5f, 4.5f}, {27.5f, 3.5f}, {20.5f, 3.5f}};
    attack.kind = SIM_COMMAND_ATTACK_CELL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        expect_refusal(build(scene, "tower", places[i].x, places[i].y), SIM_REFUSED_UNSEEN);
        attack.point = places[i];
        expect_refusal(send_to(scene, "scout", attack), SIM_REFUSED_NO_TARGET);
    }
    expect_accepted(build(scene, "tower", 2.5f, 0.5f));
}

/* A creep has two gates, and blue's scout sees the upper one alone. */
static Scene *open_gates(const char *script)
{
    return scene_open(
        "{'map': {'rows': ['...............', '.#############.', '...............']}, " TEAMS
        "'units': [{'name': 'scout', 'type': 'dummy', 'team': 'blue', 'at': [5.5, 0.5]}],"
        "'spawners': [{'type': 'creep', 'team': 'red', 'at': [0.5, 1.5], 'goal': [14.5, 1.5],"
        "              'against': 'blue', 'start': 99}], 'script': [%s]}",
        script);
}

#define RED_TOWER(time) \
    "{'time': " #time   \
    ", 'do': 'spawn', 'type': 'tower', 'name': 'plug', 'team': 'red', 'at': [7.5, 2.5]}"

Test(fog, sealing_is_judged_without_a_building_that_was_never_seen)
{
    for (int ticks = 0; ticks < 2; ticks++) {
        Scene *scene = open_gates(RED_TOWER(0));
        for (int i = 0; i < ticks; i++) {
            scene_tick(scene);
        }
        expect_accepted(build(scene, "tower", 7.5f, 0.5f));
        cr_assert_eq(cells_at(sim_cells(scene->world), 7, 2), CELL_BUILDING);
        cr_assert_eq(known(scene, BLUE, 7, 2), CELL_FLOOR);
    }
}

Test(fog, sealing_is_judged_with_a_building_that_fell_unseen)
{
    Scene *scene =
        open_gates(RED_TOWER(0) ", {'time': 0, 'do': 'spawn', 'name': 'spy', 'type': 'dummy', "
                                "'team': 'blue', 'at': [5.5, 2.5]},"
                                "{'time': 0.2, 'do': 'damage', 'units': 'spy', 'amount': 9999},"
                                "{'time': 0.6, 'do': 'damage', 'units': 'plug', 'amount': 9999}");
    for (int round = 0; round < 2; round++) {
        scene_run(scene, 0.4);
        expect_refusal(build(scene, "tower", 7.5f, 0.5f), SIM_REFUSED_SEALS_WAY);
        cr_assert_eq(cells_at(sim_cells(scene->world), 7, 2), round ? CELL_FLOOR : CELL_BUILDING);
    }
}

Test(fog, without_it_everyone_knows_everything)
{
    Scene *scene =
        scene_open("{'map': {'size': [99, 9]}, 'teams': [{'name': 'blue'}, {'name': 'red'}],"
                   "'units': [{'name': 'far', 'type': 'dummy', 'team': 'red', 'at': [90, 4]}],"
                   "'script': [{'time': 0, 'do': 'set_cell', 'cell': [80, 3], 'to': 'wall'}]}");
    scene_tick(scene);
    cr_assert(sees(scene, BLUE, "far"));
    cr_assert(known(scene, BLUE, 80, 3) == CELL_WALL && change_count(scene, BLUE) == 1);
}

static Scene *open_skirmish(void)
{
    return scene_open(
        "{'map': {'size': [140, 70]}, 'fog': true, 'types': {'archer': {'sight': 40}},"
        "'teams': [{'name': 'blue', 'commander': true}, {'name': 'red', 'commander': true}], "
        "'units': ["
        "{'type': 'soldier', 'team': 'blue', 'count': 300, 'area': [0, 0, 40, 70]},"
        "{'type': 'archer', 'team': 'blue', 'count': 3, 'area': [0, 0, 40, 70]},"
        "{'type': 'soldier', 'team': 'red', 'count': 300, 'area': [100, 0, 40, 70]}], 'script': ["
        "{'time': 1, 'do': 'set_cell', 'area': [63, 5, 2, 50], 'to': 'wall'},"
        "{'time': 6, 'do': 'set_cell', 'area': [63, 20, 2, 20], 'to': 'floor'}]}");
}

Test(fog, kept_views_equal_fresh_ones_on_any_number_of_threads)
{
    Error err;
    Pool *pool = pool_create(3, &err);
    Scene *kept = open_skirmish(), *fresh = open_skirmish();
    kept->executor = pool_executor(pool);
    for (int round = 0; round < 24; round++) {
        scene_run(kept, 0.5);
        scene_run(fresh, 0.5);
        save_and_load(fresh);
        cr_assert_eq(sim_world_hash(kept->world), sim_world_hash(fresh->world), "round %d", round);
        int differences = 0;
        for (int i = 0; i < 2 * 140 * 70; i++) {
            int team = i % 2, x = i / 2 % 140, y = i / 2 / 140;
            differences += sim_team_sees_cell(kept->world, team, x, y) !=
                               sim_team_sees_cell(fresh->world, team, x, y) ||
                           known(kept, team, x, y) != known(fresh, team, x, y);
        }
        cr_assert_eq(differences, 0, "round %d", round);
    }
    pool_destroy(pool);
}
