#include "web.h"

enum {
    HEADER_MAX_BYTES = 8192
};

bool web_open(Web *web, uv_loop_t *loop, lws_callback_function *callback, Error *err)
{
    lws_set_log_level(0, NULL); /* it would bypass our log's format and limits */
    *web = (Web){.protocols = {{.name = "http", .callback = callback}}, .loops = {loop}};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = web->protocols,
        .foreign_loops = web->loops,
        .pcontext = &web->context,
        .uid = -1,
        .gid = -1,
        .max_http_header_data = HEADER_MAX_BYTES,
        .max_http_header_pool = WEB_MAX_SOCKETS,
        /* Otherwise its tables are sized by the limit on open files, a billion in some containers.
         */
        .fd_limit_per_thread = WEB_MAX_SOCKETS,
        /* Otherwise it sends even calls to loopback through $http_proxy. */
        .http_proxy_address = ""};
    web->context = lws_create_context(&info);
    web->host = web->context ? lws_create_vhost(web->context, &info) : NULL;
    return web->host || FAIL(err, "cannot start libwebsockets; is its libuv plugin "
                                  "(libwebsockets-evlib-uv) installed?");
}

void web_close(Web *web)
{
    if (web->context) {
        lws_context_destroy(web->context);
    }
}
