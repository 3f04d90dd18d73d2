/* Brains as data: what the compiler refuses, and how the interpreter runs what it accepts. */
#include "fight.h"

#include "sim/state.h"

static Scenario *parse(const char *keys, Error *err)
{
    char *text;
    cr_assert_geq(asprintf(&text, "{'map':{'size':[9,9]},'teams':[{'name':'a'}],%s}", keys), 0);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Scenario *scenario = scenario_parse(text, err);
    free(text);
    return scenario;
}

static void assert_refused(const char *keys, const char *cause, const char *advice)
{
    Error err;
    cr_assert_null(parse(keys, &err), "accepted: %s", keys);
    cr_assert(strstr(err.text, cause) && strstr(err.text, advice), "%s\n  for %s", err.text, keys);
}

static void assert_one_warning(const char *keys, const char *cause)
{
    Error err;
    Scenario *scenario = parse(keys, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    ASSERT_EQ(count, 1);
    cr_assert_not_null(strstr(warnings[0], cause), "%s", warnings[0]);
    scenario_free(scenario);
}

#define BRAIN(body) "'brains':{'b':{" body "}}"
#define WHEN(condition) \
    BRAIN("'any':[{'if':{" condition "},'to':'rest'}],'states':{'rest':{'do':'wait'}}")

Test(language, an_unknown_name_is_refused_with_a_suggestion)
{
    assert_refused(BRAIN("'states':{'s':{'do':'atack'}}"), "action \"atack\"", "\"attack\"");
    assert_refused(BRAIN("'states':{'rest':{'do':'wait','transitions':[{'to':'rset'}]}}"),
                   "state \"rset\"", "\"rest\"");
    assert_refused(BRAIN("'start':'rset','states':{'rest':{'do':'wait'}}"), "\"rset\"", "\"rest\"");
    assert_refused(WHEN("'helth':{'below':1}"), "condition \"helth\"", "\"health\"");
    assert_refused(WHEN("'health':{'bellow':1}"), "bellow", "\"below\"");
    assert_refused(WHEN("'order':['move','folow']"), "order \"folow\"", "\"follow\"");
    assert_refused(WHEN("'target_distance':{'below':'$sihgt'}"), "parameter \"sihgt\"",
                   "\"sight\"");
    assert_refused(BRAIN("'states':{'s':{'do':'summon','type':'knigt'}}"), "\"knigt\"",
                   "\"knight\"");
    assert_refused(BRAIN("'states':{'s':{'do':'flee','distanse':3}}"), "distanse", "\"distance\"");
    assert_refused("'types':{'t':{'brain':'gaurd'}}", "brain \"gaurd\"", "\"guard\"");
    assert_refused("'types':{'t':{'base':'knight','turn_witin':1}}", "turn_witin",
                   "\"turn_within\"");
    assert_refused("'types':{'t':{'targeting':'weekest'}}", "\"weekest\"", "\"weakest\"");
    assert_refused("'types':{'t':{'weights':{'acher':1}}}", "\"acher\"", "\"archer\"");
}

Test(language, a_malformed_brain_is_refused_with_the_cause)
{
    assert_refused(BRAIN(""), "\"states\" is missing", "brains.b");
    assert_refused(BRAIN("'states':{}"), "at least one state", "");
    assert_refused(BRAIN("'states':[1]"), "expected an object", "");
    assert_refused(BRAIN("'states':{'dead':{'do':'wait'}}"), "another name", "");
    assert_refused(BRAIN("'states':{'s':{'do':'summon'}}"), "\"type\" is missing", "");
    assert_refused(BRAIN("'parameters':{'sight':1},'states':{'s':{'do':'wait'}}"), "built in", "");
    assert_refused(WHEN("'health':0.5"), "expected a comparison", "");
    assert_refused(WHEN("'health':{'below':30}"), "from 0 to 1", "");
    assert_refused(WHEN("'allies':{'within':3}"), "is missing", "at_least");
    assert_refused(WHEN("'order':[]"), "at least one order", "");
    assert_refused("'types':{'t':{'base':'knight','turn_within':-1}}", "range",
                   "types.t.turn_within");
    assert_refused("'types':{'t':{'base':'hopper','radius':1}}", "fit one cell", "");
}

static char *brain_of_many(int states, int transitions)
{
    ByteWriter out = {0};
    write_format(&out, "'brains':{'b':{'states':{");
    for (int i = 0; i < states; i++) {
        write_format(&out, "'s%d':{'do':'wait','transitions':[", i);
        for (int t = 0; t < transitions; t++) {
            write_format(&out, "{'to':'s%d'},", (i + 1) % states);
        }
        write_format(&out, "]},");
    }
    write_format(&out, "}}}");
    return (char *)out.data;
}

Test(language, a_brain_past_the_limits_is_refused)
{
    char *states = brain_of_many(63, 1), *transitions = brain_of_many(1, 251);
    assert_refused(states, "too many states", "62");
    assert_refused(transitions, "too many transitions", "250");
    free(states);
    free(transitions);
}

Test(language, the_longest_loop_of_transitions_does_not_hang_a_tick)
{
    char *loop = brain_of_many(62, 4);
    Scene *s = FIGHT(.more = loop, .types = "'t':{'brain':'b'}", .units = BLUE(a, t, 5, 5));
    free(loop);
    scene_run(s, 1);
    ASSERT_STATE(s, "a", "s0");
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 100);
    scene_tick(s);
    ASSERT_STATE(s, "a", "dead");
}

