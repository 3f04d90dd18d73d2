#include "http.h"

#include "common/integer.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/seal.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATH_MAX_BYTES = 256,
    FIELD_MAX_BYTES = 512,
    SWEEP_MS = 250
};

typedef enum ExchangeStage {
    AWAITING_HEAD,
    AWAITING_BODY,
    WITH_HANDLER,
    ANSWERED,
    SENT
} ExchangeStage;

/* It lives until the connection has gone and the handler has answered. */
struct Exchange {
    HttpServer *server; /* NULL once the connection is given up */
    struct lws *wsi;    /* NULL once it has gone */
    int socket;
    ExchangeStage stage;
    uint64_t deadline_ms;
    int method;
    char path[PATH_MAX_BYTES], authorization[FIELD_MAX_BYTES];
    size_t body_size; /* as announced */
    ByteWriter body, headers;
    ByteWriter answer; /* after LWS_PRE spare bytes */
};

static void exchange_free(Exchange *exchange)
{
    secrets_wipe(exchange->authorization, sizeof exchange->authorization);
    writer_free(&exchange->body);
    writer_free(&exchange->headers);
    writer_free(&exchange->answer);
    free(exchange);
}

static void unlist(Exchange *exchange)
{
    HttpServer *server = exchange->server;
    if (!server) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->count; i++) {
        if (server->exchanges[i] != exchange) {
            server->exchanges[kept++] = server->exchanges[i];
        }
    }
    server->count = kept;
    exchange->server = NULL;
}

/* libwebsockets sees the end of the stream, and closes it from whatever state it is in. */
static void hang_up(Exchange *exchange)
{
    shutdown(exchange->socket, SHUT_RDWR);
    unlist(exchange);
}

static void on_sweep(uv_timer_t *timer)
{
    HttpServer *server = timer->data;
    for (uint32_t i = server->count; i-- > 0;) {
        Exchange *exchange = server->exchanges[i];
        if (exchange->stage != WITH_HANDLER && uv_now(timer->loop) >= exchange->deadline_ms) {
            hang_up(exchange);
        }
    }
    if (server->count == 0) {
        uv_timer_stop(timer);
    }
}

static void start_deadline(Exchange *exchange)
{
    exchange->deadline_ms = uv_now(exchange->server->sweeper.loop) + HTTP_PATIENCE_MS;
}

/* Answers */

static const char *status_phrase(int status)
{
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {{200, "OK"},
                   {201, "Created"},
                   {400, "Bad Request"},
                   {401, "Unauthorized"},
                   {403, "Forbidden"},
                   {404, "Not Found"},
                   {405, "Method Not Allowed"},
                   {409, "Conflict"},
                   {411, "Length Required"},
                   {413, "Content Too Large"},
                   {414, "URI Too Long"},
                   {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (phrases[i].status == status) {
            return phrases[i].phrase;
        }
    }
    return "Internal Server Error";
}

void http_add_header(Exchange *exchange, const char *name, const char *value)
{
    write_format(&exchange->headers, "%s: %s\r\n", name, value);
}

static void compose(Exchange *exchange, int status, const char *type, const ByteWriter *body)
{
    ByteWriter *out = &exchange->answer;
    http_add_header(exchange, "Content-Type", type);
    http_add_header(exchange, "Cache-Control", "no-store");
    http_add_header(exchange, "Connection", "close");
    write_space(out, LWS_PRE);
    write_format(out, "HTTP/1.1 %d %s\r\nContent-Length: %zu\r\n", status, status_phrase(status),
                 body->size);
    write_bytes(out, exchange->headers.data, exchange->headers.size);
    write_format(out, "\r\n");
    if (exchange->method != LWSHUMETH_HEAD) {
        write_bytes(out, body->data, body->size);
    }
}

void http_answer(Exchange *exchange, int status, const char *type, ByteWriter *body)
{
    if (exchange->server) {
        exchange->stage = ANSWERED;
        compose(exchange, status, type, body);
        start_deadline(exchange);
        lws_callback_on_writable(exchange->wsi);
    } else if (exchange->wsi) {
        exchange->stage = SENT; /* as far as it ever will be */
    } else {
        exchange_free(exchange);
    }
    writer_free(body);
}

void http_answer_json(Exchange *exchange, int status, ByteWriter *body)
{
    write_format(body, "\n");
    http_answer(exchange, status, "application/json", body);
}

void http_answer_member(Exchange *exchange, int status, const char *key, const char *text)
{
    ByteWriter body = {0};
    write_format(&body, "{\"%s\": ", key);
    write_json_text(&body, text);
    write_format(&body, "}");
    http_answer_json(exchange, status, &body);
}

void http_refuse(Exchange *exchange, int status, const char *why)
{
    http_answer_member(exchange, status, "error", why);
}

/* libwebsockets keeps what the socket does not take, and sends that before it closes. */
static void send_answer(Exchange *exchange)
{
    ByteWriter *answer = &exchange->answer;
    if (exchange->stage == ANSWERED && !answer->failed) {
        lws_write(exchange->wsi, answer->data + LWS_PRE, answer->size - LWS_PRE, LWS_WRITE_HTTP);
        exchange->stage = SENT;
    }
}

/* Requests */

static const char *method_name(int method)
{
    switch (method) {
    case LWSHUMETH_GET:
    case LWSHUMETH_HEAD:
        return "GET";
    case LWSHUMETH_POST:
        return "POST";
    case LWSHUMETH_DELETE:
        return "DELETE";
    default:
        return "OTHER";
    }
}

static void take_body(Exchange *exchange, const void *bytes, size_t size)
{
    if (exchange->stage != AWAITING_BODY) {
        return;
    }
    ByteWriter *body = &exchange->body;
    size_t missing = exchange->body_size - body->size;
    write_bytes(body, bytes, size < missing ? size : missing);
    if (body->size == exchange->body_size) {
        const HttpRequest request = {.method = method_name(exchange->method),
                                     .path = exchange->path,
                                     .authorization = exchange->authorization,
                                     .body = reader_over(body->data, body->size)};
        exchange->stage = WITH_HANDLER;
        lws_set_timeout(exchange->wsi, NO_PENDING_TIMEOUT, 0); /* a load may take long */
        exchange->server->handler(exchange->server->context, exchange, &request);
    }
}

/* False unless Content-Length is absent or a plain number. */
static bool read_body_size(Exchange *exchange)
{
    char text[20] = "";
    if (lws_hdr_copy(exchange->wsi, text, sizeof text, WSI_TOKEN_HTTP_CONTENT_LENGTH) < 0) {
        return false;
    }
    exchange->body_size = strtoull(text, NULL, 10);
    return text[strspn(text, "0123456789")] == '\0';
}

static void take_head(Exchange *exchange)
{
    struct lws *wsi = exchange->wsi;
    char *path = NULL;
    int length = 0;
    exchange->method = lws_http_get_uri_and_method(wsi, &path, &length);
    lws_hdr_copy(wsi, exchange->authorization, sizeof exchange->authorization,
                 WSI_TOKEN_HTTP_AUTHORIZATION);
    if (!path || length >= PATH_MAX_BYTES) {
        http_refuse(exchange, 414, "the path is too long");
    } else if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0) {
        http_refuse(exchange, 411, "send the body whole, with a Content-Length");
    } else if (!read_body_size(exchange)) {
        http_refuse(exchange, 400, "the Content-Length is not a size");
    } else if (exchange->body_size > HTTP_MAX_BODY) {
        http_refuse(exchange, 413, "a body may have at most 16 KiB");
    } else {
        memcpy(exchange->path, path, length);
        exchange->stage = AWAITING_BODY;
        take_body(exchange, "", 0);
    }
}

