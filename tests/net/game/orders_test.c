/* Orders, seats and rights, from the library's calls to the world and back. */
#include "game.h"

#include "content/scenario.h"
#include "sim/standing.h"

GAME_SUITE(orders);

static void open_duel(void)
{
    game_open("{'fog': true, 'map': {'size': [200, 20]},"
              " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red', 'seats': 1}],"
              " 'units': [{'name': 'own', 'type': 'soldier', 'team': 'blue', 'at': [5, 5]},"
              "           {'name': 'corpse', 'type': 'soldier', 'team': 'blue', 'at': [5, 15]},"
              "           {'name': 'hidden', 'type': 'soldier', 'team': 'red', 'at': [190, 15]}],"
              " 'script': [{'time': 1, 'do': 'damage', 'units': 'corpse', 'amount': 999}]}");
}

Test(orders, a_player_returns_to_the_same_seat_units_and_orders)
{
    open_duel();
    MusterClient *blue = game_join("blue", PERFECT);
    game_join("red", PERFECT);
    uint32_t own = real_unit("own").id;
    order(blue,
          (MusterOrder){.kind = MUSTER_PATROL, .units = &own, .unit_count = 1, .x = 100, .y = 5});
    game_run(1);

    uint16_t port = simnet_machine(0)->port;
    simnet_machine(0)->up.loss = simnet_machine(0)->down.loss = 1;
    game_run(30);
    cr_assert_eq(status_of(blue).state, MUSTER_REJOINING);
    cr_assert_str_not_empty(status_of(blue).reason_text);
    cr_assert(knows(blue, own));
    cr_assert_eq(muster_order(blue, &(MusterOrder){.size = sizeof(MusterOrder)}), 0);
    cr_assert_str_eq(status_of(game_join_as((MusterOptions){0}, PERFECT)).reason_name,
                     "match_full");

    simnet_machine(0)->up = simnet_machine(0)->down = DREADFUL;
    RUN_UNTIL(status_of(blue).state == MUSTER_JOINED && knows(blue, own), 60);
    cr_assert_neq(simnet_machine(0)->port, port);
    cr_assert(match_of(blue).team == 0 && match_of(blue).seat == 1);
    SimOrderView current;
    cr_assert(sim_unit_orders(testbed_world(&testbed), sim_unit_slot(testbed_world(&testbed), own),
                              &current, 1));
    cr_assert_eq(current.kind, SIM_COMMAND_PATROL);
    cr_assert_eq(refusal_of(blue, order_move(blue, own, 20, 10)), MUSTER_ACCEPTED);
    game_run(25);
    cr_assert_float_eq(shown(blue, own).x, 20, 0.6);
    assert_copy_is_exact(blue);
}

Test(orders, refusals_reveal_nothing)
{
    open_duel();
    uint32_t own = real_unit("own").id, corpse = real_unit("corpse").id,
             hidden = real_unit("hidden").id;
    MusterClient *blue = game_join("blue", PERFECT);
    game_run(3);
    const uint32_t strangers[] = {hidden, corpse, 12345};
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(refusal_of(blue, order_move(blue, strangers[i], 9, 9)),
                     MUSTER_REFUSED_NO_UNITS);
        MusterOrder attack = {
            .kind = MUSTER_ATTACK, .units = &own, .unit_count = 1, .target = strangers[i]};
        cr_assert_eq(refusal_of(blue, order(blue, attack)), MUSTER_REFUSED_NO_TARGET);
    }
    cr_assert_eq(refusal_of(blue, order_move(blue, own, NAN, 1)), MUSTER_REFUSED_MALFORMED);
    cr_assert_eq(refusal_of(blue, order(blue, (MusterOrder){.kind = 21, .value = 1})),
                 MUSTER_REFUSED_INVALID);
    cr_assert_eq(refusal_of(blue, order(blue, (MusterOrder){.kind = MUSTER_END})),
                 MUSTER_REFUSED_FORBIDDEN);
    cr_assert_eq(refusal_of(blue, order(blue, (MusterOrder){.name = "hidden"})),
                 MUSTER_REFUSED_FORBIDDEN);
    cr_assert_eq(refusal_of(blue, order(blue, (MusterOrder){.name = "nobody"})),
                 MUSTER_REFUSED_FORBIDDEN);
    cr_assert_str_not_empty(last_text(blue));

    muster_steer(blue, hidden, 1, 0, 1);
    game_run(1);
    cr_assert(real_unit("hidden").position.x == 190 && real_unit("own").position.x == 5);
}

