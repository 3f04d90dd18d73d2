/* A TCP port. libwebsockets' own would not say why it failed, or let us choose whom to drop. */
#pragma once

#include "common/error.h"

#include <uv.h>

/* Takes over the socket. */
typedef void ListenerAccepted(void *context, uv_os_sock_t socket, struct sockaddr_in from);

typedef struct Listener {
    bool is_open;
    struct sockaddr_in address;
    uv_os_sock_t socket;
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

void listener_refuse(uv_os_sock_t socket);
/* Ends an accepted socket's connection, so that whoever owns the socket closes it. */
void listener_hang_up(uv_os_sock_t socket);
/* Whether this new socket leaves so few descriptors that saves might get none. */
bool listener_is_short_of_files(uv_os_sock_t socket);