Test(language, what_can_never_happen_gets_one_warning)
{
    assert_one_warning(
        BRAIN("'start':'a','states':{'a':{'do':'wait'},'b':{'do':'wait','transitions':[{'to':'b'"
              "}]}}") ",'types':{'t':{'brain':'b'},'u':{'brain':'b'}}",
        "\"b\" is unreachable");
    assert_one_warning("'types':{'t':{'brain':{'any':[{'to':'a'},{'to':'b'}],"
                       "'states':{'a':{'do':'wait'},'b':{'do':'wait'}}}},'u':{'base':'t'}}",
                       "\"b\" is unreachable");
    assert_one_warning(BRAIN("'any':[{'if':{'hit':true},'to':'b'}],"
                             "'states':{'a':{'do':'wait'},'b':{'do':'wait'}}"),
                       "give \"start\"");
    assert_one_warning("'types':{'t':{'base':'dummy','weapon':{}}}", "never uses");
    assert_one_warning("'types':{'t':{'brain':{'states':{'a':{'do':'attack'}}}}}", "has no weapon");
    assert_one_warning("'types':{'t':{'weights':{'hero':1}}}", "priority");
}

/* Units named `a` that go from "before" to "after" when the condition holds. */
static Scene *waiting_for(const char *condition, const char *units)
{
    char types[512];
    snprintf(types, sizeof types,
             "'t':{'hp':1000,'scan_interval':0,'brain':{'start':'before','states':{'before':{'do':'"
             "obey',"
             "'transitions':[{'if':{%s},'to':'after'}]},'after':{'do':'wait'}}}}",
             condition);
    return FIGHT(.types = types, .units = units);
}

static void assert_holds_from_next_tick(Scene *s)
{
    ASSERT_STATE(s, "a", "before");
    scene_tick(s);
    ASSERT_STATE(s, "a", "after");
}

#define ALONE BLUE(a, t, 5, 5)

Test(conditions, a_timer_fires_in_its_very_tick)
{
    Scene *s = waiting_for("'time':{'at_least':1}", ALONE);
    run_to_tick(s, 29);
    assert_holds_from_next_tick(s);

    s = waiting_for("'health':{'below':1},'time_since_hit':{'above':1}", ALONE);
    run_to_tick(s, 9);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
    run_to_tick(s, 40);
    assert_holds_from_next_tick(s);
}

Test(conditions, health_and_hits_wake_a_sleeping_unit)
{
    Scene *s = waiting_for("'health':{'below':0.3}", ALONE);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 700);
    scene_run(s, 1);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
    assert_holds_from_next_tick(s);

    s = waiting_for("'hit':true", ALONE);
    scene_run(s, 1);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
    assert_holds_from_next_tick(s);
}

Test(conditions, orders_and_stances_match_any_of_a_list)
{
    Scene *s = waiting_for("'order':['hold','patrol'],'stance':'hold_fire'", ALONE);
    order_plain(s, "a", SIM_COMMAND_STANCE, SIM_STANCE_HOLD_FIRE);
    order_to(s, "a", SIM_COMMAND_MOVE, 50, 5);
    scene_run(s, 1);
    order_plain(s, "a", SIM_COMMAND_HOLD, 0);
    assert_holds_from_next_tick(s);
}

Test(conditions, distances_are_tested_every_tick)
{
    Scene *s = waiting_for("'post_distance':{'above':3}", ALONE);
    order_to(s, "a", SIM_COMMAND_MOVE, 50, 5);
    RUN_UNTIL(s, 1, place_of(s, "a").x > 8);
    assert_holds_from_next_tick(s);

    s = waiting_for("'target_distance':{'above':2,'below':4},'target_health':{'below':1}",
                    ALONE RED(e, dummy, 20, 5));
    order_plain(s, "e", SIM_COMMAND_DAMAGE, 1);
    order_to(s, "e", SIM_COMMAND_MOVE, 5, 5);
    RUN_UNTIL(s, 3, distance_between(s, "a", "e") < 4);
    assert_holds_from_next_tick(s);
}

Test(conditions, company_is_counted_by_side_type_and_distance)
{
    Scene *s = waiting_for(
        "'allies':{'type':'hero','within':4,'at_least':2},'enemies':{'at_most':1}",
        ALONE BLUE(f, hero, 5, 8) BLUE(f, dummy, 8, 5) BLUE(f, hero, 5, 10) RED(e, hero, 2, 5));
    scene_run(s, 1);
    spawn_at(s, "f", "hero", 0, 5, 2);
    assert_holds_from_next_tick(s);
}

