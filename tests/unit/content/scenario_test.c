#include "loading.h"

#include "common/integer.h"

Test(scenario, only_a_map_and_teams_are_needed)
{
    const Scenario *scenario = LOAD("{'map': {'rows': ['.#_o', '1012']}, " ONE_TEAM "}");
    const SimDefs *defs = scenario_defs(scenario);
    EXPECT_GRID(scenario, ".#_o ._.o");
    cr_expect(defs->tick_rate == 30 && defs->seed == 0 && !defs->fog);
    EXPECT_TEXT(scenario_name(scenario), "game");
    EXPECT_TEXT(warnings_of(scenario), "");
}

Test(scenario, a_seed_in_quotes_keeps_all_its_bits)
{
    cr_expect_eq(scenario_defs(LOAD("{'seed': '18446744073709551615', " FIELD "}"))->seed,
                 UINT64_MAX);
    EXPECT_PART(REFUSAL("{'seed': '18446744073709551616', " FIELD "}"), "below 2^64");
    EXPECT_PART(REFUSAL("{'seed': 9007199254740993, " FIELD "}"), "out of range");
}

Test(scenario, an_alliance_binds_both_sides)
{
    const SimTeam *teams = scenario_defs(LOAD("{'map': {'size': [2, 2]}, 'teams': [{'name': 'a', "
                                              "'seats': 4, 'allies': ['c']}, {'name': 'b'}, "
                                              "{'name': 'c'}]}"))
                               ->teams;
    cr_expect(teams[0].seats == 4 && teams[1].seats == 0);
    cr_expect(teams[0].friends == 5 && teams[1].friends == 2 && teams[2].friends == 5);
}

Test(scenario, a_type_overrides_single_values_of_a_base_in_any_order)
{
    const Scenario *scenario =
        LOAD("{'tick_rate': 20, " FIELD ", 'types': {"
             "'c': {'base': 'b', 'weapon': {'damage': 3}, 'user': {'skin': [1, 'é']}},"
             "'b': {'base': 'soldier', 'hp': 40, 'speed': 4, 'radius': 0.1,"
             "      'weapon': {'range': 12}, 'user': {'old': true}},"
             "'d': {'base': 'c', 'weapon': null}}}");
    const SimType *c = type_named(scenario, "c");
    cr_expect(c->hp == 40 && c->speed == 0.2f && c->radius == 0.1f);
    cr_expect(c->behaviour.weapon.range == 12 && c->behaviour.weapon.damage == 3);
    cr_expect_eq(type_named(scenario, "b")->behaviour.weapon.damage, 10);
    cr_expect(c->behaviour.armed && !type_named(scenario, "d")->behaviour.armed);
    EXPECT_TEXT(c->user, "{'skin':[1,'é']}");
    EXPECT_TEXT(type_named(scenario, "soldier")->user, "");
}

Test(scenario, a_type_named_like_a_built_in_one_changes_it)
{
    const Scenario *scenario =
        LOAD("{" FIELD ", 'types': {'mine': {'base': 'soldier'},"
             "'soldier': {'hp': 7}, 'knight': {'base': 'knight', 'hp': 8}}}");
    cr_expect(type_named(scenario, "soldier")->hp == 7 && type_named(scenario, "mine")->hp == 7);
    cr_expect_eq(type_named(scenario, "soldier")->behaviour.sight, 10);
    cr_expect_eq(type_named(scenario, "knight")->hp, 8);
    cr_expect_neq(type_named(scenario, "archer")->hp, 7);
}

Test(scenario, units_are_placed_by_point_area_or_route)
{
    const Scenario *scenario =
        LOAD("{'map': {'size': [8, 8]}, 'teams': [{'name': 'a'}, {'name': '青', 'seats': 2}],"
             "'routes': {'wall': [[6.5, 0.5], [1, 2]]}, 'units': ["
             "{'name': '騎士', 'type': 'knight', 'team': '青', 'owner': 2, 'route': 'wall'},"
             "{'type': 'dummy', 'team': 'a', 'at': [1, 1], 'count': 0},"
             "{'name': '騎士', 'type': 'dummy', 'team': 'a', 'count': 6, 'area': [6, 1, 4, 2]}]}");
    const SimDefs *defs = scenario_defs(scenario);
    cr_assert_eq(defs->placement_count, 2);
    const SimSpawn *knight = &defs->placements[0].spawn;
    cr_expect(knight->team == 1 && knight->owner == 2 && vec2_equal(knight->at, vec2(6.5f, 0.5f)));
    cr_expect(defs->routes[knight->route].point_count == 2 && knight->against == SIM_NO_TEAM);
    EXPECT_TEXT(defs->names[knight->name], "騎士");
    const SimPlacement *squad = &defs->placements[1];
    cr_expect(squad->spawn.name == knight->name && squad->count == 6);
    cr_expect(vec2_equal(squad->area, vec2(2, 2)));
    EXPECT_TEXT(warnings_of(scenario),
                "game.json:1: units[2].area: part of this is outside the map, which is 8 by 8");
}

