#include "tools.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t hash_of(Process *process)
{
    const char *key = "\"hash\": \"", *found = strstr(output_of(process), key);
    cr_assert(found, "%s", process_stdout(process));
    return strtoull(found + strlen(key), NULL, 16);
}

Test(sim, prints_the_summary)
{
    const char *summary = output_of(MUSTER("sim", write_fight(), "--seconds", "0.5", "--json"));
    cr_assert(strncmp(summary, "{\"ticks\": 15, ", 14) == 0, "%s", summary);
    cr_assert(strstr(summary, "\"red\": {\"alive\": 4, \"losses\": 0"), "%s", summary);
    cr_assert(strstr(summary, "\"=blue<\": {\"alive\": 4, \"gold\": 15, "), "%s", summary);
}

Test(sim, stops_at_the_end_only_if_asked)
{
    const char *fight = write_fight(), *ending = "script=[{\"time\": 0.5, \"do\": \"end\"}]";
    const char *summary = output_of(MUSTER("sim", fight, "--seconds", "2", "--set", ending));
    cr_assert(strstr(summary, "tick 60 "), "%s", summary);
    summary = output_of(MUSTER("sim", fight, "--seconds", "2", "--set", ending, "--stop-at-end"));
    cr_assert(strstr(summary, "tick 15 "), "%s", summary);
}

Test(sim, the_hash_follows_the_seed_and_not_the_threads)
{
    const char *fight = write_fight();
    uint64_t hash = hash_of(MUSTER("sim", fight, "--seconds", "2", "--json", "--threads", "1"));
    cr_assert_eq(hash, hash_of(MUSTER("sim", fight, "--seconds", "2", "--json", "--threads", "5")));
    cr_assert_eq(hash, hash_of(MUSTER("sim", fight, "--seconds", "2", "--json", "--seed", "5")));
    cr_assert_neq(hash, hash_of(MUSTER("sim", fight, "--seconds", "2", "--json", "--seed", "6")));
}

Test(sim, a_save_resumes_to_the_same_hash_with_its_sources_gone)
{
    const char *fight = write_fight(), *save = temp_path("fight.save");
    const char *change = "types.guard.speed=2";
    uint64_t unbroken =
        hash_of(MUSTER("sim", fight, "--seconds", "3", "--json", "--seed", "9", "--set", change));
    output_of(
        MUSTER("sim", fight, "--seconds", "1", "--seed", "9", "--set", change, "--save", save));
    cr_assert(unlink(fight) == 0 && unlink(temp_path("yard.map")) == 0);

    output_of(MUSTER("sim", save, "--seconds", "1", "--save", save));
    cr_assert_eq(hash_of(MUSTER("sim", save, "--seconds", "1", "--json")), unbroken);
    assert_fails(MUSTER("sim", save, "--seconds", "1", "--seed", "1"), 2, "keeps its own values");

    cr_assert_eq(truncate(save, 100), 0);
    assert_fails(MUSTER("sim", save, "--seconds", "1"), 2, "fight.save: the save is damaged");
}

Test(sim, writes_a_trace_and_a_picture)
{
    const char *fight = write_fight();
    const char *trace =
        output_of(MUSTER("sim", fight, "--seconds", "1", "--trace", "-", "--trace-every", "15",
                         "--svg", temp_path("run.svg"), "--svg-view", "8,0,8,5"));
    const char *last = strstr(trace, "\n{\"tick\":30,");
    cr_assert(strstr(trace, "\n{\"tick\":15,") && last && strchr(last + 1, '\n')[1] == '\0');

    char *svg = read_whole_file(temp_path("run.svg"), NULL);
    cr_assert(strstr(svg, "viewBox=\"8 0 8 5\"") && strstr(svg, "translate(8 0)") &&
              strstr(svg, "M7 0h1v1h-1z"));
    free(svg);
}

Test(sim, shows_terrain_that_a_tiled_map_and_a_script_lay)
{
    temp_file("lane.tmx", "<map orientation='orthogonal' width='4' height='1' tilewidth='8' "
                          "tileheight='8'><layer name='Roads'><data encoding='csv'>0,1,1,0</data>"
                          "</layer></map>");
    const char *game = temp_file(
        "lane.json",
        "{\"terrain\": {\"road\": {\"ground\": 2}, \"<bog>\": {\"ground\": 0.5}}, "
        "\"map\": {\"file\": \"lane.tmx\", \"collision\": [{\"layer\": \"Roads\", \"as\": "
        "\"road\"}]}, "
        "\"teams\": [{\"name\": \"blue\"}], "
        "\"script\": [{\"time\": 0, \"do\": \"set_cell\", \"cell\": [3, 0], \"to\": \"<bog>\"}]}");
    const char *trace = output_of(
        MUSTER("sim", game, "--seconds", "0.1", "--trace", "-", "--svg", temp_path("run.svg")));
    cr_assert(strstr(trace, "\"cell\":[3,0],\"to\":\"floor\",\"terrain\":\"<bog>\""), "%s", trace);
    char *svg = read_whole_file(temp_path("run.svg"), NULL);
    cr_assert(strstr(svg, "M1 0h2v1h-2z\"><title>road<") &&
              strstr(svg, "M3 0h1v1h-1z\"><title>&#60;bog&#62;<"));
    free(svg);
}

Test(sim, bad_usage_is_status_2_and_harms_no_file)
{
    const char *fight = write_fight();
    assert_fails(MUSTER("sim", fight), 2, "--seconds");
    assert_fails(MUSTER("sim", fight, "--seconds", "-1"), 2, "--seconds");
    assert_fails(MUSTER("sim", fight, "--seconds", "1", "--seed", "-1"), 2, "--seed");
    assert_fails(MUSTER("sim", temp_path("none.json"), "--seconds", "1"), 2, "none.json");
    assert_fails(MUSTER("sim", fight, "--seconds", "1", "--svg", "-", "--svg-view", "1,2,3"), 2,
                 "--svg-view");
    assert_fails(MUSTER("sim", fight, "--seconds", "1", "--save", "/dev/null/x"), 2,
                 "Not a directory");
    assert_fails(MUSTER("sim", fight, "--seconds", "1", "--save", fight), 2, "this is the input");
    assert_fails(MUSTER("sim", fight, "--seconds", "1", "--trace", fight), 2, "this is the input");
    output_of(MUSTER("sim", fight, "--seconds", "0"));
}

Test(sim, a_full_disk_is_status_1)
{
    const char *fight = write_fight();
    const char *const outputs[] = {"--save", "--trace", "--svg", "--record"};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        assert_fails(MUSTER("sim", fight, "--seconds", "1", outputs[i], "/dev/full"), 1,
                     "No space left");
    }
}
