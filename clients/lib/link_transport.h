/* What carries a link's packets: ENet in link_udp.c, or a WebSocket in the JavaScript kit. */
#pragma once

#include "link_internal.h"

/* How long to wait for an answer before connecting afresh. */
extern const uint32_t TRANSPORT_DIAL_MS;

/* Sets link->transport and link->server, or gives up. `address` may be NULL. */
bool transport_open(Link *link, const char *address);
void transport_close(Link *link);

/* Once in each poll. False while there is no address to connect to yet; it may give up. */
bool transport_prepare(Link *link, uint32_t elapsed_ms);

/* These act on the current attempt, and end it when the connection fails. */
void transport_connect(Link *link);
/* Tells the server the code, unless it is REASON_NONE. */
void transport_disconnect(Link *link, Reason code);

typedef struct TransportHandlers {
    void (*connected)(Link *link);
    void (*received)(Link *link, Channel channel, uint8_t *packet, size_t size);
} TransportHandlers;

/* Whether anything came from the server. */
bool transport_service(Link *link, TransportHandlers handlers);

/* Seals it, unless it is refused. */
bool transport_send(Link *link, Channel channel, const void *packet, size_t size);
void transport_flush(Link *link);

void transport_wait(Link *link, uint32_t timeout_ms);
