/* One match's trouble, beside another. */
#include "requests.h"

#include "common/bytes.h"
#include "common/hash.h"

#include <unistd.h>

SERVE_SUITE(isolation);

static void await_ticks(const MusterClient *client, uint32_t count)
{
    uint32_t from = match_of(client).tick;
    AWAIT(match_of(client).tick >= from + count);
}

/* The first match stops in a tick for good, and takes the only worker with it. */
static Process *serve_with_a_stuck_match(MusterClient **stuck, MusterClient **small)
{
    int reader;
    Process *server = SERVE_ADMIN(duel_file("stuck.json", 4), duel_file("small.json", 4),
                                  "--threads", "1", "--trace", blocking_trace(&reader),
                                  "--state-folder", temp_path("state"), "--stop-timeout", "3");
    *stuck = join((MusterOptions){.address = address_of(server), .match = "stuck"});
    AWAIT(strstr(process_stderr(server), "[stuck] cannot keep up"));
    *small = join((MusterOptions){.address = address_of(server), .match = "small"});
    await_ticks(*small, 10);
    return server;
}

Test(isolation, a_tick_that_never_ends_keeps_no_other_match_from_being_saved_at_a_stop)
{
    MusterClient *stuck, *small;
    Process *server = serve_with_a_stuck_match(&stuck, &small);
    uint32_t tick = match_of(small).tick;
    kill(process_id(server), SIGTERM);
    AWAIT(status_of(small).state == MUSTER_REJOINING);
    expect_in(status_of(small).reason_text, "has saved");
    cr_assert_eq(link(temp_path("state/small.save"), temp_path("as-told.save")), 0);
    AWAIT(status_of(stuck).state == MUSTER_REJOINING);
    expect_in(status_of(stuck).reason_text, "could not save");
    expect_failure(server, 1, "[stuck] stuck, so it is given up");

    Process *next = SERVE(temp_path("as-told.save"));
    cr_expect_geq(strtoul(process_await(next, "opened at tick "), NULL, 10), tick);
}

Test(isolation, a_stuck_match_fails_no_probe_and_can_be_ended)
{
    MusterClient *stuck, *small;
    serve_with_a_stuck_match(&stuck, &small);
    int last_request = -1;
    for (int i = 0; i < 260; i++) { /* more than the port has connections for */
        last_request = send_raw("POST /v1/matches/stuck/save HTTP/1.1\r\nHost: a\r\n"
                                "Authorization: Bearer " TOKEN "\r\n\r\n");
    }
    double until = seconds_now() + 4.5;
    AWAIT(seconds_now() > until);
    expect_in(read_to_end(last_request), "not saved yet");
    expect_answer(probe("/healthz"), 200, "ok");
    expect_answer(ask("GET", "/v1/matches/stuck", NULL), 200, "\"slow\": true");
    expect_answer(ask("POST", "/v1/matches/small/save", NULL), 200, "small.save");
    expect_answer(ask("DELETE", "/v1/matches/stuck", NULL), 200, "{}");
    cr_expect_neq(access(temp_path("state/stuck.save"), F_OK), 0);
    AWAIT(status_of(stuck).state == MUSTER_CLOSED);
}

Test(isolation, a_match_that_is_too_heavy_slows_down_alone)
{
    const char *heavy = json_file(
        "heavy.json",
        "{'tick_rate': 1000, 'map': {'size': [200, 200]}, 'teams': [{'name': 'a', 'seats': 1}],"
        " 'units': [{'type': 'soldier', 'team': 'a', 'name': 'all', 'count': 20000, 'area': [0, 0, "
        "150, 150]}],"
        " 'script': [{'time': 0, 'do': 'move', 'units': 'all', 'to': [190, 190]}]}");
    Process *server = SERVE_ADMIN(heavy, duel_file("small.json", 4));
    MusterClient *small = join((MusterOptions){.address = address_of(server), .match = "small"});
    PROCESS_START(PROGRAM("muster-bot"), address_of(server), "--match", "heavy", "--seconds",
                  "100");
    AWAIT(strstr(process_stderr(server), "[heavy] cannot keep up"));
    cr_expect_geq(metric("muster_matches_slow"), 1);
    await_ticks(small, 30);
    expect_answer(probe("/healthz"), 200, "ok");
    AWAIT(probe("/readyz").status == 200); /* a busy machine may hold up the small one too */
}

