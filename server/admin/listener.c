#include "listener.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    BACKLOG = 128,
    REST_MS = 100
};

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
    int accepted = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    /* Out of descriptors, say: the port stays readable, and the loop would spin. */
    if (status < 0 || (accepted < 0 && errno != EAGAIN && errno != ECONNABORTED)) {
        uv_poll_stop(poll);
        uv_timer_start(&listener->rest, on_rested, REST_MS, 0);
    }
    if (accepted >= 0) {
        listener->accepted(listener->context, accepted);
    }
}

static bool resolve(const char *name, struct sockaddr_in *address, Error *err)
{
    struct addrinfo *found;
    int status = getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found);
    if (status != 0) {
        return FAIL(err, "%s", gai_strerror(status));
    }
    memcpy(address, found->ai_addr, sizeof *address);
    freeaddrinfo(found);
    return true;
}

static bool take_port(Listener *listener, struct sockaddr_in address, Error *err)
{
    socklen_t size = sizeof address;
    int taken = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (taken < 0) {
        return FAIL(err, "%s", strerror(errno));
    }
    setsockopt(taken, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(taken, (struct sockaddr *)&address, size) != 0 || listen(taken, BACKLOG) != 0 ||
        getsockname(taken, (struct sockaddr *)&address, &size) != 0) {
        error_set(err, "%s",
                  errno == EADDRINUSE ? "the port is in use; --admin-port chooses another"
                                      : strerror(errno));
        close(taken);
        return false;
    }
    char host[INET_ADDRSTRLEN];
    uv_ip4_name(&address, host, sizeof host);
    snprintf(listener->address, sizeof listener->address, "%s:%u", host, ntohs(address.sin_port));
    listener->is_loopback = ntohl(address.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    listener->socket = taken;
    return true;
}

bool listener_open(Listener *listener, uv_loop_t *loop, const char *bind, uint16_t port, Error *err)
{
    struct sockaddr_in address;
    bool resolved = resolve(bind, &address, err);
    address.sin_port = htons(port);
    if (!resolved || !take_port(listener, address, err)) {
        error_add_context(err, "cannot open the admin port %s:%u", bind, port);
        return false;
    }
    int status = uv_poll_init_socket(loop, &listener->poll, listener->socket);
    if (status != 0) {
        close(listener->socket);
        return FAIL(err, "cannot watch the admin port: %s", uv_strerror(status));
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
        close(listener->socket);
    }
    listener->is_open = false;
}
