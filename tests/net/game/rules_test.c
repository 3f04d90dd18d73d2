/* Vars, statuses, abilities and texts, from the world to the library's calls and back. */
#include "game.h"

#include "content/scenario.h"
#include "sim/effects.h"

GAME_SUITE(rules);

enum {
    WOOD = 2,
    SCORE,
    XP,
    MANA
};
enum {
    CHILL,
    POISON,
    SHARP,
    VEIL
};
enum {
    BLAST,
    GROW
};
enum {
    ABSENT = INT32_MIN
};

static const char LANGUAGE[] =
    "'map': {'size': [60, 20]},"
    "'teams': [{'name': 'blue', 'seats': 2, 'gold': 50}, {'name': 'red', 'seats': 1}],"
    "'vars': {'wood': {'of': 'team', 'start': 100}, 'score': {'of': 'match'}, 'xp': {'of': 'seat'},"
    "         'mana': {'of': 'unit', 'min': -5, 'max': 100}},"
    "'statuses': {'chill': {'duration': 30, 'modify': {'speed': {'times': 0.5}}},"
    "             'poison': {'stacks': 3},"
    "             'sharp': {'modify': {'hp': {'plus': 50}, 'sight': {'plus': 2}}},"
    "             'veil': {'tags': ['hidden']}},"
    "'abilities': {"
    "  'blast': {'target': 'point', 'range': 9, 'cooldown': 20, 'cost': {'mana': 30}, 'button': 1,"
    "            'steps': [{'do': 'apply', 'status': 'poison', 'stacks': 2,"
    "                       'units': {'side': 'enemy', 'within': 2, 'around': '$point'}}]},"
    "  'grow': {'cost': {'gold': 20, 'wood': 60}, 'steps': [{'do': 'morph', 'type': 'soldier'}]}},"
    "'types': {'soldier': {'weapon': null}, 'hero': {'weapon': null},"
    "          'mage': {'base': 'soldier', 'tags': ['arcane'], 'vars': {'mana': 70},"
    "                   'abilities': ['blast', 'grow']}},"
    "'units': [{'name': 'own', 'type': 'mage', 'team': 'blue', 'at': [5, 5]},"
    "          {'name': 'foe', 'type': 'mage', 'team': 'red', 'at': [10, 5]},"
    "          {'name': 'hero', 'type': 'hero', 'team': 'blue', 'at': [3, 15]}]";

static MusterClient *director;

static void open_rules(const char *more)
{
    game_config.directors = true;
    game_open("{%s%s}", more, LANGUAGE);
    director = game_join_as((MusterOptions){.role = MUSTER_DIRECTOR}, PERFECT);
}

static void direct(MusterOrder step)
{
    cr_assert_eq(refusal_of(director, order(director, step)), MUSTER_ACCEPTED);
}

static int32_t amount_in(const MusterValue *values, uint32_t count, uint32_t index)
{
    for (uint32_t i = 0; i < count; i++) {
        if (values[i].index == index) {
            return values[i].amount;
        }
    }
    return ABSENT;
}

static MusterDetails details_of(MusterClient *client, const char *name)
{
    MusterDetails details = {.size = sizeof details};
    muster_details(client, real_unit(name).id, &details);
    return details;
}

static int32_t var_of(MusterClient *client, const char *name, uint32_t var)
{
    MusterDetails details = details_of(client, name);
    return amount_in(details.vars, details.var_count, var);
}

static int32_t stacks_of(MusterClient *client, const char *name, uint32_t status)
{
    MusterDetails details = details_of(client, name);
    return amount_in(details.effects, details.effect_count, status);
}

static int32_t shared_var(MusterClient *client, uint32_t team, uint32_t seat, uint32_t var)
{
    MusterDetails details = {.size = sizeof details};
    cr_assert(muster_team_details(client, team, seat, &details));
    return amount_in(details.vars, details.var_count, var);
}

Test(rules, the_definitions_describe_vars_statuses_and_abilities)
{
    open_rules("");
    MusterVar mana = {.size = sizeof mana};
    cr_assert(muster_var(director, MANA, &mana) && !muster_var(director, MANA + 1, NULL));
    cr_assert(!strcmp(mana.name, "mana") && mana.scope == MUSTER_OF_UNIT && mana.min == -5 &&
              mana.max == 100);
    MusterEffect status = {.size = sizeof status};
    cr_assert(muster_effect(director, CHILL, &status) && status.duration == 900);
    cr_assert(muster_effect(director, VEIL, &status) && status.flags == MUSTER_EFFECT_HIDES);
    MusterAbility blast = {.size = sizeof blast};
    cr_assert(muster_ability(director, BLAST, &blast));
    cr_assert(blast.flags == MUSTER_ABILITY_AT_POINT && blast.range == 9 && blast.cooldown == 600 &&
              blast.button == 1);
    cr_assert_eq(amount_in(blast.costs, blast.cost_count, MANA), 30);
    MusterType mage = {.size = sizeof mage};
    cr_assert(muster_type(director, type_named(director, "mage"), &mage));
    cr_assert(mage.ability_count == 2 && mage.abilities[1] == GROW && strstr(mage.tags, "arcane"));
}

