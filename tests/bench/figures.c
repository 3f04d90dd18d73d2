/* Reading the clock and the process, and boiling runs down to figures. */
#include "run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double bench_now_ms(const Bench *bench)
{
    struct timespec now;
    clock_gettime(bench->cpu_time ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* Not getrusage, whose figure a new program inherits from the one that started it. */
uint64_t run_peak_resident_bytes(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return 0;
    }
    uint64_t kibibytes = 0;
    char line[256];
    while (!kibibytes && fgets(line, sizeof line, status)) {
        sscanf(line, "VmHWM: %" SCNu64, &kibibytes);
    }
    fclose(status);
    return kibibytes * 1024;
}

bool run_bytes_a_unit(const char *name, uint32_t seconds, double *bytes, Error *err)
{
    report_progress("measuring memory in a new process");
    char command[128];
    snprintf(command, sizeof command, "/proc/%d/exe --resident %s --threads 2 --seconds %u",
             (int)getpid(), name, seconds);
    FILE *child = popen(command, "r");
    if (!child) {
        return FAIL(err, "cannot start `%s`", command);
    }
    int fields = fscanf(child, "%lf", bytes);
    return (pclose(child) == 0 && fields == 1 && *bytes > 0) ||
           FAIL(err, "`%s` gave no figure", command);
}

static int compare_values(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_quantile(double *values, uint32_t count, double share)
{
    qsort(values, count, sizeof *values, compare_values);
    return values[(size_t)(share * (count - 1) + 0.5)];
}

/* The round in which one figure, given by its offset in Run, is the median. */
static const Run *median_round(const Run *rounds, uint32_t count, size_t offset)
{
    double values[BENCH_MAX_ROUNDS], sorted[BENCH_MAX_ROUNDS];
    for (uint32_t i = 0; i < count; i++) {
        values[i] = sorted[i] = *(const double *)((const char *)&rounds[i] + offset);
    }
    double median = bench_quantile(sorted, count, 0.5);
    uint32_t round = 0;
    while (round + 1 < count && values[round] != median) {
        round++;
    }
    return &rounds[round];
}

Run run_typical(const Run *rounds, uint32_t count)
{
    Run run = rounds[0];
    const Run *middle = median_round(rounds, count, offsetof(Run, mean_ms));
    const Run *worst = median_round(rounds, count, offsetof(Run, worst_ms));
    run.mean_ms = middle->mean_ms;
    run.median_ms = median_round(rounds, count, offsetof(Run, median_ms))->median_ms;
    run.worst_ms = worst->worst_ms;
    run.worst_tick = worst->worst_tick;
    for (uint32_t i = 0; i < run.phase_count; i++) {
        run.phases[i] = middle->phases[i];
    }
    return run;
}

void report_ticks(const char *label, const Run *run)
{
    report_figure(label, "mean %.3f ms, median %.3f ms, worst %.3f ms (tick %u)", run->mean_ms,
                  run->median_ms, run->worst_ms, run->worst_tick);
}

void report_phases(const Run *run)
{
    for (uint32_t i = 0; i < run->phase_count; i++) {
        char label[64];
        snprintf(label, sizeof label, "  %s", run->phases[i].name);
        report_figure(label, "mean %.3f ms, worst %.1f ms", run->phases[i].mean_ms,
                      run->phases[i].worst_ms);
    }
}
