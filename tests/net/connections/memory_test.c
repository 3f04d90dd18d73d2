/* What a peer sends, or fails to read, must not cost the server without bound. */
#include "fixture.h"

#include <string.h>

enum {
    ACKED = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE
};

static size_t enet_heap;

static void *counting_malloc(size_t size)
{
    size_t *block = malloc(size + 2 * sizeof(size_t));
    enet_heap += *block = size;
    return block + 2;
}

static void counting_free(void *memory)
{
    if (memory) {
        size_t *block = (size_t *)memory - 2;
        enet_heap -= *block;
        free(block);
    }
}

static void begin(void)
{
    enet_initialize_with_callbacks(ENET_VERSION,
                                   &(ENetCallbacks){counting_malloc, counting_free, NULL});
    fixture_begin();
}

TestSuite(memory, .init = begin, .fini = fixture_end, .timeout = 120);

static void inject_reliable(const Peer *peer, uint16_t sequence, uint16_t size)
{
    uint8_t bytes[DATAGRAM_MAX] = {0};
    ENetProtocolSendReliable command = {
        {ENET_PROTOCOL_COMMAND_SEND_RELIABLE | ACKED, 0, ENET_HOST_TO_NET_16(sequence)},
        ENET_HOST_TO_NET_16(size)};
    memcpy(bytes, &command, sizeof command);
    peer_inject(peer, bytes, sizeof command + size);
}

Test(memory, fragment_headers_reserve_nothing)
{
    Peer *peer = peer_join(0);
    size_t before = enet_heap;
    for (uint16_t i = 0; i < 100; i++) {
        ENetProtocolSendFragment fragment = {
            .header = {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, CHANNEL_UNRELIABLE, 0},
            .startSequenceNumber = ENET_HOST_TO_NET_16(i + 1),
            .fragmentCount = ENET_HOST_TO_NET_32(ENET_PROTOCOL_MAXIMUM_FRAGMENT_COUNT),
            .totalLength = ENET_HOST_TO_NET_32(1)};
        peer_inject(peer, &fragment, sizeof fragment);
    }
    run_ms(20);
    cr_expect_lt(enet_heap, before + 1000);
    cr_expect_eq(counters()->drops[NET_DROP_OVERSIZED], 100);
    cr_expect_eq(fixture.seats[0].lost, REASON_NONE);
}

Test(memory, a_reliable_packet_too_large_for_a_datagram_is_refused_with_the_reason)
{
    size_t sizes[] = {PACKET_MAX + 1, 1300, 10000};
    for (size_t i = 0; i < 3; i++) {
        Peer *peer = peer_join(0);
        peer_send(peer, CHANNEL_RELIABLE, test_packet(sizes[i]), sizes[i],
                  ENET_PACKET_FLAG_RELIABLE);
        run_ms(4000);
        expect_told(peer, REASON_TOO_LARGE);
        cr_expect_eq(fixture.seats[i].lost, REASON_TOO_LARGE);
        cr_expect_eq(fixture.seats[i].packets, 0);
    }
}

Test(memory, empty_packets_are_refused)
{
    Peer *peer = peer_join(0);
    peer_send(peer, CHANNEL_UNRELIABLE, "", 0, ENET_PACKET_FLAG_UNSEQUENCED);
    run_ms(20);
    cr_expect_eq(counters()->drops[NET_DROP_EMPTY], 1);
    cr_expect_not(peer->disconnected);
    peer_send(peer, CHANNEL_RELIABLE, "", 0, ENET_PACKET_FLAG_RELIABLE);
    run_ms(4000);
    expect_told(peer, REASON_MALFORMED);
}

Test(memory, tiny_packets_behind_a_gap_are_held_only_so_far)
{
    Peer *peer = peer_join(0);
    size_t before = enet_heap;
    for (uint16_t sequence = 10; sequence < 12000; sequence++) {
        inject_reliable(peer, sequence, 1);
        run_ms(sequence % 8 == 0 ? 5 : 0);
    }
    cr_expect_lt(enet_heap, before + 256 * 1024);
    cr_expect_gt(counters()->drops[NET_DROP_FAR_AHEAD], 10000);
}