Test(rules, a_cast_is_paid_for_and_shown_over_a_dreadful_link)
{
    open_rules("");
    MusterClient *blue = game_join("blue", DREADFUL);
    uint32_t own = real_unit("own").id;
    RUN_UNTIL(muster_can_cast(blue, own, BLAST), 10);
    cr_assert_eq(var_of(blue, "own", MANA), 70);
    MusterOrder cast = {
        .kind = MUSTER_CAST, .units = &own, .unit_count = 1, .index = BLAST, .x = 10, .y = 5};
    order(blue, cast);
    RUN_UNTIL(stacks_of(blue, "foe", POISON) == 2 && var_of(blue, "own", MANA) == 40, 15);
    MusterDetails details = details_of(blue, "own");
    const SimWorld *world = testbed_world(&testbed);
    cr_assert_eq(amount_in(details.cooldowns, details.cooldown_count, BLAST),
                 (int32_t)sim_ability_ready_at(world, sim_unit_slot(world, own), BLAST));
    cr_assert_not(muster_can_cast(blue, own, BLAST));

    cr_assert(muster_can_cast(blue, own, GROW));
    cast.text = "grow";
    order(blue, cast);
    RUN_UNTIL(knows(blue, own) && shown(blue, own).type == type_named(blue, "soldier") &&
                  shared_var(blue, 0, 1, WOOD) == 40,
              15);
    cr_assert_eq(shared_var(blue, 0, 1, MUSTER_VAR_GOLD), 30);
    cr_assert_eq(details_of(blue, "own").cooldown_count, 0);
    game_run(5);
    assert_copy_is_exact(blue);
}

Test(rules, fog_hides_an_enemys_vars_and_cooldowns_but_not_its_statuses)
{
    open_rules("'fog': true,");
    MusterClient *blue = game_join("blue", PERFECT);
    direct((MusterOrder){.kind = MUSTER_APPLY, .name = "foe", .text = "chill", .value = 1});
    direct((MusterOrder){.kind = MUSTER_ADD, .text = "score", .value = 7});
    game_run(1);
    cr_assert_eq(stacks_of(blue, "foe", CHILL), 1);
    cr_assert(details_of(blue, "foe").var_count == 0 &&
              details_of(blue, "foe").cooldown_count == 0);
    cr_assert(shared_var(blue, 1, 1, WOOD) == ABSENT && shared_var(blue, 1, 1, SCORE) == 7);
    cr_assert(var_of(director, "foe", MANA) == 70 && shared_var(director, 1, 0, WOOD) == 100);
}

Test(rules, a_hidden_unit_is_not_sent_even_without_fog)
{
    open_rules("");
    MusterClient *blue = game_join("blue", PERFECT), *red = game_join("red", PERFECT);
    uint32_t foe = real_unit("foe").id;
    RUN_UNTIL(knows(blue, foe), 1);
    cr_assert(var_of(blue, "foe", MANA) == 70 && !(match_of(blue).flags & MUSTER_MATCH_FOG));
    direct((MusterOrder){.kind = MUSTER_APPLY, .name = "foe", .index = VEIL, .value = 1});
    game_run(1);
    cr_assert(!knows(blue, foe) && stacks_of(red, "foe", VEIL) == 1);
    uint32_t before = events_of(blue)->count;
    direct((MusterOrder){.kind = MUSTER_DAMAGE, .name = "foe", .value = 5});
    direct((MusterOrder){.kind = MUSTER_REMOVE, .name = "foe"});
    direct((MusterOrder){.kind = MUSTER_SET_CELL, .x = 50, .y = 5, .value = MUSTER_WALL});
    game_run(1);
    cr_assert_eq(events_of(blue)->count, before + 1, "only the cell");
    cr_assert_eq(count_events(red, MUSTER_EVENT_REMOVE), 1);
    assert_copy_is_exact(blue);
}

