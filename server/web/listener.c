/* ENet's socket calls are portable, and read an address as the game's port does. */
#include "listener.h"

#include "platform/sockets.h"

#include <enet/enet.h>

enum {
    BACKLOG = 512,
    REST_MS = 100,
    SPARE_FILES = 64
};

bool listener_is_short_of_files(uv_os_sock_t socket)
{
    return platform_files_left_after((intptr_t)socket) <= SPARE_FILES;
}

static struct sockaddr_in to_sockaddr(ENetAddress address)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void on_rested(uv_timer_t *timer)
{
    Listener *listener = timer->data;
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
}

/* One for each turn of the loop, so that a crowd of them cannot keep it from the game's socket. */
static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    Listener *listener = poll->data;
    ENetAddress from;
    ENetSocket accepted = enet_socket_accept(listener->socket, &from);
    int cause = accepted == ENET_SOCKET_NULL ? uv_translate_sys_error(platform_socket_code()) : 0;
    /* Out of descriptors, say: the port stays readable, and the loop would spin. */
    if (status < 0 || (cause != 0 && cause != UV_EAGAIN && cause != UV_ECONNABORTED)) {
        uv_poll_stop(poll);
        uv_timer_start(&listener->rest, on_rested, REST_MS, 0);
    }
    if (accepted != ENET_SOCKET_NULL) {
        enet_socket_set_option(accepted, ENET_SOCKOPT_NODELAY, 1);
        listener->accepted(listener->context, accepted, to_sockaddr(from));
    }
}

/* Returns a libuv status. */
static int take_port(Listener *listener, uv_loop_t *loop, ENetAddress address)
{
    ENetSocket taken = listener->socket = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    if (taken == ENET_SOCKET_NULL ||
        enet_socket_set_option(taken, ENET_SOCKOPT_REUSEADDR, PLATFORM_REUSES_ADDRESSES) != 0 ||
        enet_socket_bind(taken, &address) != 0 || enet_socket_listen(taken, BACKLOG) != 0 ||
        enet_socket_get_address(taken, &address) != 0) {
        return uv_translate_sys_error(platform_socket_code());
    }
    listener->address = to_sockaddr(address);
    return uv_poll_init_socket(loop, &listener->poll, taken); /* which makes it non-blocking */
}

bool listener_open(Listener *listener, uv_loop_t *loop, const char *bind, uint16_t port, Error *err)
{
    ENetAddress address = {.port = port};
    if (enet_address_set_host(&address, bind) != 0) {
        return FAIL(err, "\"%s\" is not an IPv4 address or a known name", bind);
    }
    int status = take_port(listener, loop, address);
    if (status != 0) {
        enet_socket_destroy(listener->socket);
        return FAIL(err, "cannot open the web port %s:%u: %s", bind, port,
                    status == UV_EADDRINUSE ? "the port is in use; --web-port chooses another"
                                            : uv_strerror(status));
    }
    uv_timer_init(loop, &listener->rest);
    listener->poll.data = listener->rest.data = listener;
    uv_poll_start(&listener->poll, UV_READABLE, on_readable);
    listener->is_open = true;
    return true;
}

void listener_close(Listener *listener)
{
    if (listener->is_open) {
        uv_close((uv_handle_t *)&listener->poll, NULL);
        uv_close((uv_handle_t *)&listener->rest, NULL);
        enet_socket_destroy(listener->socket);
    }
    listener->is_open = false;
}

void listener_refuse(uv_os_sock_t socket)
{
    enet_socket_destroy(socket);
}

void listener_hang_up(uv_os_sock_t socket)
{
    enet_socket_shutdown(socket, ENET_SOCKET_SHUTDOWN_READ_WRITE);
}
