/* Rules that come from other files, and from the command line. */
#include "loading.h"

#define SHARED                                                                        \
    "{'statuses': {'chill': {'duration': 2}},\n"                                      \
    " 'types': {'yeti': {'hp': 300, 'speed': 3, 'on': [{'event': 'hit', 'steps': [\n" \
    "   {'do': 'heal', 'amount': 4}]}]}}}"

Test(includes, the_scenarios_own_keys_win_and_then_the_later_files)
{
    PUT("second.json", "{'include': ['deep.json'], 'types': {'yeti': {'speed': 6}}}");
    PUT("deep.json", SHARED);
    PUT("first.json", "{'types': {'yeti': {'speed': 9, 'radius': 1}}}");
    const Scenario *scenario =
        LOAD("{" FIELD ", 'include': ['first.json', 'second.json'], 'types': {'yeti': {'hp': 7}}}");
    const SimType *yeti = type_named(scenario, "yeti");
    cr_expect(yeti->hp == 7 && yeti->speed == 0.2f && yeti->radius == 1);
    cr_expect(yeti->hooks.count == 1 && scenario_defs(scenario)->language.statuses.count == 1);
}

Test(includes, files_that_include_each_other_count_once)
{
    PUT("a.json", "{'include': ['b.json'], 'types': {'ant': {'hp': 1}}}");
    PUT("b.json", "{'include': ['a.json', 'b.json'], 'types': {'bee': {'hp': 2}}}");
    const Scenario *scenario = LOAD("{" FIELD ", 'include': ['a.json']}");
    cr_expect(type_named(scenario, "ant")->hp == 1 && type_named(scenario, "bee")->hp == 2);
}

Test(includes, a_mistake_names_the_included_file_and_its_line)
{
    PUT("a.json", "{'types': {'ant':\n{'statuses': ['chill']}}}");
    EXPECT_PART(REFUSAL("{" FIELD ", 'include': ['a.json']}"), "a.json:2: types.ant.statuses");
    PUT("a.json", "{'units': []}");
    EXPECT_PART(REFUSAL("{" FIELD ", 'include': ['a.json']}"), "unknown key of an included file");
    EXPECT_PART(REFUSAL("{" FIELD ", 'include': ['absent.json']}"), "absent.json");
}

Test(overrides, reach_a_name_that_holds_brackets)
{
    const char *changes[] = {"types.t[0].hp=7"};
    const char *path = PUT("game.json", "{" FIELD ", 'types': {'t[0]': {'base': 'dummy'}}}");
    const Scenario *scenario =
        load_with(path, (ScenarioOptions){.overrides = changes, .override_count = 1});
    cr_expect_eq(type_named(scenario, "t[0]")->hp, 7);
}

Test(overrides, reach_the_numbers_of_included_rules)
{
    const char *changes[] = {"statuses.chill.duration=4", "types.yeti.on[0].steps.0.amount=9",
                             "statuses.chil.duration=4"};
    PUT("rules.json", SHARED);
    const char *path = PUT("game.json", "{" FIELD ", 'include': ['rules.json']}");
    const Scenario *scenario =
        load_with(path, (ScenarioOptions){.overrides = changes, .override_count = 2});
    cr_expect_eq(scenario_defs(scenario)->language.statuses.items[0].duration, 120);
    cr_expect_eq(type_named(scenario, "yeti")->hooks.items[0].steps.items[0].command.value, 9);
    EXPECT_PART(refusal_with(path, (ScenarioOptions){.overrides = changes, .override_count = 3}),
                "unknown status 'chil'; did you mean 'chill'?");
}
