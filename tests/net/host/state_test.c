/* The state folder. */
#include "fixture.h"
#include "link_internal.h"
#include "sim/state.h"
#include "support/files.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void begin(void)
{
    fixture_begin();
    fixture.config.state_folder = temp_path("state");
}

TestSuite(state, .init = begin, .fini = fixture_end, .timeout = 120);

static uint64_t hash_at(uint32_t tick)
{
    for (int waited = 0; waited < 60000 && match_info("m").status.tick < tick; waited += 5) {
        run_ms(5);
    }
    cr_assert_eq(match_info("m").status.tick, tick);
    return sim_world_hash(match_world(host_peek(host(), "m")));
}

static RecordedReply save(const char *name)
{
    RecordedReply answer;
    Error err;
    cr_assert_eq(host_save_match(host(), name, reply_into(&answer), &err), HOST_DONE);
    run_ms(100);
    cr_assert_eq(answer.calls, 1);
    return answer;
}

static bool exists(const char *name)
{
    return access(temp_path(name), F_OK) == 0;
}

Test(state, resuming_gives_the_same_hash_as_never_stopping)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    uint64_t early = hash_at(20);
    stop_host();
    run_ms(3000);
    cr_expect_eq(client->status->state, LINK_REJOINING);
    host_duel("m");
    cr_expect_geq(match_info("m").status.tick, 20);
    uint64_t resumed = hash_at(150);
    cr_expect_eq(client->status->joins, 2);
    leave(client);
    stop_host();

    fixture.config.state_folder = NULL;
    host_duel("m");
    join((LinkConfig){0});
    cr_expect_eq(hash_at(150), resumed);
    cr_expect_neq(early, resumed);
}

Test(state, seats_tickets_and_spent_tokens_outlive_a_restart)
{
    fixture.config.keys = key_ring("1");
    host_duel("m");
    join((LinkConfig){.token = token_for(&fixture.config.keys, (TokenClaims){.team = "blue"})});
    const char *token = token_for(&fixture.config.keys, (TokenClaims){.team = "blue"});
    Client *second = join((LinkConfig){.token = token});
    stop_host();
    struct stat file;
    cr_assert_eq(stat(temp_path("state/m.save"), &file), 0);
    cr_expect_eq(file.st_mode & 0077, 0);

    second->seat = 0;
    host_duel("m");
    cr_expect_eq(host_counters(host()).away, 2);
    cr_expect_str_eq(host_player_at(host(), 0, 1).team, "blue");
    expect_closed(try_join((LinkConfig){.token = token}), REASON_TOKEN_SPENT);
    run_ms(3000);
    cr_expect(second->status->state == LINK_JOINED && second->status->sealed);
    cr_expect_eq(second->seat, 2);
}

Test(state, a_spent_token_does_not_slip_in_while_its_match_is_loading)
{
    fixture.config.keys = key_ring("1");
    host_duel("m");
    const char *token = token_for(&fixture.config.keys, (TokenClaims){0});
    leave(join((LinkConfig){.token = token}));
    stop_host();

    /* A step reads the network before it finishes a load. */
    Error err;
    host();
    Client *early = dial((LinkConfig){.token = token});
    while (early->link->attempt.stage != ATTEMPT_AWAITING_CHALLENGE) {
        run_ms(5);
    }
    cr_assert_eq(host_add_standing_match(host(), &(StandingMatch){.name = "m", .source = "battle"},
                                         (HostReply){0}, &err),
                 HOST_DONE);
    run_ms(5);
    cr_expect_eq(early->status->reason, REASON_RESTARTING);
    run_ms(1000);
    expect_closed(early, REASON_TOKEN_SPENT);
}

Test(state, a_ticket_newer_than_the_save_still_retakes_the_seat)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    cr_assert(exists("state/m.save"), "a seat is saved before it is given");
    cr_assert_eq(link(temp_path("state/m.save"), temp_path("older")), 0);
    link_drop(client->link);
    run_ms(1000);
    stop_host();

    cr_assert_eq(rename(temp_path("older"), temp_path("state/m.save")), 0);
    host_duel("m");
    run_ms(3000);
    cr_expect_eq(client->status->joins, 3, "%s", client->status->text);
}

