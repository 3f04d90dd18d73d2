#include "simnet/simnet.h"

#include "common/bytes.h"
#include "common/hash.h"
#include "common/memory.h"
#include "proto/datagram.h"

#include <assert.h>
#include <dlfcn.h>
#include <enet/enet.h>
#include <errno.h>
#include <string.h>

/* The program's definitions replace the shared library's only if they are exported. */
#define REPLACES_ENET __attribute__((visibility("default")))

/* Outside a simulation, passes the call on to ENet. */
#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

enum {
    FIRST_SOCKET = 1 << 24, /* far from any real descriptor */
    FIRST_PORT = 20000,
    DEFAULT_QUEUE_MS = 200,
    SOCKET_BUFFER_BYTES = 1 << 20,
    START_US = 1000000
};

typedef struct DelayedDatagram {
    struct DelayedDatagram *next;
    uint64_t arrives_us;
    ENetAddress from;
    size_t size;
    uint8_t data[];
} DelayedDatagram;

typedef struct Socket {
    bool open, is_server;
    uint32_t machine, bound_host;
    uint16_t port;
    DelayedDatagram *first, *last; /* in order of arrival */
    size_t held_bytes;
} Socket;

static struct Simnet {
    bool running;
    uint64_t random, now_us;
    uint32_t wall_offset_ms, machine;
    ARRAY(Socket) sockets;
    SimnetMachine machines[SIMNET_MACHINES];
    uint64_t busy_until_us[SIMNET_MACHINES][2];
    SimnetTap *tap;
    void *tap_context;
} net;

static void close_socket(Socket *socket)
{
    while (socket->first) {
        DelayedDatagram *next = socket->first->next;
        free(socket->first);
        socket->first = next;
    }
    socket->open = false;
}

void simnet_stop(void)
{
    for (uint32_t i = 0; i < net.sockets.count; i++) {
        close_socket(&net.sockets.items[i]);
    }
    free(net.sockets.items);
    memset(&net, 0, sizeof net);
}

void simnet_start(uint64_t seed)
{
    simnet_stop();
    net.running = true;
    net.random = seed;
    net.now_us = START_US;
}

SimnetMachine *simnet_machine(uint32_t number)
{
    assert(number < SIMNET_MACHINES);
    return &net.machines[number];
}

void simnet_use_machine(uint32_t number)
{
    assert(number < SIMNET_MACHINES);
    net.machine = number;
}

uint64_t simnet_now_us(void)
{
    return net.now_us;
}

uint64_t simnet_now_ms(void)
{
    return net.now_us / 1000;
}

void simnet_advance_us(uint64_t duration)
{
    net.now_us += duration;
}

void simnet_step_wall_clock(int32_t change_ms)
{
    net.wall_offset_ms += (uint32_t)change_ms;
}

void simnet_tap(SimnetTap *tap, void *context)
{
    net.tap = tap;
    net.tap_context = context;
}

static double random_fraction(void)
{
    net.random = hash_mix(net.random, 1);
    return hash_fraction(net.random);
}

static uint32_t machine_address(uint32_t machine)
{
    return ENET_HOST_TO_NET_32(0x7f000001 + machine);
}

static Socket *socket_at(uint16_t port)
{
    for (uint32_t i = 0; i < net.sockets.count; i++) {
        if (net.sockets.items[i].open && net.sockets.items[i].port == port) {
            return &net.sockets.items[i];
        }
    }
    return NULL;
}

static void enqueue(const SimnetDatagram *datagram, uint64_t arrives_us)
{
    Socket *to = socket_at(datagram->to_server ? datagram->server_port : datagram->client_port);
    if (!to || to->held_bytes > SOCKET_BUFFER_BYTES) {
        return;
    }
    DelayedDatagram *delayed = memory_alloc(1, sizeof *delayed + datagram->size);
    delayed->arrives_us = arrives_us;
    delayed->from = datagram->to_server
                        ? (ENetAddress){machine_address(datagram->machine), datagram->client_port}
                        : (ENetAddress){machine_address(0), datagram->server_port};
    delayed->size = datagram->size;
    memcpy(delayed->data, datagram->data, datagram->size);

    DelayedDatagram **place =
        to->first && to->last->arrives_us <= arrives_us ? &to->last->next : &to->first;
    while (*place && (*place)->arrives_us <= arrives_us) {
        place = &(*place)->next;
    }
    delayed->next = *place;
    *place = delayed;
    to->last = delayed->next ? to->last : delayed;
    to->held_bytes += delayed->size;
}

void simnet_inject(const SimnetDatagram *datagram)
{
    enqueue(datagram, net.now_us);
}

static void count(SimnetTraffic *traffic, const SimnetDatagram *datagram)
{
    traffic->datagrams++;
    traffic->bytes += datagram->size;
    traffic->largest = datagram->size > traffic->largest ? datagram->size : traffic->largest;
    size_t at = datagram_first_command(datagram->data, datagram->size);
    for (DatagramCommand command;
         at > 0 && datagram_read_command(datagram->data + at, datagram->size - at, &command);
         at += command.header_size + command.payload_size) {
        traffic->fragments += command.is_fragment;
        if (command.kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            traffic->reliable_bytes += command.payload_size;
        }
    }
}