Test(orders, a_flood_of_orders_is_refused_and_delays_nobody)
{
    open_duel();
    MusterClient *blue = game_join("blue", PERFECT), *red = game_join("red", PERFECT);
    uint32_t own = real_unit("own").id;
    order_move(red, real_unit("hidden").id, 100, 15);
    for (int step = 0; step < 500; step++) {
        for (int i = 0; i < 10; i++) {
            order_move(blue, own, 5, (float)i);
        }
        game_step();
        cr_assert_leq(sim_tick(testbed_world(&testbed)) - match_of(red).tick, 3);
    }
    game_run(1);
    uint32_t accepted = 5000 - count_events(blue, MUSTER_EVENT_REFUSED);
    cr_assert(accepted >= 7 * 60 - 5 && accepted <= 7 * 60 + 5, "%u", accepted);
    cr_assert_eq(match_status(testbed_match(&testbed)).counters.refusals[MUSTER_REFUSED_TOO_FAST],
                 5000 - accepted);
    cr_assert_float_eq(real_unit("hidden").position.x, 160, 1);
    cr_assert_eq(count_events(red, MUSTER_EVENT_REFUSED), 0);
    cr_assert_eq(refusal_of(blue, order_move(blue, own, 9, 9)), MUSTER_ACCEPTED);
}

static uint32_t holding(const uint32_t *ids, uint32_t count)
{
    uint32_t held = 0;
    for (uint32_t i = 0; i < count; i++) {
        SimOrderView current;
        SimSlot slot = sim_unit_slot(testbed_world(&testbed), ids[i]);
        held += sim_unit_orders(testbed_world(&testbed), slot, &current, 1) &&
                current.kind == SIM_COMMAND_HOLD;
    }
    return held;
}

Test(orders, thousands_of_units_go_in_parts_and_obey_as_one)
{
    static uint32_t ids[5000];
    game_open("{'fog': true, 'map': {'size': [200, 200]}, 'teams': [{'name': 'blue', 'seats': 1}],"
              " 'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': 5000, 'area': "
              "[0, 0, 200, 200]}]}");
    MusterClient *client = game_join("blue", DREADFUL);
    real_ids("all", ids, 5000);
    order(client, (MusterOrder){.kind = MUSTER_HOLD, .units = ids, .unit_count = 5000});
    RUN_UNTIL(holding(ids, 1) + holding(ids + 4999, 1) > 0, 30);
    cr_assert_eq(holding(ids, 5000), 5000);
    cr_assert_eq(simnet_machine(0)->sent.fragments, 0);
    cr_assert_gt(simnet_machine(0)->sent.reliable_bytes, 10000);
}

