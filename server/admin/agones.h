/* A host's life as an Agones GameServer: Ready, then Allocated, then Shutdown. */
#pragma once

#include "host/control.h"
#include "sidecar.h"

typedef struct AgonesCounter {
    SidecarCall call;
    int64_t told; /* the count in the latest call */
    bool warned;
} AgonesCounter;

typedef struct Agones {
    Host *host;
    Sidecar sidecar;
    uv_timer_t timer;
    uint64_t beats, beats_unready;
    bool started; /* the owner sets it once the first matches have loaded */
    bool is_ready, is_allocated, is_shut_down;
    SidecarCall ready, health, watch, shutdown;
    AgonesCounter matches, players;
} Agones;

/* Close it either way, and its sidecar's `web` again later. */
bool agones_open(Agones *agones, Host *host, uv_loop_t *loop, uint16_t port, Error *err);
void agones_close(Agones *agones);
