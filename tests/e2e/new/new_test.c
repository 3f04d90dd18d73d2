#include "content/scenario.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#define MUSTER(...) PROCESS_RUN(PROGRAM("muster"), __VA_ARGS__)

static const char *output_of(Process *process)
{
    cr_assert_eq(process_status(process), 0, "%s", process_stderr(process));
    cr_assert_str_empty(process_stderr(process));
    return process_stdout(process);
}

static bool file_holds(const char *name, const char *text)
{
    char *content = read_whole_file(temp_path(name), NULL);
    bool found = strstr(content, text);
    free(content);
    return found;
}

Test(new, the_game_has_a_fight_and_an_ending)
{
    cr_expect(strstr(output_of(MUSTER("new", temp_path("a/my game"))), "muster-play"));
    const char *game = temp_path("a/my game/game.json");
    output_of(MUSTER("check", game, "--strict"));
    const char *trace =
        output_of(MUSTER("sim", game, "--seconds", "300", "--trace", "-", "--trace-every", "1000"));
    cr_expect(strstr(trace, "\"death\"") && strstr(trace, "\"result\""));
    cr_expect(strstr(trace, "10 kills"), "its Lua runs");
    cr_expect(file_holds("a/my game/game.json", "\"./scenario.schema.json\""));
    cr_expect(file_holds("a/my game/scenario.schema.json", "\"endings\""));
    cr_expect(file_holds("a/my game/README.md", "muster-play game.json"));
}

Test(new, a_copy_of_each_demo_has_the_same_map_and_units)
{
    for (size_t i = 0; scenario_demo_name(i); i++) {
        const char *name = scenario_demo_name(i);
        char path[64];
        snprintf(path, sizeof path, "%s/game.json", name);
        output_of(MUSTER("new", temp_path(name), "--from", name));
        Error err;
        Scenario *demo = scenario_load(name, NULL, &err),
                 *copy = scenario_load(temp_path(path), NULL, &err);
        cr_assert(demo && copy, "%s", err.text);
        const SimDefs *ours = scenario_defs(demo), *theirs = scenario_defs(copy);
        cr_assert(ours->map.width == theirs->map.width && ours->map.height == theirs->map.height);
        cr_expect_arr_eq(ours->map.cells, theirs->map.cells,
                         sizeof(Cell) * ours->map.width * ours->map.height, "%s", name);
        cr_expect_eq(ours->placement_count, theirs->placement_count);
        cr_expect_str_eq(ours->description, theirs->description);
        size_t warnings;
        scenario_warnings(copy, &warnings);
        cr_expect_eq(warnings, 0, "%s", name);
        scenario_free(demo);
        scenario_free(copy);
    }
}

static void expect_refusal(Process *process, const char *said)
{
    cr_expect_eq(process_status(process), 2);
    cr_expect(strstr(process_stderr(process), said), "%s", process_stderr(process));
}

Test(new, nothing_is_overwritten_or_half_made)
{
    temp_file("game/map.tmx", "mine");
    expect_refusal(MUSTER("new", temp_path("game")), "map.tmx exists, so nothing was written");
    cr_expect(file_holds("game/map.tmx", "mine"));
    cr_expect_null(fopen(temp_path("game/game.json"), "r"));

    expect_refusal(MUSTER("new", temp_path("game/map.tmx")), "is not a folder");
    expect_refusal(MUSTER("new", temp_path("other"), "--from", "chess"), "brawl, guards");
    cr_expect_null(fopen(temp_path("other/README.md"), "r"));

    temp_file("shared/notes.txt", "mine");
    output_of(MUSTER("new", temp_path("shared")));
    cr_expect(file_holds("shared/notes.txt", "mine"));
}
