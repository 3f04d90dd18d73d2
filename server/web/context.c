#include "web/context.h"

#include "platform/process.h"
#include "platform/sockets.h"

bool web_context_open(WebContext *web, uv_loop_t *loop, const WebContextOptions *options,
                      Error *err)
{
    lws_set_log_level(0, NULL); /* it would bypass our log's format and limits */
    *web = (WebContext){.protocols = {{.name = "http", .callback = options->callback}},
                        .loops = {loop}};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DISABLE_IPV6 |
                   (options->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .port = options->certificate ? CONTEXT_PORT_NO_LISTEN_SERVER : CONTEXT_PORT_NO_LISTEN,
        .protocols = web->protocols,
        .foreign_loops = web->loops,
        .pcontext = &web->context,
        .user = options->user,
        .uid = -1,
        .gid = -1,
        .max_http_header_data = WEB_HEADER_MAX_BYTES,
        .max_http_header_pool = options->max_sockets,
        /* Otherwise the limit on open files sizes its tables: a billion in some containers. */
        .fd_limit_per_thread = options->max_sockets,
        /* Otherwise it sends even calls to loopback through $http_proxy. */
        .http_proxy_address = "",
        .ssl_cert_filepath = options->certificate,
        .ssl_private_key_filepath = options->key,
        .ssl_private_key_password = "", /* never prompt for one */
        .alpn = "http/1.1"};            /* so that each socket is one client */
    /* Version 4.3 looks for its libuv plugin in the working folder first. */
    int folder = platform_leave_working_folder();
    web->context = lws_create_context(&info);
    if (!platform_return_to_working_folder(folder)) {
        return FAIL(err, "cannot return to the working folder");
    }
    web->host = web->context ? lws_create_vhost(web->context, &info) : NULL;
    if (!web->host && web->context && options->certificate) {
        return FAIL(err, "%s and %s are not a PEM certificate and its key, with no passphrase",
                    options->certificate, options->key);
    }
    return web->host || FAIL(err, "cannot start libwebsockets; is its libuv plugin "
                                  "(libwebsockets-evlib-uv) installed?");
}

static void close_if_owned(uv_handle_t *handle, void *context)
{
    if (handle->data == context && !uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void web_context_close(WebContext *web)
{
    if (web->context) {
        lws_context_destroy(web->context);
    }
    /*
     * Version 4.1 closes its timer only after its pipe. With no pipe, the timer would keep the loop
     * from ever running out.
     */
    if (web->context && !PLATFORM_POLLS_PIPES) {
        uv_walk(web->loops[0], close_if_owned, web->context);
    }
}
