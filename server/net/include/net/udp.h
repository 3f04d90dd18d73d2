/* The ENet transport. */
#pragma once

#include "net/net.h"

typedef struct UdpSocket {
    intptr_t descriptor;
    uint16_t port;
    char address[NET_ADDRESS_SIZE];
    bool is_loopback;
    uint32_t buffer_size; /* what the kernel granted for the smaller of the two, in bytes */
} UdpSocket;

/* Whether it is a name or an IPv4 address, so that a slip can be told from a busy port. */
bool udp_check_address(const char *bind, Error *err);

/* Port 0 takes any free one. The socket lasts until net_destroy. */
bool udp_listen(Net *net, const char *bind, uint16_t port, UdpSocket *socket, Error *err);
