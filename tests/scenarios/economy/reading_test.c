#include "village.h"

#include <stdio.h>
#include <string.h>

#define FIELD "'map': {'size': [20, 20]}, 'vars': {'wood': {'of': 'team'}, 'mana': {'of': 'unit'}},"
#define TEAMS "'teams': [{'name': 'blue', 'seats': 1, 'gold': 500}],"
#define HUT "'brain': 'building', 'footprint': 2"

Test(reading, mistakes_name_their_cause)
{
    static const char *const CASES[][2] = {
        {"'types': {'a': {'yields': {'wod': 1}}}", "types.a.yields.wod: unknown var \"wod\""},
        {"'obstacles': {'a': {'yields': {'ore': 1}}}", "unknown var \"ore\""},
        {"'types': {'a': {'gathers': {'ore': {}}}}", "unknown var \"ore\""},
        {"'types': {'a': {'gathers': {'wood': {'carry': 0}}}}", "gathers.wood.carry"},
        {"'types': {'a': {'gathers': {'wood': {'cary': 2}}}}", "cary"},
        {"'types': {'a': {'depot': ['ore']}}", "unknown var \"ore\""},
        {"'types': {'a': {'depot': ['mana']}}", "\"mana\" must be a team's var"},
        {"'types': {'a': {'provides': {'food': 1}}}", "unknown var \"food\""},
        {"'types': {'a': {'uses': 1}}", "\"gold\" cannot be a supply"},
        {"'types': {'a': {'requires': ['baracks']}}", "barracks"},
        {"'types': {'a': {'builds': ['soldier']}}", "\"soldier\" has no footprint"},
        {"'endings': [{'when': 'unit_dies'}]", "\"unit\" or \"types\""},
        {"'endings': [{'when': 'unit_dies', 'types': []}]", "the list is empty"},
        {"'endings': [{'when': 'unit_dies', 'types': ['hal']}]", "unknown type \"hal\""},
        {"'types': {'a': {'research': 'sharp'}}", "unknown status \"sharp\""},
        {"'statuses': {'s': {}}, 'types': {'a': {'research': 's'}},"
         "'units': [{'type': 'a', 'team': 'blue', 'at': [1, 1]}]",
         "\"a\" is research, not a unit"},
        {"'units': [{'name': 'w', 'type': 'worker', 'team': 'blue', 'at': [1, 1]}],"
         "'script': [{'time': 0, 'do': 'gather', 'units': 'w'}]",
         "\"target\" or \"cell\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text, "{" FIELD TEAMS "%s}", CASES[i][0]);
        expect_mistake(text, CASES[i][1]);
    }
    expect_mistake("{" FIELD
                   "'teams': [{'name': 'a', 'allies': ['b']}, {'name': 'b', 'neutral': true}]}",
                   "team \"b\" is neutral, so it has no allies");
    expect_mistake("{" FIELD "'teams': [{'name': 'b', 'neutral': true, 'lives': 3}]}",
                   "cannot lose");
    expect_mistake("{" FIELD "'teams': [{'name': 'b', 'neutral': true}],"
                   " 'endings': [{'when': 'time_limit', 'time': 1, 'winner': 'b'}]}",
                   "cannot win");
}

Test(reading, what_can_never_work_gets_a_warning)
{
    static const char *const CASES[][2] = {
        {"'a': {'base': 'worker'}, 'mine': {" HUT ", 'yields': 5}",
         "\"a\" gathers \"gold\", but team \"blue\" has no \"depot\""},
        {"'a': {'base': 'worker'}", "\"a\" gathers \"gold\", but team \"blue\" has no \"depot\""},
        {"'a': {}, 'b': {'base': 'worker', 'gathers': {'wood': {}}}",
         "\"b\" gathers \"wood\", but no team has a \"depot\""},
        {"'a': {'base': 'worker', 'gathers': {'wood': {}}, 'depot': ['wood']}",
         "no type or obstacle \"yields\" it"},
        {"'a': {'base': 'worker', 'builds': ['b', 'c']},"
         "'b': {" HUT ", 'build_time': 1, 'requires': ['c']}, 'c': {" HUT
         ", 'build_time': 1, 'requires': ['b']}",
         "can never be met: \"b\" requires \"c\""},
        {"'a': {'trains': ['b']}, 'b': {'requires': ['sharp']}",
         "\"b\" requires \"sharp\", which no research"},
        {"'a': {'trains': ['b']}, 'b': {'uses': {'wood': 1}}", "\"b\" uses \"wood\", but nothing"},
        {"'a': {'base': 'worker', 'builds': ['tower']}", "\"tower\" has no \"build_time\""},
        {"'a': {'base': 'creep', 'builds': ['b']}, 'b': {" HUT ", 'build_time': 1}",
         "\"a\" cannot be sent to work"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = scene_open("{" FIELD TEAMS "'statuses': {'sharp': {}}, 'types': {%s},"
                                  " 'units': [{'type': 'a', 'team': 'blue', 'at': [5, 5]}]}",
                                  CASES[i][0]);
        size_t count;
        const char *const *warnings = scenario_warnings(scene->scenario, &count);
        cr_expect(count > 0 && strstr(warnings[0], CASES[i][1]), "expected %s in: %s", CASES[i][1],
                  count ? warnings[0] : "nothing");
    }
}

Test(reading, a_step_that_spawns_gets_round_a_requirement_but_one_that_builds_does_not)
{
    for (size_t builds = 0; builds <= 1; builds++) {
        Scene *scene = scene_open("{" FIELD TEAMS "'types': {'a': {" HUT
                                  ", 'requires': ['a']}}, 'script': [{'time': 0,"
                                  "'do': '%s', 'type': 'a', 'team': 'blue', 'at': [5, 5]}]}",
                                  builds ? "build" : "spawn");
        size_t count;
        scenario_warnings(scene->scenario, &count);
        cr_expect_eq(count, builds);
    }
}

Test(reading, a_sound_economy_gets_none)
{
    size_t count;
    const char *const *warnings =
        scenario_warnings(village_open(0, 0, "", "", PEON MINE)->scenario, &count);
    cr_assert_eq(count, 0, "%s", count ? warnings[0] : "");
}

Test(reading, a_files_own_worker_replaces_the_built_in_one)
{
    Scene *scene = scene_open("{" FIELD TEAMS "'types': {'worker': {'hp': 7}, 'later': {}}}");
    const SimDefs *defs = sim_defs(scene->world);
    const SimType *worker = &defs->types[type_id(scene, "worker")];
    cr_assert(!worker->behaviour.armed && !worker->economy.gathers.count &&
              !worker->economy.cost.count);
    cr_assert_eq(type_id(scene, "worker"), type_id(scene, "barracks") + 1);

    scene =
        scene_open("{" FIELD TEAMS "'types': {'own': {}, 'worker': {'base': 'worker', 'hp': 7}}}");
    worker = &sim_defs(scene->world)->types[type_id(scene, "worker")];
    cr_assert(worker->hp == 7 && worker->economy.gathers.count == 1);
    cr_assert_eq(type_id(scene, "own"), type_id(scene, "barracks") + 1);
}

Test(reading, a_brains_parameters_stay_parameters)
{
    Scene *scene = scene_open(
        "{" FIELD TEAMS
        " 'brains': {'worker': {'parameters': {'gathers': 1, 'depot': 'tower', 'requires': 2},"
        "     'states': {'go': {'do': 'seek', 'type': '$depot', 'within': '$gathers'}}}},"
        " 'types': {'ant': {'brain': 'worker', 'gathers': 3, 'depot': 'barracks', 'requires': "
        "5}}}");
    const SimDefs *defs = sim_defs(scene->world);
    const SimType *ant = &defs->types[type_id(scene, "ant")];
    cr_assert(ant->behaviour.brain.states[0].distance == 3 && !ant->economy.depot.count);
    cr_assert_eq(defs->teams[BLUE].rules.builds.count, 2);
}
