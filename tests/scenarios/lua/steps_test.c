/* What a script reads of a match, and the steps that it gives. */
#include "game.h"

#include <stdio.h>

#define ON_KILL                                                             \
    "'script': [{'do': 'damage', 'units': 'b', 'amount': 90},"              \
    "           {'time': 1, 'do': 'damage', 'units': 'a', 'amount': 500}]," \
    "'on': [{'event': 'death', 'steps': [{'do': 'call', 'function': 'on_death'}]}]"

Test(lua_steps, a_function_finds_units_hurts_them_and_keeps_a_score)
{
    Game *game = game_open(
        ON_KILL,
        "function on_death(event)\n"
        "  state.deaths = (state.deaths or 0) + 1\n"
        "  print(muster.unit(event.self).name, muster.unit(event.self).dead, event.point, "
        "event.team)\n"
        "  for _, id in ipairs(muster.find{team = 'blue', within = 5, around = event.point}) do\n"
        "    if muster.unit(id).hp < 20 then muster.damage{units = id, amount = 20} end\n"
        "  end\n"
        "  muster.set{var = 'score', amount = state.deaths}\n"
        "end");
    game_run(game, 31);
    cr_assert_str_eq(printed(game), "a true {5.0, 5.0} blue\nb true {8.0, 5.0} blue");
    cr_assert_eq(score(game), 2);
}

Test(lua_steps, units_are_ids_lists_names_or_filters_and_an_empty_list_is_nobody)
{
    Game *game =
        game_open(CALL_F, "function f()\n"
                          "  local a = muster.unit('a').id\n"
                          "  muster.damage{units = a, amount = 1}\n"
                          "  muster.damage{units = {a, a, 99999}, amount = 2}\n"
                          "  muster.damage{units = 'b', amount = 4}\n"
                          "  muster.damage{units = {team = 'red'}, amount = 7.6}\n"
                          "  muster.damage{units = muster.find{type = 'creep'}, amount = 50}\n"
                          "  muster.apply{units = {}, status = 'slow'}\n"
                          "  muster.apply{units = a, status = 'slow', stacks = 0}\n"
                          "end");
    game_run(game, 1);
    Scene *scene = &game->scene;
    cr_assert_str_eq(warned(game), "");
    cr_assert(hp_of(scene, "a") == 97 && hp_of(scene, "b") == 96 && hp_of(scene, "r") == 92);
    cr_assert_eq(stacks_on(scene, "a", "slow"), 0);
}

Test(lua_steps, every_verb_gives_what_the_same_step_gives_as_data)
{
    Game *data = game_open(
        "'on': [{'event': 'every', 'interval': 1, 'once': true, 'units': {'name': 'a'}, 'steps': ["
        " {'do': 'spawn', 'type': 'soldier', 'name': 's', 'count': 3, 'radius': 2, 'facing': 90},"
        " {'do': 'move', 'units': 's', 'to': [9, 9]}, {'do': 'attack', 'units': 's', 'target': "
        "'r', 'queue': true},"
        " {'do': 'add', 'var': 'xp', 'amount': {'var': 'mana', 'times': 2}},"
        " {'do': 'apply', 'status': 'slow', 'if': {'health': {'above': 0.5}}},"
        " {'do': 'heal', 'amount': 5, 'if': {'health': {'below': 0.5}}},"
        " {'do': 'push', 'units': 'b', 'distance': 2}, {'do': 'teleport', 'to': [2, 2]},"
        " {'do': 'set_cell', 'area': [20, 0, 1, 9], 'to': 'wall'}, {'do': 'gold', 'amount': -30},"
        " {'do': 'morph', 'units': 'b', 'type': 'archer'}, {'do': 'convert', 'units': 'b', 'team': "
        "'red'},"
        " {'do': 'build', 'type': 'tower', 'at': [12, 15]}]}]",
        "");
    Game *lua = game_open(
        "'on': [{'event': 'every', 'interval': 1, 'once': true, 'units': {'name': 'a'},"
        " 'steps': [{'do': 'call', 'function': 'f'}]}]",
        "function f()\n"
        "  muster.spawn{type = 'soldier', name = 's', count = 3, radius = 2, facing = 90}\n"
        "  muster.move{units = 's', to = {9, 9}} muster.attack{units = 's', target = 'r', queue = "
        "true}\n"
        "  muster.add{var = 'xp', amount = {var = 'mana', times = 2}}\n"
        "  muster.apply{status = 'slow', ['if'] = {health = {above = 0.5}}}\n"
        "  muster.heal{amount = 5, ['if'] = {health = {below = 0.5}}}\n"
        "  muster.push{units = 'b', distance = 2} muster.teleport{to = {2, 2}}\n"
        "  muster.set_cell{area = {20, 0, 1, 9}, to = 'wall'} muster.gold{amount = -30}\n"
        "  muster.morph{units = 'b', type = 'archer'} muster.convert{units = 'b', team = 'red'}\n"
        "  muster.build{type = 'tower', at = {12, 15}}\n"
        "end");
    game_run(data, 300);
    game_run(lua, 300);
    cr_assert_str_eq(warned(lua), "");
    cr_assert(count_of(&lua->scene, "s") > 0 && shared_var(&lua->scene, "xp", BLUE, 1) == 14);
    cr_assert_eq(sim_world_hash(lua->scene.world), sim_world_hash(data->scene.world));
}

