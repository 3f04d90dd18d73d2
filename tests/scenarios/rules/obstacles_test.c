#include "support/player.h"

#define BLUE_ALONE "'teams': [{'name': 'blue', 'seats': 1, 'gold': 100}], "
#define DIGGER "{'name': 'digger', 'type': 'hopper', 'team': 'blue', 'at': [1.5, 1.5]}"
#define DIG "{'time': 0, 'do': 'attack', 'units': 'digger', 'cell': [2, 1]}"

static Cell cell(const Scene *scene, int x, int y)
{
    return cells_at(sim_cells(scene->world), x, y);
}

Test(obstacles, take_their_hit_points_and_can_be_built_on_once_broken)
{
    Scene *scene =
        scene_open("{'map': {'rows': ['.....', '..R..', '.....'], 'legend': {'R': 'rock'}},"
                   "'obstacles': {'rock': {'hp': 41}}, " BLUE_ALONE "'units': [" DIGGER "],"
                   "'script': [" DIG "]}");
    cr_assert_eq(cell(scene, 2, 1), cell_make(CELL_OBSTACLE, 1));
    expect_refusal(build(scene, "tower", 2.5f, 1.5f), SIM_REFUSED_BLOCKED);
    scene_run(scene, 2.5);
    save_and_load(scene);
    while (scene_count_events(scene, SIM_EVENT_SWING, 0) < 5 && sim_tick(scene->world) < 300) {
        cr_assert_neq(cell(scene, 2, 1), CELL_FLOOR);
        scene_tick(scene);
    }
    cr_assert_eq(cell(scene, 2, 1), CELL_FLOOR);
    expect_accepted(build(scene, "tower", 2.5f, 1.5f));
}

Test(obstacles, a_new_one_on_the_same_cell_is_whole)
{
    Scene *scene =
        scene_open("{'map': {'rows': ['.....', '..o..', '.....']}, " BLUE_ALONE "'units': [" DIGGER
                   "], 'script': [" DIG ","
                   "{'time': 1.5, 'do': 'set_cell', 'cell': [2, 1], 'to': 'obstacle'}]}");
    scene_run(scene, 10);
    cr_assert_eq(cell(scene, 2, 1), CELL_FLOOR);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_SWING, 0), 2 + 3);
}

static Scene *break_a_mushroom(double chance, int seed)
{
    Scene *scene = scene_open(
        "{'seed': %d, 'map': {'rows': ['.....', '..M..', '..#..'], 'legend': {'M': 'mushroom'}},"
        "'obstacles': {'mushroom': {'hp': 10, 'seeds': 'sprout', 'chance': %g}, 'sprout': {'hp': "
        "5}}," BLUE_ALONE "'units': [" DIGGER "], 'script': [" DIG "]}",
        seed, chance);
    scene_run(scene, 0.5);
    cr_assert_eq(cell(scene, 2, 1), CELL_FLOOR);
    return scene;
}

Test(obstacles, a_mushroom_seeds_its_free_neighbours_alone)
{
    Scene *scene = break_a_mushroom(1, 0);
    Cell sprout = cell_make(CELL_OBSTACLE, 2);
    cr_assert(cell(scene, 2, 0) == sprout && cell(scene, 3, 1) == sprout);
    cr_assert(cell(scene, 1, 1) == CELL_FLOOR && cell(scene, 2, 2) == CELL_WALL);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_CELL, 0), 3);
}

Test(obstacles, seeds_take_by_their_chance)
{
    size_t sprouts = 0;
    for (int seed = 0; seed < 100; seed++) {
        Scene *scene = break_a_mushroom(0.25, seed);
        sprouts += scene_count_events(scene, SIM_EVENT_CELL, 0) - 1;
        scene_close(scene);
    }
    cr_assert(sprouts >= 32 && sprouts <= 68, "%zu of 200", sprouts);
}

Test(obstacles, nothing_is_built_where_a_hopper_is_about_to_land)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 3]}, " BLUE_ALONE "'units': [" DIGGER "],"
                   "'script': [{'time': 0, 'do': 'move', 'units': 'digger', 'to': [7.5, 1.5]}]}");
    scene_tick(scene);
    cr_assert_lt(scene_unit(scene, "digger").position.x, 1.6);
    expect_refusal(build(scene, "tower", 2.5f, 1.5f), SIM_REFUSED_BLOCKED);
}

Test(ground, grows_ahead_of_a_unit_and_goes_from_under_it)
{
    Scene *scene =
        scene_open("{'map': {'rows': ['...______', '...______']}, " BLUE_ALONE "'units': ["
                   "{'name': 'it', 'type': 'dummy', 'team': 'blue', 'at': [0.5, 0.5]},"
                   "{'type': 'tower', 'team': 'blue', 'at': [0.5, 1.5]}], 'script': ["
                   "{'time': 0, 'do': 'set_cell', 'area': [3, 0, 6, 2], 'to': 'floor'},"
                   "{'time': 0, 'do': 'move', 'units': 'it', 'to': [8.5, 0.5]},"
                   "{'time': 3, 'do': 'set_cell', 'area': [7, 0, 2, 2], 'to': 'void'},"
                   "{'time': 3, 'do': 'set_cell', 'cell': [0, 1], 'to': 'void'}]}");
    scene_run(scene, 2.9);
    cr_assert_gt(scene_unit(scene, "it").position.x, 8);
    scene_run(scene, 0.1);
    cr_assert_leq(scene_unit(scene, "it").position.x, 6.601);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_CELL, 0), 1 + 12 + 4,
                 "the tower, the new ground and the lost");
    cr_assert_eq(cell(scene, 0, 1), CELL_BUILDING);
}
