/*
 * An HTTP server for small requests, one on each connection. libmicrohttpd reads and writes them on
 * a thread of its own, and the handler is called on the loop's.
 */
#pragma once

#include "common/bytes.h"

#include <uv.h>

enum {
    HTTP_MAX_CONNECTIONS = 256, /* more wait in the system's queue */
    HTTP_MAX_BODY = 16 * 1024,
    HTTP_PATIENCE_MS = 5000 /* for a whole request to arrive, and again for the answer to be read */
};

/* A request, and the answer that it is owed. */
typedef struct Exchange Exchange;

/* Valid during the handler's call. */
typedef struct HttpRequest {
    const char *method;        /* HEAD comes as GET */
    const char *path;          /* decoded, without the query */
    const char *authorization; /* "" if there is none */
    ByteReader body;
} HttpRequest;

/* It must answer exactly once, now or later. That is safe even when the server has gone. */
typedef void HttpHandler(void *context, Exchange *exchange, const HttpRequest *request);

typedef struct HttpServer {
    HttpHandler *handler;
    void *context;
    struct sockaddr_in address;
    struct MHD_Daemon *daemon;
    uv_async_t waker;
    uv_timer_t sweeper;
    uv_mutex_t lock; /* for the list, and for each one's stage */
    Exchange *exchanges[HTTP_MAX_CONNECTIONS];
    uint32_t count;
    bool closing;
} HttpServer;

/* Set `handler` and `context` first. Close it either way, and keep it until the loop has run on. */
bool http_open(HttpServer *server, uv_loop_t *loop, const char *bind, uint16_t port, Error *err);
void http_close(HttpServer *server);

/* For the answer to come. Both texts must last until then, and neither may be a client's. */
void http_add_header(Exchange *exchange, const char *name, const char *value);

/* These free `body`. */
void http_answer(Exchange *exchange, int status, const char *type, ByteWriter *body);
void http_answer_json(Exchange *exchange, int status, ByteWriter *body);

/* Answers with an object of one member. */
void http_answer_member(Exchange *exchange, int status, const char *key, const char *text);
void http_refuse(Exchange *exchange, int status, const char *why);
