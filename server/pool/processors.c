#include "pool/pool.h"

#include "common/integer.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

/* The cgroup's share in whole processors, rounded up. The file holds "QUOTA PERIOD" or "max ...".
 */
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
    return quota > 0 && period > 0 ? (uint32_t)((quota + period - 1) / period) : POOL_MAX_THREADS;
}

uint32_t pool_default_threads(void)
{
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return u32_min((uint32_t)int_clamp(count, 1, POOL_MAX_THREADS), container_quota());
}
