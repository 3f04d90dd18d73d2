#include "web/web.h"

#include "host/control.h"
#include "listener.h"
#include "origins.h"
#include "platform/files.h"
#include "responses.h"
#include "web/context.h"
#include "web/pages.h"
#include "websocket.h"

#include <errno.h>

enum {
    VISITORS_MAX = 256, /* sockets that are not connections: most are fetching files */
    SPARE_SOCKETS = 64
};

struct Web {
    WebConfig config;
    Host *host;
    uv_loop_t *loop;
    OriginRules origins;
    Listener listener;
    WebContext context;
    WebSockets *sockets;
};

static bool check_each(const char *flag, const FlagList *list, bool (*check)(const char *, Error *),
                       Error *err)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!check(list->items[i], err)) {
            error_add_context(err, "%s", flag);
            return false;
        }
    }
    return true;
}

static bool check_readable(const char *flag, const char *path, Error *err)
{
    FILE *file = platform_open_regular(path);
    return file ? fclose(file) == 0 : FAIL(err, "%s: %s: %s", flag, path, strerror(errno));
}

bool web_check_config(const WebConfig *config, Error *err)
{
    if (!config->certificate != !config->key) {
        return FAIL(err, "--web-%s: TLS needs both --web-cert and --web-key",
                    config->key ? "key" : "cert");
    }
    if (config->folder && platform_file_kind(config->folder, NULL) != FILE_KIND_FOLDER) {
        return FAIL(err, "--web-folder: %s is not a folder", config->folder);
    }
    return check_each("--web-origin", &config->origins, origin_check, err) &&
           check_each("--web-proxy", &config->proxies, proxy_check, err) &&
           (!config->key || (check_readable("--web-cert", config->certificate, err) &&
                             check_readable("--web-key", config->key, err)));
}

/* Empty if there is none. */
static char *header(struct lws *socket, enum lws_token_indexes name, char out[WEB_HEADER_MAX_BYTES])
{
    if (lws_hdr_copy(socket, out, WEB_HEADER_MAX_BYTES, name) <= 0) {
        *out = '\0';
    }
    return out;
}

static int confirm_upgrade(Web *web, Peer *peer, const char *protocol)
{
    struct lws *socket = peer->socket;
    char text[WEB_HEADER_MAX_BYTES], origin[WEB_HEADER_MAX_BYTES];
    if (strcasecmp(protocol, "websocket") != 0 ||
        strcmp(header(socket, WSI_TOKEN_GET_URI, text), "/ws") != 0) {
        return respond_with_text(socket, 400, "The only upgrade is to a WebSocket, at /ws.\n");
    }
    ClientAddress address = client_address_forwarded(
        &web->config.proxies, peer->address, header(socket, WSI_TOKEN_X_FORWARDED_FOR, text));
    if (!origin_is_allowed(&web->origins, header(socket, WSI_TOKEN_ORIGIN, origin),
                           header(socket, WSI_TOKEN_HOST, text))) {
        log_write(host_config(web->host)->log, LOG_WARNING, NULL,
                  "refused %s: its page is from %.200s, which --web-origin does not list",
                  address.text, origin);
        return respond_with_text(socket, 403, "Pages from this origin may not connect.\n");
    }
    peer->address = address;
    return 0;
}

static int answer_request(Web *web, struct lws *socket, const char *path)
{
    if (strcmp(path, "/ws") == 0) {
        return respond_with_text(socket, 426, "Players connect here with a WebSocket.\n");
    }
    if (web->config.folder) {
        return respond_with_file(socket, web->config.folder, path,
                                 "The server's --web-folder has no index.html.\n");
    }
    char folder[PAGE_PATH_SIZE];
    page_folder("web", folder);
    return respond_with_file(socket, folder, path, PAGE_NOT_BUILT);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size)
{
    (void)user;
    Peer *peer = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!peer) {
        return 0;
    }
    Web *web = lws_context_user(lws_get_context(socket));
    peer->socket = socket;
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(web, peer, data);
    case LWS_CALLBACK_HTTP:
        return answer_request(web, socket, data);
    case LWS_CALLBACK_HTTP_FILE_COMPLETION:
        return lws_http_transaction_completed(socket) ? -1 : 0;
    default:
        return websockets_handle(web->sockets, peer, reason, data, size);
    }
}

/* Refusing the new instead would let idle sockets lock everybody out. */
static void drop_oldest_visitor(WebSockets *sockets, uint32_t most)
{
    Peer *oldest = NULL;
    uint32_t count = 0;
    for (uint32_t i = sockets->peers.count; i-- > 0;) {
        Peer *peer = sockets->peers.items[i];
        if (peer->socket && !peer->hung_up && peer->connection.stage == STAGE_FREE) {
            oldest = peer;
            count++;
        }
    }
    if (oldest && count > most) {
        oldest->hung_up = true;
        listener_hang_up(lws_get_socket_fd(oldest->socket));
    }
}

static void on_accepted(void *context, uv_os_sock_t socket, struct sockaddr_in from)
{
    Web *web = context;
    if (listener_is_short_of_files(socket)) {
        log_write(host_config(web->host)->log, LOG_WARNING, NULL,
                  "the web port is dropping connections: raise the limit on open files");
        listener_refuse(socket);
        drop_oldest_visitor(web->sockets, 0); /* so that its next try gets in */
        return;
    }
    Peer *peer = websockets_add(web->sockets, client_address(&web->config.proxies, from));
    peer->socket = lws_adopt_descriptor_vhost_via_info(
        &(lws_adopt_desc_t){.vh = web->context.host,
                            .type = LWS_ADOPT_HTTP | LWS_ADOPT_SOCKET | LWS_ADOPT_ALLOW_SSL,
                            .fd.sockfd = socket,
                            .opaque = peer});
    drop_oldest_visitor(web->sockets, VISITORS_MAX);
}

Web *web_create(const WebConfig *config, Host *host, uv_loop_t *loop)
{
    Web *web = memory_alloc(1, sizeof *web);
    web->config = *config;
    web->host = host;
    web->loop = loop;
    web->listener = (Listener){.accepted = on_accepted, .context = web};
    return web;
}

bool web_start(Web *web, Error *err)
{
    const WebConfig *config = &web->config;
    if (config->port < 0) {
        return true;
    }
    const HostConfig *host = host_config(web->host);
    const WebContextOptions options = {
        on_event, web, host->limits.clients + host->limits.newcomers + VISITORS_MAX + SPARE_SOCKETS,
        config->certificate, config->key};
    if (!web_context_open(&web->context, web->loop, &options, err) ||
        !listener_open(&web->listener, web->loop, host->bind, (uint16_t)config->port, err)) {
        return false;
    }
    web->sockets = websockets_create(web->host);
    /* Any site can point its own name at loopback, and its page would then pass for ours. */
    bool loopback = host_socket(web->host)->is_loopback;
    web->origins = (OriginRules){.listed = &config->origins,
                                 .own_page = !loopback || config->key || config->proxies.count > 0,
                                 .local_pages = loopback};
    log_write(host->log, LOG_NOTICE, NULL, "web port at http%s://%s", config->key ? "s" : "",
              client_address(&config->proxies, web->listener.address).text);
    return true;
}

void web_close(Web *web)
{
    listener_close(&web->listener);
    web_context_close(&web->context);
}

void web_destroy(Web *web)
{
    web_context_close(&web->context);
    free(web);
}
