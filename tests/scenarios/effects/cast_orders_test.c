/* How a cast gets along with a unit's other orders. */
#include "field.h"

static Scene *open_script(const char *script)
{
    return scene_open(
        FIELD "'vars': {'charges': {'of': 'seat', 'start': 1}},"
              "'statuses': {'stun': {'duration': 1, 'disable': ['move', 'attack', 'cast']}},"
              "'abilities': {'bolt': {'target': 'point', 'range': 6, 'cast_time': 1, 'steps': []},"
              "  'ward': {'cast_time': 0.5, 'steps': []},"
              "  'mine': {'target': 'point', 'range': 2, 'cost': {'charges': 1}, 'steps': []}},"
              "'types': {'mage': {'base': 'hero', 'abilities': ['bolt', 'ward', 'mine']},"
              "  'archmage': {'base': 'mage'}},"
              "'units': [{'name': 'm', 'type': 'mage', 'team': 'blue', 'at': [10, 5]},"
              "  {'name': 'v', 'type': 'dummy', 'team': 'red', 'at': [11, 6]}],"
              "'script': [%s]}",
        script);
}

#define BOLT "{'do': 'cast', 'units': 'm', 'ability': 'bolt', 'to': [12, 5]},"
#define FAR_BOLT "{'do': 'cast', 'units': 'm', 'ability': 'bolt', 'to': [40, 5]},"

static Scene *expect_casts(const char *script, const char *ticks, size_t cancelled)
{
    Scene *scene = open_script(script);
    scene_run(scene, 0.7);
    save_and_load(scene);
    scene_run(scene, 7);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_CAST), ticks, "%s: %s", script,
                     ticks_of(scene, SIM_EVENT_CAST));
    cr_assert_eq(EVENTS(scene, CANCEL), cancelled, "%s", script);
    return scene;
}

Test(cast_orders, a_queued_order_waits_for_a_cast_that_has_begun)
{
    expect_casts(BOLT "{'do': 'cast', 'units': 'm', 'ability': 'ward', 'queue': true}", "31 47", 0);
    expect_casts(BOLT "{'time': 0.5, 'do': 'cast', 'units': 'm', 'ability': 'ward', 'queue': true}",
                 "31 47", 0);
    Scene *scene = expect_casts(
        BOLT "{'time': 0.5, 'do': 'move', 'units': 'm', 'to': [2, 5], 'queue': true}", "31", 0);
    ASSERT_NEAR(place_of(scene, "m").x, 2, 0.5);
}

Test(cast_orders, any_other_order_cancels_it_but_a_stance_does_not)
{
    expect_casts(BOLT "{'time': 0.5, 'do': 'stop', 'units': 'm'}", "", 1);
    expect_casts(BOLT "{'time': 0.5, 'do': 'cast', 'units': 'm', 'ability': 'ward'}", "30", 1);
    expect_casts(BOLT "{'time': 0.5, 'do': 'stance', 'units': 'm', 'to': 'hold_fire'}", "31", 0);
}

Test(cast_orders, it_outlasts_a_morph_and_the_end_of_an_earlier_order)
{
    expect_casts(BOLT "{'time': 0.5, 'do': 'morph', 'units': 'm', 'type': 'archmage'}", "31", 0);
    expect_casts(BOLT "{'time': 0.5, 'do': 'morph', 'units': 'm', 'type': 'hero'}", "", 1);
    expect_casts("{'do': 'attack', 'units': 'm', 'target': 'v'}," BOLT
                 "{'time': 0.5, 'do': 'remove', 'units': 'v'}",
                 "31", 0);
}

Test(cast_orders, a_stun_in_the_same_tick_cancels_it)
{
    expect_casts(BOLT "{'do': 'apply', 'units': 'm', 'status': 'stun'}", "", 1);
}

Test(cast_orders, steering_or_a_nearer_aim_ends_the_walk_into_range)
{
    Scene *scene = expect_casts(
        FAR_BOLT "{'time': 0.5, 'do': 'steer', 'units': 'm', 'direction': [-1, 0]}", "", 0);
    cr_assert_lt(place_of(scene, "m").x, 1);
    expect_casts(FAR_BOLT "{'time': 0.5, 'do': 'cast', 'units': 'm', 'ability': 'bolt',"
                          " 'to': [14, 5]}",
                 "45", 0);
}

Test(cast_orders, the_seat_that_sent_a_shared_unit_pays_after_the_walk)
{
    Scene *scene = open_script("");
    expect_accepted(send_to(scene, "m", cast_of(scene, "mine", vec2(20, 5))));
    scene_run(scene, 3);
    ASSERT_EQ(EVENTS(scene, CAST), 1);
    cr_assert(shared_var(scene, "charges", BLUE, 1) == 0 &&
              shared_var(scene, "charges", BLUE, 2) == 1);
}
