#include "http.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/seal.h"

#include <microhttpd.h>
#include <stdio.h>

enum {
    PATH_MAX_BYTES = 256,
    FIELD_MAX_BYTES = 512,
    HEADERS_MAX = 8,
    CONNECTION_BYTES = 16 * 1024, /* libmicrohttpd's buffers, which bound the headers */
    SWEEP_MS = 250,
    CROWDED_PATIENCE_MS = 500, /* so that idle connections cannot keep a probe out */
    CLOSING_MS = 200,
    SHUT_BOTH_WAYS = 2
};

typedef enum ExchangeStage {
    READING,
    QUEUED, /* this and the next have the connection suspended, so it cannot go */
    WITH_HANDLER,
    ANSWERED
} ExchangeStage;

typedef struct HttpHeader {
    const char *name, *value;
} HttpHeader;

/* It lives until the connection has gone and the handler has answered. */
struct Exchange {
    HttpServer *server; /* NULL once that has closed */
    struct MHD_Connection *connection;
    MHD_socket socket;
    ExchangeStage stage;
    uint64_t since_ms;

    bool has_head, too_large;
    char method[16], path[PATH_MAX_BYTES + 1], authorization[FIELD_MAX_BYTES];
    ByteWriter body;

    HttpHeader headers[HEADERS_MAX];
    uint32_t header_count;
    int status;
    struct MHD_Response *response;
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void exchange_free(Exchange *exchange)
{
    secrets_wipe(exchange->authorization, sizeof exchange->authorization);
    writer_free(&exchange->body);
    if (exchange->response) {
        MHD_destroy_response(exchange->response);
    }
    free(exchange);
}

/* On libmicrohttpd's thread */

/* With the lock held. The count if it is not listed. */
static uint32_t index_of(const HttpServer *server, const struct MHD_Connection *connection)
{
    uint32_t index = 0;
    while (index < server->count && server->exchanges[index]->connection != connection) {
        index++;
    }
    return index;
}

static Exchange *find_exchange(HttpServer *server, const struct MHD_Connection *connection)
{
    uv_mutex_lock(&server->lock);
    uint32_t index = index_of(server, connection);
    Exchange *exchange = index < server->count ? server->exchanges[index] : NULL;
    uv_mutex_unlock(&server->lock);
    return exchange;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **own,
                          enum MHD_ConnectionNotificationCode code)
{
    (void)own;
    HttpServer *server = context;
    uv_mutex_lock(&server->lock);
    uint32_t index = index_of(server, connection);
    if (code == MHD_CONNECTION_NOTIFY_STARTED && server->count < HTTP_MAX_CONNECTIONS) {
        Exchange *exchange = memory_alloc(1, sizeof *exchange);
        *exchange = (Exchange){
            server, connection,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
            .since_ms = now_ms()};
        server->exchanges[server->count++] = exchange;
        uv_async_send(&server->waker);
    } else if (index < server->count) {
        exchange_free(server->exchanges[index]);
        memmove(&server->exchanges[index], &server->exchanges[index + 1],
                (--server->count - index) * sizeof(Exchange *));
    }
    uv_mutex_unlock(&server->lock);
}

/*
 * A plus is a space, as in a query. Two slashes are one, as after a base URL that ends in one. A
 * path that holds a NUL is left to match no route.
 */
static size_t unescape(void *context, struct MHD_Connection *connection, char *text)
{
    (void)context, (void)connection;
    for (char *plus = text; (plus = strchr(plus, '+'));) {
        *plus = ' ';
    }
    for (char *pair = text; (pair = strstr(pair, "//"));) {
        memmove(pair, pair + 1, strlen(pair));
    }
    size_t length = MHD_http_unescape(text);
    if (strlen(text) < length) {
        text[0] = '\0';
    }
    return strlen(text);
}

static void take_head(Exchange *exchange, const char *method, const char *path)
{
    struct MHD_Connection *connection = exchange->connection;
    const char *authorization =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Authorization");
    const char *size = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    snprintf(exchange->method, sizeof exchange->method, "%s",
             strcmp(method, "HEAD") == 0 ? "GET" : method);
    snprintf(exchange->path, sizeof exchange->path, "%s", path);
    snprintf(exchange->authorization, sizeof exchange->authorization, "%s",
             authorization ? authorization : "");
    exchange->too_large = size && strtoull(size, NULL, 10) > HTTP_MAX_BODY;
    exchange->has_head = true;
}

static enum MHD_Result hand_over(Exchange *exchange)
{
    HttpServer *server = exchange->server;
    uv_mutex_lock(&server->lock);
    bool open = !server->closing;
    if (open) {
        exchange->stage = QUEUED;
        MHD_suspend_connection(exchange->connection);
        uv_async_send(&server->waker);
    }
    uv_mutex_unlock(&server->lock);
    return open ? MHD_YES : MHD_NO;
}

/* Called for the head, for each part of the body, at its end, and once more when it is resumed. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **request)
{
    (void)version, (void)request;
    Exchange *exchange = find_exchange(context, connection);
    if (!exchange) {
        return MHD_NO;
    }
    if (exchange->response) {
        return MHD_queue_response(connection, exchange->status, exchange->response);
    }
    if (!exchange->has_head) {
        take_head(exchange, method, path);
        return exchange->too_large ? hand_over(exchange) : MHD_YES;
    }
    if (*size == 0) {
        return hand_over(exchange);
    }
    exchange->too_large |= exchange->body.size + *size > HTTP_MAX_BODY;
    write_bytes(&exchange->body, data, exchange->too_large ? 0 : *size);
    *size = 0;
    return MHD_YES;
}

/* On the loop's thread */

void http_add_header(Exchange *exchange, const char *name, const char *value)
{
    if (exchange->header_count < HEADERS_MAX) {
        exchange->headers[exchange->header_count++] = (HttpHeader){name, value};
    }
}

static struct MHD_Response *make_response(const Exchange *exchange, const char *type,
                                          const ByteWriter *body)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->size, body->data, MHD_RESPMEM_MUST_COPY);
    if (!response) {
        abort(); /* out of memory */
    }
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Connection", "close");
    for (uint32_t i = 0; i < exchange->header_count; i++) {
        MHD_add_response_header(response, exchange->headers[i].name, exchange->headers[i].value);
    }
    return response;
}