Test(rules, a_director_gives_the_scripts_steps)
{
    open_rules("");
    MusterClient *blue = game_join("blue", PERFECT);
    uint32_t foe = real_unit("foe").id;
    direct((MusterOrder){.kind = MUSTER_SET, .name = "own", .text = "mana", .value = -3});
    direct((MusterOrder){.kind = MUSTER_ADD, .team = "blue", .seat = 1, .text = "xp", .value = 4});
    direct((MusterOrder){.kind = MUSTER_APPLY, .team = "blue", .text = "sharp", .value = 1});
    direct((MusterOrder){.kind = MUSTER_TELEPORT, .name = "foe", .x = 30, .y = 5});
    direct((MusterOrder){.kind = MUSTER_PUSH, .name = "foe", .x = 20, .y = 5, .distance = 3});
    direct((MusterOrder){.kind = MUSTER_CONVERT, .name = "foe", .team = "blue"});
    game_run(1);
    cr_assert_eq(var_of(blue, "own", MANA), -3);
    cr_assert(shared_var(blue, 0, 1, XP) == 4 && shared_var(blue, 0, 2, XP) == 0);
    MusterDetails team = {.size = sizeof team};
    muster_team_details(blue, 0, 0, &team);
    cr_assert_eq(amount_in(team.effects, team.effect_count, SHARP), 1);
    MusterUnit convert = shown(blue, foe);
    cr_assert(convert.team == 0 && convert.flags & MUSTER_UNIT_MINE && convert.max_hp == 150);
    cr_assert_float_eq(convert.x, 33, 0.2);
    cr_assert_gt(count_events(director, MUSTER_EVENT_VAR), 0);
    cr_assert_eq(count_events(blue, MUSTER_EVENT_VAR), 0);

    MusterOrder add = {.kind = MUSTER_ADD, .text = "score", .value = 1};
    cr_assert_eq(refusal_of(blue, order(blue, add)), MUSTER_REFUSED_FORBIDDEN);
    add.text = "scorn";
    cr_assert_eq(refusal_of(director, order(director, add)), MUSTER_REFUSED_NO_SUCH_NAME);
}

Test(rules, texts_go_to_their_audience_and_the_latest_to_a_latecomer)
{
    open_rules(
        "'on': [{'event': 'join', 'steps': [{'do': 'say', 'text': 'welcome', 'owner': '$seat'}]},"
        "       {'event': 'message', 'topic': 7, 'steps': [{'do': 'add', 'var': 'score', 'amount': "
        "1}]},"
        "       {'event': 'quit', 'steps': [{'do': 'add', 'var': 'score', 'amount': 10}]}],");
    MusterClient *blue = game_join("blue", PERFECT);
    RUN_UNTIL(count_events(blue, MUSTER_EVENT_SAY) == 1, 1);
    cr_assert_str_eq(last_text(blue), "welcome");
    direct((MusterOrder){.kind = MUSTER_SAY, .team = "red", .text = "a secret"});
    cr_assert_eq(refusal_of(blue, muster_send(blue, 0, 0, 7, "", 0)), MUSTER_ACCEPTED);
    cr_assert_eq(shared_var(blue, MUSTER_NO_TEAM, 0, SCORE), 1);
    direct((MusterOrder){.kind = MUSTER_SAY, .text = "<b>to all"});
    cr_assert_eq(count_events(blue, MUSTER_EVENT_SAY), 2);

    MusterClient *late = game_join_as((MusterOptions){.role = MUSTER_SPECTATOR}, PERFECT);
    game_run(0.5);
    cr_assert_str_eq(match_of(late).said, "<b>to all");
    cr_assert(count_events(late, MUSTER_EVENT_SAY) == 0 &&
              shared_var(late, MUSTER_NO_TEAM, 0, SCORE) == 1);
    muster_close(blue);
    testbed.clients[1] = NULL;
    RUN_UNTIL(shared_var(late, MUSTER_NO_TEAM, 0, SCORE) == 11, 1);
}

Test(rules, prediction_follows_a_slowed_hero)
{
    open_rules("");
    MusterClient *blue = game_join("blue", (SimnetPath){.delay_ms = 150});
    uint32_t hero = real_unit("hero").id;
    direct((MusterOrder){.kind = MUSTER_APPLY, .name = "hero", .index = CHILL, .value = 1});
    game_run(1);
    muster_steer(blue, hero, 1, 0, 0);
    game_run(2);
    muster_steer(blue, hero, 0, 0, 0);
    game_run(0.1);
    float predicted = shown(blue, hero).x;
    cr_assert_lt(real_unit("hero").position.x, predicted, "the server is still behind");
    game_run(1);
    cr_assert_float_eq(real_unit("hero").position.x, predicted, 0.02);
    cr_assert_float_eq(predicted, 3 + 2 * details_of(blue, "hero").speed, 0.3);
}

