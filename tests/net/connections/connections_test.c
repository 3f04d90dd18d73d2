/* Slots, deadlines, and a reason for every refusal. */
#include "fixture.h"

#include <string.h>

NET_SUITE(connections);

static Peer *dial(uint32_t machine)
{
    return peer_dial(machine, CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
}

Test(connections, a_client_with_one_channel_is_told_why)
{
    Peer *peer = peer_dial(0, 1, ENET_HOST_DEFAULT_MTU);
    run_ms(100);
    expect_told(peer, REASON_CHANNELS);
}

Test(connections, a_client_of_another_version_is_told_both_versions)
{
    Peer *peer = dial(0);
    peer->version = 7;
    run_ms(100);
    expect_told(peer, REASON_VERSION);
    cr_expect_str_eq(peer->goodbye.text, "the server speaks protocol version 1, and the client 7");
}

Test(connections, a_hello_of_a_later_layout_is_still_refused_by_its_version)
{
    Peer *peer = dial(0);
    peer->says_hello = false;
    run_ms(50);
    peer_send(peer, CHANNEL_RELIABLE, "\x01\x02\x02?", 4, ENET_PACKET_FLAG_RELIABLE);
    run_ms(100);
    expect_told(peer, REASON_VERSION);
}

Test(connections, a_client_with_a_small_mtu_is_told_why)
{
    Peer *peer = peer_dial(0, CHANNEL_COUNT, 576);
    run_ms(100);
    expect_told(peer, REASON_MTU);
    cr_expect_eq(simnet_machine(0)->received.fragments, 0);
}

Test(connections, a_client_that_only_answers_pings_is_dropped_after_three_seconds)
{
    Peer *peer = dial(0);
    peer->says_hello = false;
    run_ms(2900);
    cr_expect(peer->connected && !peer->disconnected);
    run_ms(300);
    expect_told(peer, REASON_SLOW_HANDSHAKE);
    cr_expect_eq(counters()->newcomers, 0);
}

Test(connections, nobody_gets_in_without_echoing_the_challenge)
{
    Peer *peer = dial(0);
    peer->wrong_echo = true;
    run_ms(100);
    expect_told(peer, REASON_MALFORMED);
    cr_expect_eq(fixture.seat_count, 0);
    cr_expect_lt(simnet_machine(0)->received.bytes, 2 * simnet_machine(0)->sent.bytes);
}

Test(connections, a_half_open_slot_is_freed_after_three_seconds)
{
    inject_connect(0, 5000);
    run_ms(2900);
    cr_expect_eq(counters()->newcomers, 1);
    run_ms(200);
    cr_expect_eq(counters()->newcomers, 0);
    cr_expect_eq(counters()->drops[NET_DROP_HALF_OPEN], 1);
    run_ms(30000);
    cr_expect_leq(simnet_machine(0)->received.datagrams, 3);
    cr_expect_eq(net_due(fixture.net), UINT64_MAX);
}

Test(connections, a_flood_of_connects_keeps_nobody_out_and_drops_nobody)
{
    fixture.limits.newcomers = 64;
    Peer *inside = peer_join(0), *late = NULL;
    simnet_machine(1)->up.delay_ms = simnet_machine(1)->down.delay_ms = 50;
    for (uint16_t i = 0; i < 600; i++) {
        inject_connect(2 + i % 200, 1000 + i);
        late = i == 200 ? dial(1) : late;
        run_ms(5);
        cr_assert_leq(counters()->newcomers, 64);
    }
    cr_expect(late->welcomed);
    cr_expect_not(inside->disconnected);
    cr_expect_geq(counters()->drops[NET_DROP_HALF_OPEN], 600 - 64);
}

Test(connections, one_address_cannot_take_every_half_open_slot)
{
    for (uint16_t i = 0; i < 600; i++) {
        inject_connect(3, 1000 + i);
    }
    run_ms(50);
    cr_expect_gt(counters()->newcomers, fixture.limits.clients_per_address);
    cr_expect_lt(counters()->newcomers, fixture.limits.newcomers * 3 / 4);
}

Test(connections, two_hundred_clients_from_one_address_get_in_at_once)
{
    for (int i = 0; i < 200; i++) {
        dial(0);
    }
    run_ms(300);
    cr_expect_eq(counters()->clients, 200);
}

Test(connections, a_full_server_or_address_says_so_and_then_takes_clients_again)
{
    fixture.limits.clients = 3;
    fixture.limits.clients_per_address = 2;
    Peer *first = peer_join(0);
    peer_join(0);
    Peer *neighbour = dial(0);
    run_ms(100);
    expect_told(neighbour, REASON_ADDRESS_FULL);
    peer_join(1);
    Peer *fourth = dial(2);
    run_ms(100);
    expect_told(fourth, REASON_SERVER_FULL);

    enet_peer_disconnect(first->peer, REASON_LEFT);
    run_ms(100);
    cr_expect_eq(fixture.seats[0].lost, REASON_LEFT);
    peer_join(2);
}

Test(connections, a_silent_client_times_out_and_its_slot_starts_clean)
{
    Peer *silent = peer_join(0);
    silent->paused = true;
    seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 1000);
    run_ms(9500);
    cr_expect_eq(fixture.seats[0].lost, REASON_NONE);
    run_ms(1000);
    cr_expect_eq(fixture.seats[0].lost, REASON_TIMED_OUT);

    Peer *next = peer_join(1);
    cr_expect_eq(next->peer->outgoingPeerID, silent->peer->outgoingPeerID);
    peer_send(next, CHANNEL_RELIABLE, test_packet(20), 20, ENET_PACKET_FLAG_RELIABLE);
    run_ms(50);
    cr_expect_eq(fixture.seats[0].packets, 0);
    cr_expect_eq(fixture.seats[1].packets, 1);
    cr_expect_eq(net_peer_info(fixture.seats[1].connection).backlog, 0);
}

Test(connections, closing_delivers_what_was_sent_and_then_the_reason)
{
    Peer *peer = peer_join(0);
    simnet_machine(0)->down = (SimnetPath){.loss = 0.2, .delay_ms = 20};
    for (int i = 0; i < 20; i++) {
        seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 1000);
    }
    net_close(fixture.seats[0].connection, REASON_KICKED, "for camping at the spawn");
    run_ms(4000);
    cr_expect_eq(peer->packets[CHANNEL_RELIABLE], 20);
    expect_told(peer, REASON_KICKED);
    cr_expect_str_eq(peer->goodbye.text, "for camping at the spawn");
    cr_expect_eq(fixture.seats[0].lost, REASON_NONE);
}

Test(connections, a_peer_that_ignores_its_goodbye_does_not_keep_the_slot)
{
    peer_join(0)->paused = true;
    net_close(fixture.seats[0].connection, REASON_KICKED, NULL);
    run_ms(3200);
    cr_expect_eq(counters()->clients + counters()->newcomers, 0);
}
