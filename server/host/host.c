#include "internal.h"

#include <time.h>

enum {
    ROOMY_SOCKET_BYTES = 1 << 20,
    HOUSEKEEPING_US = 250000,
    TRIM_INTERVAL_US = 5000000,
    GOODBYE_US = 1000000 /* for the last clients to hear why they were sent away */
};

static uint64_t monotonic_us(void)
{
    return uv_hrtime() / 1000;
}

HostConfig host_default_config(void)
{
    return (HostConfig){.bind = "127.0.0.1",
                        .port = DEFAULT_PORT,
                        .limits = net_default_limits(),
                        .max_matches = 256,
                        .name = "",
                        .hold_ms = 120000,
                        .abandon_ms = 300000,
                        .linger_ms = 10000,
                        .save_every_ms = 60000,
                        .clock_us = monotonic_us};
}

static void warn_of_exposure(const Host *host)
{
    const HostConfig *config = &host->config;
    if (config->keys.count == 0) {
        log_write(host->log, LOG_WARNING, NULL,
                  "the server is open beyond loopback: anyone who can reach it%s can join%s, and "
                  "nothing is encrypted; --key-file closes it",
                  config->password ? " and has the password" : "",
                  config->directors && !config->director_password ? ", even as a director" : "");
    }
    if (host->socket.buffer_size < ROOMY_SOCKET_BYTES) {
        log_write(host->log, LOG_INFO, NULL,
                  "socket buffers are only %u KiB; for many clients, raise net.core.rmem_max and "
                  "net.core.wmem_max",
                  host->socket.buffer_size >> 10);
    }
}

Host *host_create(const HostConfig *config, Error *err)
{
    Host *host = memory_alloc(1, sizeof *host);
    *host = (Host){.config = *config, .log = config->log, .state_lock = -1};
    host->now_us = host->window_start_us = config->clock_us();
    NetHandler handler = admission_handler(host);
    host->net = net_create(&config->limits, &handler);
    if (!tasks_open(&host->tasks, config->threads, err) || !folders_prepare(host, err) ||
        !spent_files_read(host, err) ||
        !udp_listen(host->net, config->bind, config->port, &host->socket, err)) {
        host_destroy(host);
        return NULL;
    }
    if (!host->socket.is_loopback) {
        warn_of_exposure(host);
    }
    return host;
}

void host_destroy(Host *host)
{
    if (!host) {
        return;
    }
    host_stop(host);
    while (host->matches.count > 0 || host->tasks.running > 0) {
        host_step(host);
        tasks_wait(&host->tasks);
    }
    net_destroy(host->net);
    tasks_close(&host->tasks);
    if (host->state_lock >= 0) {
        uv_fs_t request;
        uv_fs_close(NULL, &request, host->state_lock, NULL);
    }
    free(host->matches.items);
    free(host->spent.items);
    secrets_wipe(&host->config.keys, sizeof host->config.keys);
    free(host);
}

static void run_trim(void *argument)
{
    (void)argument;
    memory_return_unused();
}

static void finish_trim(void *argument)
{
    Host *host = argument;
    host->trim_due_us = host->now_us + TRIM_INTERVAL_US;
}

/* Matches move between threads, and each thread's heap would stay as large as it has ever been. */
static void trim_after_endings(Host *host)
{
    if (host->emptied_at_trim_us != host->emptied_us && host->now_us >= host->trim_due_us &&
        !host->stopping) {
        host->emptied_at_trim_us = host->emptied_us;
        host->trim_due_us = NEVER;
        task_start(&host->tasks, host->tasks.saves, run_trim, finish_trim, host);
    }
}

static void housekeeping(Host *host)
{
    host->housekeeping_us = host->now_us;
    spent_prune(&host->spent, (uint64_t)time(NULL));
    load_review(host);
    trim_after_endings(host);
    for (uint32_t i = 0; i < host->matches.count; i++) {
        HostedMatch *hosted = host->matches.items[i];
        if (hosted->stage == HOSTED_OPEN) {
            sessions_expire(hosted);
            saving_review(hosted);
            hosted_end_if_due(hosted);
        }
    }
}

static uint64_t advance_matches(Host *host)
{
    uint64_t due_us = NEVER;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        due_us = earlier(due_us, hosted_advance(host->matches.items[i]));
    }
    return due_us;
}

uint64_t host_step(Host *host)
{
    host->now_us = host->config.clock_us();
    net_service(host->net, host->now_us / 1000);
    if (host->now_us >= host->housekeeping_us + HOUSEKEEPING_US) {
        housekeeping(host);
    }
    tasks_finish_done(&host->tasks);
    if (host->resume_failed && !host->stopping) {
        host_stop(host);
    }
    uint64_t due_us = advance_matches(host);
    while (host->config.threads == 0 && tasks_finish_done(&host->tasks)) {
        due_us = advance_matches(host);
    }
    net_flush(host->net);

    uint64_t net_due_ms = net_due(host->net);
    due_us = earlier(due_us, net_due_ms == NEVER ? NEVER : net_due_ms * 1000);
    return earlier(due_us, host->housekeeping_us + HOUSEKEEPING_US);
}

void host_set_keys(Host *host, const KeyRing *keys)
{
    host->config.keys = *keys;
}

void host_stop(Host *host)
{
    host->stopping = true;
    Reason reason = host->config.state_folder ? REASON_RESTARTING : REASON_SHUTDOWN;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        hosted_end(host->matches.items[i], AFTER_END_KEEP, reason);
    }
    tasks_wake(&host->tasks);
}

void host_give_up(Host *host)
{
    for (uint32_t i = 0; i < host->matches.count; i++) {
        HostedMatch *hosted = host->matches.items[i];
        log_write(host->log, LOG_ERROR, hosted->name, "stuck, so it is given up%s",
                  hosted->ending.announced ? "" : "; its last save, if any, stays");
        sessions_dismiss(hosted, hosted->ending.reason, NOT_SAVED_TEXT);
    }
    net_flush(host->net);
}

bool host_is_finished(const Host *host)
{
    bool winding_down = host->stopping || host->counters.draining || host->config.once;
    return winding_down && host->matches.count == 0 &&
           (net_due(host->net) == NEVER || host->now_us >= host->emptied_us + GOODBYE_US);
}

bool host_lost_data(const Host *host)
{
    return host->lost_data;
}

const UdpSocket *host_socket(const Host *host)
{
    return &host->socket;
}

const Match *host_peek(const Host *host, const char *name)
{
    const HostedMatch *hosted = hosted_find(host, name);
    return hosted && !hosted->busy ? hosted->match : NULL;
}
