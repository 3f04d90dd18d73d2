#include "sidecar.h"

#include <string.h>

enum {
    SOCKETS_MAX = 192,
    DEADLINE_SECONDS = 3,
    LINE_MAX_BYTES = 1 << 20 /* Kubernetes allows an object 256 KiB of annotations */
};

static bool add_headers(struct lws *wsi, const SidecarCall *call, unsigned char **at, size_t room)
{
    static const unsigned char type[] = "application/json";
    if (!*call->body) {
        return true;
    }
    unsigned char *end = *at + room;
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_CONTENT_TYPE, type, sizeof type - 1, at,
                                        end) == 0 &&
           lws_add_http_header_content_length(wsi, strlen(call->body), at, end) == 0;
}

static bool send_body(struct lws *wsi, const SidecarCall *call)
{
    unsigned char buffer[LWS_PRE + sizeof call->body];
    memcpy(buffer + LWS_PRE, call->body, sizeof call->body);
    lws_client_http_body_pending(wsi, 0);
    return lws_write(wsi, buffer + LWS_PRE, strlen(call->body), LWS_WRITE_HTTP_FINAL) >= 0;
}

/* What it reads comes back through LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ, without the chunking. */
static bool receive(struct lws *wsi)
{
    char buffer[LWS_PRE + 4096], *start = buffer + LWS_PRE;
    int size = sizeof buffer - LWS_PRE;
    return lws_http_client_read(wsi, &start, &size) >= 0;
}

static bool split_lines(SidecarCall *call, const char *bytes, size_t size)
{
    for (const char *end; (end = memchr(bytes, '\n', size)); bytes = end + 1) {
        write_bytes(&call->line, bytes, end - bytes);
        if (call->line.size > 0) {
            call->heard_line(call->context, call->line.data, call->line.size);
        }
        call->line.size = 0;
        size -= end + 1 - bytes;
    }
    write_bytes(&call->line, bytes, size);
    return call->line.size <= LINE_MAX_BYTES && !call->line.failed;
}

static void finish(struct lws *wsi, SidecarCall *call)
{
    if (wsi) {
        lws_set_opaque_user_data(wsi, NULL);
    }
    writer_free(&call->line);
    call->line = (ByteWriter){0};
    call->under_way = false;
}

/* False closes the connection. */
static bool handle(struct lws *wsi, SidecarCall *call, enum lws_callback_reasons reason, void *in,
                   size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(wsi, call, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        return !*call->body || call->status != 0 || send_body(wsi, call);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        call->status = (int)lws_http_client_http_response(wsi);
        return true;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return receive(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        return !call->heard_line || call->status != 200 || split_lines(call, in, size);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
    case LWS_CALLBACK_TIMER:
        lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return true;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        finish(wsi, call);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    SidecarCall *call = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    return !call || handle(wsi, call, reason, in, size) ? 0 : -1;
}

bool sidecar_open(Sidecar *sidecar, uv_loop_t *loop, uint16_t port, Error *err)
{
    sidecar->port = port;
    return web_context_open(&sidecar->web, loop,
                            &(WebContextOptions){.callback = on_event, .max_sockets = SOCKETS_MAX},
                            err);
}

void sidecar_call(Sidecar *sidecar, SidecarCall *call)
{
    if (call->under_way) {
        return;
    }
    call->under_way = true;
    call->status = 0;
    struct lws *wsi = lws_client_connect_via_info(
        &(struct lws_client_connect_info){.context = sidecar->web.context,
                                          .vhost = sidecar->web.host,
                                          .address = "127.0.0.1",
                                          .port = sidecar->port,
                                          .host = "localhost",
                                          .local_protocol_name = sidecar->web.protocols[0].name,
                                          .method = call->method,
                                          .path = call->path,
                                          .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
                                          .opaque_user_data = call});
    if (!wsi) {
        finish(NULL, call);
    } else if (call->under_way && !call->heard_line) {
        lws_set_timer_usecs(wsi, DEADLINE_SECONDS * LWS_USEC_PER_SEC);
    }
}
