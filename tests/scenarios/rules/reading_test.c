#include "support/player.h"

#include "support/files.h"

#include <stdio.h>
#include <string.h>

Test(reading, each_mistake_is_named_with_its_key)
{
#define SPAWNER "'type': 'creep', 'team': 'blue', 'at': [1, 1]"
    static const char *const cases[][2] = {
        {"'script': [{'do': 'mvoe', 'units': 'it'}]", "script[0].do: unknown step \"mvoe\""},
        {"'script': [{'do': 'seat'}]", "unknown step"},
        {"'script': [{'do': 'move', 'units': 'it'}]", "\"to\""},
        {"'script': [{'do': 'hold', 'units': 'nobody'}]", "script[0].units: unknown unit name"},
        {"'script': [{'do': 'hold', 'units': 'it', 'to': [1, 1]}]", "unknown key"},
        {"'script': [{'time': -1, 'do': 'hold', 'units': 'it'}]", "script[0].time"},
        {"'script': [{'do': 'attack', 'units': 'it', 'target': 'it', 'cell': [1, 1]}]", "not both"},
        {"'script': [{'do': 'set_cell', 'cell': [9, 0], 'to': 'wall'}]", "outside the map"},
        {"'script': [{'do': 'set_cell', 'area': [5, 5, 5, 1], 'to': 'wall'}]", "within the map"},
        {"'script': [{'do': 'set_cell', 'cell': [1, 1], 'to': 'lava'}]", "unknown kind of cell"},
        {"'script': [{'do': 'build', " SPAWNER "}]", "no footprint"},
        {"'spawners': [{" SPAWNER ", 'batch': 0}]", "spawners[0].batch"},
        {"'spawners': [{" SPAWNER ", 'goal': [20, 1]}]", "outside the map"},
        {"'spawners': [{'type': 'dummy', 'team': 'blue', 'at': [1, 1], 'goal': [2, 2]}]",
         "only a creep"},
        {"'waves': [{'spawners': [{" SPAWNER "}]}]", "\"count\""},
        {"'waves': [{'time': 1, 'delay': 1, 'spawners': []}]", "not both"},
        {"'waves': [{'time': 9, 'spawners': []}, {'time': 1, 'spawners': []}]", "in order"},
        {"'endings': [{'when': 'waves_survived'}]", "no waves"},
        {"'endings': [{'when': 'waves_survived'}], 'spawners': [{" SPAWNER "}]", "never happen"},
        {"'endings': [{'when': 'time_limit'}]", "\"time\""},
        {"'obstacles': {'wall': {}}", "a kind of cell already"},
        {"'obstacles': {'a': {'seeds': 'b'}}", "unknown obstacle type \"b\""},
        {"'obstacles': {'a': {'chance': 0.5}}", "needs \"seeds\""},
        {"'types': {'barracks': {'trains': ['tower']}}", "built, not trained"},
        {"'types': {'tower': {'footprint': 9}}", "footprint"},
        {"'mazing': {'sealing': 'allow'}", "mazing.sealing"},
        {"'min_players': 3", "could never start"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue', 'seats': 2}], 'units':"
                 "[{'name': 'it', 'type': 'dummy', 'team': 'blue', 'at': [1, 1]}], %s}",
                 cases[i][0]);
        expect_mistake(text, cases[i][1]);
    }
}

Test(reading, a_match_may_wait_for_ready_players)
{
    Scene *scene = scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue', 'seats': 2}],"
                              "'min_players': 2, 'wait_for_ready': true}");
    const SimRules *rules = &sim_defs(scene->world)->rules;
    cr_assert(rules->min_players == 2 && rules->wait_for_ready);
}

static void play_examples(const char *page, int expected, int expected_wins)
{
    char *manual = read_whole_file(page, NULL);
    int examples = 0, won = 0;
    for (char *text = manual; (text = strstr(text, "```json\n")); examples++) {
        text += strlen("```json\n");
        Scene *scene = scene_open("%.*s", (int)(strstr(text, "```") - text), text);
        size_t warnings;
        scenario_warnings(scene->scenario, &warnings);
        scene_run(scene, 90);
        cr_assert_eq(warnings + scene_count_events(scene, SIM_EVENT_REFUSED, 0), 0, "example %d",
                     examples);
        won += sim_result(scene->world).winners == sim_team_bit(BLUE);
    }
    free(manual);
    cr_assert(examples == expected && won == expected_wins, "%d of %d", won, examples);
}

Test(reading, the_manuals_examples_play_with_no_refusal_and_blue_wins_those_that_end)
{
    play_examples(MUSTER_SOURCE_DIR "/docs/rules.md", 3, 2);
    play_examples(MUSTER_SOURCE_DIR "/docs/commander.md", 1, 1);
}
