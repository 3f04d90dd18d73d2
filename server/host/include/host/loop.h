/* Runs a host on a libuv loop. */
#pragma once

#include "host/host.h"

#include <uv.h>

typedef struct HostLoop HostLoop;

/* Called after every host_step. */
typedef void HostStepped(void *context);

/* With `watch`, edits to the matches' scenario files are applied as they are saved. */
HostLoop *host_loop_start(Host *host, uv_loop_t *loop, bool watch, HostStepped *stepped,
                          void *context, Error *err);

/* It frees itself once the loop has run on. Let that happen before host_destroy. */
void host_loop_close(HostLoop *driver);

/* For another transport on that loop: what it joins, and how it asks for service. */
Net *host_net(Host *host);
void host_wake(Host *host);
