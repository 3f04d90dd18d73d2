#include "platform/process.h"

#include <signal.h>
#include <windows.h>

enum {
    CONSOLE_CLOSED = 1 /* libuv's SIGHUP. Windows ends the process a few seconds later */
};

const PlatformSignal PLATFORM_SIGNALS[PLATFORM_SIGNAL_COUNT] = {{SIGINT, SIGNAL_INTERRUPT},
                                                                {SIGTERM, SIGNAL_TERMINATE},
                                                                {SIGBREAK, SIGNAL_TERMINATE},
                                                                {CONSOLE_CLOSED, SIGNAL_TERMINATE}};

uint32_t platform_processor_count(void)
{
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? (uint32_t)__builtin_popcountll(allowed) : 1;
}

/* Windows has no signal for a failed write, and numbers its sockets apart from its files. */
void platform_prepare_server(void)
{
}

/* No library has plugins here. */
int platform_leave_working_folder(void)
{
    return -1;
}

bool platform_return_to_working_folder(int folder)
{
    (void)folder;
    return true;
}

bool platform_signal_is_ignored(int number)
{
    (void)number;
    return false;
}
