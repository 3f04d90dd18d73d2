/* The host as operators reach it: the admin port, and the sidecar of an Agones fleet. */
#pragma once

#include "host/host.h"

#include <uv.h>

enum {
    ADMIN_TOKEN_MIN = 16,
    ADMIN_TOKEN_MAX = 255
};

typedef struct Admin Admin;

/* Its texts must outlive the admin. */
typedef struct AdminConfig {
    const char *bind;
    int32_t port;         /* negative for no admin port; zero takes any free one */
    const char *token;    /* NULL turns the JSON interface off */
    uint16_t agones_port; /* zero outside Agones */
} AdminConfig;

/* Whether it is long enough, and fit for a header. `err` quotes nothing. */
bool admin_check_token(const char *token, Error *err);

/* With neither port it does nothing. Close and destroy it even if admin_start fails. */
Admin *admin_create(const AdminConfig *config, Host *host, uv_loop_t *loop);
bool admin_start(Admin *admin, Error *err);

/* The first matches have loaded. */
void admin_set_ready(Admin *admin);

/* Under Agones a finished server waits for SIGTERM, because its container would be restarted. */
bool admin_awaits_signal(const Admin *admin);

/* Under Agones, the sidecar has yet to hear that the server is done. */
bool admin_owes_shutdown(const Admin *admin);

/* Let the loop run out between these two. */
void admin_close(Admin *admin);
void admin_destroy(Admin *admin);
