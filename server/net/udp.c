#include "net/udp.h"

#include "common/integer.h"
#include "platform/sockets.h"
#include "udp_internal.h"

#include <errno.h>
#include <string.h>

enum {
    SOCKET_BUFFER_BYTES = 4 << 20,
    PACKET_BOOKKEEPING = 192, /* what ENet allocates beside a queued packet's bytes */
    /* ENet's passes stop early at a connect, a disconnect or a socket error, so we repeat them. */
    PASSES_MAX = 32,
    /* Beyond an address's limit, so that those who exceed it can be told so. */
    SPARE_SLOTS_PER_ADDRESS = 32
};

/* ENet's intercept callback has no user pointer. */
static _Thread_local Udp *in_service;

static int intercept(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    enet->receivedDataLength = udp_filter(in_service, &enet->receivedAddress, enet->receivedData,
                                          enet->receivedDataLength);
    return enet->receivedDataLength == 0;
}

static const char *explain_bind_failure(int cause)
{
    switch (cause) {
    case EADDRINUSE:
        return "the port is already in use";
    case EADDRNOTAVAIL:
        return "that is not an address of this machine";
    default:
        return strerror(cause);
    }
}

static bool resolve(const char *bind, ENetAddress *address, Error *err)
{
    return (!strchr(bind, ':') && *bind && enet_address_set_host(address, bind) == 0) ||
           FAIL(err, "\"%s\" is not an IPv4 address or a known name", bind);
}

bool udp_check_address(const char *bind, Error *err)
{
    return (enet_initialize() == 0 || FAIL(err, "cannot start ENet")) &&
           resolve(bind, &(ENetAddress){0}, err);
}

