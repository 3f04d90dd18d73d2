#include "fixture.h"

#include <string.h>

enum {
    STEP_MS = 5
};

NetFixture fixture;

static Reason check_hello(void *context, const Hello *hello, NetTerms *terms)
{
    (void)context, (void)hello, (void)terms;
    return REASON_NONE;
}

static void arrived(void *context, Connection *connection, const Hello *hello)
{
    (void)context, (void)hello;
    Seat *seat = &fixture.seats[fixture.seat_count++];
    seat->connection = connection;
    net_adopt(connection, seat);
    net_welcome(connection, &(Welcome){0});
}

static void received(void *owner, Channel channel, const uint8_t *packet, size_t size)
{
    (void)channel, (void)packet, (void)size;
    ((Seat *)owner)->packets++;
}

static void lost(void *owner, Reason reason)
{
    Seat *seat = owner;
    cr_assert_not_null(seat->connection, "lost twice");
    seat->connection = NULL;
    seat->lost = reason;
}

static Net *net(void)
{
    if (!fixture.net) {
        Error err;
        NetHandler handler = {
            .check_hello = check_hello, .arrived = arrived, .received = received, .lost = lost};
        fixture.net = net_create(&fixture.limits, &handler);
        cr_assert(udp_listen(fixture.net, "127.0.0.1", DEFAULT_PORT, &(UdpSocket){0}, &err), "%s",
                  err.text);
    }
    return fixture.net;
}

void fixture_begin(void)
{
    simnet_start(1);
    fixture.limits = net_default_limits();
}

void fixture_end(void)
{
    for (uint32_t i = 0; i < fixture.peer_count; i++) {
        enet_host_destroy(fixture.peers[i].host);
    }
    net_destroy(fixture.net);
    simnet_stop();
}

const NetCounters *counters(void)
{
    return net_counters(net());
}

void peer_send(Peer *peer, Channel channel, const void *bytes, size_t size, enet_uint32 flags)
{
    cr_assert_eq(enet_peer_send(peer->peer, channel, enet_packet_create(bytes, size, flags)), 0);
}

static void take_message(Peer *peer, Channel channel, Message message)
{
    Challenge challenge;
    if (message.type == MESSAGE_CHALLENGE && challenge_read(message.body, &challenge)) {
        Proof proof = {0};
        memcpy(proof.echo, challenge.random, RANDOM_SIZE);
        proof.echo[0] ^= peer->wrong_echo;
        ByteWriter out = {0};
        proof_write(&out, &proof);
        peer_send(peer, CHANNEL_RELIABLE, out.data, out.size, ENET_PACKET_FLAG_RELIABLE);
        writer_free(&out);
    } else if (message.type == MESSAGE_GOODBYE) {
        cr_assert(goodbye_read(message.body, &peer->goodbye));
    }
    peer->welcomed |= message.type == MESSAGE_WELCOME;
    peer->packets[channel] += message.type == MESSAGE_TEST;
}

static void take_event(Peer *peer, const ENetEvent *event)
{
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        ByteReader packet = reader_over(event->packet->data, event->packet->dataLength);
        for (Message message; message_next(&packet, &message);) {
            take_message(peer, event->channelID, message);
        }
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        peer->disconnected = true;
        peer->code = event->data;
    } else if ((peer->connected = true) && peer->says_hello) {
        ByteWriter out = {0};
        hello_write(&out, &(Hello){.version = peer->version});
        peer_send(peer, CHANNEL_RELIABLE, out.data, out.size, ENET_PACKET_FLAG_RELIABLE);
        writer_free(&out);
    }
}

void run_ms(uint32_t duration)
{
    for (uint32_t passed = 0; passed < duration; passed += STEP_MS) {
        simnet_advance_us(STEP_MS * 1000);
        net_service(net(), simnet_now_ms());
        net_flush(net());
        for (Peer *peer = fixture.peers; peer < fixture.peers + fixture.peer_count; peer++) {
            for (ENetEvent event; !peer->paused && enet_host_service(peer->host, &event, 0) > 0;) {
                take_event(peer, &event);
            }
        }
    }
}

Peer *peer_dial(uint32_t machine, size_t channels, uint32_t mtu)
{
    net();
    ENetAddress address = {.port = DEFAULT_PORT};
    enet_address_set_host(&address, "127.0.0.1");
    simnet_use_machine(machine);
    Peer *peer = &fixture.peers[fixture.peer_count++];
    *peer = (Peer){.machine = machine, .says_hello = true, .version = PROTOCOL_VERSION};
    peer->host = enet_host_create(NULL, 1, channels, 0, 0);
    peer->host->mtu = peer->host->peers[0].mtu = mtu; /* ENet 1.3.18 reads the first */
    peer->peer = enet_host_connect(peer->host, &address, channels, 0);
    peer->port = simnet_machine(machine)->port;
    return peer;
}

Peer *peer_join(uint32_t machine)
{
    Peer *peer = peer_dial(machine, CHANNEL_COUNT, ENET_HOST_DEFAULT_MTU);
    for (int waited = 0; waited < 2000 && !peer->welcomed; waited += STEP_MS) {
        run_ms(STEP_MS);
    }
    cr_assert(peer->welcomed);
    return peer;
}

void expect_told(const Peer *peer, Reason reason)
{
    cr_expect(peer->disconnected);
    cr_expect_str_eq(reason_name(peer->code), reason_name(reason));
    cr_expect_str_eq(reason_name(peer->goodbye.reason), reason_name(reason));
    cr_expect_gt(strlen(peer->goodbye.text), 10);
    cr_expect_gt(counters()->ends[reason], 0);
}

const uint8_t *test_packet(size_t size)
{
    static uint8_t bytes[16384], body[16384];
    ByteWriter out = writer_over(bytes, sizeof bytes);
    message_write(&out, MESSAGE_TEST, body, size - (size < 130 ? 2 : 3));
    cr_assert_eq(out.size, size);
    return bytes;
}

void seat_send(const Seat *seat, Channel channel, size_t size)
{
    net_send(seat->connection, channel, test_packet(size), size);
}

static void inject(uint32_t machine, uint16_t port, uint16_t header, const void *commands,
                   size_t size)
{
    net();
    uint8_t data[SIMNET_DATAGRAM_MAX] = {header >> 8 | 0x80, header & 0xff};
    memcpy(data + 4, commands, size);
    simnet_inject(&(SimnetDatagram){machine, port, DEFAULT_PORT, true, data, size + 4});
}

void peer_inject(const Peer *peer, const void *commands, size_t size)
{
    const ENetPeer *own = peer->peer;
    inject(peer->machine, peer->port,
           own->outgoingPeerID | own->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT,
           commands, size);
}

void inject_connect(uint32_t machine, uint16_t port)
{
    ENetProtocolConnect connect = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0xff,
                   ENET_HOST_TO_NET_16(1)},
        .mtu = ENET_HOST_TO_NET_32(DATAGRAM_MAX),
        .channelCount = ENET_HOST_TO_NET_32(CHANNEL_COUNT),
        .connectID = port};
    inject(machine, port, ENET_PROTOCOL_MAXIMUM_PEER_ID, &connect, sizeof connect);
}
