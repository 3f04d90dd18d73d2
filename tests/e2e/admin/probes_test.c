/* The routes that need no token. */
#include "requests.h"

#include <sys/socket.h>
#include <unistd.h>

SERVE_SUITE(probes);

Test(probes, they_answer_while_it_waits_for_players)
{
    Process *server = use_server(SERVE("--admin-port", "0", duel_file("duel.json", 4)));
    expect_answer(ask_as("", "GET", "/healthz", NULL), 200, "ok");
    expect_answer(ask_as("", "GET", "/readyz?from=probe", NULL), 200, "ok");
    expect_answer(ask_as("", "GET", "/metrics", NULL), 200, "\nmuster_matches 1\n");
    const char *head = read_to_end(send_raw("HEAD /healthz HTTP/1.0\r\n\r\n"));
    expect_in(head, "200 OK");
    cr_expect_str_eq(strstr(head, "\r\n\r\n"), "\r\n\r\n");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(probes, the_port_is_off_unless_asked_for)
{
    Process *server = SERVE(duel_file("duel.json", 4));
    process_await_port(server);
    cr_expect_null(strstr(process_stderr(server), "admin"));
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(probes, a_busy_port_says_so)
{
    int port;
    cr_assert_eq(listen(bind_free_port(&port), 1), 0);
    char text[16];
    snprintf(text, sizeof text, "%d", port);
    Process *server = SERVE("--admin-port", text);
    expect_failure(server, 1, "the port is in use; --admin-port chooses another");
    expect_in(process_stderr(server), text);
    cr_expect_null(strstr(process_stderr(server), "listening on"));
}

Test(probes, metrics_follow_the_game)
{
    const char *scenario =
        json_file("a\"b\\c.json",
                  "{'map': {'size': [8, 8]},"
                  " 'teams': [{'name': 'blue', 'seats': 1}],"
                  " 'units': [{'type': 'soldier', 'team': 'blue', 'count': 3, 'at': [4, 4]}]}");
    char match[512];
    snprintf(match, sizeof match, "hidden=%s", scenario);
    Process *server = SERVE_ADMIN("--match", match);
    MusterOptions options = {.address = address_of(server)};
    MusterClient *client = join(options);
    try_join(options);
    AWAIT(match_of(client).tick >= 10);
    muster_order(client, &(MusterOrder){.size = sizeof(MusterOrder),
                                        .kind = MUSTER_STOP,
                                        .units = &(uint32_t){1u << 20},
                                        .unit_count = 1});

    cr_expect_eq(metric("muster_players"), 1);
    cr_expect_eq(metric("muster_units"), 3);
    cr_expect_eq(metric("muster_connections_ended_total{reason=\"match_full\"}"), 1);
    cr_expect_eq(metric("muster_scenario_matches{scenario=\"a\\\"b\\\\c\"}"), 1);
    cr_expect_geq(metric("muster_tick_duration_seconds_bucket{le=\"+Inf\"}"), 10);
    cr_expect_gt(metric("muster_tick_duration_seconds_sum"), 0);
    cr_expect_gt(metric("muster_sent_bytes_total"), metric("muster_datagrams_sent_total"));
    AWAIT(metric("muster_commands_total") == 1);

    const char *text = ask("GET", "/metrics", NULL).body;
    cr_expect_null(strstr(text, "hidden"));
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(probes, scenarios_with_odd_names_have_series_of_their_own_which_pass_promtool)
{
    const char *const names[] = {"a\x01.json", "a\x02.json", "a\xff.json", "a\357\277\27501.json"};
    char matches[4][512];
    for (int i = 0; i < 4; i++) {
        snprintf(matches[i], sizeof matches[i], "--match=m%d=%s", i, duel_file(names[i], 4));
    }
    SERVE_ADMIN(matches[0], matches[1], matches[2], matches[3]);
    const char *const labels[] = {"01", "02", "ff", "0001"};
    for (int i = 0; i < 4; i++) {
        char series[128];
        snprintf(series, sizeof series, "muster_scenario_matches{scenario=\"a\xef\xbf\xbd%s\"}",
                 labels[i]);
        cr_assert_eq(metric(series), 1);
    }
    Process *check = PROCESS_RUN("/bin/sh", "-c", "promtool check metrics <\"$0\"",
                                 temp_file("metrics", probe("/metrics").body));
    if (process_status(check) == 127 && !getenv("CI")) {
        cr_skip_test("there is no promtool");
    }
    cr_expect_eq(process_status(check), 0, "%s", process_stderr(check));
}

Test(probes, health_fails_when_ticks_stop_and_returns_with_them)
{
    int reader;
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4), "--trace", blocking_trace(&reader));
    join((MusterOptions){.address = address_of(server)});
    AWAIT((usleep(100000), probe("/healthz").status != 200));
    expect_answer(probe("/healthz"), 503, "stalled");
    AWAIT((unblock_trace(reader), probe("/healthz").status == 200));
    cr_expect_gt(metric("muster_tick_overruns_total"), 0);
    kill(process_id(server), SIGTERM);
    AWAIT((unblock_trace(reader), !process_is_running(server)));
    cr_expect_eq(process_status(server), 0);
}

Test(probes, readiness_says_why_no_match_is_taken)
{
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4), "--max-matches", "1");
    expect_answer(probe("/readyz"), 503, "full");
    expect_answer(probe("/healthz"), 200, "ok");
    expect_answer(ask("POST", "/v1/matches", "{'scenario': 'guards'}"), 503, "full");
    cr_expect_eq(metric("muster_matches_refused_total"), 1);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(probes, idle_it_takes_under_a_hundredth_of_a_core_even_with_stalled_requests)
{
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4));
    send_raw("");
    send_raw("GET /heal");
    send_raw("POST /v1/drain HTTP/1.1\r\nContent-Length: 100\r\n\r\n{");
    close(send_raw("POST /v1/drain HTTP/1.1\r\nContent-Length: 100\r\n\r\n{"));
    metric("muster_matches");
    double before = metric("process_cpu_seconds_total");
    sleep(3);
    cr_expect_lt(metric("process_cpu_seconds_total") - before, 0.03);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}
