/* An HTTP client for the Agones sidecar, which is always on loopback. Nothing here blocks. */
#pragma once

#include "common/bytes.h"
#include "web/context.h"

typedef struct Sidecar {
    WebContext web;
    uint16_t port;
} Sidecar;

/* A request that can be made again and again, one at a time. It must outlive the sidecar. */
typedef struct SidecarCall {
    const char *method, *path;
    char body[64];
    /* Set for a stream, which has no deadline. */
    void (*heard_line)(void *context, const void *line, size_t size);
    void *context;

    bool under_way;
    int status; /* of the answer, once it is no longer under way; zero if none came */
    ByteWriter line;
} SidecarCall;

/* Close its `web` either way. */
bool sidecar_open(Sidecar *sidecar, uv_loop_t *loop, uint16_t port, Error *err);

/* Does nothing if the call is still under way. */
void sidecar_call(Sidecar *sidecar, SidecarCall *call);