static size_t count_after(const Scene *s)
{
    static SimUnitView units[400];
    size_t count = 0;
    for (size_t i = scene_units(s, "a", units, 400); i-- > 0;) {
        count += strcmp(scene_state(s, units[i]), "after") == 0;
    }
    return count;
}

#define MANY "{'name':'a','type':'t','team':'blue','count':400,'area':[0,0,60,40]}"

Test(conditions, a_chance_is_drawn_once_a_visit_or_once_a_hit_or_at_a_rate)
{
    Scene *s = waiting_for("'chance':0.25,'time':{'at_least':0}", MANY);
    scene_run(s, 1);
    ASSERT_NEAR(count_after(s), 100, 30);

    s = waiting_for("'chance':0.5,'hit':true", MANY);
    for (int hits = 1; hits <= 2; hits++) {
        order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
        scene_run(s, 0.2);
        ASSERT_NEAR(count_after(s), 100 + 100 * hits, 30);
    }

    s = waiting_for("'chance_per_second':0.5", MANY);
    scene_run(s, 1);
    ASSERT_NEAR(count_after(s), 400 * (1 - exp(-0.5)), 30);
}

Test(language, a_scenario_can_replace_a_built_in_brain)
{
    Scene *s = FIGHT(.more = "'brains':{'soldier':{'states':{'nap':{'do':'wait'}}}}",
                     .units = BLUE(a, archer, 5, 5) RED(b, dummy, 6, 5));
    RUN_WHILE(s, 1, is_in(s, "a", "nap") && hp_of(s, "b") == 100);
}

Test(debugging, the_view_says_which_transition_was_taken_and_when)
{
    Scene *s = FIGHT(.units = RED(g, knight, 20, 20) BLUE(h, hero, 24, 20));
    SimSlot slot = sim_unit_slot(s->world, id_of(s, "g"));
    scene_run(s, 0.2);
    SimMindView view;
    cr_assert(sim_unit_mind(s->world, slot, &view));
    cr_assert_str_eq(view.state, "chase");
    cr_assert_str_eq(view.transition, "from patrol, when target_distance is below 5");
    ASSERT_EQ(view.since, 1);
    ASSERT_EQ(view.target, id_of(s, "h"));
    ASSERT_EQ(view.sight + view.lose_sight + view.range + view.reach, 5 + 8 + 1.5 + 2.5);
    cr_assert_not(sim_unit_mind(s->world, 3, &view));
}

#define TUNED(states)                                                                 \
    .types = "'t':{'base':'soldier','brain':{'start':'rest','states':{" states "}}}", \
    .units = BLUE(a, t, 5, 5) RED(b, post, 6, 5)
#define REST "'rest':{'do':'wait','transitions':[{'if':{'target':true},'to':'fight'}]},"

static bool retune(Scene *scene, Scene *edited, Error *err)
{
    SimWorld *world = sim_world_redefine(scene->world, sim_defs(edited->world), err);
    if (world) {
        sim_world_destroy(scene->world);
        scene->world = world;
    }
    return world != NULL;
}

Test(tuning, units_keep_their_states_by_name)
{
    Error err;
    Scene *s = FIGHT(TUNED(REST "'fight':{'do':'attack'}"));
    run_to_tick(s, 10);
    cr_assert(retune(s, FIGHT(TUNED("'fight':{'do':'strike'}," REST)), &err), "%s", err.text);
    ASSERT_STATE(s, "a", "fight");
    run_to_tick(s, 31);
    ASSERT_EQ(event_tick(s, SIM_EVENT_SWING, id_of(s, "a"), 1), 31);

    cr_assert_not(retune(s, FIGHT(TUNED("'rest':{'do':'wait'}")), &err));
    cr_assert_not_null(strstr(err.text, "\"fight\""), "%s", err.text);
}

Test(tuning, a_walker_can_become_a_hopper_and_back)
{
    Error err;
    const char *units = PLACE("red", a, t, 5.2, 5.2, "'count':4") BLUE(b, post, 25.5, 5.5);
    Scene *s = FIGHT(.types = "'t':{'base':'hopper','hop':null}", .units = units);
    scene_run(s, 1);
    cr_assert(retune(s, FIGHT(.types = "'t':{'base':'hopper'}", .units = units), &err));
    RUN_UNTIL(s, 1, place_of(s, "a").y == floorf(place_of(s, "a").y) + 0.5f);
    scene_run(s, 1.2);
    cr_assert(retune(s, FIGHT(.types = "'t':{'base':'hopper','hop':null}", .units = units), &err));
    RUN_UNTIL(s, 15, scene_count_events(s, SIM_EVENT_HIT, 0) >= 4);
}
