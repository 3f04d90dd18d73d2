/* The web port: WebSocket players at /ws, and the page's files everywhere else. */
#pragma once

#include "common/flags.h"
#include "host/host.h"

#include <uv.h>

typedef struct Web Web;

/* Its texts must outlive the port. */
typedef struct WebConfig {
    int64_t port;                  /* negative for none; zero takes any free one */
    const char *folder;            /* NULL for the built page */
    const char *certificate, *key; /* PEM files; NULL for no TLS */
    FlagList origins;              /* of other pages that may connect; "*" for all */
    FlagList proxies;              /* ADDR or ADDR/BITS, whose X-Forwarded-For is believed */
} WebConfig;

/* `err` begins with the flag that is at fault. */
bool web_check_config(const WebConfig *config, Error *err);

/* Without a port it does nothing. Close and destroy it even if web_start fails. */
Web *web_create(const WebConfig *config, Host *host, uv_loop_t *loop);
bool web_start(Web *web, Error *err);

/* Let the loop run out between these two, and destroy the host after them. */
void web_close(Web *web);
void web_destroy(Web *web);
