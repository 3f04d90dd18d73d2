/* A libwebsockets context on our own libuv loop. It listens on no port itself. */
#pragma once

#include "common/error.h"

#include <libwebsockets.h>
#include <uv.h>

enum {
    WEB_HEADER_MAX_BYTES = 8192
};

/* Zero is closed. It must not move while open. */
typedef struct WebContext {
    struct lws_context *context;
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    void *loops[1];
} WebContext;

typedef struct WebContextOptions {
    lws_callback_function *callback;
    void *user; /* for lws_context_user */
    uint32_t max_sockets;
    const char *certificate, *key; /* PEM files, to serve TLS */
} WebContextOptions;

/* It leaves the working folder for a moment, so call it before any match begins to load. */
bool web_context_open(WebContext *web, uv_loop_t *loop, const WebContextOptions *options,
                      Error *err);

/* Call it twice, and let the loop run out between: the second call is the one that frees. */
void web_context_close(WebContext *web);