Test(orders, building_training_and_selling)
{
    game_open(
        "{'map': {'rows': ['............', '....#.......', '............', '............', "
        "'............', '............']},"
        " 'teams': [{'name': 'blue', 'seats': 1, 'gold': 70, 'builds': ['post']}, {'name': 'red'}],"
        " 'types': {'post': {'base': 'tower', 'cost': 30, 'refund': 10, 'footprint': 1, 'trains': "
        "['recruit']},"
        "           'recruit': {'base': 'soldier', 'cost': 5, 'train_time': 2}},"
        " 'routes': {'lane': [[0.5, 5.5], [11.5, 5.5]]},"
        " 'spawners': [{'type': 'creep', 'team': 'red', 'route': 'lane', 'start': 900, 'interval': "
        "1, 'count': 1}],"
        " 'units': [{'type': 'dummy', 'team': 'blue', 'at': [8.5, 1.5]}]}");
    MusterClient *client = game_join("blue", PERFECT);
    game_run(0.5);
    uint32_t post = type_named(client, "post"), recruit = type_named(client, "recruit");
    const struct {
        float x, y;
        uint32_t refusal;
    } tries[] = {{4.5f, 1.5f, MUSTER_REFUSED_BLOCKED},  {8.5f, 1.5f, MUSTER_REFUSED_BLOCKED},
                 {3.5f, 5.5f, MUSTER_REFUSED_ON_ROUTE}, {-3, 1, MUSTER_REFUSED_BLOCKED},
                 {1.5f, 1.5f, MUSTER_ACCEPTED},         {1.5f, 1.5f, MUSTER_REFUSED_BLOCKED},
                 {1.5f, 3.5f, MUSTER_ACCEPTED},         {6.5f, 3.5f, MUSTER_REFUSED_NO_GOLD}};
    for (size_t i = 0; i < sizeof tries / sizeof *tries; i++) {
        MusterSite site = {.size = sizeof site};
        cr_assert_eq(muster_can_build(client, post, tries[i].x, tries[i].y, &site),
                     !tries[i].refusal);
        cr_assert_eq(site.refusal, tries[i].refusal, "try %zu", i);
        MusterOrder build = {.kind = MUSTER_BUILD, .type = post, .x = tries[i].x, .y = tries[i].y};
        cr_assert_eq(refusal_of(client, order(client, build)), tries[i].refusal, "try %zu", i);
    }

    uint32_t building = events_of(client)->items[0].unit;
    for (uint32_t i = 0; i < events_of(client)->count; i++) {
        const MusterEvent *event = &events_of(client)->items[i];
        building = event->kind == MUSTER_EVENT_SPAWN ? event->unit : building;
    }
    MusterTraining training = {.size = sizeof training};
    order(client,
          (MusterOrder){.kind = MUSTER_RALLY, .units = &building, .unit_count = 1, .x = 6, .y = 3});
    order(client, (MusterOrder){.kind = MUSTER_TRAIN,
                                .units = &building,
                                .unit_count = 1,
                                .type = recruit,
                                .value = 2});
    RUN_UNTIL(muster_training(client, building, &training) && training.count == 2, 1);
    cr_assert(training.queue[0] == recruit && training.has_rally && training.rally_x == 6);
    RUN_UNTIL(muster_training(client, building, &training) && training.count == 0, 5);

    order(client, (MusterOrder){.kind = MUSTER_SELL, .units = &building, .unit_count = 1});
    game_run(4);
    cr_assert_eq(team_of(client, 0).gold, 10);
    cr_assert_not(muster_training(client, building, &training));
    assert_copy_is_exact(client);
}

Test(orders, a_match_waits_for_ready_players)
{
    game_open("{'description': 'Wait.', 'min_players': 2, 'wait_for_ready': true, 'map': {'size': "
              "[20, 20]},"
              " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red', 'seats': 1}],"
              " 'units': [{'name': 'own', 'type': 'dummy', 'team': 'blue', 'at': [5, 5]}]}");
    MusterClient *blue = game_join("blue", PERFECT);
    MusterClient *red =
        game_join_as((MusterOptions){.flags = MUSTER_MANUAL_READY, .name = "Rouge"}, PERFECT);
    game_run(2);
    MusterPlayer player = {.size = sizeof player};
    cr_assert(match_of(blue).phase == MUSTER_WAITING && match_of(blue).players_needed == 1);
    cr_assert(muster_player(blue, 1, &player) && player.team == 1 && player.connected &&
              !player.ready);
    cr_assert_str_eq(player.name, "Rouge");
    cr_assert_str_eq(match_of(red).description, "Wait.");
    cr_assert_eq(unit_count(blue), 1);
    cr_assert_eq(refusal_of(blue, order_move(blue, real_unit("own").id, 9, 9)),
                 MUSTER_REFUSED_NOT_STARTED);
    cr_assert_eq(sim_tick(testbed_world(&testbed)), 0);

    muster_set_ready(red, 1);
    RUN_UNTIL(match_of(blue).phase == MUSTER_RUNNING && match_of(blue).shown_tick > 5, 1);
    muster_close(red);
    testbed.clients[1] = NULL;
    RUN_UNTIL(match_of(blue).player_count == 1, 1);
    cr_assert_not(sim_seat_is_taken(testbed_world(&testbed), 1, 1));
}

