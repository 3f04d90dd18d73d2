/* Reloads each match whose scenario files have changed and then stayed as they are for a moment. */
#pragma once

#include "host/host.h"

#include <uv.h>

typedef struct Watch Watch;

Watch *watch_start(Host *host, uv_loop_t *loop);
/* Call it after each host_step, to follow matches as they come, go and are reloaded. */
void watch_update(Watch *watch);
void watch_close(Watch *watch);
