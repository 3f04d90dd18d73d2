#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Those that this process may use, within any quota of its container. At least 1. */
uint32_t platform_processor_count(void);

/* Makes a failed write an error rather than the end, and keeps sockets off the standard streams. */
void platform_prepare_server(void);

typedef enum SignalMeaning {
    SIGNAL_INTERRUPT, /* Ctrl-C */
    SIGNAL_TERMINATE,
    SIGNAL_DRAIN,
    SIGNAL_HANG_UP
} SignalMeaning;

typedef struct PlatformSignal {
    int number; /* for libuv */
    SignalMeaning meaning;
} PlatformSignal;

enum {
    PLATFORM_SIGNAL_COUNT = 4
};

/* The signals that a server answers. */
extern const PlatformSignal PLATFORM_SIGNALS[PLATFORM_SIGNAL_COUNT];

/* As nohup leaves SIGHUP. */
bool platform_signal_is_ignored(int number);
