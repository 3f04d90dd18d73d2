#include "game.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_closed(MusterClient *client, const char *reason, const char *text)
{
    muster_update(client, 0);
    MusterStatus status = status_of(client);
    cr_assert_eq(status.state, MUSTER_CLOSED);
    cr_assert_str_eq(status.reason_name, reason);
    cr_assert(strstr(status.reason_text, text), "%s", status.reason_text);
    cr_assert(!muster_local_step(client, 1) && !muster_local_save(client, NULL));
    muster_close(client);
}

static MusterClient *open_path(const char *path, MusterOptions options)
{
    char address[1024];
    snprintf(address, sizeof address, "local:%s", path);
    return open_address(address, options);
}

static void expect_hash(Process *sim, uint64_t hash)
{
    char text[32];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    cr_assert(strstr(process_stdout(sim), text), "%s%s", process_stdout(sim), process_stderr(sim));
}

Test(loading, what_cannot_be_played_closes_the_client_and_says_why)
{
    const MusterOptions none = {0};
    expect_closed(open_text("{'map': {'size': [9, 9]},\n'teams': 3}", none), "bad_scenario",
                  "game.json:2: teams");
    expect_closed(open_text("", none), "bad_scenario", "game.json");
    expect_closed(open_text("\x89MSAVE\r\n", none), "bad_scenario",
                  "game.json: the save is damaged");
    expect_closed(open_path("nothing", none), "bad_scenario", "no such file or demo");
    expect_closed(open_path("", none), "bad_scenario", "no such file or demo");
    expect_closed(open_text(DUEL, (MusterOptions){.team = "green"}), "no_such_team", "team");
    expect_closed(open_text(DUEL, (MusterOptions){.role = 9}), "role_forbidden", "");
}

Test(loading, files_in_memory_find_each_other_however_their_paths_are_spelled)
{
    MusterClient *client = open_path("levels/one.json", (MusterOptions){0});
    give_file(client, "./levels/one.json",
              "{'map': {'file': '../maps/cave.map'}, 'teams': [{'name': 'blue'}]}");
    give_file(client, "maps\\cave.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n");
    cr_assert(muster_local_step(client, 0), "%s", status_of(client).reason_text);
    cr_assert(match_of(client).width == 3 && muster_cells(client)[1] == MUSTER_WALL);
    cr_assert_not(muster_local_add_file(client, "late.json", "{}", 2));
    muster_close(client);
}

Test(loading, a_scenario_in_memory_cannot_read_the_disk)
{
    char text[1024];
    snprintf(text, sizeof text, "{'map': {'file': '%s'}, 'teams': [{'name': 'blue'}]}",
             temp_file("cave.map", "type octile\nheight 1\nwidth 3\nmap\n...\n"));
    expect_closed(open_text(text, (MusterOptions){0}), "bad_scenario", "not among the files");

    MusterClient *client = open_path(json_file("game.json", text), (MusterOptions){0});
    cr_assert(muster_local_step(client, 0));
    muster_close(client);
}

Test(loading, a_save_carries_on_as_the_match_does_and_keeps_the_players_side)
{
    MusterClient *first = open_text(DUEL, (MusterOptions){.team = "red"});
    muster_local_step(first, 0);
    order_move(first, find_unit(first, 1, "knight").id, 3, 3);
    muster_local_step(first, 100);
    MusterSave save = save_of(first);

    MusterClient *second = open_path("slot 1", (MusterOptions){0});
    muster_local_add_file(second, "slot 1", save.data, save.data_size);
    MusterClient *third =
        open_path(temp_file_of_bytes("a.save", save.data, save.data_size), (MusterOptions){0});
    cr_assert_eq(save_of(second).hash, save.hash);
    cr_assert(match_of(second).team == 1 && match_of(second).tick == 100);

    MusterClient *all[] = {first, second, third};
    for (int i = 0; i < 3; i++) {
        muster_local_step(all[i], 600);
    }
    uint64_t hash = save_of(first).hash;
    cr_assert_neq(hash, save.hash);
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(save_of(all[i]).hash, hash);
        muster_close(all[i]);
    }
}

Test(loading, hashes_and_saves_are_those_of_muster_sim_however_the_game_rounds)
{
    fesetround(FE_UPWARD);
    MusterClient *client = open_path("guards", (MusterOptions){.role = MUSTER_SPECTATOR});
    muster_local_step(client, 60);
    MusterSave save = save_of(client);
    const char *path = temp_file_of_bytes("a.save", save.data, save.data_size);
    muster_local_step(client, 60);
    uint64_t hash = save_of(client).hash;
    volatile float tiny = 1e-20f;
    cr_assert(fegetround() == FE_UPWARD && 1 + tiny > 1);
    expect_hash(PROCESS_RUN(PROGRAM("muster"), "sim", "guards", "--seconds", "4", "--json"), hash);
    expect_hash(PROCESS_RUN(PROGRAM("muster"), "sim", path, "--seconds", "2", "--json"), hash);
    muster_close(client);
}
