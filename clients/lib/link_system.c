#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "link_system.h"

#include "link_internal.h"

#include <enet/enet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

struct Lookup {
    atomic_int holders; /* the link and the thread; the last one frees it */
    atomic_int state;
    uint32_t address;
    char name[HOST_NAME_SIZE];
};

void lookup_release(Lookup *lookup)
{
    if (lookup && atomic_fetch_sub(&lookup->holders, 1) == 1) {
        free(lookup);
    }
}

static void resolve(Lookup *lookup)
{
    ENetAddress address = {0};
    bool found = enet_address_set_host(&address, lookup->name) == 0;
    lookup->address = address.host;
    atomic_store(&lookup->state, found ? LOOKUP_FOUND : LOOKUP_FAILED);
    lookup_release(lookup);
}

static void *run_thread(void *lookup)
{
    resolve(lookup);
    return NULL;
}

static bool start_thread(Lookup *lookup)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_thread, lookup) != 0) {
        return false;
    }
    pthread_detach(thread);
    return true;
}

uint64_t link_clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void system_sleep_ms(uint32_t duration)
{
    nanosleep(&(struct timespec){duration / 1000, duration % 1000 * 1000000L}, NULL);
}

Lookup *lookup_start(const char *name)
{
    Lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup) {
        return NULL;
    }
    atomic_init(&lookup->holders, 2);
    atomic_init(&lookup->state, LOOKUP_PENDING);
    snprintf(lookup->name, sizeof lookup->name, "%s", name);
    if (!start_thread(lookup)) {
        free(lookup);
        return NULL;
    }
    return lookup;
}

LookupState lookup_poll(const Lookup *lookup, uint32_t *address)
{
    LookupState state = (LookupState)atomic_load(&lookup->state);
    if (state == LOOKUP_FOUND) {
        *address = lookup->address;
    }
    return state;
}
