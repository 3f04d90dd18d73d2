#include "routes.h"

#include "api.h"
#include "common/integer.h"
#include "console.h"
#include "metrics.h"

#include <string.h>
#include <strings.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct Route {
    const char *method;
    const char *pattern;                                     /* a star stands for a match's name */
    void (*probe)(const Routes *routes, Exchange *exchange); /* needs no token */
    ApiAction *action;
    bool reads_body;
    bool is_console;
} Route;

static void answer_probe(Exchange *exchange, const char *trouble)
{
    ByteWriter out = {0};
    write_format(&out, "%s\n", trouble ? trouble : "ok");
    http_answer(exchange, trouble ? 503 : 200, PLAIN_TEXT, &out);
}

static void probe_health(const Routes *routes, Exchange *exchange)
{
    answer_probe(exchange, host_is_alive(routes->host) ? NULL : "stalled");
}

static void probe_readiness(const Routes *routes, Exchange *exchange)
{
    answer_probe(exchange, routes->started ? host_why_not_ready(routes->host) : "starting");
}

static void probe_metrics(const Routes *routes, Exchange *exchange)
{
    ByteWriter out = {0};
    metrics_write(routes->host, routes->unauthorized, &out);
    http_answer(exchange, 200, "text/plain; version=0.0.4; charset=utf-8", &out);
}

static const Route table[] = {
    {"GET", "/", .is_console = true},
    {"GET", "/immutable/*", .is_console = true},
    {"GET", "/healthz", .probe = probe_health},
    {"GET", "/readyz", .probe = probe_readiness},
    {"GET", "/metrics", .probe = probe_metrics},
    {"GET", "/v1/matches", .action = api_list_matches},
    {"POST", "/v1/matches", .action = api_create_match, .reads_body = true},
    {"GET", "/v1/matches/*", .action = api_show_match},
    {"DELETE", "/v1/matches/*", .action = api_end_match},
    {"POST", "/v1/matches/*/save", .action = api_save_match},
    {"POST", "/v1/matches/*/tokens", .action = api_issue_token, .reads_body = true},
    {"POST", "/v1/matches/*/kick", .action = api_kick, .reads_body = true},
    {"POST", "/v1/drain", .action = api_drain},
};

static bool fits(const char *pattern, const char *path, char name[NAME_SIZE])
{
    size_t fixed = strcspn(pattern, "*");
    if (!pattern[fixed]) {
        return strcmp(pattern, path) == 0;
    }
    if (strncmp(pattern, path, fixed) != 0) {
        return false;
    }
    size_t length = strcspn(path + fixed, "/");
    snprintf(name, NAME_SIZE, "%.*s", (int)length, path + fixed);
    return length > 0 && length < NAME_SIZE &&
           strcmp(pattern + fixed + 1, path + fixed + length) == 0;
}

/* Both are padded to one size, so the time taken tells nothing of the token, not even its length.
 */
static bool bears_token(const char *authorization, const char *token)
{
    static const char scheme[] = "Bearer ";
    if (strncasecmp(authorization, scheme, strlen(scheme)) != 0) {
        return false;
    }
    char offered[ADMIN_TOKEN_MAX + 2] = "", wanted[sizeof offered] = "";
    strncpy(offered, authorization + strlen(scheme), sizeof offered - 1);
    strncpy(wanted, token, sizeof wanted - 1);
    bool same = secrets_equal(offered, wanted, sizeof wanted);
    secrets_wipe(offered, sizeof offered);
    secrets_wipe(wanted, sizeof wanted);
    return same;
}

/* Answers if the request is not an operator's. */
static bool admit(Routes *routes, const Route *route, Exchange *exchange,
                  const HttpRequest *request)
{
    if (routes->token && bears_token(request->authorization, routes->token)) {
        return true;
    }
    routes->unauthorized++;
    log_write(host_config(routes->host)->log, LOG_WARNING, NULL,
              "refused %s %s: it lacks the admin token", route->method, route->pattern);
    if (routes->token) {
        http_add_header(exchange, "WWW-Authenticate", "Bearer");
        http_refuse(exchange, 401, "send the admin token, as \"Authorization: Bearer TOKEN\"");
    } else {
        http_refuse(exchange, 403,
                    "this interface is off: the server has neither --admin-token-file nor "
                    "MUSTER_ADMIN_TOKEN");
    }
    return false;
}

static void act(const Route *route, ApiCall call, ByteReader body)
{
    body = body.left > 0 ? body : reader_over("{}", 2);
    call.reader = json_reader_create();
    call.body = json_parse(call.reader, "request", body.data, body.left);
    if (call.body && !json_is(call.body, JSON_OBJECT)) {
        json_fail(call.body, "expected an object");
    }
    if (route->reads_body || api_check_body(&call)) {
        route->action(&call);
    }
    json_reader_destroy(call.reader);
}

void routes_handle(void *context, Exchange *exchange, const HttpRequest *request)
{
    Routes *routes = context;
    char name[NAME_SIZE] = "";
    bool known = false;
    for (const Route *route = table; route < table + COUNT_OF(table); route++) {
        if (!fits(route->pattern, request->path, name) ||
            strcmp(route->method, request->method) != 0) {
            continue;
        }
        if (route->is_console) {
            console_answer(exchange, request->path);
        } else if (route->probe) {
            route->probe(routes, exchange);
        } else if (admit(routes, route, exchange, request)) {
            act(route, (ApiCall){.host = routes->host, .exchange = exchange, .match = name},
                request->body);
        }
        return;
    }
    for (const Route *route = table; route < table + COUNT_OF(table); route++) {
        if (fits(route->pattern, request->path, name)) {
            http_add_header(exchange, "Allow", route->method);
            known = true;
        }
    }
    http_refuse(exchange, known ? 405 : 404,
                known ? "this route does not take that method" : "there is no such route");
}