Test(rules, the_inspector_names_the_rule_behind_a_status)
{
    game_config.match.debug = true;
    open_rules("");
    MusterClient *blue = game_join("blue", PERFECT);
    uint32_t own = real_unit("own").id;
    muster_inspect(blue, real_unit("foe").id);
    order(blue,
          (MusterOrder){.kind = MUSTER_CAST, .units = &own, .unit_count = 1, .x = 10, .y = 5});
    game_run(1);
    MusterInspection report = {.size = sizeof report};
    cr_assert(muster_inspection(blue, &report));
    cr_assert(strstr(report.causes, "poison") && strstr(report.causes, "abilities.blast"), "%s",
              report.causes);
}

Test(rules, thousands_of_units_with_wide_details_arrive_exactly)
{
    game_open(
        "{'map': {'size': [90, 90]}, 'teams': [{'name': 'blue', 'seats': 1}],"
        " 'vars': {'rounds': {'of': 'match'}, 'wide': {'of': 'unit', 'min': -1000000000}},"
        " 'statuses': {'s': {'stacks': 1000, 'modify': {'hp': {'plus': 1}}}},"
        " 'types': {'x': {'base': 'dummy', 'vars': {'wide': 0}}},"
        " 'units': [{'type': 'x', 'team': 'blue', 'count': 1500, 'area': [0, 0, 90, 90]},"
        "           {'type': 'dummy', 'team': 'blue', 'count': 1500, 'area': [0, 0, 90, 90]}],"
        " 'on': [{'event': 'every', 'interval': 0.2, 'if': {'vars': {'rounds': {'at_most': 20}}},"
        "   'steps': [{'do': 'add', 'var': 'rounds', 'amount': 1},"
        "     {'do': 'apply', 'status': 's', 'stacks': 37,"
        "      'units': {'most': 900, 'order': 'random'}},"
        "     {'do': 'add', 'var': 'wide', 'amount': 49999999,"
        "      'units': {'type': 'x', 'most': 700, 'order': 'random'}},"
        "     {'do': 'morph', 'type': 'dummy',"
        "      'units': {'type': 'x', 'most': 9, 'order': 'random'}}]}]}");
    MusterClient *blue = game_join("blue", (SimnetPath){.loss = 0.2, .delay_ms = 30});
    game_run(12);
    assert_copy_is_exact(blue);
    const SimWorld *world = testbed_world(&testbed);
    SimUnitView unit;
    uint32_t changed = 0;
    for (SimSlot slot = 1; sim_unit_view(world, slot, &unit); slot++) {
        MusterDetails details = {.size = sizeof details};
        cr_assert(muster_details(blue, unit.id, &details));
        SimVarValue vars[SIM_MAX_VARS];
        SimVarValues real = {vars, (uint32_t)sim_unit_vars(world, slot, vars)};
        cr_assert(details.var_count == 0 ||
                  amount_in(details.vars, details.var_count, 3) == sim_value_of(real, 3));
        cr_assert_eq(shown(blue, unit.id).max_hp, sim_unit_stats(world, slot).hp);
        changed += details.var_count > 0 && details.effect_count > 0 && sim_value_of(real, 3) > 0;
    }
    cr_assert_gt(changed, 1000);
}

#define SPIES(tags)                                                                          \
    "{'map': {'size': [200, 20]}, 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}]," \
    " 'types': {'spy': {'base': 'dummy', 'tags': [" tags "]}},"                              \
    " 'units': [{'type': 'spy', 'team': 'red', 'count': 200, 'area': [0, 0, 200, 20]},"      \
    "           {'type': 'dummy', 'team': 'blue', 'at': [1, 1]}]}"

Test(rules, a_reload_that_hides_units_takes_them_from_enemies)
{
    game_open(SPIES(""));
    MusterClient *blue = game_join("blue", PERFECT);
    RUN_UNTIL(unit_count(blue) == 201, 2);
    Match *match = (Match *)testbed_match(&testbed);
    Error err;
    Scenario *hidden = game_parse(SPIES("'hidden'")), *plain = game_parse(SPIES(""));
    cr_assert(match_reload(match, scenario_defs(hidden), &err), "%s", err.text);
    RUN_UNTIL(unit_count(blue) == 1, 2);
    cr_assert(match_reload(match, scenario_defs(plain), &err), "%s", err.text);
    RUN_UNTIL(unit_count(blue) == 201, 2);
    testbed_close(&testbed);
    scenario_free(hidden);
    scenario_free(plain);
}
