#include "game.h"

enum {
    MAX_FILES = 8
};

/* Keeps them reachable, so that only what the simulation loses counts as a leak. */
static Game *games;

Scenario *game_load(const char *keys, const char *const *files, Error *err)
{
    ByteWriter text = {0};
    write_format(
        &text,
        "{'map': {'size': [40, 20]}, 'lua': '%s',"
        " 'teams': [{'name': 'blue', 'seats': 2, 'gold': 100}, {'name': 'red'}],"
        " 'vars': {'score': {'of': 'match'}, 'xp': {'of': 'seat'}, 'mana': {'of': 'unit'}},"
        " 'statuses': {'slow': {'stacks': 5}},"
        " 'types': {'mage': {'base': 'dummy', 'vars': {'mana': 7}, 'tags': ['wise']}},"
        " 'units': [{'name': 'a', 'type': 'mage', 'team': 'blue', 'owner': 1, 'at': [5, 5]},"
        "           {'name': 'b', 'type': 'dummy', 'team': 'blue', 'at': [8, 5]},"
        "           {'name': 'r', 'type': 'dummy', 'team': 'red', 'at': [30, 5]}], %s}",
        files[0], keys);
    for (char *quote = (char *)text.data; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    ScenarioFile given[MAX_FILES] = {{"game.json", text.data, text.size}};
    size_t count = 1;
    for (; *files; files += 2) {
        given[count++] = (ScenarioFile){files[0], files[1], strlen(files[1])};
    }
    Scenario *scenario =
        scenario_load("game.json", &(ScenarioOptions){.files = given, .file_count = count}, err);
    writer_free(&text);
    return scenario;
}

static void keep_texts(Game *game)
{
    size_t count;
    for (const SimEvent *event = sim_events(game->scene.world, &count); count-- > 0; event++) {
        if (event->kind == SIM_EVENT_PRINT || event->kind == SIM_EVENT_WARNING) {
            ByteWriter *lines = event->kind == SIM_EVENT_PRINT ? &game->printed : &game->warned;
            write_format(lines, "%s%s", lines->size ? "\n" : "",
                         sim_event_text(game->scene.world, event));
        }
    }
}

Game *game_start(Scenario *scenario, uint64_t id_secret)
{
    Error err;
    Game *game = memory_alloc(1, sizeof *game);
    *game = (Game){{scenario, .world = sim_world_create(scenario_defs(scenario), id_secret, &err)},
                   .next = games};
    games = game;
    cr_assert_not_null(game->scene.world, "%s", err.text);
    keep_texts(game);
    return game;
}

Game *game_open(const char *keys, const char *lua)
{
    Error err;
    Scenario *scenario = game_load(keys, FILES("rules.lua", lua), &err);
    cr_assert_not_null(scenario, "%s", err.text);
    return game_start(scenario, 0);
}

void game_run(Game *game, uint32_t ticks)
{
    while (ticks-- > 0) {
        scene_tick(&game->scene);
        keep_texts(game);
    }
}

const char *printed(Game *game)
{
    return game->printed.size ? (const char *)game->printed.data : "";
}

const char *warned(Game *game)
{
    return game->warned.size ? (const char *)game->warned.data : "";
}

uint32_t count_lines(const char *text)
{
    uint32_t count = *text != '\0';
    for (; (text = strchr(text, '\n')); text++) {
        count++;
    }
    return count;
}

int32_t score(const Game *game)
{
    return shared_var(&game->scene, "score", SIM_NO_TEAM, 0);
}

void expect_printed(const char *body, const char *expected)
{
    ByteWriter lua = {0};
    write_format(&lua, "function f(event) %s end", body);
    Game *game = game_open(CALL_F, (const char *)lua.data);
    writer_free(&lua);
    game_run(game, 1);
    cr_assert_str_eq(warned(game), "", "%s: %s", body, warned(game));
    cr_assert_str_eq(printed(game), expected, "%s printed %s", body, printed(game));
}
