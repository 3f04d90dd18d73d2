#include "host/loop.h"

#include "internal.h"

struct HostLoop {
    Host *host;
    uv_poll_t socket;
    uv_timer_t timer;
    uv_async_t waker;
    int open_handles;
    Watch *watch;
    HostStepped *stepped;
    void *context;
};

static void on_timer(uv_timer_t *timer);

static void step(HostLoop *driver)
{
    uint64_t due_us = host_step(driver->host);
    if (driver->watch) {
        watch_update(driver->watch);
    }
    /* Never zero: libuv would run a timer that restarts itself so without ever polling. */
    uv_update_time(driver->timer.loop);
    uint64_t now_us = driver->host->config.clock_us();
    uv_timer_start(&driver->timer, on_timer, due_us > now_us ? (due_us - now_us + 999) / 1000 : 1,
                   0);
    driver->stepped(driver->context);
}

static void on_timer(uv_timer_t *timer)
{
    step(timer->data);
}

static void on_wake(uv_async_t *waker)
{
    step(waker->data);
}

static void on_readable(uv_poll_t *socket, int status, int events)
{
    (void)events;
    if (status < 0) {
        uv_poll_start(socket, UV_READABLE, on_readable); /* libuv stops it after a socket error */
    }
    step(socket->data);
}

static void on_closed(uv_handle_t *handle)
{
    HostLoop *driver = handle->data;
    if (--driver->open_handles == 0) {
        free(driver);
    }
}

HostLoop *host_loop_start(Host *host, uv_loop_t *loop, bool watch, HostStepped *stepped,
                          void *context, Error *err)
{
    HostLoop *driver = memory_alloc(1, sizeof *driver);
    *driver = (HostLoop){.host = host, .stepped = stepped, .context = context, .open_handles = 3};
    int status = uv_poll_init_socket(loop, &driver->socket, host->socket.descriptor);
    if (status != 0) {
        error_set(err, "cannot watch the socket: %s", uv_strerror(status));
        free(driver);
        return NULL;
    }
    uv_timer_init(loop, &driver->timer);
    uv_async_init(loop, &driver->waker, on_wake);
    driver->socket.data = driver->timer.data = driver->waker.data = driver;
    driver->watch = watch ? watch_start(host, loop) : NULL;

    uv_poll_start(&driver->socket, UV_READABLE, on_readable);
    tasks_set_waker(&host->tasks, &driver->waker);
    tasks_wake(&host->tasks);
    return driver;
}

void host_loop_close(HostLoop *driver)
{
    tasks_set_waker(&driver->host->tasks, NULL);
    if (driver->watch) {
        watch_close(driver->watch);
    }
    uv_close((uv_handle_t *)&driver->socket, on_closed);
    uv_close((uv_handle_t *)&driver->timer, on_closed);
    uv_close((uv_handle_t *)&driver->waker, on_closed);
}

Net *host_net(Host *host)
{
    return host->net;
}

void host_wake(Host *host)
{
    tasks_wake(&host->tasks);
}
