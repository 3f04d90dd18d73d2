/*
 * The WebSocket transport. libwebsockets calls at any time, and connections may change only within
 * net_service, so what arrives is queued and the host is woken.
 */
#pragma once

#include "addresses.h"
#include "host/loop.h"
#include "net/transport.h"

#include <libwebsockets.h>

/* One accepted socket. It lasts until both the socket and the connection have ended. */
typedef struct Peer {
    Connection connection; /* free while it only fetches files, and again once it is let go */
    struct lws *socket;    /* NULL once closed */
    ClientAddress address;
    bool upgraded;      /* and its connection is yet to start */
    bool hung_up;       /* to make room */
    Reason closing;     /* sent once the outbox is empty */
    Reason closed_with; /* by the peer */
    bool must_flush, close_sent;

    uint8_t message[1 + SEALED_PACKET_MAX + 1]; /* the one arriving; cut short if too large */
    size_t message_size;
    ByteWriter inbox, outbox; /* blobs */
    size_t outbox_sent;

    uint64_t ping_ms; /* when the last was queued, or answered */
    bool awaits_pong;
    uint32_t round_trip_ms, best_round_trip_ms;
} Peer;

typedef struct WebSockets {
    Transport transport;
    Host *host;
    ARRAY(Peer *) peers; /* the oldest first */
} WebSockets;

/* The host owns it. */
WebSockets *websockets_create(Host *host);
/* Set its `socket`, whose opaque data it must be. */
Peer *websockets_add(WebSockets *sockets, ClientAddress address);
/* Takes a libwebsockets callback, and returns what that should. */
int websockets_handle(WebSockets *sockets, Peer *peer, enum lws_callback_reasons reason,
                      const uint8_t *data, size_t size);
