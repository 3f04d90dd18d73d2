#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Those that this process may use, within any quota of its container. At least 1. */
uint32_t platform_processor_count(void);

/* Makes a failed write an error rather than the end, and keeps sockets off the standard streams. */
void platform_prepare_server(void);

/*
 * For calling a library that would load code from the working folder. No other thread may use a
 * relative path until the return, which takes what leaving gave.
 */
int platform_leave_working_folder(void);
bool platform_return_to_working_folder(int folder);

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