void http_answer(Exchange *exchange, int status, const char *type, ByteWriter *body)
{
    HttpServer *server = exchange->server;
    if (server) {
        struct MHD_Connection *connection = exchange->connection;
        uv_mutex_lock(&server->lock);
        exchange->response = make_response(exchange, type, body);
        exchange->status = status;
        exchange->stage = ANSWERED;
        exchange->since_ms = now_ms();
        uv_mutex_unlock(&server->lock);
        MHD_resume_connection(connection);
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

static bool is_suspended(const Exchange *exchange)
{
    return exchange->stage == QUEUED || exchange->stage == WITH_HANDLER;
}

/* libmicrohttpd's own timeout starts again with every byte. */
static void on_sweep(uv_timer_t *timer)
{
    HttpServer *server = timer->data;
    uv_mutex_lock(&server->lock);
    bool crowded = server->count == HTTP_MAX_CONNECTIONS;
    for (uint32_t i = 0; i < server->count; i++) {
        const Exchange *exchange = server->exchanges[i];
        if (!is_suspended(exchange) &&
            now_ms() - exchange->since_ms >= (crowded ? CROWDED_PATIENCE_MS : HTTP_PATIENCE_MS)) {
            shutdown(exchange->socket, SHUT_BOTH_WAYS);
        }
    }
    if (server->count == 0) {
        uv_timer_stop(timer);
    }
    uv_mutex_unlock(&server->lock);
}

static Exchange *take_queued(HttpServer *server)
{
    Exchange *found = NULL;
    uv_mutex_lock(&server->lock);
    for (uint32_t i = 0; i < server->count && !found; i++) {
        if (server->exchanges[i]->stage == QUEUED) {
            found = server->exchanges[i];
            found->stage = WITH_HANDLER;
        }
    }
    uv_mutex_unlock(&server->lock);
    return found;
}

/* The handler gets copies, since an exchange may be gone as soon as it is answered. */
static void handle(HttpServer *server, Exchange *exchange)
{
    Exchange copy = *exchange;
    exchange->body = (ByteWriter){0};
    if (strlen(copy.path) >= PATH_MAX_BYTES) {
        http_refuse(exchange, 414, "the path is too long");
    } else if (copy.too_large) {
        http_refuse(exchange, 413, "a body may have at most 16 KiB");
    } else {
        const HttpRequest request = {copy.method, copy.path, copy.authorization,
                                     reader_over(copy.body.data, copy.body.size)};
        server->handler(server->context, exchange, &request);
    }
    secrets_wipe(copy.authorization, sizeof copy.authorization);
    writer_free(&copy.body);
}

/* One request for each turn of the loop, so that a crowd cannot keep it from the game. */
static void on_wake(uv_async_t *waker)
{
    HttpServer *server = waker->data;
    if (!uv_is_active((uv_handle_t *)&server->sweeper)) {
        uv_timer_start(&server->sweeper, on_sweep, SWEEP_MS, SWEEP_MS);
    }
    Exchange *exchange = take_queued(server);
    if (exchange) {
        handle(server, exchange);
        uv_async_send(waker);
    }
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

/* libmicrohttpd does not say why it failed, so this tries the port again. */
static const char *explain_failure(uv_loop_t *loop, const struct sockaddr_in *address)
{
    uv_tcp_t *trial = memory_alloc(1, sizeof *trial);
    uv_tcp_init(loop, trial);
    int status = uv_tcp_bind(trial, (const struct sockaddr *)address, 0);
    status = status != 0 ? status : uv_listen((uv_stream_t *)trial, 1, NULL);
    uv_close((uv_handle_t *)trial, free_handle);
    if (status == UV_EADDRINUSE) {
        return "the port is in use; --admin-port chooses another";
    }
    return status != 0 ? uv_strerror(status) : "libmicrohttpd did not start";
}

static bool start_daemon(HttpServer *server, uv_loop_t *loop, const char *bind, uint16_t port,
                         Error *err)
{
    uv_getaddrinfo_t lookup;
    int status =
        uv_getaddrinfo(loop, &lookup, NULL, bind, NULL, &(struct addrinfo){.ai_family = AF_INET});
    if (status != 0) {
        return FAIL(err, "%s", uv_strerror(status));
    }
    memcpy(&server->address, lookup.addrinfo->ai_addr, sizeof server->address);
    uv_freeaddrinfo(lookup.addrinfo);
    server->address.sin_port = htons(port);
    /* With epoll it misses a hang-up that comes together with a part of a request. */
    unsigned polling = MHD_is_feature_supported(MHD_FEATURE_POLL) ? MHD_USE_POLL : MHD_USE_AUTO;
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        polling | MHD_USE_INTERNAL_POLLING_THREAD | MHD_ALLOW_SUSPEND_RESUME, port, NULL, NULL,
        on_request, server,
        MHD_OPTION_SOCK_ADDR, &server->address,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL,
        MHD_OPTION_STRICT_FOR_CLIENT, -1, /* a probe from a shell may send no Host */
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)HTTP_MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_END);
    /* clang-format on */
    if (!server->daemon) {
        return FAIL(err, "%s", explain_failure(loop, &server->address));
    }
    server->address.sin_port =
        htons(MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return true;
}

bool http_open(HttpServer *server, uv_loop_t *loop, const char *bind, uint16_t port, Error *err)
{
    uv_mutex_init(&server->lock);
    uv_timer_init(loop, &server->sweeper);
    uv_async_init(loop, &server->waker, on_wake);
    server->sweeper.data = server->waker.data = server;
    if (!start_daemon(server, loop, bind, port, err)) {
        error_add_context(err, "cannot open the admin port %s:%u", bind, port);
    }
    return server->daemon != NULL;
}

/* Takes one that will get no answer in time off the list. Its handler still has it. */
static struct MHD_Connection *give_up(HttpServer *server, uint32_t index)
{
    Exchange *exchange = server->exchanges[index];
    struct MHD_Connection *connection = exchange->connection;
    server->exchanges[index] = server->exchanges[--server->count];
    exchange->server = NULL;
    if (exchange->stage == QUEUED) {
        exchange_free(exchange);
    }
    return connection;
}

/* Returns whether an answer is still on its way, such as to the drain that ended us. */
static bool wind_down(HttpServer *server)
{
    struct MHD_Connection *suspended[HTTP_MAX_CONNECTIONS];
    uint32_t count = 0;
    bool sending = false;
    uv_mutex_lock(&server->lock);
    server->closing = true;
    for (uint32_t i = server->count; i-- > 0;) {
        sending |= server->exchanges[i]->stage == ANSWERED;
        if (is_suspended(server->exchanges[i])) {
            suspended[count++] = give_up(server, i);
        }
    }
    uv_mutex_unlock(&server->lock);
    while (count > 0) {
        MHD_resume_connection(suspended[--count]);
    }
    return sending;
}

void http_close(HttpServer *server)
{
    for (int waited = 0; wind_down(server) && waited < CLOSING_MS; waited++) {
        uv_sleep(1);
    }
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    uv_mutex_destroy(&server->lock);
    uv_close((uv_handle_t *)&server->sweeper, NULL);
    uv_close((uv_handle_t *)&server->waker, NULL);
}