Test(lua_steps, it_reads_units_teams_types_cells_and_the_time)
{
    expect_printed(
        "print(muster.unit('a'))",
        "{at = {5.0, 5.0}, cooldowns = {}, dead = false, hp = 100, id = 1, max_hp = 100, "
        "name = \"a\", "
        "owner = 1, speed = 5.0, state = \"idle\", statuses = {}, tags = {ground = true, "
        "wise = true}, team = \"blue\", training = {}, type = \"mage\", "
        "vars = {mana = 7}, x = 5.0, y = 5.0}");
    expect_printed("print(muster.unit(77), muster.unit(nil), muster.unit(-1), muster.unit(1).nope)",
                   "nil nil nil nil");
    expect_printed("print(muster.teams(), muster.team('blue'))",
                   "{\"blue\", \"red\"} {defeated = false, enemies = {\"red\"}, losses = 0, "
                   "name = \"blue\", players = {}, seats = 2, statuses = {}, units = 2, "
                   "vars = {gold = 100}}");
    expect_printed(
        "print(muster.var('score'), muster.var('gold', 'blue'), muster.var('gold', 'red'),"
        " muster.var('xp', 'blue', 2), muster.var('xp', 'blue', 3), muster.var('mana', 'a'),"
        " muster.var('gold', 1))",
        "0 100 nil 0 nil 7 100");
    expect_printed("print(muster.tick(), muster.time() * 30, muster.map_size())", "1 1.0 40 20");
    expect_printed("print(muster.cell(3, 3)) print(muster.cell{-1, 0/0})", "floor floor\nvoid nil");
    expect_printed("print(muster.fits('tower', {20, 10}), muster.fits('tower', 5, 5),"
                   " muster.type('tower').cost.gold > 0)",
                   "true false true");
    expect_printed("print(muster.lacks('tower', 'blue'), muster.lacks('tower', 'red'))",
                   "nil no_gold not enough gold");
    expect_printed("print(muster.find{around = {40 - 1, 5}, order = 'nearest'}, muster.count())",
                   "{3, 2, 1} 3");
}

Test(lua_steps, names_that_only_the_script_gives_are_known_to_the_scenario)
{
    Game *game =
        game_open(CALL_F ", 'endings': [{'when': 'unit_dies', 'unit': 'boss', 'winner': 'blue'}],"
                         "'on': [{'event': 'signal', 'name': 'alarm', 'units': {'name': 'boss'},"
                         "        'steps': [{'do': 'call', 'function': 'slay'}]}]",
                  "function f()\n"
                  "  muster.spawn{type = 'dummy', team = 'red', at = {20, 9}, name = 'boss'}\n"
                  "  muster.signal{name = 'alarm'} -- name = 'unused'\n"
                  "end\n"
                  "function slay() muster.damage{amount = 1000, kind = 'holy'} end");
    size_t warnings;
    scenario_warnings(game->scene.scenario, &warnings);
    game_run(game, 2);
    cr_assert(warnings == 0 && sim_result(game->scene.world).over, "%s", warned(game));
    cr_assert_eq(sim_defs(game->scene.world)->name_count, 5);
}

