/* The real server and real clients in one process, with the simulated network between them. */
#pragma once

#include "host/host.h"
#include "simnet/simnet.h"

#include <muster.h>

enum {
    TESTBED_MAX_CLIENTS = 16,
    TESTBED_STEP_MS = 10
};

/* Client n is on simnet's machine n. */
typedef struct Testbed {
    Host *host;
    MusterClient *clients[TESTBED_MAX_CLIENTS];
    bool frozen[TESTBED_MAX_CLIENTS]; /* not updated */
    uint32_t client_count;
} Testbed;

/* Hosts the scenario, which it takes over. `config` may be NULL. */
bool testbed_open(Testbed *testbed, struct Scenario *scenario, const HostConfig *config,
                  Error *err);
void testbed_close(Testbed *testbed);

/* `path` is the same each way. */
MusterClient *testbed_connect(Testbed *testbed, MusterOptions options, SimnetPath path);

void testbed_step(Testbed *testbed, uint32_t milliseconds);
void testbed_run(Testbed *testbed, double seconds);

const Match *testbed_match(const Testbed *testbed);
const SimWorld *testbed_world(const Testbed *testbed);
