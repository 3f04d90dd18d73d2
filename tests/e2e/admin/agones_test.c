/* The real server against sidecar.py. */
#include "requests.h"

#include <fcntl.h>
#include <unistd.h>

SERVE_SUITE(agones);

static Process *start_sidecar(const char *delay)
{
    int port, socket = bind_free_port(&port);
    char text[64];
    snprintf(text, sizeof text, "%d", port);
    setenv("AGONES_SDK_HTTP_PORT", text, 1);
    snprintf(text, sizeof text, "%d", socket);
    fcntl(socket, F_SETFD, 0);
    Process *sidecar = PROCESS_START("python3", (MUSTER_SOURCE_DIR "/tests/e2e/admin/sidecar.py"),
                                     text, delay, temp_path("allocation"));
    close(socket);
    return sidecar;
}

static void allocate(const char *metadata)
{
    cr_assert_eq(rename(json_file("draft", metadata), temp_path("allocation")), 0);
}

static int times_heard(Process *sidecar, const char *call)
{
    int count = 0;
    for (const char *at = process_stderr(sidecar); (at = strstr(at, call)); at++) {
        count++;
    }
    return count;
}

Test(agones, it_retries_until_a_late_sidecar_has_it_ready)
{
    Process *sidecar = start_sidecar("5");
    Process *server = SERVE_ADMIN("--empty");
    process_await(server, "Agones: waiting for the sidecar");
    expect_answer(probe("/healthz"), 200, "ok");
    process_await(server, "Agones: ready");
    process_await(sidecar, "200 POST /health {}");
    cr_expect_eq(times_heard(sidecar, "200 POST /ready {}"), 1);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(agones, sigterm_reports_shutdown_and_does_not_wait_long_for_a_sidecar_that_is_gone)
{
    setenv("FLAKY", "/shutdown", 1);
    Process *sidecar = start_sidecar("0");
    Process *first = SERVE("guards"), *second = SERVE("guards");
    process_await(first, "Agones: ready");
    process_await(second, "Agones: ready");
    cr_expect_eq(process_stop(first, SIGTERM), 0);
    process_await(sidecar, "200 POST /shutdown {}");
    process_stop(sidecar, SIGKILL);
    cr_expect_eq(process_stop(second, SIGTERM), 0);
}

Test(agones, an_allocation_names_the_match_and_its_end_shuts_the_server_down)
{
    setenv("FLAKY", "/ready /watch/gameserver /v1beta1/counters/matches /shutdown", 1);
    Process *sidecar = start_sidecar("0");
    duel_file("scenarios/duel.json", 7);
    Process *server = SERVE_ADMIN("--empty", "--scenario-folder", temp_path("scenarios"));
    process_await(sidecar, "watching");
    cr_expect_eq(metric("muster_matches"), 0);

    allocate("{'annotations': {'muster/scenario': 'duel.json', 'muster/seed': '9'},"
             " 'labels': {'muster/match': 'friday', 'muster/scenario': 'guards'}}");
    AWAIT(metric("muster_matches_started_total") == 1);
    MusterClient *client = join((MusterOptions){.address = address_of(server), .match = "friday"});
    cr_expect_eq(speed_of_tough(client), 7);
    AWAIT(times_heard(sidecar, "200 PATCH /v1beta1/counters/players {\"count\": \"1\"}"));
    AWAIT(times_heard(sidecar, "200 PATCH /v1beta1/counters/matches {\"count\": \"1\"}"));
    cr_expect_eq(times_heard(sidecar, "/shutdown"), 0);

    ask("DELETE", "/v1/matches/friday", NULL);
    AWAIT(times_heard(sidecar, "200 POST /shutdown {}"));
    process_await(server, "waiting for SIGTERM");
    expect_answer(probe("/readyz"), 503, "draining");
    cr_expect_eq(metric("muster_matches_started_total"), 1);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(agones, an_allocation_that_cannot_be_met_gives_the_server_back)
{
    Process *sidecar = start_sidecar("0");
    duel_file("outside.json", 4);
    duel_file("scenarios/duel.json", 4);
    allocate("{'annotations': {'muster/scenario': '../outside.json'}}");
    Process *server = SERVE("--empty", "--scenario-folder", temp_path("scenarios"));
    process_await(sidecar, "200 POST /shutdown");
    process_await(server, "outside.json");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(agones, a_bare_allocation_gets_the_demo_despite_a_proxy_and_undeclared_counters)
{
    int port;
    bind_free_port(&port);
    char proxy[64];
    snprintf(proxy, sizeof proxy, "127.0.0.1:%d", port);
    setenv("http_proxy", proxy, 1);
    setenv("COUNTERS", "", 1);
    start_sidecar("0");
    allocate("{}");
    Process *server = SERVE_ADMIN("--empty");
    process_await(server, "does the manifest declare it");
    AWAIT(metric("muster_matches_started_total") == 1);
    expect_answer(ask("GET", "/v1/matches/muster-x7", NULL), 200, "waiting");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(agones, health_is_reported_only_while_ticks_advance)
{
    int reader;
    Process *sidecar = start_sidecar("0");
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4), "--trace", blocking_trace(&reader));
    process_await(sidecar, "/health");
    join((MusterOptions){.address = address_of(server)});
    AWAIT((usleep(100000), probe("/healthz").status == 503));
    int before = times_heard(sidecar, "/health");
    double until = seconds_now() + 4.5;
    AWAIT(seconds_now() > until);
    cr_expect_leq(times_heard(sidecar, "/health"), before + 1, "but for one already on its way");

    AWAIT((unblock_trace(reader), times_heard(sidecar, "/health") > before + 1));
    kill(process_id(server), SIGTERM);
    AWAIT((unblock_trace(reader), !process_is_running(server)));
    cr_expect_eq(process_status(server), 0);
}

Test(agones, a_port_that_is_no_number_is_an_error)
{
    setenv("AGONES_SDK_HTTP_PORT", "http", 1);
    expect_failure(SERVE("--empty"), 2, "AGONES_SDK_HTTP_PORT");
}