#define WALLED "{'map': {'rows': ['.#', '_o']}, " ONE_TEAM ",\n"
#define UNIT(keys) WALLED "'units': [{'type': 'dummy', 'team': 'red', " keys "}]}"

Test(scenario, a_mistake_gets_its_line_key_and_cause)
{
    static const char *const cases[][2] = {
        {"{" ONE_TEAM "}", "1: 'map' is missing"},
        {"{'map': {'size': [2, 2]},\n'team': []}", "2: team: unknown key; did you mean 'teams'?"},
        {"{'map': {'size': [2, 2]}, 'teams': []}", "1: teams: there are 0 teams"},
        {"{'format': 2, 'new': 1}", "1: format: this file needs a newer release"},
        {"{" FIELD ",\n'tickrate': 1}", "2: tickrate: unknown key; did you mean 'tick_rate'?"},
        {"{" FIELD ",\n'tick_rate': 0}", "2: tick_rate: 0 is out of range"},
        {"{'map': {'size': [2, 2]}, 'teams': [{'name': 'a'},\n{'name': 'a'}]}",
         "2: teams[1].name: duplicate team 'a'"},
        {"{" ONE_TEAM ", 'map': {'rows': [\n'...',\n'..']}}",
         "3: map.rows[1]: ragged rows: this one has 2 cells, but the first has 3"},
        {"{" ONE_TEAM ", 'map': {'rows': ['..', '.＃']}}",
         "1: map.rows[1]: unknown letter '＃' at x = 1"},
        {"{" ONE_TEAM ", 'map': {'rows': []}}", "1: map.rows: the map is 0 by 0"},
        {"{" ONE_TEAM ", 'map': {'size': [4097, 1]}}", "1: map.size[0]: 4097 is out of range"},
        {"{" ONE_TEAM ", 'map': {'size': [1, 1], 'rows': ['.']}}", "1: map: give only one of"},
        {"{" ONE_TEAM ", 'map': {'row': ['.']}}", "1: map.row: unknown key; did you mean 'rows'?"},
        {"{" ONE_TEAM ", 'map': {'file': 'gone.map'}}",
         "1: map.file: gone.map: cannot open: No such"},
        {"{" ONE_TEAM ", 'map': {'file': 'game.json'}}",
         "1: map.file: game.json is not a Tiled or"},
        {WALLED "'types': {'a': {'base': 'a'}}}", "2: types.a.base: 'a' inherits from itself"},
        {WALLED "'types': {'a': {'base': 'b'},\n'b': {'base': 'a'}}}",
         "3: types.b.base: 'b' inherits from itself, through 'a'"},
        {WALLED "'types': {'a': {'base': 'solider'}}}",
         "2: types.a.base: unknown type 'solider'; did you mean 'soldier'?"},
        {WALLED "'types': {'b': {'base': 'a'}, 'a': {'base': 'soldier',\n'weapon': {'rnage': 1}}}}",
         "3: types.a.weapon.rnage: unknown key; did you mean 'range'?"},
        {WALLED "'types': {'b': {'base': 'a'}, 'a': {'base': 'dummy',\n'radius': 5}}}",
         "3: types.a.radius: 5 is out of range: it must be from 0.1 to 4"},
        {WALLED "'units': [{'type': 'mine', 'team': 'red', 'at': [0, 0]}],\n'tpyes': {'mine': {}}}",
         "3: tpyes: unknown key; did you mean 'types'?"},
        {WALLED "'routes': {'r': []}}", "2: routes.r: a route must have from 1"},
        {WALLED "'routes': {'r': [[0, 0], [1]]}}", "2: routes.r[1]: expected [x, y]"},
        {UNIT("'at': [1.5, 0.5]"), "2: units[0].at: (1.5, 0.5) is inside a wall"},
        {UNIT("'at': [0.5, 1.5]"), "2: units[0].at: (0.5, 1.5) is where there is no ground"},
        {UNIT("'at': [-0.1, 0]"), "2: units[0].at: (-0.1, 0) is outside the map, which is 2 by 2"},
        {UNIT("'area': [1, 0, 1, 2]"), "2: units[0].area: there is no floor here"},
        {UNIT("'area': [0, 0, -1, 1]"), "2: units[0].area: the width and height must be above"},
        {UNIT("'aera': [0, 0, 1, 1]"), "2: units[0].aera: unknown key; did you mean 'area'?"},
        {UNIT("'count': 1"), "2: units[0]: 'at', 'area' or 'route' is missing"},
        {UNIT("'at': [0, 0], 'count': 1e9"), "2: units[0].count: 1000000000 is out of range"},
        {UNIT("'at': [0, 0], 'count': 6e5}, {'type': 'dummy', 'team': 'red', 'at': [0, 0], "
              "'count': 6e5"),
         "2: units[1].count: too many units: the limit is 1048575"},
        {UNIT("'at': [0, 0], 'route': 'x'"), "2: units[0].route: unknown route 'x' (known: none)"},
        {UNIT("'at': [0, 0], 'name': ''"), "2: units[0].name: a name cannot be empty"},
        {UNIT("'at': [0, 0], 'owner': 1"), "2: units[0].owner: team 'red' has no seats"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_PART(REFUSAL("%s", cases[i][0]), quoted("game.json:%s", cases[i][1]));
    }
}

Test(scenario, many_named_units_and_steps_all_arrive)
{
    const uint32_t count = 20000;
    ByteWriter text = {0};
    write_format(&text, "{" FIELD ", 'units': [");
    for (uint32_t i = 0; i < count; i++) {
        write_format(&text, "{'name': 'u%u', 'type': 'dummy', 'team': 'red', 'at': [1, 1]},", i);
    }
    write_format(&text, "], 'script': [");
    for (uint32_t i = count; i-- > 0;) {
        write_format(&text, "{'do': 'stop', 'units': 'u%u'},", i);
    }
    const SimDefs *defs = scenario_defs(LOAD("%s]}", text.data));
    writer_free(&text);
    cr_assert(defs->placement_count == count && defs->rules.step_count == count);
    EXPECT_TEXT(defs->names[defs->placements[count - 1].spawn.name], "u19999");
    cr_expect_eq(defs->rules.steps[0].step.command.name, defs->placements[count - 1].spawn.name);
}

#define SPAWNER "'type': 'brawler', 'team': 'red', 'at': [1, 1], 'count': 1"
#define TUNED                                                                   \
    "{" FIELD ", 'types': {'big.one': {'base': 'brawler'}},"                    \
    "'spawners': [{'name': 'pit', " SPAWNER "}, {'name': 'den', " SPAWNER "}]," \
    "'waves': [{'spawners': [{'name': 'pit', " SPAWNER "}]}]}"

Test(overrides, change_types_spawners_and_the_seed)
{
    const char *overrides[] = {"types.brawler.speed=6", "types.big.one.weapon.damage=2",
                               "spawners.pit.interval=2", "teams.red.gold=5",
                               "spawners.1.type=soldier"};
    const Scenario *scenario =
        load_with(PUT("game.json", TUNED), (ScenarioOptions){.overrides = overrides,
                                                             .override_count = COUNT_OF(overrides),
                                                             .seed = &(uint64_t){9}});
    const SimDefs *defs = scenario_defs(scenario);
    const SimType *big = type_named(scenario, "big.one");
    cr_expect(big->speed == 0.2f && type_named(scenario, "brawler")->speed == 0.2f);
    cr_expect(big->behaviour.weapon.damage == 2 && big->behaviour.weapon.range == 1.5f);
    const SimSpawner *spawners = defs->rules.spawners;
    cr_expect(spawners[0].interval == 60 && spawners[1].interval == 30 &&
              spawners[2].interval == 60);
    EXPECT_TEXT(defs->types[spawners[1].spawn.type].name, "soldier");
    cr_expect(defs->seed == 9 && defs->teams[0].rules.gold == 5);
}

Test(overrides, a_mistake_names_the_override)
{
    static const char *const cases[][2] = {
        {"types.brawlr.speed=4", "unknown type 'brawlr'; did you mean 'brawler'?"},
        {"types.brawler.sped=4", "types.brawler.sped: unknown key; did you mean 'speed'?"},
        {"types.brawler.speed=fast", "types.brawler.speed: expected a number, not the text 'fast'"},
        {"spawners.cave.interval=2", "unknown spawner 'cave' (known: pit, den)"},
        {"teams.blue.gold=2", "unknown name 'blue' (known: red)"},
        {"map.size.0.x=1", "this path does not lead to a key of an object"},
        {"types.brawler.speed", "expected PATH=VALUE, such as types.brawler.speed=4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ScenarioOptions options = {.overrides = cases[i], .override_count = 1};
        EXPECT_TEXT(refusal_with(PUT("game.json", TUNED), options),
                    quoted("%s: %s", cases[i][0], cases[i][1]));
    }
}

Test(demos, each_loads_by_name_without_a_warning)
{
    size_t count = 0, file_count;
    for (const char *name; (name = scenario_demo_name(count)); count++) {
        const Scenario *demo = load(name);
        EXPECT_TEXT(scenario_name(demo), name);
        EXPECT_TEXT(warnings_of(demo), "");
        scenario_files(demo, &file_count);
        cr_expect_eq(file_count, 0);
    }
    cr_expect_geq(count, 5);
    EXPECT_PART(refusal("batle"), "no such file or demo");
    EXPECT_PART(refusal("batle"), SCENARIO_DEFAULT_DEMO);
}

Test(scenario, a_key_from_another_place_or_engine_is_pointed_to_the_right_one)
{
    static const char *const CASES[][2] = {
        {"'types': {'orc': {'base': 'soldier', 'damage': 5}}",
         "types.orc.damage: unknown key; did you mean 'weapon.damage'? Put 'damage' inside "
         "'weapon'"},
        {"'types': {'orc': {'health': 5}}", "types.orc.health: unknown key; did you mean 'hp'?"},
        {"'types': {'tower': {'range': 5}}", "did you mean 'weapon.range'?"},
        {"'types': {'orc': {'maxHealth': 5}}", "did you mean 'hp'?"},
        {"'types': {'orc': {'weapon': {'fire_rate': 5}}}", "did you mean 'cooldown'?"},
        {"'types': {'orc': {'weapon': {}, 'weapons': [{'aoe': 5}]}}", "did you mean 'splash'?"},
        {"'units': [{'type': 'dummy', 'team': 'red', 'position': [1, 1]}]", "did you mean 'at'?"},
        {"'units': [{'unit': 'dummy', 'team': 'red', 'at': [1, 1]}]", "did you mean 'type'?"},
        {"'units': [{'type': 'dummy', 'team': 'red', 'at': [1, 1], 'hp': 5}]",
         "did you mean 'types.NAME.hp'?"},
        {"'statuses': {'slow': {'speed': 0.5}}", "did you mean 'modify.speed'?"},
        {"'on': [{'when': 'wave', 'steps': []}]", "did you mean 'event'?"},
        {"'variables': {}", "did you mean 'vars'?"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        EXPECT_PART(REFUSAL("{" FIELD ", %s}", CASES[i][0]), CASES[i][1]);
    }
    EXPECT_TEXT(REFUSAL("{" FIELD ", 'mazing': {'health': 1}}"),
                "game.json:1: mazing.health: unknown key");
}

static const char *chase_warnings(const char *weapon, int runners_speed, const char *runners_team)
{
    return warnings_of(LOAD(
        "{'map': {'size': [9, 9]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
        "'types': {'chaser': {'base': 'soldier', 'weapon': {'range': 1.2, %s}},"
        "'runner': {'base': 'dummy', 'speed': %d}},"
        "'units': [{'type': 'chaser', 'team': 'a', 'at': [1, 1]}],"
        "'script': [{'time': 1, 'do': 'spawn', 'type': 'runner', 'team': '%s', 'at': [5, 5]}]}",
        weapon, runners_speed, runners_team));
}

Test(scenario, a_windup_that_a_slower_enemy_always_escapes_gets_a_warning)
{
    EXPECT_TEXT(chase_warnings("'windup': 0.5", 3, "b"),
                "game.json:1: types.chaser.weapon: \"chaser\" can catch a \"runner\" that walks "
                "away, but will miss every swing at it: give its weapon a \"reach\" of 2.8 to "
                "hit, or of 2.2 to let it dodge");
    EXPECT_TEXT(chase_warnings("'windup': 0.5, 'reach': 2.2", 3, "b"), "");
    EXPECT_TEXT(chase_warnings("'windup': 0.3", 3, "b"), "");
    EXPECT_TEXT(chase_warnings("'windup': 0.5", 6, "b"), "");
    EXPECT_TEXT(chase_warnings("'windup': 0.5", 3, "a"), "");
}
