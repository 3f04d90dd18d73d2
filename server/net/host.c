#include "internal.h"

#include "common/integer.h"
#include "common/memory.h"

#include <asm/socket.h>
#include <errno.h>
#include <linux/filter.h>
#include <stdio.h>
#include <string.h>

enum {
    SOCKET_BUFFER_BYTES = 4 << 20,
    UDP_HEADER_BYTES = 8,
    SWEEP_MS = 50,
    /* ENet's passes stop early at a connect, a disconnect or a socket error, so we repeat them. */
    PASSES_MAX = 32,
    /* Beyond an address's limit, so that those who exceed it can be told so. */
    SPARE_SLOTS_PER_ADDRESS = 32
};

/* ENet's intercept callback has no user pointer. */
static _Thread_local Net *in_service;

NetLimits net_default_limits(void)
{
    return (NetLimits){.clients = 1024,
                       .newcomers = 512,
                       .clients_per_address = 256,
                       .unsent_bytes = 1 << 20,
                       .packets_per_second = 5000,
                       .bytes_per_second = 512 << 10,
                       .handshake_ms = 3000,
                       .silence_ms = 10000};
}

const char *net_drop_name(NetDrop drop)
{
    static const char *const names[NET_DROP_COUNT] = {
        "malformed", "stranger",  "oversized", "empty",    "far_ahead",
        "rate",      "half_open", "forged",    "replayed", "socket"};
    return names[drop];
}

void address_format(const ENetAddress *address, char text[NET_ADDRESS_SIZE])
{
    const uint8_t *part = (const uint8_t *)&address->host;
    snprintf(text, NET_ADDRESS_SIZE, "%u.%u.%u.%u:%u", part[0], part[1], part[2], part[3],
             address->port);
}

static int intercept(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    enet->receivedDataLength = filter_datagram(in_service, &enet->receivedAddress,
                                               enet->receivedData, enet->receivedDataLength);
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
    return enet_address_set_host_ip(address, bind) == 0 ||
           (!strchr(bind, ':') && *bind && enet_address_set_host(address, bind) == 0) ||
           FAIL(err, "\"%s\" is not an IPv4 address or a known name", bind);
}

bool net_check_address(const char *bind, Error *err)
{
    return resolve(bind, &(ENetAddress){0}, err);
}

/*
 * ENet takes an empty datagram to mean that there are no more, so a stream of them would have it
 * read one for each service call. The kernel can discard them first.
 */
static void discard_empty_datagrams(ENetSocket socket)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program);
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
        error_set(err, "cannot listen on %s:%u: %s", bind, port, explain_bind_failure(errno));
        return NULL;
    }
    enet->intercept = intercept;
    enet->duplicatePeers = limits->clients_per_address + SPARE_SLOTS_PER_ADDRESS;
    enet->maximumPacketSize = SEALED_PACKET_MAX;
    enet->maximumWaitingData = WAITING_BYTES_MAX;
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    discard_empty_datagrams(enet->socket);
    return enet;
}

Net *net_create(const char *bind, uint16_t port, const NetLimits *limits, const NetHandler *handler,
                Error *err)
{
    if (limits->clients + limits->newcomers > NET_MAX_SLOTS) {
        error_set(err, "clients and newcomers together may be at most %d", NET_MAX_SLOTS);
        return NULL;
    }
    if (enet_initialize() != 0 || !secrets_init()) {
        error_set(err, "cannot start ENet and libsodium");
        return NULL;
    }
    ENetHost *enet = open_enet(bind, port, limits, err);
    if (!enet) {
        return NULL;
    }
    Net *host = memory_alloc(1, sizeof *host);
    *host = (Net){.enet = enet, .limits = *limits, .handler = *handler};
    host->connections = memory_alloc(enet->peerCount, sizeof *host->connections);
    host->slot_count = enet->peerCount;
    enet->peerCount = 1;
    address_format(&enet->address, host->address);
    return host;
}

