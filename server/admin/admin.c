#include "admin/admin.h"

#include "agones.h"
#include "common/memory.h"
#include "routes.h"

#include <stdlib.h>

struct Admin {
    AdminConfig config;
    uv_loop_t *loop;
    Routes routes;

    HttpServer http;
    Agones agones;
};

bool admin_check_token(const char *token, Error *err)
{
    size_t length = 0;
    while (token[length] > ' ' && token[length] <= '~') {
        length++;
    }
    return (!token[length] && length >= ADMIN_TOKEN_MIN && length <= ADMIN_TOKEN_MAX) ||
           FAIL(err,
                "the admin token must be %d to %d ASCII characters with no space; "
                "`muster token --new-key` prints one",
                ADMIN_TOKEN_MIN, ADMIN_TOKEN_MAX);
}

Admin *admin_create(const AdminConfig *config, Host *host, uv_loop_t *loop)
{
    Admin *admin = memory_alloc(1, sizeof *admin);
    *admin = (Admin){*config, loop, .routes = {.host = host, .token = config->token}};
    return admin;
}

static bool open_port(Admin *admin, Error *err)
{
    const AdminConfig *config = &admin->config;

    admin->http = (HttpServer){.handler = routes_handle, .context = &admin->routes};
    if (!http_open(&admin->http, admin->loop, config->bind, (uint16_t)config->port, err)) {
        return false;
    }
    Log *log = host_config(admin->routes.host)->log;
    const struct sockaddr_in *address = &admin->http.address;
    char host[INET_ADDRSTRLEN];
    uv_ip4_name(address, host, sizeof host);
    log_write(log, LOG_NOTICE, NULL, "admin port at http://%s:%u", host, ntohs(address->sin_port));
    if (config->token && ntohl(address->sin_addr.s_addr) >> 24 != 127) {
        log_write(log, LOG_WARNING, NULL,
                  "the admin port is open beyond loopback and is not encrypted: keep it on a "
                  "private network");
    }
    return true;
}

bool admin_start(Admin *admin, Error *err)
{
    if (admin->config.port >= 0 && !open_port(admin, err)) {
        return false;
    }
    return admin->config.agones_port == 0 ||
           agones_open(&admin->agones, admin->routes.host, admin->loop, admin->config.agones_port,
                       err);
}

void admin_set_ready(Admin *admin)
{
    admin->routes.started = admin->agones.started = true;
}

bool admin_awaits_signal(const Admin *admin)
{
    return admin->config.agones_port != 0;
}

bool admin_owes_shutdown(const Admin *admin)
{
    return admin->agones.is_ready && !admin->agones.is_shut_down;
}

void admin_close(Admin *admin)
{
    if (admin->http.handler) {
        http_close(&admin->http);
    }
    if (admin->agones.host) {
        agones_close(&admin->agones);
    }
}

void admin_destroy(Admin *admin)
{

    web_context_close(&admin->agones.sidecar.web);
    writer_free(&admin->agones.watch.line);
    free(admin);
}
