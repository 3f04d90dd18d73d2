#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LABEL_WIDTH = 40,
    VALUE_WIDTH = 16
};

/* On a terminal, progress is one line that whatever comes next replaces. */
static void clear_progress(void)
{
    if (isatty(STDERR_FILENO)) {
        fputs("\r\033[K", stderr);
    }
}

void report_progress(const char *format, ...)
{
    clear_progress();
    va_list arguments;
    va_start(arguments, format);
    fputs("  ... ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(isatty(STDERR_FILENO) ? "" : "\n", stderr);
    va_end(arguments);
}

void report_figure(const char *label, const char *format, ...)
{
    clear_progress();
    va_list arguments;
    va_start(arguments, format);
    printf("  %-*s", LABEL_WIDTH, label);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}

static void report_target(Bench *bench, const char *label, double value, const char *relation,
                          double bound, const char *unit, bool met)
{
    char measured[64], wanted[64];
    snprintf(measured, sizeof measured, fabs(value) < 1e4 ? "%.4g%s" : "%.0f%s", value, unit);
    snprintf(wanted, sizeof wanted, "%s %.4g%s", relation, bound, unit);
    report_figure(label, "%-*s%-7s%s", VALUE_WIDTH, measured, met ? "met" : "MISSED", wanted);
    bench->met += met;
    bench->missed += !met;
}

void report_at_least(Bench *bench, const char *label, double value, double least, const char *unit)
{
    report_target(bench, label, value, "at least", least, unit, value >= least);
}

void report_at_most(Bench *bench, const char *label, double value, double most, const char *unit)
{
    report_target(bench, label, value, "at most", most, unit, value <= most);
}

void report_skip(Bench *bench, const char *reason)
{
    report_figure("skipped", "%s", reason);
    bench->skipped++;
}