void net_destroy(Net *host)
{
    if (!host) {
        return;
    }
    host->handler = (NetHandler){0};
    for (size_t slot = 0; slot < host->enet->peerCount; slot++) {
        if (host->connections[slot].stage != STAGE_FREE) {
            connection_abort(&host->connections[slot], REASON_SHUTDOWN);
        }
    }
    host->enet->peerCount = host->slot_count;
    enet_host_destroy(host->enet);
    free(host->connections);
    free(host);
}

static void handle_event(Net *host, const ENetEvent *event)
{
    Connection *connection = &host->connections[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        connection_connected(host, event->peer);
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
static bool run_pass(Net *host)
{
    ENetEvent event;
    in_service = host;
    int result = enet_host_service(host->enet, &event, 0);
    in_service = NULL;
    if (result <= 0) {
        host->counters.drops[NET_DROP_SOCKET] += result < 0;
        return result < 0;
    }
    /* A packet is reported only once the socket is drained, or 256 datagrams have been read. */
    bool stopped_early = event.type != ENET_EVENT_TYPE_RECEIVE;
    do {
        handle_event(host, &event);
    } while (enet_host_check_events(host->enet, &event) > 0);
    return stopped_early;
}

/* ENet's totals have 32 bits. */
static void move_total(uint64_t *counter, enet_uint32 *total)
{
    *counter += *total;
    *total = 0;
}

static void count_traffic(Net *host)
{
    move_total(&host->counters.bytes_sent, &host->enet->totalSentData);
    move_total(&host->counters.bytes_received, &host->enet->totalReceivedData);
    move_total(&host->counters.datagrams_sent, &host->enet->totalSentPackets);
    move_total(&host->counters.datagrams_received, &host->enet->totalReceivedPackets);
}

void net_service(Net *host, uint64_t now_ms)
{
    /* Left alone, ENet follows the wall clock, and a step in that disconnects everybody. */
    enet_time_set((enet_uint32)now_ms);
    host->now_ms = now_ms;

    for (int pass = 0; pass < PASSES_MAX && run_pass(host); pass++) {
    }
    /* A pass that failed may have left events behind. */
    for (ENetEvent event; enet_host_check_events(host->enet, &event) > 0;) {
        handle_event(host, &event);
    }
    if (host->must_sweep || now_ms >= host->swept_ms + SWEEP_MS) {
        host->must_sweep = false;
        host->swept_ms = now_ms;
        sweep_connections(host);
    }
    count_traffic(host);
}

void net_flush(Net *host)
{
    if (!host->must_flush) {
        return;
    }
    host->must_flush = false;
    /* A failed send skips every later peer, and only errno shows it. */
    for (int pass = 0; pass < PASSES_MAX; pass++) {
        errno = 0;
        enet_host_flush(host->enet);
        if (errno == 0 || errno == EAGAIN) {
            break;
        }
        host->counters.drops[NET_DROP_SOCKET]++;
    }
    count_traffic(host);
}

uint64_t net_due(const Net *host)
{
    if (host->must_sweep) {
        return host->now_ms;
    }
    bool has_peers = host->counters.clients + host->counters.newcomers > 0;
    return has_peers ? host->swept_ms + SWEEP_MS : UINT64_MAX;
}

int net_socket(const Net *host)
{
    return host->enet->socket;
}

uint16_t net_port(const Net *host)
{
    return host->enet->address.port;
}

const char *net_address(const Net *host)
{
    return host->address;
}

bool net_is_loopback(const Net *host)
{
    return ENET_NET_TO_HOST_32(host->enet->address.host) >> 24 == 127;
}

static uint32_t buffer_size(const Net *host, int option)
{
    int size = 0;
    socklen_t length = sizeof size;
    getsockopt(host->enet->socket, SOL_SOCKET, option, &size, &length);
    return (uint32_t)size;
}

uint32_t net_buffer_size(const Net *host)
{
    return u32_min(buffer_size(host, SO_RCVBUF), buffer_size(host, SO_SNDBUF));
}

const NetCounters *net_counters(const Net *host)
{
    return &host->counters;
}
