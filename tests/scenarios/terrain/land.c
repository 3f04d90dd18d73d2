#include "land.h"

#include <stdio.h>

const char *land_text(const char *rows, const char *rest)
{
    static char text[32768];
    int size = snprintf(
        text, sizeof text,
        "{'terrain': {'swamp': {'ground': 0.5, 'hover': 1}, 'road': {'ground': 1.5},"
        "             'water': {'sea': 1, 'hover': 2}, 'mud': {'ground': 0.2}, 'floor': {'hover': "
        "1}},"
        " 'map': {'rows': [%s], 'legend': {',': 'swamp', '=': 'road', '~': 'water'}},"
        " 'teams': [{'name': 'blue', 'seats': 1, 'gold': 1000, 'builds': ['hut', 'dock']},"
        "           {'name': 'red', 'lives': 100}],"
        " 'types': {'ship': {'base': 'dummy', 'moves': 'sea', 'cost': 1, 'train_time': 0.1},"
        "           'hover': {'base': 'dummy', 'moves': 'hover'},"
        "           'bird': {'base': 'dummy', 'moves': 'air', 'sight': 8},"
        "           'hawk': {'base': 'archer', 'moves': 'air'},"
        "           'bat': {'base': 'creep', 'moves': 'air'}, 'fish': {'base': 'creep', 'moves': "
        "'sea'},"
        "           'hut': {'base': 'dummy', 'speed': 0, 'footprint': 1, 'cost': 1, 'refund': 1, "
        "'trains': ['ship']},"
        "           'dock': {'base': 'hut', 'moves': 'sea'}}%s%s}",
        rows, *rest ? ", " : "", rest);
    cr_assert_lt(size, (int)sizeof text);
    return text;
}

Scene *land_open(const char *rows, const char *rest)
{
    return scene_open("%s", land_text(rows, rest));
}

const char *plain_rows(int width, int height)
{
    static char text[16384];
    cr_assert_lt((width + 3) * height, (int)sizeof text);
    char *end = text;
    for (int y = 0; y < height; y++, end += width + 3) {
        memset(end, '.', (size_t)width + 2);
        end[0] = end[width + 1] = '\'';
        end[width + 2] = ',';
    }
    end[-1] = '\0';
    return text;
}

void lay(Scene *scene, int x, int y, int width, int height, Cell cell)
{
    scene_command(scene, NULL,
                  (SimCommand){.kind = SIM_COMMAND_SET_CELL,
                               .point = vec2((float)x, (float)y),
                               .area = vec2((float)width, (float)height),
                               .value = cell});
    scene_tick(scene);
}

Cell cell_under(const Scene *scene, const char *name)
{
    return cells_at_point(sim_cells(scene->world), place_of(scene, name));
}

double seconds_to(Scene *scene, const char *name, float x, float y)
{
    uint32_t began = now(scene);
    order_to(scene, name, SIM_COMMAND_MOVE, x, y);
    RUN_UNTIL(scene, 60, vec2_distance(place_of(scene, name), vec2(x, y)) <= 1);
    return (now(scene) - began) / 30.0;
}

SimRefusal build_at(Scene *scene, const char *type, float x, float y)
{
    uint32_t before = scene->events.count;
    SimCommand command = sim_command(SIM_COMMAND_BUILD);
    command.team = 0;
    command.seat = 1;
    command.type = type_id(scene, type);
    command.point = vec2(x, y);
    ARRAY_PUSH(&scene->commands, command);
    scene_tick(scene);
    for (uint32_t i = before; i < scene->events.count; i++) {
        if (scene->events.items[i].kind == SIM_EVENT_REFUSED) {
            return (SimRefusal)scene->events.items[i].amount;
        }
    }
    return SIM_ACCEPTED;
}
