/* Sizes, the throttle and servicing: where ENet would fragment, resend or discard by itself. */
#include "fixture.h"

NET_SUITE(delivery);

Test(delivery, the_largest_packets_are_never_fragmented_whatever_mtu_the_client_offers)
{
    Peer *peer = peer_dial(0, CHANNEL_COUNT, 4096);
    run_ms(200);
    for (int i = 0; i < 10; i++) {
        seat_send(&fixture.seats[0], CHANNEL_RELIABLE, PACKET_MAX);
        seat_send(&fixture.seats[0], CHANNEL_UNRELIABLE, PACKET_MAX);
    }
    run_ms(200);
    cr_expect_eq(peer->packets[CHANNEL_RELIABLE], 10);
    cr_expect_eq(peer->packets[CHANNEL_UNRELIABLE], 10);
    cr_expect_eq(simnet_machine(0)->received.fragments, 0);
    cr_expect_leq(simnet_machine(0)->received.largest, DATAGRAM_MAX);
}

Test(delivery, no_unreliable_packet_turns_reliable_after_65535_of_them)
{
    Peer *peer = peer_join(0);
    uint64_t reliable_bytes = simnet_machine(0)->received.reliable_bytes;
    for (int round = 0; round < 140; round++) {
        for (int i = 0; i < 500; i++) {
            seat_send(&fixture.seats[0], CHANNEL_UNRELIABLE, 4);
        }
        run_ms(5);
    }
    cr_expect_eq(peer->packets[CHANNEL_UNRELIABLE], 70000);
    cr_expect_eq(simnet_machine(0)->received.reliable_bytes, reliable_bytes);
}

Test(delivery, an_unreliable_packet_does_not_wait_for_a_lost_reliable_one)
{
    Peer *peer = peer_join(0);
    simnet_machine(0)->down.loss = 1;
    seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 20);
    net_flush(fixture.net);
    simnet_machine(0)->down.loss = 0;
    simnet_machine(0)->up.loss = 1;
    seat_send(&fixture.seats[0], CHANNEL_UNRELIABLE, 20);
    net_flush(fixture.net);
    ENetEvent event;
    cr_assert_eq(enet_host_service(peer->host, &event, 0), 1);
    cr_expect_eq(event.channelID, CHANNEL_UNRELIABLE);
    enet_packet_destroy(event.packet);
}

/* Returns how many of the snapshots arrived. */
static uint32_t stream(Peer *peer, uint32_t snapshots)
{
    uint32_t before = peer->packets[CHANNEL_UNRELIABLE];
    for (uint32_t i = 0; i < snapshots; i++) {
        seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 20);
        seat_send(&fixture.seats[0], CHANNEL_UNRELIABLE, 1000);
        run_ms(35);
    }
    run_ms(300);
    return peer->packets[CHANNEL_UNRELIABLE] - before;
}

static void expect_nothing_discarded_when_delay_rises(Peer *peer)
{
    SimnetMachine *machine = simnet_machine(0);
    machine->up.delay_ms = machine->down.delay_ms = 20;
    cr_expect_eq(stream(peer, 400), 400);
    machine->up.delay_ms = machine->down.delay_ms = 50;
    cr_expect_eq(stream(peer, 120), 120);
}

Test(delivery, a_rising_round_trip_discards_nothing)
{
    expect_nothing_discarded_when_delay_rises(peer_join(0));
}

Test(delivery, a_client_cannot_turn_the_throttle_back_on)
{
    Peer *peer = peer_join(0);
    run_ms(100);
    enet_peer_throttle_configure(peer->peer, 5000, 2, 32);
    expect_nothing_discarded_when_delay_rises(peer);
}

static bool claim_a_slow_link(void *context, const SimnetDatagram *datagram)
{
    (void)context;
    ENetProtocolConnect *connect = (ENetProtocolConnect *)(datagram->data + 4);
    if (datagram->size == 4 + sizeof *connect && datagram->data[1] == 0xff) {
        connect->incomingBandwidth = ENET_HOST_TO_NET_32(2000);
    }
    return true;
}