Test(memory, unreliable_packets_cannot_wait_for_a_reliable_one_that_never_comes)
{
    Peer *peer = peer_join(0);
    size_t before = enet_heap;
    for (uint16_t i = 1; i <= 200; i++) {
        uint8_t command[] = {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 1, 0, 9, 0, i, 0, 1, 0};
        peer_inject(peer, command, sizeof command);
    }
    run_ms(20);
    cr_expect_lt(enet_heap, before + 1000);
    cr_expect_eq(counters()->drops[NET_DROP_FAR_AHEAD], 200);
}

Test(memory, a_peer_whose_gap_is_never_filled_is_dropped)
{
    Peer *peer = peer_join(0);
    size_t before = enet_heap;
    for (uint16_t sequence = 10; sequence < 500; sequence++) {
        inject_reliable(peer, sequence, 1000);
        run_ms(5);
    }
    cr_expect_lt(enet_heap, before + 200 * 1024);
    run_ms(12000);
    expect_told(peer, REASON_FLOODING);
}

Test(memory, a_client_that_stops_reading_is_dropped_at_the_limit)
{
    Peer *peer = peer_join(0);
    peer->paused = true;
    size_t before = enet_heap, most = 0;
    for (int i = 0; i < 50000 && fixture.seats[0].connection; i++) {
        seat_send(&fixture.seats[0], CHANNEL_RELIABLE, i % 2 ? 1000 : 4);
        most = enet_heap > most ? enet_heap : most;
        run_ms(i % 100 == 0 ? 5 : 0);
    }
    cr_expect_eq(fixture.seats[0].lost, REASON_BACKLOG);
    cr_expect_lt(most - before, fixture.limits.unsent_bytes);
    cr_expect_gt(most - before, fixture.limits.unsent_bytes / 2);
    cr_expect_lt(enet_heap, before + 1000);

    peer->paused = false;
    run_ms(100);
    cr_expect_eq(peer->code, REASON_BACKLOG);
}

Test(memory, what_is_acknowledged_no_longer_counts_as_unsent)
{
    Peer *peer = peer_join(0);
    for (int i = 0; i < 3000; i++) {
        seat_send(&fixture.seats[0], CHANNEL_RELIABLE, 1000);
        run_ms(i % 20 == 0 ? 5 : 0);
    }
    run_ms(200);
    cr_expect_eq(peer->packets[CHANNEL_RELIABLE], 3000);
    cr_expect_eq(net_peer_info(fixture.seats[0].connection).backlog, 0);
}

static void send_steadily(Peer *peer, int per_second, size_t size)
{
    for (int step = 0; step < 1000 && !peer->goodbye.reason; step++) {
        for (int i = 0; i < per_second / 100; i++) {
            peer_send(peer, CHANNEL_UNRELIABLE, test_packet(size), size,
                      ENET_PACKET_FLAG_UNSEQUENCED);
        }
        run_ms(10);
    }
    run_ms(100);
}

Test(memory, a_flood_of_packets_or_bytes_ends_the_connection_and_brisk_play_does_not)
{
    Peer *brisk = peer_join(0), *many = peer_join(1), *large = peer_join(2);
    send_steadily(brisk, 4000, 100);
    send_steadily(many, 8000, 4);
    send_steadily(large, 1000, 1100);
    cr_expect_eq(fixture.seats[0].packets, 40000);
    cr_expect_not(brisk->disconnected);
    expect_told(many, REASON_FLOODING);
    expect_told(large, REASON_FLOODING);
}

Test(memory, malformed_datagrams_are_counted_and_the_client_plays_on)
{
    Peer *peer = peer_join(0);
    peer_inject(peer, "\x0f...", 4);                   /* no such command */
    peer_inject(peer, "\x86\x00", 2);                  /* cut short */
    peer_inject(peer, "\x86\x00\x00\x09\x01\x00.", 7); /* longer than its datagram */
    peer_inject(peer, "", 0);                          /* no command */
    peer_send(peer, CHANNEL_RELIABLE, "\x10\x7f.", 3, ENET_PACKET_FLAG_RELIABLE); /* bad framing */
    Peer stranger = *peer;
    stranger.port++;
    peer_inject(&stranger, "\x85\xff\x00\x01", 4);
    peer_send(peer, CHANNEL_RELIABLE, test_packet(20), 20, ENET_PACKET_FLAG_RELIABLE);
    run_ms(50);
    cr_expect_eq(counters()->drops[NET_DROP_MALFORMED], 5);
    cr_expect_eq(counters()->drops[NET_DROP_STRANGER], 1);
    cr_expect_eq(fixture.seats[0].packets, 1);
}
