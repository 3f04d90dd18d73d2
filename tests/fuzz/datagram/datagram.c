/*
 * Datagrams into a real host: the filter, ENet and the handshake. Each is a byte that gives its
 * sender and the time since the last, and then a blob.
 */
#include "fuzz.h"
#include "net/udp.h"
#include "simnet/simnet.h"

#include <stdlib.h>
#include <string.h>

static Reason check_hello(void *context, const Hello *hello, NetTerms *terms)
{
    (void)context;
    terms->sealed = hello->credential.kind == CREDENTIAL_TOKEN;
    terms->password = hello->role == ROLE_DIRECTOR ? "secret" : NULL;
    return REASON_NONE;
}

static void arrived(void *context, Connection *connection, const Hello *hello)
{
    (void)context, (void)hello;
    net_adopt(connection, connection);
    net_welcome(connection, &(Welcome){0});
}

static void received(void *owner, Channel channel, const uint8_t *packet, size_t size)
{
    if (size > PACKET_MAX || channel >= CHANNEL_COUNT || !packet_is_well_framed(packet, size)) {
        abort();
    }
    net_send(owner, channel, packet, size);
}

static void lost(void *owner, Reason reason)
{
    if (!owner || reason == REASON_NONE || reason >= REASON_COUNT) {
        abort();
    }
}

static uint8_t challenge_random[RANDOM_SIZE];

static bool overhear_challenge(void *context, const SimnetDatagram *datagram)
{
    (void)context;
    const uint8_t start[] = {MESSAGE_CHALLENGE, RANDOM_SIZE + 2, 0};
    const uint8_t *found = memmem(datagram->data, datagram->size, start, sizeof start);
    if (found && found + sizeof start + RANDOM_SIZE <= datagram->data + datagram->size) {
        memcpy(challenge_random, found + sizeof start, RANDOM_SIZE);
    }
    return true;
}

/* The input cannot know the challenge, so it marks where the echo goes. */
static void fill_in_echo(uint8_t *data, size_t size)
{
    uint8_t *mark = memmem(data, size, "ECHO", 4);
    if (mark && mark + RANDOM_SIZE <= data + size) {
        memcpy(mark, challenge_random, RANDOM_SIZE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    simnet_start(1);
    simnet_tap(overhear_challenge, NULL);
    NetLimits limits = net_default_limits();
    limits.clients = limits.newcomers = 2;
    limits.packets_per_second = 20;
    NetHandler handler = {
        .check_hello = check_hello, .arrived = arrived, .received = received, .lost = lost};
    Net *net = net_create(&limits, &handler);
    udp_listen(net, "127.0.0.1", DEFAULT_PORT, &(UdpSocket){0}, &(Error){0});

    for (ByteReader in = reader_over(data, size); in.left > 0;) {
        uint8_t control = read_u8(&in), bytes[SIMNET_DATAGRAM_MAX];
        size_t length = read_varint(&in, sizeof bytes);
        const uint8_t *datagram = read_bytes(&in, length);
        /* The host has the kernel discard empty ones, and this network has no kernel. */
        if (datagram && length > 0) {
            memcpy(bytes, datagram, length);
            fill_in_echo(bytes, length);
            simnet_inject(
                &(SimnetDatagram){0, 1000 + control % 8, DEFAULT_PORT, true, bytes, length});
        }
        simnet_advance_us(control / 16 * 250000);
        if (control & 8) {
            continue; /* it shares a service call with the next */
        }
        net_service(net, simnet_now_ms());
        net_flush(net);
    }
    /* Whatever came, silence must free every slot. */
    for (int i = 0; i < 4 + (int)size / 256; i++) {
        simnet_advance_us(11000000);
        net_service(net, simnet_now_ms());
    }
    if (net_counters(net)->clients + net_counters(net)->newcomers != 0) {
        abort();
    }
    net_destroy(net);
    simnet_stop();
    return 0;
}
