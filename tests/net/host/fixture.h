/* A whole server without threads, and clients' links to it, on a simulated network. */
#pragma once

#include "host/control.h"
#include "link.h"
#include "simnet/simnet.h"

#include <criterion/criterion.h>
#include <stdio.h>

enum {
    CLIENTS_MAX = 128
};

typedef struct Client {
    Link *link;
    const LinkStatus *status;
    uint32_t machine; /* its own, with its own paths */
    bool paused;
    uint32_t messages, snapshots;
    uint32_t map_width; /* from the latest setup, like the seat */
    uint8_t team, seat;
} Client;

typedef struct HostFixture {
    HostConfig config; /* read when the host is first needed */
    Host *host;
    Client clients[CLIENTS_MAX];
    uint32_t client_count;
} HostFixture;

extern HostFixture fixture;

void fixture_begin(void);
void fixture_end(void);
#define HOST_SUITE(name) TestSuite(name, .init = fixture_begin, .fini = fixture_end, .timeout = 120)

Host *host(void);
/* Stops it as SIGTERM does. */
void stop_host(void);

/* Two seats of blue and one of red, whose squads set off at each other. `more` adds keys. */
const char *scenario_file(const char *name, int width, const char *more);
/* A standing match of that scenario. */
void host_duel(const char *name);
void host_file(const char *name, const char *path);

void run_ms(uint32_t duration);
Client *dial(LinkConfig config);
/* Dials, and runs until it is in or closed. */
Client *try_join(LinkConfig config);
Client *join(LinkConfig config);
void leave(Client *client);
void cut_off(const Client *client, bool cut);

#define expect_closed(client, why)                                       \
    do {                                                                 \
        const LinkStatus *closed = (client)->status;                     \
        cr_expect_eq(closed->state, LINK_CLOSED);                        \
        cr_expect_str_eq(reason_name(closed->reason), reason_name(why)); \
        cr_expect_str_not_empty(closed->text);                           \
    } while (0)

HostMatchInfo match_info(const char *name);

typedef struct RecordedReply {
    uint32_t calls;
    HostResult result;
    char message[1024];
} RecordedReply;

HostReply reply_into(RecordedReply *answer);

/* A key made of one repeated hex digit for each given. */
KeyRing key_ring(const char *digits);
/* Valid until the next call. An `expires` of zero is in five minutes. */
const char *token_for(const KeyRing *keys, TokenClaims claims);

/* Counts the datagrams from now on that hold the text. */
const uint32_t *overhear(const char *text);
