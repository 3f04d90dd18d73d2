/* What outlives a tick, a save and a live reload. */
#include "game.h"

#include "common/sections.h"
#include "pool/pool.h"

Test(lua_state, only_state_outlives_a_tick_and_the_top_of_a_file_gives_its_starting_values)
{
    Game *game = game_open(EVERY_G, "local kept = 0\n"
                                    "state.count = 10\n"
                                    "state.list = state.list or {}\n"
                                    "local list = state.list\n"
                                    "print('top')\n"
                                    "function g()\n"
                                    "  kept, other = kept + 1, (other or 0) + 1\n"
                                    "  state.count, list[#list + 1] = state.count + 1, true\n"
                                    "  print(kept, other, state.count, #state.list)\n"
                                    "end");
    game_run(game, 3);
    cr_assert_str_eq(printed(game), "top\n1 1 11 1\n1 1 12 2\n1 1 13 3");
}

Test(lua_state, every_kind_of_plain_data_comes_back_from_a_save)
{
    Game *game = game_open(
        CALL_F "," EVERY_G,
        "function f() state = {1, 2, nil, 4, [-1] = 0.5, [2.5] = 3.0, [true] = false, empty = {},\n"
        "  big = math.mininteger, far = math.huge, ['a\\0b'] = 'é\\0', zero = -0.0} end\n"
        "function g() if muster.tick() == 2 then print(state) end end");
    game_run(game, 1);
    save_and_load(&game->scene);
    game_run(game, 1);
    cr_assert_str_eq(printed(game),
                     "{[-1] = 0.5, [1] = 1, [2] = 2, [2.5] = 3.0, [4] = 4, a\\0b = \"é\\0\", "
                     "big = -9223372036854775808, empty = {}, far = inf, zero = -0.0, "
                     "[true] = false}");
}

Test(lua_state, it_is_part_of_the_hash)
{
    Game *one = game_open(CALL_F, "function f() state.x = 1 end");
    Game *two = game_open(CALL_F, "function f() state.x = 2 end");
    game_run(one, 1);
    game_run(two, 1);
    cr_assert_neq(sim_world_hash(one->scene.world), sim_world_hash(two->scene.world));
}

static void edit(Game *game, const char *keys, const char *lua)
{
    Error err;
    SimWorld *world =
        sim_world_redefine(game->scene.world, sim_defs(game_open(keys, lua)->scene.world), &err);
    cr_assert_not_null(world, "%s", err.text);
    sim_world_destroy(game->scene.world);
    game->scene.world = world;
}

Test(lua_state, an_edited_script_goes_on_with_the_same_state)
{
    Game *game = game_open(EVERY_G, "function g() state.n = (state.n or 0) + 1\n"
                                    "  if state.n == 1 then muster.after(0.2, 'gone') end end\n"
                                    "function gone() end");
    game_run(game, 5);
    edit(game, EVERY_G,
         "state.step = 100\n"
         "function g() state.n = state.n + state.step muster.set{var = 'score', amount = state.n} "
         "end");
    game_run(game, 2);
    cr_assert_eq(score(game), 205);
    expect_words(warned(game), "unknown global function \"gone\"");
}

Test(lua_state, a_save_whose_state_is_damaged_is_refused_or_plays_on)
{
    Game *game = game_open(EVERY_G, "function g() state.marker = {1.5, 'text', {x = -3}}\n"
                                    "  muster.heal{units = 'a', amount = 1, delay = 0.07} end");
    game_run(game, 1);
    ByteWriter save = {0};
    sim_world_save(game->scene.world, &save);
    ByteReader tables = section_find(reader_over(save.data, save.size), "tables");
    size_t first = (size_t)(section_find(tables, "lua_state").data - save.data);
    ByteReader last = section_find(tables, "lua_steps");
    uint32_t refused = 0;
    for (size_t at = first; save.data + at < last.data + last.left; at++) {
        for (uint8_t flip = 1; flip; flip = (uint8_t)(flip << 2)) {
            Error err;
            save.data[at] ^= flip;
            SimWorld *world = sim_world_load(sim_defs(game->scene.world),
                                             &(ByteReader){save.data, save.size, false}, &err);
            refused += !world && strstr(err.text, "Lua's state is damaged");
            for (int tick = 0; world && tick < 2; tick++) {
                sim_world_tick(world, NULL, 0, NULL);
            }
            sim_world_destroy(world);
            save.data[at] ^= flip;
        }
    }
    cr_assert_gt(refused, 20);
    writer_free(&save);
}

Test(lua_state, the_determinism_scene_has_one_hash_on_any_threads_and_with_a_save_at_every_tick)
{
    Error err;
    Scenario *scenario =
        scenario_load(MUSTER_SOURCE_DIR "/tests/determinism/scenes/scripting.json", NULL, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    Pool *pool = pool_create(3, &err);
    Game *plain = game_start(scenario, 0), *saved = game_start(scenario, 0);
    saved->scene.executor = pool_executor(pool);
    for (int tick = 1; tick <= 240; tick++) {
        save_and_load(&saved->scene);
        game_run(plain, 1);
        game_run(saved, 1);
        cr_assert_eq(sim_world_hash(plain->scene.world), sim_world_hash(saved->scene.world),
                     "at tick %d", tick);
    }
    pool_destroy(pool);
    cr_assert_eq(count_lines(warned(plain)), 1, "%s", warned(plain));
    expect_words(warned(plain), "too much work for one call");
    cr_assert_gt(scene_count_events(&plain->scene, SIM_EVENT_DEATH, 0), 5);
}
