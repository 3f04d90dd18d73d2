/* Slow, broken and impatient HTTP clients. */
#include "requests.h"

#include "common/integer.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#define AUTHORIZED "Authorization: Bearer " TOKEN "\r\n"
#define CREATE "POST /v1/matches HTTP/1.1\r\nHost: a\r\n" AUTHORIZED "Content-Length: 22\r\n\r\n"
#define GUARDS "{\"scenario\": \"guards\"}"

SERVE_SUITE(http);

Test(http, a_malformed_request_is_turned_away)
{
    Process *server = SERVE_ADMIN("--empty");
    static char long_header[20000], long_path[400];
    snprintf(long_header, sizeof long_header,
             "GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: %019000d\r\n\r\n", 0);
    snprintf(long_path, sizeof long_path, "GET /%0300d HTTP/1.1\r\nHost: a\r\n\r\n", 0);
    const char *const requests[][2] = {
        {"POST /v1/drain HTTP/1.1\r\nHost: a\r\n" AUTHORIZED "Content-Length: 16385\r\n\r\n",
         " 413 "},
        {"POST /v1/drain HTTP/1.1\r\nHost: a\r\n" AUTHORIZED "Content-Length: 2x\r\n\r\n{}", ""},
        {"POST /v1/drain HTTP/1.1\r\nHost: a\r\n" AUTHORIZED "Content-Length: -1\r\n\r\n", ""},
        {"OPTIONS /v1/drain HTTP/1.1\r\nHost: a\r\n\r\n", "Allow: POST"},
        {"CONNECT /healthz HTTP/1.1\r\nHost: a\r\n\r\n", ""},
        {"GET /%zz HTTP/1.1\r\nHost: a\r\n\r\n", ""},
        {"\x16\x03\x01\xff\xfe\r\n\r\n", ""},
        {"GET /healthz%00x HTTP/1.1\r\nHost: a\r\n\r\n", " 404 "},
        {long_path, " 414 "},
        {long_header, ""},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        const char *answer = read_to_end(send_raw(requests[i][0]));
        cr_expect(strstr(answer, requests[i][1]) && !strstr(answer, " 200 "), "%zu: %s", i, answer);
    }
    expect_answer(probe("/readyz"), 200, "ok");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

#define POST_MATCH "POST /v1/matches HTTP/1.1\r\nHost: a\r\n" AUTHORIZED

Test(http, a_base_url_may_end_in_a_slash)
{
    SERVE_ADMIN("guards");
    expect_answer(probe("//healthz"), 200, "ok");
    expect_answer(ask("GET", "//v1/matches//guards", NULL), 200, "\"clients\"");
}

Test(http, an_offer_to_upgrade_as_java_makes_it_is_passed_over)
{
    SERVE_ADMIN("--empty");
    const char *answer = read_to_end(send_raw(
        POST_MATCH "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
                   "HTTP2-Settings: AAEAAEAAAAIAAAAB\r\nContent-Length: 22\r\n\r\n" GUARDS));
    expect_in(answer, "201 Created");
}

Test(http, a_chunked_body_as_node_sends_it_is_read_up_to_the_limit)
{
    SERVE_ADMIN("--empty");
    const char *answer =
        read_to_end(send_raw(POST_MATCH "Transfer-Encoding: chunked\r\n\r\n"
                                        "b\r\n{\"scenario\"\r\nb\r\n: \"guards\"}\r\n0\r\n\r\n"));
    expect_in(answer, "201 Created");
    static char large[17000];
    snprintf(large, sizeof large,
             POST_MATCH "Transfer-Encoding: chunked\r\n\r\n4001\r\n%16385s\r\n0\r\n\r\n", GUARDS);
    answer = read_to_end(send_raw(large));
    expect_in(answer, " 413 ");
}

Test(http, a_client_that_expects_to_be_asked_for_its_body_is_asked)
{
    SERVE_ADMIN("--empty");
    int client = send_raw(POST_MATCH "Expect: 100-continue\r\nContent-Length: 22\r\n\r\n");
    char interim[64] = "";
    cr_assert_gt(recv(client, interim, sizeof interim - 1, 0), 0);
    expect_in(interim, "100 Continue");
    send(client, GUARDS, strlen(GUARDS), MSG_NOSIGNAL);
    const char *answer = read_to_end(client);
    expect_in(answer, "201 Created");
}

Test(http, hundreds_of_requests_at_once_are_all_served)
{
    SERVE_ADMIN("--empty");
    int clients[400];
    for (size_t i = 0; i < 100; i++) {
        clients[i] = send_raw("");
    }
    for (size_t i = 0; i < 100; i++) {
        send(clients[i], CREATE GUARDS, strlen(CREATE GUARDS), MSG_NOSIGNAL);
    }
    for (size_t i = 100; i < COUNT_OF(clients); i++) {
        clients[i] = send_raw("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n");
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const char *answer = read_to_end(clients[i]);
        cr_assert(strstr(answer, i < 100 ? "201 Created" : "200 OK"), "%zu: %s", i, answer);
    }
}

Test(http, a_request_may_come_in_pieces_and_what_follows_it_is_ignored)
{
    Process *server = SERVE_ADMIN("--empty");
    int client = send_raw(CREATE "{\"scenario\"");
    expect_answer(probe("/healthz"), 200, "ok");
    const char *rest = ": \"guards\"}" CREATE GUARDS;
    send(client, rest, strlen(rest), MSG_NOSIGNAL);
    const char *answer = read_to_end(client);
    expect_in(answer, "201 Created");
    answer = read_to_end(send_raw("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" CREATE GUARDS));
    expect_in(answer, "200 OK");
    cr_expect_eq(metric("muster_matches"), 1);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(http, a_dribbled_request_is_cut_off_while_the_game_goes_on)
{
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4));
    MusterClient *player = join((MusterOptions){.address = address_of(server)});
    int silent = send_raw(""), in_head = send_raw("GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: ");
    int in_body = send_raw("POST /v1/drain HTTP/1.1\r\nHost: a\r\n" AUTHORIZED
                           "Content-Length: 9999\r\n\r\n");
    for (int open = 2, rounds = 0; open > 0; rounds++) {
        cr_assert_lt(rounds, 200);
        uint32_t tick = match_of(player).tick;
        AWAIT(match_of(player).tick >= tick + 6);
        open =
            (send(in_head, "a", 1, MSG_NOSIGNAL) > 0) + (send(in_body, " ", 1, MSG_NOSIGNAL) > 0);
    }
    cr_expect_str_empty(read_to_end(silent));
    cr_expect_eq(metric("muster_draining"), 0);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(http, idle_connections_give_way_to_a_probe)
{
    Process *server = SERVE_ADMIN("--empty");
    int idle[300], kept = 0;
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        idle[i] = send_raw(i % 2 ? "GET /metr" : CREATE);
    }
    expect_answer(probe("/healthz"), 200, "ok");
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        char byte;
        kept += recv(idle[i], &byte, 1, MSG_DONTWAIT) < 0 && errno == EAGAIN;
    }
    cr_expect_lt(kept, 256);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(http, clients_that_leave_early_leave_no_memory_behind)
{
    setenv("ASAN_OPTIONS", "abort_on_error=1:quarantine_size_mb=0:detect_stack_use_after_return=0",
           1);
    Process *server = SERVE_ADMIN("--empty");
    double before = 0;
    for (int i = 0; i < 600; i++) {
        close(send_raw(i % 2 ? "GET /metrics HTTP/1.1\r\nHost: a\r\n\r\n" : CREATE "{"));
        before = i == 200 ? metric("process_resident_memory_bytes") : before;
        if (i % 10 == 0) {
            cr_assert_eq(probe("/healthz").status, 200);
        }
    }
    cr_expect_lt(metric("process_resident_memory_bytes") - before, 1 << 20);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(http, a_creation_outlives_its_client_and_may_be_cut_short_by_a_stop)
{
    Process *server = SERVE_ADMIN("--empty");
    close(send_raw(CREATE GUARDS));
    AWAIT(metric("muster_matches_started_total") == 1);
    for (int i = 0; i < 10; i++) {
        send_raw(CREATE GUARDS);
    }
    probe("/healthz");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}