static void handle_event(Udp *udp, const ENetEvent *event)
{
    Connection *connection = &udp->slots[event->peer->incomingPeerID].connection;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        udp_slot_connected(udp, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        connection_receive(connection, event->channelID, event->packet->data,
                           event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (event->data == REASON_LEFT || event->data == REASON_TAMPERED) {
        connection_gone(connection, event->data);
    } else {
        connection_gone(connection, REASON_TIMED_OUT);
    }
}

/* Returns whether another pass may find more to do. */
static bool run_pass(Udp *udp)
{
    ENetEvent event;
    in_service = udp;
    int result = enet_host_service(udp->enet, &event, 0);
    in_service = NULL;
    if (result <= 0) {
        udp->net->counters.drops[NET_DROP_SOCKET] += result < 0;
        return result < 0;
    }
    /* A packet is reported only once the socket is drained, or 256 datagrams have been read. */
    bool stopped_early = event.type != ENET_EVENT_TYPE_RECEIVE;
    do {
        handle_event(udp, &event);
    } while (enet_host_check_events(udp->enet, &event) > 0);
    return stopped_early;
}

/* ENet's totals have 32 bits. */
static void move_total(uint64_t *counter, enet_uint32 *total)
{
    *counter += *total;
    *total = 0;
}

static void count_traffic(Udp *udp)
{
    move_total(&udp->net->counters.bytes_sent, &udp->enet->totalSentData);
    move_total(&udp->net->counters.bytes_received, &udp->enet->totalReceivedData);
    move_total(&udp->net->counters.datagrams_sent, &udp->enet->totalSentPackets);
    move_total(&udp->net->counters.datagrams_received, &udp->enet->totalReceivedPackets);
}

static void service(Transport *transport)
{
    Udp *udp = (Udp *)transport;
    /* Left alone, ENet follows the wall clock, and a step in that disconnects everybody. */
    enet_time_set((enet_uint32)udp->net->now_ms);

    for (int pass = 0; pass < PASSES_MAX && run_pass(udp); pass++) {
    }
    /* A pass that failed may have left events behind. */
    for (ENetEvent event; enet_host_check_events(udp->enet, &event) > 0;) {
        handle_event(udp, &event);
    }
    if (udp->net->now_ms >= udp->net->sweep_due_ms) {
        udp_slots_sweep(udp);
    }
    count_traffic(udp);
}

static void flush(Transport *transport)
{
    Udp *udp = (Udp *)transport;
    if (!udp->must_flush) {
        return;
    }
    udp->must_flush = false;
    /* A failed send skips every later peer, and only errno shows it. */
    for (int pass = 0; pass < PASSES_MAX; pass++) {
        errno = 0;
        enet_host_flush(udp->enet);
        if (errno == 0 || errno == EAGAIN) {
            break;
        }
        udp->net->counters.drops[NET_DROP_SOCKET]++;
    }
    count_traffic(udp);
}

static void destroy(Transport *transport)
{
    Udp *udp = (Udp *)transport;
    udp->enet->peerCount = udp->slot_count;
    enet_host_destroy(udp->enet);
    free(udp->slots);
    free(udp);
}

static void forget_packet(ENetPacket *packet)
{
    ((UdpSlot *)packet->userData)->backlog -= packet->dataLength + PACKET_BOOKKEEPING;
}

static void send_packet(Connection *connection, Channel channel, const uint8_t *packet, size_t size)
{
    UdpSlot *slot = (UdpSlot *)connection;
    /* ENet holds back, and in time resends, unreliable packets unless they are unsequenced. */
    ENetPacket *queued = enet_packet_create(
        packet, size,
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!queued) {
        connection_fail_later(connection, REASON_BACKLOG);
        return;
    }
    queued->userData = slot;
    queued->freeCallback = forget_packet;
    slot->backlog += size + PACKET_BOOKKEEPING;
    ((Udp *)connection->transport)->must_flush = true;
    if (enet_peer_send(slot->peer, channel, queued) != 0) {
        enet_packet_destroy(queued);
    }
}

static void close_peer(Connection *connection, Reason reason, CloseMode mode)
{
    ENetPeer *peer = ((UdpSlot *)connection)->peer;
    if (connection->stage == STAGE_HALF_OPEN) {
        enet_peer_reset(peer); /* its address may be forged, so it gets no answer */
    } else if (mode == CLOSE_NOW) {
        enet_peer_disconnect_now(peer, reason);
    } else {
        ((Udp *)connection->transport)->must_flush = true;
        (mode == CLOSE_AFTER_BACKLOG ? enet_peer_disconnect_later : enet_peer_disconnect)(peer,
                                                                                          reason);
    }
}

static NetPeerInfo peer_info(const Connection *connection)
{
    const UdpSlot *slot = (const UdpSlot *)connection;
    return (NetPeerInfo){slot->address, slot->peer->roundTripTime, slot->backlog,
                         (double)slot->peer->packetLoss / ENET_PEER_PACKET_LOSS_SCALE};
}

static ENetHost *open_enet(const char *bind, uint16_t port, const NetLimits *limits, Error *err)
{
    ENetAddress address = {.port = port};
    if (!resolve(bind, &address, err)) {
        return NULL;
    }
    /* Bandwidth figures stay at zero: any other value makes ENet discard snapshots. */
    ENetHost *enet =
        enet_host_create(&address, limits->clients + limits->newcomers, CHANNEL_COUNT, 0, 0);
    if (!enet) {
        error_set(err, "cannot listen on %s:%u: %s", bind, port,
                  explain_bind_failure(platform_socket_error()));
        return NULL;
    }
    enet->intercept = intercept;
    enet->duplicatePeers = limits->clients_per_address + SPARE_SLOTS_PER_ADDRESS;
    enet->maximumPacketSize = SEALED_PACKET_MAX;
    enet->maximumWaitingData = WAITING_BYTES_MAX;
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    platform_quiet_udp_socket((intptr_t)enet->socket);
    return enet;
}

static uint32_t buffer_size(ENetSocket socket, int option)
{
    int size = 0;
    getsockopt(socket, SOL_SOCKET, option, (void *)&size, (void *)&(uint32_t){sizeof size});
    return (uint32_t)size;
}

bool udp_listen(Net *net, const char *bind, uint16_t port, UdpSocket *socket, Error *err)
{
    if (enet_initialize() != 0 || !secrets_init()) {
        return FAIL(err, "cannot start ENet and libsodium");
    }
    ENetHost *enet = open_enet(bind, port, &net->limits, err);
    if (!enet) {
        return false;
    }
    Udp *udp = memory_alloc(1, sizeof *udp);
    *udp = (Udp){.transport = {service, flush, destroy, send_packet, close_peer, peer_info},
                 .net = net,
                 .enet = enet,
                 .slots = memory_alloc(enet->peerCount, sizeof *udp->slots),
                 .slot_count = enet->peerCount};
    enet->peerCount = 1;
    ARRAY_PUSH(&net->transports, &udp->transport);
    *socket = (UdpSocket){.descriptor = enet->socket,
                          .port = enet->address.port,
                          .is_loopback = ENET_NET_TO_HOST_32(enet->address.host) >> 24 == 127,
                          .buffer_size = u32_min(buffer_size(enet->socket, SO_RCVBUF),
                                                 buffer_size(enet->socket, SO_SNDBUF))};
    udp_format_address(&enet->address, socket->address);
    return true;
}