Test(state, an_open_servers_ticket_does_not_open_a_closed_one)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    stop_host();
    fixture.config.keys = key_ring("1");
    host_duel("m");
    run_ms(3000);
    expect_closed(client, REASON_TICKET_INVALID);
}

Test(state, saves_are_periodic_and_only_of_what_has_changed)
{
    fixture.config.save_every_ms = 1000;
    host_duel("m");
    run_ms(3000);
    cr_expect_not(exists("state/m.save"));
    Client *client = join((LinkConfig){0});
    run_ms(5000);
    cr_expect_geq(host_counters(host()).saves, 4);
    leave(client);
    run_ms(2000);
    uint64_t saves = host_counters(host()).saves;
    cr_expect_leq(saves, 7);
    run_ms(5000);
    cr_expect_eq(host_counters(host()).saves, saves);
}

Test(state, a_created_match_of_any_name_resumes_without_its_scenario_until_it_is_ended)
{
    const char *name = ".. 戦い 100%", *path = scenario_file("maps/small.json", 23, "");
    fixture.config.scenario_folder = temp_path("maps");
    Error err;
    HostMatchRequest request = {name, "small.json",
                                .options = &(MatchOptions){.spectators = SPECTATORS_REFUSED}};
    cr_assert_eq(host_create_match(host(), &request, (HostReply){0}, &err), HOST_DONE);
    run_ms(10);
    stop_host();
    unlink(path);

    cr_assert(host_resume(host(), &(Error){0}));
    cr_expect_eq(join((LinkConfig){.match = name})->map_width, 23);
    expect_closed(try_join((LinkConfig){.match = name, .role = ROLE_SPECTATOR}),
                  REASON_ROLE_FORBIDDEN);
    cr_expect_not(match_info(name).standing);
    RecordedReply saved = save(name);
    cr_assert_eq(access(saved.message, F_OK), 0);
    host_end_match(host(), name, (HostReply){0}, &err);
    run_ms(100);
    cr_expect_neq(access(saved.message, F_OK), 0);
}

Test(state, a_damaged_save_is_set_aside_and_the_match_starts_afresh)
{
    host_duel("m");
    leave(join((LinkConfig){0}));
    stop_host();
    cr_assert_eq(truncate(temp_path("state/m.save"), 100), 0);
    temp_file("state/other.save", "not a save");

    host_duel("m");
    cr_assert(host_resume(host(), &(Error){0}));
    run_ms(10);
    cr_expect_eq(match_info("m").status.tick, 0);
    cr_expect_eq(host_match_count(host()), 1);
    glob_t aside;
    cr_assert_eq(glob(temp_path("state/*.save.*.bad"), 0, NULL, &aside), 0);
    cr_expect_eq(aside.gl_pathc, 2);
    globfree(&aside);
}

Test(state, a_failed_save_is_reported_and_the_match_plays_on)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    cr_assert_eq(rename(temp_path("state"), temp_path("moved")), 0);
    RecordedReply answer = save("m");
    cr_expect_eq(answer.result, HOST_FAILED);
    cr_expect(strstr(answer.message, "m.save"), "%s", answer.message);
    cr_expect_geq(host_counters(host()).saves_failed, 1);
    cr_expect_eq(client->status->state, LINK_JOINED);

    cr_assert_eq(rename(temp_path("moved"), temp_path("state")), 0);
    cr_expect_eq(save("m").result, HOST_DONE);
}

Test(state, two_servers_cannot_share_a_folder)
{
    host();
    HostConfig second = fixture.config;
    second.port++;
    Error err;
    cr_assert_null(host_create(&second, &err));
    cr_expect(strstr(err.text, "in use by another server"), "%s", err.text);
}
