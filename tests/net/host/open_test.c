/* A server without a key. */
#include "fixture.h"
#include "support/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

HOST_SUITE(open);

Test(open, a_client_joins_the_first_match_or_the_one_it_names)
{
    host_duel("first");
    host_duel("second");
    const uint32_t *team_names = overhear("crimson");
    Client *plain = join((LinkConfig){0}), *named = join((LinkConfig){.match = "second"});
    run_ms(500);
    cr_expect_str_eq(plain->status->match, "first");
    cr_expect_str_eq(named->status->match, "second");
    cr_expect_not(plain->status->sealed);
    cr_expect_gt(plain->snapshots, 0);
    cr_expect_gt(*team_names, 0);
}

Test(open, each_refusal_has_its_own_reason)
{
    host_duel("m");
    cr_expect_eq(join((LinkConfig){.team = "crimson"})->team, 1);
    expect_closed(try_join((LinkConfig){.team = "crimson"}), REASON_MATCH_FULL);
    expect_closed(try_join((LinkConfig){.team = "green"}), REASON_NO_SUCH_TEAM);
    expect_closed(try_join((LinkConfig){.match = "other"}), REASON_NO_SUCH_MATCH);
    expect_closed(try_join((LinkConfig){.role = ROLE_DIRECTOR}), REASON_ROLE_FORBIDDEN);
    expect_closed(try_join((LinkConfig){.name = "\xff"}), REASON_MALFORMED);
    KeyRing keys = key_ring("1");
    expect_closed(try_join((LinkConfig){.token = token_for(&keys, (TokenClaims){0})}),
                  REASON_NOT_SEALED);

    HostCounters counters = host_counters(host());
    cr_expect_eq(counters.joins, 1);
    cr_expect_eq(counters.net.ends[REASON_MATCH_FULL], 1);
    cr_expect_eq(counters.net.ends[REASON_NO_SUCH_MATCH], 1);
    cr_expect_eq(host_player_count(host(), 0), 1);
}

Test(open, the_password_is_proved_and_never_sent)
{
    fixture.config.password = "correct horse";
    host_duel("m");
    const uint32_t *passwords = overhear("horse");
    expect_closed(try_join((LinkConfig){0}), REASON_PASSWORD);
    expect_closed(try_join((LinkConfig){.password = "wrong horse"}), REASON_PASSWORD);
    expect_closed(try_join((LinkConfig){.match = "secret"}), REASON_PASSWORD);
    join((LinkConfig){.password = "correct horse"});
    cr_expect_eq(*passwords, 0);
}

static Client *dial_from(uint32_t machine, const char *password)
{
    Client *client = dial((LinkConfig){.password = password});
    client->machine = machine;
    return client;
}

static uint64_t guesses_judged(void)
{
    return host_counters(host()).net.ends[REASON_PASSWORD];
}

Test(open, guesses_take_turns_with_the_right_password_and_slow_no_other_address)
{
    fixture.config.password = "right";
    host_duel("m");
    for (int guess = 0; guess < 20; guess++) {
        dial_from(0, "wrong");
    }
    run_ms(100);
    Client *neighbour = dial_from(0, "right"), *stranger = dial_from(1, "right");
    run_ms(1100);
    cr_expect_eq(guesses_judged(), 12);
    cr_expect_eq(stranger->status->state, LINK_JOINED);
    cr_expect_eq(neighbour->status->state, LINK_CONNECTING, "or speed would give it away");
    run_ms(4600);
    cr_expect_eq(guesses_judged(), 20);
    cr_expect_eq(neighbour->status->state, LINK_JOINED);
}

Test(open, a_password_that_waits_too_long_for_its_turn_is_refused_unread)
{
    fixture.config.password = "right";
    host_duel("m");
    for (int guess = 0; guess < 40; guess++) {
        dial_from(0, "wrong");
    }
    Client *last = dial_from(0, "right");
    last->paused = true;
    run_ms(20);
    last->paused = false;
    run_ms(11000);
    expect_closed(last, REASON_PASSWORD);
    cr_expect_not_null(strstr(last->status->text, "too many"));
}

Test(open, a_director_needs_the_directors_password)
{
    fixture.config.password = "players";
    fixture.config.directors = true;
    fixture.config.director_password = "directors";
    host_duel("m");
    expect_closed(try_join((LinkConfig){.role = ROLE_DIRECTOR, .password = "players"}),
                  REASON_PASSWORD);
    Client *director = join((LinkConfig){.role = ROLE_DIRECTOR, .password = "directors"});
    link_drop(director->link);
    run_ms(1000);
    cr_expect_eq(director->status->joins, 2);
    cr_expect_eq(director->status->role, ROLE_DIRECTOR);
}

Test(open, mistakes_in_the_config_close_the_link_with_a_sentence)
{
    const char *addresses[] = {":7777", "host:", "host:0", "host:65536", "host:12x", "[::1]:7777"};
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++) {
        expect_closed(dial((LinkConfig){.address = addresses[i]}), REASON_BAD_ADDRESS);
    }
    expect_closed(dial((LinkConfig){.token = "muster_???"}), REASON_TOKEN_INVALID);
    expect_closed(dial((LinkConfig){.match = "0123456789012345678901234567890123456789"
                                             "012345678901234567890123"}),
                  REASON_NO_SUCH_MATCH);
}

Test(open, with_no_server_the_link_gives_up_in_time_and_names_the_address)
{
    uint64_t start = simnet_now_ms();
    Client *client = try_join((LinkConfig){.connect_ms = 4000});
    expect_closed(client, REASON_UNREACHABLE);
    cr_expect_str_eq(client->status->text, "no server answers at 127.0.0.1:7777");
    cr_expect(simnet_now_ms() - start >= 4000 && simnet_now_ms() - start < 6500);
}

Test(open, a_client_may_start_before_its_server)
{
    Client *early = dial((LinkConfig){0});
    run_ms(5000);
    host_duel("m");
    run_ms(2500);
    cr_expect_eq(early->status->state, LINK_JOINED);
}

static bool warns_when_bound_to(const char *bind)
{
    int file = creat(temp_path("log"), 0600);
    fixture.config.bind = bind;
    fixture.config.log = log_create(file, LOG_WARNING, false);
    host();
    stop_host();
    log_destroy(fixture.config.log);
    close(file);
    char *log = read_whole_file(temp_path("log"), NULL);
    bool warned = strstr(log, "warning: the server is open") != NULL;
    free(log);
    return warned;
}

Test(open, it_warns_only_when_it_is_open_beyond_loopback)
{
    cr_expect_not(warns_when_bound_to("127.0.0.2"));
    cr_expect(warns_when_bound_to("0.0.0.0"));
    fixture.config.keys = key_ring("1");
    cr_expect_not(warns_when_bound_to("0.0.0.0"));
}

Test(open, a_trace_that_cannot_be_begun_is_reported_once)
{
    int file = creat(temp_path("log"), 0600);
    fixture.config.log = log_create(file, LOG_ERROR, false);
    StandingMatch match = {.source = scenario_file("m.json", 16, ""), .trace = "/dev/full"};
    Error err;
    cr_assert_eq(host_add_standing_match(host(), &match, (HostReply){0}, &err), HOST_DONE);
    run_ms(50);
    stop_host();
    log_destroy(fixture.config.log);
    close(file);
    char *log = read_whole_file(temp_path("log"), NULL), *first = strstr(log, "cannot write");
    cr_expect(first && !strstr(first + 1, "cannot write"), "%s", log);
    free(log);
}