Test(delivery, a_clients_bandwidth_figure_discards_nothing_on_connecting_or_later)
{
    simnet_tap(claim_a_slow_link, NULL);
    Peer *peer = peer_join(0);
    peer->host->recalculateBandwidthLimits = false; /* or it would take the figure back */
    cr_expect_eq(stream(peer, 100), 100);

    ENetProtocolBandwidthLimit limit = {
        {ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT, 0xff, 0}, ENET_HOST_TO_NET_32(2000), 0};
    peer_inject(peer, &limit, sizeof limit);
    cr_expect_eq(stream(peer, 100), 100);
}

Test(delivery, a_step_in_the_wall_clock_drops_nobody)
{
    Peer *peer = peer_join(0);
    simnet_machine(0)->up.delay_ms = 100;
    seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 20);
    run_ms(10);
    simnet_step_wall_clock(40000);
    run_ms(2000);
    cr_expect_not(peer->disconnected);
    cr_expect_eq(fixture.seats[0].lost, REASON_NONE);
    cr_expect_lt(net_peer_info(fixture.seats[0].connection).round_trip_ms, 600);
}

Test(delivery, a_failing_send_to_one_peer_does_not_hold_back_the_next)
{
    peer_join(0);
    peer_join(1);
    simnet_machine(0)->down.unroutable = true;
    for (int i = 0; i < 8; i++) {
        seat_send(&fixture.seats[0], CHANNEL_UNRELIABLE, 1000);
        seat_send(&fixture.seats[1], CHANNEL_UNRELIABLE, 1000);
    }
    uint64_t before = simnet_machine(1)->received.datagrams;
    net_flush(fixture.net);
    cr_expect_eq(simnet_machine(1)->received.datagrams - before, 8);
    cr_expect_eq(counters()->drops[NET_DROP_SOCKET], 8);
}

Test(delivery, an_oversized_datagram_does_not_hold_up_those_behind_it)
{
    Peer *peer = peer_join(0);
    static uint8_t huge[5000];
    peer_inject(peer, huge, sizeof huge);
    peer_send(peer, CHANNEL_RELIABLE, test_packet(20), 20, ENET_PACKET_FLAG_RELIABLE);
    enet_host_flush(peer->host);
    net_service(fixture.net, simnet_now_ms());
    cr_expect_eq(fixture.seats[0].packets, 1);
    cr_expect_eq(counters()->drops[NET_DROP_SOCKET], 1);
}

Test(delivery, one_service_is_bounded_and_the_next_takes_up_the_rest)
{
    Peer *peer = peer_join(0);
    for (int i = 0; i < 600; i++) {
        peer_send(peer, CHANNEL_UNRELIABLE, test_packet(800), 800, ENET_PACKET_FLAG_UNSEQUENCED);
    }
    enet_host_flush(peer->host);
    net_service(fixture.net, simnet_now_ms());
    cr_expect_leq(fixture.seats[0].packets, 256);
    run_ms(20);
    cr_expect_eq(fixture.seats[0].packets, 600);
}

Test(delivery, a_large_order_gets_through_a_bad_network_whole)
{
    Peer *peer = peer_join(0);
    SimnetMachine *machine = simnet_machine(0);
    machine->up = machine->down =
        (SimnetPath){.loss = 0.2, .duplication = 0.1, .delay_ms = 150, .jitter_ms = 50};
    for (int i = 0; i < 300; i++) {
        peer_send(peer, CHANNEL_RELIABLE, test_packet(PACKET_MAX), PACKET_MAX,
                  ENET_PACKET_FLAG_RELIABLE);
    }
    run_ms(60000);
    cr_expect_str_eq(reason_name(fixture.seats[0].lost), "none");
    cr_expect_eq(fixture.seats[0].packets, 300);
}

Test(delivery, the_counters_agree_with_the_network)
{
    stream(peer_join(0), 20);
    net_service(fixture.net, simnet_now_ms());
    const SimnetMachine *machine = simnet_machine(0);
    cr_expect_eq(counters()->bytes_sent, machine->received.bytes);
    cr_expect_eq(counters()->datagrams_sent, machine->received.datagrams);
    cr_expect_eq(counters()->bytes_received, machine->sent.bytes);
}
