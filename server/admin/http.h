/*
 * An HTTP server for small requests, one on each connection. libwebsockets parses them; this bounds
 * how many there are, how large, and how long they may take.
 */
#pragma once

#include "common/bytes.h"
#include "listener.h"
#include "web.h"

enum {
    HTTP_MAX_CONNECTIONS = 64, /* one more drops the oldest */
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
    Web web;
    Listener listener;
    uv_timer_t sweeper;
    Exchange *exchanges[HTTP_MAX_CONNECTIONS]; /* the oldest first */
    uint32_t count;
} HttpServer;

/* Set `handler` and `context` first. Close it either way, and its `web` again later. */
bool http_open(HttpServer *server, uv_loop_t *loop, const char *bind, uint16_t port, Error *err);
void http_close(HttpServer *server);

/* For the answer to come. Neither text may be a client's. */
void http_add_header(Exchange *exchange, const char *name, const char *value);

/* These free `body`. */
void http_answer(Exchange *exchange, int status, const char *type, ByteWriter *body);
void http_answer_json(Exchange *exchange, int status, ByteWriter *body);

/* Answers with an object of one member. */
void http_answer_member(Exchange *exchange, int status, const char *key, const char *text);
void http_refuse(Exchange *exchange, int status, const char *why);