Test(lua_steps, a_message_brings_its_seat_topic_and_text)
{
    Game *game =
        game_open("'on': [{'event': 'message', 'steps': [{'do': 'call', 'function': 'f'}]}]",
                  "function f(event) print(event) muster.add{var = 'xp', amount = 3} end");
    SimCommand message = sim_command(SIM_COMMAND_MESSAGE);
    message.subject_team = BLUE;
    for (int i = 1; i <= 2; i++) {
        message.subject_seat = (SimSeat)i;
        message.value = 6 + i;
        message.text = i == 1 ? "12 apples" : "pears";
        ARRAY_PUSH(&game->scene.commands, message);
    }
    game_run(game, 1);
    cr_assert_str_eq(printed(game),
                     "{amount = 12, seat = 1, team = \"blue\", text = \"12 apples\", topic = 7}\n"
                     "{amount = 0, seat = 2, team = \"blue\", text = \"pears\", topic = 8}");
    cr_assert_eq(shared_var(&game->scene, "xp", BLUE, 2), 3);
}

Test(lua_steps, delayed_steps_and_calls_keep_their_order_and_their_unit_across_saves)
{
    Game *game = game_open(
        "'on': [{'event': 'spawn', 'units': {'name': 'b'}, 'steps': [{'do': 'call', 'function': "
        "'f'}]}]",
        "function f()\n"
        "  muster.set{var = 'score', amount = 30, delay = 2}\n"
        "  muster.set{var = 'score', amount = 10, delay = 1}\n"
        "  muster.after(1, 'later')\n"
        "  muster.add{var = 'score', amount = 1, delay = 2, ['if'] = {vars = {score = 0}}}\n"
        "end\n"
        "function later(event) print(muster.tick(), muster.var('score'), "
        "muster.unit(event.self).name) end");
    for (int tick = 1; tick <= 60; tick++) {
        save_and_load(&game->scene);
        game_run(game, 1);
        cr_assert_eq(score(game), tick < 30 ? 0 : tick < 60 ? 10 : 31, "at tick %d", tick);
    }
    cr_assert_str_eq(printed(game), "30 10 b");
}

Test(lua_steps, a_refused_step_is_an_event_and_the_next_one_runs)
{
    Game *game = game_open(CALL_F, "function f()\n"
                                   "  muster.build{type = 'tower', team = 'red', at = {20, 10}}\n"
                                   "  muster.finish{winner = 'red'}\n"
                                   "end");
    game_run(game, 1);
    cr_assert_eq(scene_count_events(&game->scene, SIM_EVENT_REFUSED, 0), 1);
    cr_assert_eq(sim_result(game->scene.world).winners, sim_team_bit(RED));
    cr_assert(sim_defs(game->scene.world)->rules.has_end_step);
}

Test(lua_steps, under_fog_the_secret_of_the_ids_changes_nothing)
{
    const char *lua = "function g() state[muster.unit('r').id] = muster.find{} end\n"
                      "function f(event) print(muster.unit(muster.from_client(event.amount * 10"
                      " + tonumber(event.text:sub(-1)))).name) end";
    Game *games[2];
    for (int i = 0; i < 2; i++) {
        Error err;
        games[i] = game_start(
            game_load(
                "'fog': true, 'on': ["
                "{'event': 'every', 'interval': 0, 'steps': [{'do': 'call', 'function': 'g'}]},"
                "{'event': 'message', 'steps': [{'do': 'call', 'function': 'f'}]}]",
                FILES("rules.lua", lua), &err),
            (uint64_t)i + 1);
        char text[32];
        SimUnitId id = id_of(&games[i]->scene, "b");
        snprintf(text, sizeof text, "%u %u", id / 10, id % 10);
        SimCommand message = sim_command(SIM_COMMAND_MESSAGE);
        message.subject_team = BLUE;
        message.subject_seat = 1;
        message.text = text;
        ARRAY_PUSH(&games[i]->scene.commands, message);
        game_run(games[i], 3);
        cr_assert_str_eq(printed(games[i]), "b");
    }
    cr_assert_neq(id_of(&games[0]->scene, "b"), id_of(&games[1]->scene, "b"));
    cr_assert_eq(sim_world_hash(games[0]->scene.world), sim_world_hash(games[1]->scene.world));
}