Test(orders, a_director_gets_every_death_of_a_massacre_over_a_lossy_link)
{
    game_config.directors = true;
    game_open(
        "{'map': {'size': [120, 120]}, 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}],"
        " 'units': [{'name': 'z', 'type': 'dummy', 'team': 'red', 'count': 6000,"
        "            'area': [0, 0, 120, 120]}],"
        " 'script': [{'time': 1, 'do': 'damage', 'units': 'z', 'amount': 1},"
        "            {'time': 2, 'do': 'damage', 'units': 'z', 'amount': 1000}]}");
    MusterClient *director = game_join_as((MusterOptions){.role = MUSTER_DIRECTOR},
                                          (SimnetPath){.loss = 0.05, .delay_ms = 20});
    muster_set_view(director, 0, 0, 8, 8);
    game_join("blue", PERFECT);
    game_run(10);
    cr_assert_eq(count_events(director, MUSTER_EVENT_DEATH), 6000);
    cr_assert_eq(count_events(director, MUSTER_EVENT_REMOVE), 6000);
}

Test(orders, a_director_sees_everything_and_talks_to_players)
{
    game_config.directors = true;
    open_duel();
    MusterClient *blue = game_join("blue", PERFECT), *red = game_join("red", PERFECT);
    cr_assert_eq(refusal_of(blue, muster_send(blue, 1, 0, 7, "hi", 2)), MUSTER_REFUSED_NO_LISTENER);
    MusterClient *director = game_join_as((MusterOptions){.role = MUSTER_DIRECTOR}, PERFECT);
    game_run(2);
    cr_assert_eq(unit_count(director), 2);

    muster_send(blue, 1, 0, 7, "help", 4);
    RUN_UNTIL(count_events(director, MUSTER_EVENT_MESSAGE), 1);
    MusterEvent heard = events_of(director)->items[events_of(director)->count - 1];
    cr_assert(heard.team == 0 && heard.seat == 1 && heard.amount == 7);
    cr_assert_str_eq(last_text(director), "help");
    muster_send(director, 0, 1, 8, "coming", 6);
    MusterOrder spawn = {.kind = MUSTER_SPAWN,
                         .team = "blue",
                         .type = type_named(director, "soldier"),
                         .value = 4,
                         .x = 9,
                         .y = 9};
    order(director, spawn);
    RUN_UNTIL(unit_count(blue) == 5, 1);
    cr_assert_str_eq(last_text(blue), "coming");
    cr_assert_eq(count_events(red, MUSTER_EVENT_MESSAGE), 0);

    spawn.team = "purple";
    cr_assert_eq(refusal_of(director, order(director, spawn)), MUSTER_REFUSED_NO_SUCH_NAME);
    order(director, (MusterOrder){.kind = MUSTER_END, .team = "red"});
    RUN_UNTIL(match_of(blue).phase == MUSTER_OVER, 1);
    cr_assert_eq(match_of(blue).winners, 2);
}

Test(orders, inspection_shows_why_and_keeps_to_the_fog)
{
    game_config.match.debug = true;
    open_duel();
    MusterClient *blue = game_join("blue", PERFECT);
    uint32_t own = real_unit("own").id;
    MusterInspection seen = {.size = sizeof seen};
    order_move(blue, own, 50, 5);
    order(blue, (MusterOrder){.kind = MUSTER_HOLD, .units = &own, .unit_count = 1, .queue = 1});
    muster_inspect(blue, own);
    game_run(1);
    cr_assert(muster_inspection(blue, &seen));
    cr_assert_str_eq(seen.name, "own");
    cr_assert_str_eq(seen.state, "move");
    cr_assert_str_not_empty(seen.transition);
    cr_assert(seen.sight == 10 && seen.range == 2);
    cr_assert(seen.order_count == 2 && seen.orders[0].x == 50 &&
              seen.orders[1].kind == MUSTER_HOLD);
    cr_assert(seen.route_count > 0 && seen.route[2 * seen.route_count - 2] == 50);

    muster_inspect(blue, real_unit("hidden").id);
    game_run(1);
    cr_assert_not(muster_inspection(blue, &seen));
}

Test(orders, inspection_needs_debugging_on)
{
    open_duel();
    MusterClient *blue = game_join("blue", PERFECT);
    muster_inspect(blue, real_unit("own").id);
    game_run(1);
    cr_assert_not(muster_inspection(blue, NULL));
    cr_assert_not(match_of(blue).flags & MUSTER_MATCH_DEBUG);
}