/* Connections */

static void on_gone(Exchange *exchange)
{
    unlist(exchange);
    exchange->wsi = NULL;
    if (exchange->stage != WITH_HANDLER) {
        exchange_free(exchange);
    }
}

/* Returning -1 closes the connection. */
static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    Exchange *exchange = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!exchange) {
        return 0;
    }
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        if (!exchange->server || exchange->stage != AWAITING_HEAD) {
            return -1;
        }
        take_head(exchange);
        return 0;
    case LWS_CALLBACK_HTTP_BODY:
        if (!exchange->server) {
            return -1;
        }
        take_body(exchange, in, size);
        return 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        send_answer(exchange);
        return exchange->stage >= ANSWERED ? -1 : 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        if (exchange->server && exchange->stage == AWAITING_HEAD) {
            http_refuse(exchange, 400, "this port speaks plain HTTP/1.1: send no Upgrade header");
            send_answer(exchange);
        }
        return -1;
    case LWS_CALLBACK_RAW_ADOPT: /* what CONNECT leads to */
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_WSI_DESTROY:
        on_gone(exchange);
        return 0;
    default:
        return 0;
    }
}

/* Idle connections go first, so that they can lock out neither a probe nor an operator. */
static void make_room(HttpServer *server)
{
    for (uint32_t i = 0; i < server->count; i++) {
        if (server->exchanges[i]->stage != WITH_HANDLER) {
            hang_up(server->exchanges[i]);
            return;
        }
    }
    hang_up(server->exchanges[0]);
}

static void on_accepted(void *context, int socket)
{
    HttpServer *server = context;
    if (server->count == HTTP_MAX_CONNECTIONS) {
        make_room(server);
    }
    struct lws *wsi = lws_adopt_socket_vhost(server->web.host, socket);
    if (!wsi) {
        return; /* it has closed the socket */
    }
    Exchange *exchange = memory_alloc(1, sizeof *exchange);
    *exchange = (Exchange){.server = server, .wsi = wsi, .socket = socket};
    lws_set_opaque_user_data(wsi, exchange);
    start_deadline(exchange);
    server->exchanges[server->count++] = exchange;
    if (!uv_is_active((uv_handle_t *)&server->sweeper)) {
        uv_timer_start(&server->sweeper, on_sweep, SWEEP_MS, SWEEP_MS);
    }
}

bool http_open(HttpServer *server, uv_loop_t *loop, const char *bind, uint16_t port, Error *err)
{
    uv_timer_init(loop, &server->sweeper);
    server->sweeper.data = server;
    server->listener = (Listener){.accepted = on_accepted, .context = server};
    return listener_open(&server->listener, loop, bind, port, err) &&
           web_open(&server->web, loop, on_event, err);
}

void http_close(HttpServer *server)
{
    listener_close(&server->listener);
    while (server->count > 0) {
        send_answer(server->exchanges[0]); /* such as to the drain that ended us */
        hang_up(server->exchanges[0]);
    }
    uv_close((uv_handle_t *)&server->sweeper, NULL);
    web_close(&server->web);
}
