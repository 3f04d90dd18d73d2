/* A TCP port. libwebsockets' own would not say why it failed, or let us choose whom to drop. */
#pragma once

#include "net/net.h"

#include <uv.h>

/* Takes over the socket, which does not block. */
typedef void ListenerAccepted(void *context, int socket);

typedef struct Listener {
    bool is_open, is_loopback;
    char address[NET_ADDRESS_SIZE];
    int socket;
    uv_poll_t poll;
    uv_timer_t rest;
    ListenerAccepted *accepted;
    void *context;
} Listener;

/* Set `accepted` and `context` first. */
bool listener_open(Listener *listener, uv_loop_t *loop, const char *bind, uint16_t port,
                   Error *err);
/* Its memory must last until the loop has run on. */
void listener_close(Listener *listener);
