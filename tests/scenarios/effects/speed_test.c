#include "support/scene.h"

#include <criterion/criterion.h>

static void apply(Scene *scene, const char *name, uint16_t status)
{
    SimCommand command = sim_command(SIM_COMMAND_APPLY);
    command.index = status;
    scene_command(scene, name, command);
}

Test(stats, a_walker_follows_a_change_of_speed_and_stops_at_its_goal)
{
    Scene *scene =
        scene_open("{'map': {'size': [80, 9]}, 'teams': [{'name': 'a'}],"
                   " 'statuses': {'slow': {'modify': {'speed': {'times': 0.2}}}, 'fast': "
                   "{'modify': {'speed': {'times': 30}}}},"
                   " 'units': [{'name': 'u', 'type': 'dummy', 'team': 'a', 'at': [2, 4]}],"
                   " 'script': [{'time': 0, 'do': 'move', 'units': 'u', 'to': [30, 4]}]}");
    scene_run(scene, 1);
    apply(scene, "u", 0);
    float before = scene_unit(scene, "u").position.x;
    scene_run(scene, 2);
    cr_assert_float_eq(scene_unit(scene, "u").position.x - before, 2, 0.01);
    apply(scene, "u", 1);
    scene_run(scene, 0.8);
    cr_assert_float_eq(scene_unit(scene, "u").position.x, 30, 0.51);
    cr_assert_eq(sim_unit_orders(scene->world, 1, &(SimOrderView){0}, 1), 0);
}

Test(stats, a_tower_fires_as_soon_as_a_hastened_target_is_in_range)
{
    Scene *scene = scene_open(
        "{'map': {'size': [80, 9]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
        " 'statuses': {'fast': {'modify': {'speed': {'plus': 8.9}}}},"
        " 'types': {'slug': {'base': 'dummy', 'speed': 0.1},"
        "   'gun': {'base': 'soldier', 'speed': 0, 'sight': 40, 'weapon': {'range': 5}}},"
        " 'units': [{'name': 'u', 'type': 'slug', 'team': 'a', 'at': [24, 4]},"
        "           {'type': 'gun', 'team': 'b', 'at': [30, 4]}],"
        " 'script': [{'time': 0, 'do': 'move', 'units': 'u', 'to': [28, 4]}]}");
    scene_run(scene, 0.1);
    apply(scene, "u", 0);
    while (scene_unit(scene, "u").position.x < 25) {
        scene_tick(scene);
    }
    scene_tick(scene);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_SWING, 0), 1);
}
