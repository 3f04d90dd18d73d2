#include "platform/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const PlatformSignal PLATFORM_SIGNALS[PLATFORM_SIGNAL_COUNT] = {{SIGINT, SIGNAL_INTERRUPT},
                                                                {SIGTERM, SIGNAL_TERMINATE},
                                                                {SIGUSR1, SIGNAL_DRAIN},
                                                                {SIGHUP, SIGNAL_HANG_UP}};

/* The cgroup's share in processors, rounded up. The file holds "QUOTA PERIOD" or "max ...". */
static uint32_t container_quota(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (file) {
        if (!fgets(line, sizeof line, file)) {
            line[0] = '\0';
        }
        fclose(file);
    }
    char *rest;
    unsigned long quota = strtoul(line, &rest, 10), period = strtoul(rest, NULL, 10);
    return quota > 0 && period > 0 ? (uint32_t)((quota + period - 1) / period) : UINT32_MAX;
}

uint32_t platform_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    long found = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    long found = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    uint32_t count = found > 1 ? (uint32_t)found : 1, quota = container_quota();
    return count < quota ? count : quota;
}

void platform_prepare_server(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* If a standard stream is closed, a socket must not take its number and get the log. */
    int spare;
    do {
        spare = open("/dev/null", O_RDWR);
    } while (spare >= 0 && spare <= STDERR_FILENO);
    if (spare >= 0) {
        close(spare);
    }
}

/* By descriptor, since this user may be unable to reach the folder by its path. */
int platform_leave_working_folder(void)
{
    int folder = open(".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0 && chdir("/") != 0) {
        close(folder);
        return -1;
    }
    return folder;
}

bool platform_return_to_working_folder(int folder)
{
    if (folder < 0) {
        return true;
    }
    bool returned = fchdir(folder) == 0;
    close(folder);
    return returned;
}

bool platform_signal_is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}
