/* A libwebsockets context on our own libuv loop. */
#pragma once

#include "common/error.h"

#include <libwebsockets.h>
#include <uv.h>

enum {
    WEB_MAX_SOCKETS = 192
};

/* Zero is closed. It must not move while open. */
typedef struct Web {
    struct lws_context *context;
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    void *loops[1];
} Web;

bool web_open(Web *web, uv_loop_t *loop, lws_callback_function *callback, Error *err);

/* Call it twice, and let the loop run out between: the second call is the one that frees. */
void web_close(Web *web);