/* Returns whether the datagram got through. */
static bool travel(const SimnetPath *path, const SimnetDatagram *datagram)
{
    uint64_t leaves_us = net.now_us;
    if (path->bytes_per_second > 0) {
        uint64_t *busy_until = &net.busy_until_us[datagram->machine][datagram->to_server];
        uint64_t queue_us = (path->queue_ms ? path->queue_ms : DEFAULT_QUEUE_MS) * UINT64_C(1000);
        if (*busy_until > net.now_us + queue_us) {
            return false;
        }
        leaves_us = *busy_until > net.now_us ? *busy_until : net.now_us;
        *busy_until = leaves_us += datagram->size * 1000000 / path->bytes_per_second;
    }
    if (random_fraction() < path->loss) {
        return false;
    }
    for (int copies = 1 + (random_fraction() < path->duplication); copies > 0; copies--) {
        enqueue(datagram,
                leaves_us +
                    (uint64_t)((path->delay_ms + random_fraction() * path->jitter_ms) * 1000));
    }
    return true;
}

static Socket *simulated(ENetSocket socket)
{
    bool ours = socket >= FIRST_SOCKET && (uint32_t)(socket - FIRST_SOCKET) < net.sockets.count;
    return ours ? &net.sockets.items[socket - FIRST_SOCKET] : NULL;
}

REPLACES_ENET int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                                   const ENetBuffer *buffers, size_t buffer_count)
{
    const Socket *from = simulated(socket);
    if (!from) {
        return REAL(enet_socket_send)(socket, address, buffers, buffer_count);
    }
    uint8_t data[SIMNET_DATAGRAM_MAX];
    SimnetDatagram datagram = {from->machine, from->port, address->port, true, data, 0};
    if (from->is_server) {
        uint32_t machine = (ENET_NET_TO_HOST_32(address->host) - 1) % SIMNET_MACHINES;
        datagram = (SimnetDatagram){machine, address->port, from->port, false, data, 0};
    }
    ByteWriter whole = writer_over(data, sizeof data);
    for (size_t i = 0; i < buffer_count; i++) {
        write_bytes(&whole, buffers[i].data, buffers[i].dataLength);
    }
    datagram.size = whole.size;
    SimnetMachine *machine = &net.machines[datagram.machine];
    const SimnetPath *path = datagram.to_server ? &machine->up : &machine->down;
    if (path->unroutable) {
        errno = ENETUNREACH;
        return -1;
    }
    SimnetTraffic *traffic = datagram.to_server ? &machine->sent : &machine->received;
    count(traffic, &datagram);
    bool passed = !net.tap || net.tap(net.tap_context, &datagram);
    traffic->lost += !(passed && travel(path, &datagram));
    return (int)datagram.size;
}

REPLACES_ENET int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                      size_t buffer_count)
{
    Socket *self = simulated(socket);
    if (!self) {
        return REAL(enet_socket_receive)(socket, address, buffers, buffer_count);
    }
    DelayedDatagram *delayed = self->first;
    if (!delayed || delayed->arrives_us > net.now_us) {
        return 0;
    }
    self->first = delayed->next;
    self->held_bytes -= delayed->size;
    int size = delayed->size <= buffers[0].dataLength ? (int)delayed->size : -1;
    if (size > 0) {
        memcpy(buffers[0].data, delayed->data, delayed->size);
        *address = delayed->from;
    }
    free(delayed);
    return size;
}

REPLACES_ENET ENetSocket enet_socket_create(ENetSocketType type)
{
    if (!net.running) {
        return REAL(enet_socket_create)(type);
    }
    uint32_t index = net.sockets.count;
    uint16_t port = (uint16_t)(FIRST_PORT + index);
    ARRAY_PUSH(&net.sockets, (Socket){.open = true, .machine = net.machine, .port = port});
    net.machines[net.machine].port = port;
    return (ENetSocket)(FIRST_SOCKET + index);
}

REPLACES_ENET int enet_socket_bind(ENetSocket socket, const ENetAddress *address)
{
    Socket *self = simulated(socket);
    if (!self) {
        return REAL(enet_socket_bind)(socket, address);
    }
    if (socket_at(address->port)) {
        errno = EADDRINUSE;
        return -1;
    }
    self->is_server = true;
    self->bound_host = address->host;
    self->port = address->port ? address->port : self->port;
    return 0;
}

REPLACES_ENET int enet_socket_get_address(ENetSocket socket, ENetAddress *address)
{
    const Socket *self = simulated(socket);
    if (!self) {
        return REAL(enet_socket_get_address)(socket, address);
    }
    *address = (ENetAddress){self->bound_host, self->port};
    return 0;
}

REPLACES_ENET int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value)
{
    return simulated(socket) ? 0 : REAL(enet_socket_set_option)(socket, option, value);
}

REPLACES_ENET void enet_socket_destroy(ENetSocket socket)
{
    Socket *self = simulated(socket);
    if (self) {
        close_socket(self);
    } else {
        REAL(enet_socket_destroy)(socket);
    }
}

REPLACES_ENET enet_uint32 enet_time_get(void)
{
    return net.running ? (enet_uint32)simnet_now_ms() + net.wall_offset_ms : REAL(enet_time_get)();
}

REPLACES_ENET void enet_time_set(enet_uint32 now)
{
    if (net.running) {
        net.wall_offset_ms = now - (enet_uint32)simnet_now_ms();
    } else {
        REAL(enet_time_set)(now);
    }
}
