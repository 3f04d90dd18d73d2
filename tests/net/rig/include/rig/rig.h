/* The real server and real clients in one process, with the simulated network between them. */
#pragma once

#include "host/host.h"
#include "simnet/simnet.h"

#include <muster.h>

enum {
    RIG_MAX_CLIENTS = 16,
    RIG_STEP_MS = 10
};

/* Client n is on simnet's machine n. */
typedef struct Rig {
    Host *host;
    MusterClient *clients[RIG_MAX_CLIENTS];
    bool frozen[RIG_MAX_CLIENTS]; /* not updated */
    uint32_t client_count;
} Rig;

/* Hosts the scenario, which it takes over. `config` may be NULL. */
bool rig_open(Rig *rig, struct Scenario *scenario, const HostConfig *config, Error *err);
void rig_close(Rig *rig);

/* `path` is the same each way. */
MusterClient *rig_connect(Rig *rig, MusterOptions options, SimnetPath path);

void rig_step(Rig *rig, uint32_t milliseconds);
void rig_run(Rig *rig, double seconds);

const Match *rig_match(const Rig *rig);
const SimWorld *rig_world(const Rig *rig);
