#include "harness.h"

#include <math.h>
#include <unistd.h>

SERVE_SUITE(watching);

static bool speed_is(const MusterClient *client, float speed)
{
    return fabsf(speed_of_tough(client) - speed) < 0.01f;
}

Test(watching, edits_reach_a_connected_player_and_broken_ones_change_nothing)
{
    const char *path = duel_file("duel.json", 4);
    Process *server =
        SERVE(path, "--watch", "--trace", temp_path("beside-it"), "--record", temp_path("replay"));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    AWAIT(match_of(client).tick >= 10);

    for (int speed = 5; speed <= 6; speed++) {
        cr_assert_eq(rename(duel_file("duel.json~", speed), path), 0);
        AWAIT(speed_is(client, (float)speed));
    }
    json_file("duel.json", "{'map': \n[");
    AWAIT(strstr(process_stderr(server), "old values stay"));
    expect_in(process_stderr(server), "duel.json:2");
    json_file("duel.json", "{'map': {'size': [5, 5]}, 'teams': [{'name': 'green'}]}");
    AWAIT(strstr(strstr(process_stderr(server), "old values stay") + 1, "old values stay"));
    uint32_t tick = match_of(client).tick;
    AWAIT(match_of(client).tick > tick + 2);
    cr_expect(speed_is(client, 6));

    duel_file("duel.json", 7);
    AWAIT(speed_is(client, 7));
    cr_expect_gt(match_of(client).tick, tick);
    cr_expect_null(strstr(process_stderr(server), "rejoined"));
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    cr_expect_eq(process_status(PROCESS_START(MUSTER, "replay", temp_path("replay"), "--verify")),
                 0);
}

Test(watching, an_edit_behind_a_link_is_applied_with_nobody_there)
{
    cr_assert_eq(symlink(duel_file("elsewhere/real.json", 4), temp_path("link.json")), 0);
    Process *server = SERVE(temp_path("link.json"), "--watch");
    const char *address = address_of(server);
    duel_file("elsewhere/real.json", 9);
    process_await(server, "reloaded at tick 0");
    cr_expect(speed_is(join((MusterOptions){.address = address}), 9));
}
