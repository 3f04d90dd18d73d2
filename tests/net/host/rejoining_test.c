#include "fixture.h"
#include "link_internal.h"

#include <enet/enet.h>

HOST_SUITE(rejoining);

static Client *join_sealed(void)
{
    fixture.config.keys = key_ring("1");
    host_duel("m");
    return join((LinkConfig){.token = token_for(&fixture.config.keys, (TokenClaims){0})});
}

static Client *try_ticket(const Grant *ticket)
{
    Client *client = dial((LinkConfig){.match = "m"});
    client->link->grant = *ticket;
    run_ms(200);
    return client;
}

Test(rejoining, after_thirty_seconds_away_a_player_is_back_in_the_seat_from_a_new_port)
{
    host_duel("m");
    Client *first = join((LinkConfig){.team = "blue"}), *away = join((LinkConfig){.team = "blue"});
    leave(first);
    uint16_t port = simnet_machine(away->machine)->port;
    cut_off(away, true);
    run_ms(30000);
    cr_expect_eq(away->status->state, LINK_REJOINING);
    cr_expect_eq(host_counters(host()).away, 1);
    cr_expect_str_eq(match_info("m").state, "paused");
    cr_expect_not(link_send(away->link, CHANNEL_RELIABLE, "\x7f\x00", 2));

    away->seat = 0;
    cut_off(away, false);
    run_ms(2500);
    cr_expect_eq(away->status->state, LINK_JOINED);
    cr_expect_eq(away->seat, 2);
    cr_expect_neq(simnet_machine(away->machine)->port, port);
    cr_expect_str_eq(match_info("m").state, "running");
}

Test(rejoining, a_player_need_not_wait_for_the_server_to_notice_the_drop)
{
    Client *client = join_sealed();
    for (int drop = 0; drop < 5; drop++) {
        link_drop(client->link);
        run_ms(400);
    }
    cr_expect_eq(client->status->joins, 6);
    cr_expect(client->status->sealed);
    cr_expect_eq(host_counters(host()).net.clients, 1);
    cr_expect_eq(host_counters(host()).rejoins, 5);
}

Test(rejoining, the_seat_is_held_against_others_until_the_time_is_up)
{
    fixture.config.hold_ms = 20000;
    host_duel("m");
    Client *away = join((LinkConfig){.team = "crimson"});
    cut_off(away, true);
    run_ms(25000);
    expect_closed(try_join((LinkConfig){.team = "crimson"}), REASON_MATCH_FULL);
    run_ms(6000);
    join((LinkConfig){.team = "crimson"});
    cut_off(away, false);
    run_ms(3000);
    expect_closed(away, REASON_TICKET_INVALID);
}

Test(rejoining, a_ticket_is_good_once_and_cannot_be_altered)
{
    Client *client = join_sealed();
    Grant first = client->link->grant;
    link_drop(client->link);
    run_ms(1000);
    expect_closed(try_ticket(&first), REASON_TICKET_INVALID);

    for (size_t i = 0; i < client->link->grant.credential.size; i++) {
        Grant altered = client->link->grant;
        altered.credential.bytes[i] ^= 4;
        expect_closed(try_ticket(&altered), REASON_TICKET_INVALID);
    }
    Grant overheard = client->link->grant;
    overheard.secret[0] ^= 1;
    cr_expect_eq(try_ticket(&overheard)->status->state, LINK_CLOSED);
    cr_expect_eq(client->status->state, LINK_JOINED);
    cr_expect_eq(client->status->joins, 2);
}

Test(rejoining, the_old_ticket_still_works_if_the_new_one_never_arrived)
{
    Client *client = join_sealed();
    link_drop(client->link);
    while (client->link->attempt.stage != ATTEMPT_AWAITING_WELCOME) {
        run_ms(5);
    }
    simnet_machine(client->machine)->down.loss = 1;
    run_ms(6000);
    cr_assert_eq(host_counters(host()).rejoins, 1);
    cr_assert_eq(client->status->joins, 1);
    cut_off(client, false);
    run_ms(3000);
    cr_expect_eq(client->status->state, LINK_JOINED);
}

Test(rejoining, a_kicked_player_is_told_why_and_the_ticket_is_void)
{
    Client *client = join_sealed();
    Grant ticket = client->link->grant;
    Error err;
    MemberId id = host_player_at(host(), 0, 0).id;
    cr_assert_eq(host_kick(host(), "m", id, "idle for too long", (HostReply){0}, &err), HOST_DONE);
    run_ms(1000);
    expect_closed(client, REASON_KICKED);
    cr_expect_str_eq(client->status->text, "idle for too long");
    expect_closed(try_ticket(&ticket), REASON_TICKET_INVALID);
    cr_expect_eq(host_kick(host(), "m", id, NULL, (HostReply){0}, &err), HOST_MISSING);
    cr_expect_eq(match_info("m").status.seats_taken, 0);
}

Test(rejoining, a_link_gives_up_at_once_if_told_to_and_otherwise_in_time)
{
    host_duel("m");
    Client *never = join((LinkConfig){.never_rejoin = true});
    Client *patient = join((LinkConfig){.rejoin_ms = 10000});
    cut_off(never, true);
    cut_off(patient, true);
    run_ms(6000);
    expect_closed(never, REASON_TIMED_OUT);
    cr_expect_eq(patient->status->state, LINK_REJOINING);
    run_ms(12000);
    expect_closed(patient, REASON_UNREACHABLE);
}

Test(rejoining, a_long_frame_costs_nothing_and_a_very_long_one_only_a_rejoin)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    const uint32_t pauses_ms[] = {8000, 25000};
    for (uint32_t i = 0; i < 2; i++) {
        client->paused = true;
        run_ms(pauses_ms[i]);
        client->paused = false;
        run_ms(1000);
        cr_expect_eq(client->status->state, LINK_JOINED);
        cr_expect_eq(client->status->joins, 1 + i);
    }
}

Test(rejoining, the_link_undoes_a_step_in_the_wall_clock)
{
    Client *client = dial((LinkConfig){0});
    run_ms(100);
    uint32_t before = enet_time_get();
    simnet_step_wall_clock(40000);
    run_ms(100);
    cr_expect_eq(enet_time_get() - before, 100);
    cr_expect_eq(client->status->state, LINK_CONNECTING);
}

Test(rejoining, sealed_clients_get_in_and_stay_in_on_a_very_bad_network)
{
    fixture.config.keys = key_ring("1");
    host_duel("m");
    for (uint32_t i = 0; i < 40; i++) {
        simnet_machine(i)->up = simnet_machine(i)->down =
            (SimnetPath){.loss = 0.2, .duplication = 0.05, .delay_ms = 150, .jitter_ms = 60};
        TokenClaims claims = {.role = ROLE_SPECTATOR};
        dial((LinkConfig){.token = token_for(&fixture.config.keys, claims)});
    }
    run_ms(60000);
    for (uint32_t i = 0; i < 40; i++) {
        const LinkStatus *status = fixture.clients[i].status;
        cr_expect_eq(status->state, LINK_JOINED, "client %u: %s", i, status->text);
        cr_expect_eq(status->joins, 1);
        cr_expect(status->round_trip_ms > 250 && status->round_trip_ms < 500);
    }
    cr_expect_eq(host_counters(host()).net.drops[NET_DROP_FORGED], 0);
    cr_expect_eq(host_player_count(host(), 0), 40);
}
