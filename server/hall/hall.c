#include "internal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    ROOMY_SOCKET_BYTES = 1 << 20,
    TIDY_US = 250000,
    FAREWELL_US = 1000000 /* for the last clients to hear why they were sent away */
};

static uint64_t monotonic_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND_US + (uint64_t)now.tv_nsec / 1000;
}

HallConfig hall_default_config(void)
{
    return (HallConfig){.bind = "127.0.0.1",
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

static void warn_of_exposure(const Hall *hall)
{
    const HallConfig *config = &hall->config;
    if (config->keys.count == 0) {
        log_write(hall->log, LOG_WARNING, NULL,
                  "the server is open beyond loopback: anyone who can reach it%s can join%s, and "
                  "nothing is encrypted; --key-file closes it",
                  config->password ? " and has the password" : "",
                  config->directors && !config->director_password ? ", even as a director" : "");
    }
    uint32_t buffer_size = net_host_buffer_size(hall->net);
    if (buffer_size < ROOMY_SOCKET_BYTES) {
        log_write(hall->log, LOG_INFO, NULL,
                  "socket buffers are only %u KiB; for many clients, raise net.core.rmem_max and "
                  "net.core.wmem_max",
                  buffer_size >> 10);
    }
}

Hall *hall_create(const HallConfig *config, Error *err)
{
    Hall *hall = memory_alloc(1, sizeof *hall);
    *hall = (Hall){.config = *config, .log = config->log, .state_lock = -1};
    hall->now_us = hall->window.start_us = config->clock_us();
    NetHandler handler = door_handler(hall);
    if (tasks_open(&hall->tasks, config->threads, err) && folders_prepare(hall, err)) {
        hall->net = net_host_create(config->bind, config->port, &config->limits, &handler, err);
    }
    if (!hall->net) {
        hall_destroy(hall);
        return NULL;
    }
    if (!net_host_is_loopback(hall->net)) {
        warn_of_exposure(hall);
    }
    return hall;
}

void hall_destroy(Hall *hall)
{
    if (!hall) {
        return;
    }
    hall_stop(hall);
    while (hall->rooms.count > 0) {
        hall_step(hall);
        tasks_wait(&hall->tasks);
    }
    net_host_destroy(hall->net);
    tasks_close(&hall->tasks);
    if (hall->state_lock >= 0) {
        close(hall->state_lock);
    }
    free(hall->rooms.items);
    free(hall->spent.items);
    secrets_wipe(&hall->config.keys, sizeof hall->config.keys);
    free(hall);
}

static void tidy(Hall *hall)
{
    hall->tidied_us = hall->now_us;
    spent_prune(&hall->spent, (uint64_t)time(NULL));
    load_review(hall);
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        Room *room = hall->rooms.items[i];
        if (room->stage == ROOM_OPEN) {
            guests_expire(room);
            saving_review(room);
            room_reap_if_due(room);
        }
    }
}

static uint64_t advance_rooms(Hall *hall)
{
    uint64_t due_us = NEVER;
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        due_us = earlier(due_us, room_advance(hall->rooms.items[i]));
    }
    return due_us;
}

uint64_t hall_step(Hall *hall)
{
    hall->now_us = hall->config.clock_us();
    net_host_service(hall->net, hall->now_us / 1000);
    if (hall->now_us >= hall->tidied_us + TIDY_US) {
        tidy(hall);
    }
    tasks_finish_done(&hall->tasks);
    uint64_t due_us = advance_rooms(hall);
    while (hall->config.threads == 0 && tasks_finish_done(&hall->tasks)) {
        due_us = advance_rooms(hall);
    }
    net_host_flush(hall->net);

    uint64_t net_due_ms = net_host_due(hall->net);
    due_us = earlier(due_us, net_due_ms == NEVER ? NEVER : net_due_ms * 1000);
    return earlier(due_us, hall->tidied_us + TIDY_US);
}

void hall_set_keys(Hall *hall, const KeyRing *keys)
{
    hall->config.keys = *keys;
}

void hall_stop(Hall *hall)
{
    hall->stopping = true;
    Reason reason = hall->config.state_folder ? REASON_RESTARTING : REASON_SHUTDOWN;
    for (uint32_t i = 0; i < hall->rooms.count; i++) {
        room_end(hall->rooms.items[i], FATE_KEEP, reason);
    }
    tasks_wake(&hall->tasks);
}

bool hall_is_finished(const Hall *hall)
{
    bool winding_down = hall->stopping || hall->counters.draining || hall->config.once;
    return winding_down && hall->rooms.count == 0 &&
           (net_host_due(hall->net) == NEVER || hall->now_us >= hall->emptied_us + FAREWELL_US);
}

bool hall_lost_data(const Hall *hall)
{
    return hall->lost_data;
}

const NetHost *hall_net(const Hall *hall)
{
    return hall->net;
}

Room *hall_find_room(const Hall *hall, const char *name)
{
    uint32_t index;
    return hall_find_match(hall, name, &index) ? hall->rooms.items[index] : NULL;
}

const Match *hall_peek(const Hall *hall, const char *name)
{
    const Room *room = hall_find_room(hall, name);
    return room && !room->busy ? room->match : NULL;
}

void copy_name(char out[NAME_SIZE], const char *name, size_t length)
{
    length = strnlen(name, length);
    if (length >= NAME_SIZE) {
        for (length = NAME_SIZE - 1; length > 0 && (name[length] & 0xc0) == 0x80; length--) {
        }
    }
    memcpy(out, name, length);
    out[length] = '\0';
}
