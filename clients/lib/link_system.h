/* The part of the link that differs between operating systems. */
#pragma once

#include <stdint.h>

/* A name being resolved on a thread of its own. */
typedef struct Lookup Lookup;

typedef enum LookupState {
    LOOKUP_PENDING,
    LOOKUP_FOUND,
    LOOKUP_FAILED
} LookupState;

/* NULL if no thread could be started. */
Lookup *lookup_start(const char *name);
/* `address` is IPv4, in network order. */
LookupState lookup_poll(const Lookup *lookup, uint32_t *address);
/* Does not wait for the thread. */
void lookup_release(Lookup *lookup);

void system_sleep_ms(uint32_t duration);