/* Scattered walls make its navigation slow to build. */
static const char *large_scenario(const char *name, int side, int units, const char *ending)
{
    ByteWriter text = {0};
    write_format(&text, "{\"teams\": [{\"name\": \"a\", \"seats\": 1}], \"map\": {\"rows\": [");
    for (int y = 0; y < side; y++) {
        write_format(&text, "%s\"", y > 0 ? "," : "");
        for (int x = 0; x < side; x++) {
            write_u8(&text, y > 3 && hash_mix(x, (uint64_t)y << 32) % 10 == 0 ? '#' : '.');
        }
        write_format(&text, "\"");
    }
    write_format(&text,
                 "]}, \"units\": [{\"type\": \"soldier\", \"team\": \"a\", \"count\": %d, "
                 "\"area\": [0, 0, %d, 4]}]}%s",
                 units, side, ending);
    const char *path = temp_file(name, (char *)text.data);
    writer_free(&text);
    return path;
}

Test(isolation, a_player_who_floods_a_match_with_long_moves_does_not_overload_the_server)
{
    enum {
        SIDE = 512,
        UNITS = 1500
    };
    Process *server = SERVE_ADMIN(large_scenario("maze.json", SIDE, UNITS, ""));
    MusterClient *player = join((MusterOptions){.address = address_of(server)});
    static MusterUnit units[UNITS];
    uint32_t ids[UNITS];
    AWAIT(muster_units(player, units, UNITS, sizeof *units) == UNITS);
    for (int i = 0; i < UNITS; i++) {
        ids[i] = units[i].id;
    }
    double start = seconds_now();
    for (int move = 0; move < 4 * 58; move++) {
        AWAIT(seconds_now() >= start + move / 58.0);
        muster_order(player, &(MusterOrder){.size = sizeof(MusterOrder),
                                            .kind = MUSTER_MOVE,
                                            .units = ids,
                                            .unit_count = UNITS,
                                            .x = (float)(move * 97 % SIDE),
                                            .y = SIDE - 2});
    }
    cr_expect_gt(metric("muster_commands_total"), 0);
    cr_expect_null(strstr(process_stderr(server), "overloaded"), "%s", process_stderr(server));
}

static void begin_creating(const char *name)
{
    char body[64], request[256];
    snprintf(body, sizeof body, "{\"name\": \"%s\", \"scenario\": \"large.json\"}", name);
    snprintf(request, sizeof request,
             "POST /v1/matches HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer " TOKEN
             "\r\nContent-Length: %zu\r\n\r\n%s",
             strlen(body), body);
    send_raw(request);
}

Test(isolation, large_loads_hold_up_neither_a_save_nor_a_small_load)
{
    large_scenario("scenarios/large.json", 4096, 1, "");
    SERVE_ADMIN("guards", "--scenario-folder", temp_path("scenarios"), "--state-folder",
                temp_path("state"));
    begin_creating("one");
    begin_creating("two");
    AWAIT(metric("muster_matches") == 3);
    expect_answer(ask("POST", "/v1/matches/guards/save", NULL), 200, "guards.save");
    expect_answer(ask("POST", "/v1/matches", "{'scenario': 'guards'}"), 201, "name");
    cr_expect_eq(metric("muster_matches_started_total"), 2, "the large ones are still loading");
}

Test(isolation, a_reload_of_a_large_map_fails_no_probe)
{
    Process *server = SERVE_ADMIN(large_scenario("large.json", 1024, 1, ""), "--watch");
    large_scenario("large.json", 1024, 1, "\n");
    AWAIT(strstr(process_stderr(server), "reloaded") || probe("/healthz").status != 200 ||
          probe("/readyz").status != 200);
    expect_in(process_stderr(server), "reloaded at tick 0");
}
