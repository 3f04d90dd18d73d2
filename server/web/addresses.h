/* A client's address: its socket's, or the one that a trusted proxy reports. */
#pragma once

#include "common/flags.h"
#include "net/net.h"

#include <uv.h>

typedef struct ClientAddress {
    char text[NET_ADDRESS_SIZE];
    uint64_t key; /* for Connection.address_key */
    bool is_trusted_proxy;
} ClientAddress;

bool proxy_check(const char *range, Error *err);

ClientAddress client_address(const FlagList *proxies, struct sockaddr_in from);
/* Follows an X-Forwarded-For, which it cuts up, as far back as trusted proxies wrote it. */
ClientAddress client_address_forwarded(const FlagList *proxies, ClientAddress from, char *header);
