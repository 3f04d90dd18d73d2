#include "support/process.h"

#include "child.h"
#include "common/memory.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <pthread.h> /* where MinGW declares the clock */
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Only a hang should reach it, even under sanitizers on a busy machine. */
#define PATIENCE_SECONDS 120

typedef struct Output {
    const char *path;
    char *text;
} Output;

struct Process {
    pid_t id;
    int status;
    bool ended;
    Output out, err;
    Process *next;
};

static Process *processes;

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
}

static Output new_output(void)
{
    static int count;
    char name[32];
    snprintf(name, sizeof name, ".output-%d", count++);
    return (Output){.path = temp_file(name, "")};
}

Process *process_start(const char *const *argv)
{
    Process *process = memory_alloc(1, sizeof *process);
    *process = (Process){.out = new_output(), .err = new_output(), .next = processes};
    processes = process;
    process->id = child_start(argv, process->out.path, process->err.path);
    return process;
}

Process *process_run(const char *const *argv)
{
    Process *process = process_start(argv);
    process_status(process);
    return process;
}

bool process_is_running(Process *process)
{
    if (!process->ended && child_has_ended(process->id, &process->status)) {
        process->ended = true;
        const char *log = process_stderr(process);
        cr_assert(!strstr(log, "Sanitizer") && !strstr(log, "runtime error:"), "%s", log);
    }
    return !process->ended;
}

int process_status(Process *process)
{
    for (double deadline = seconds_now() + PATIENCE_SECONDS; process_is_running(process);) {
        if (seconds_now() > deadline) {
            cr_assert_fail("the program did not end; it wrote:\n%s", process_stderr(process));
        }
        pause_briefly();
    }
    return process->status;
}

int process_stop(Process *process, int signal_number)
{
    if (process_is_running(process)) {
        child_signal(process->id, signal_number);
    }
    return process_status(process);
}

pid_t process_id(const Process *process)
{
    return process->id;
}

/* The text stays where it is unless it has grown, so asking twice in one expression is safe. */
static const char *refresh(Output *output)
{
    char *text = read_whole_file(output->path, NULL);
    bool same = output->text && strcmp(text, output->text) == 0;
    free(same ? text : output->text);
    output->text = same ? output->text : text;
    return output->text;
}

const char *process_stdout(Process *process)
{
    return refresh(&process->out);
}

const char *process_stderr(Process *process)
{
    return refresh(&process->err);
}

const char *process_await(Process *process, const char *text)
{
    for (double deadline = seconds_now() + PATIENCE_SECONDS;; pause_briefly()) {
        bool hopeless = !process_is_running(process) || seconds_now() > deadline;
        const char *log = process_stderr(process), *found = strstr(log, text);
        if (found && (hopeless || strchr(found, '\n'))) {
            return found + strlen(text);
        }
        if (hopeless) {
            cr_assert_fail("\"%s\" never came; the program wrote:\n%s", text, log);
        }
    }
}

int process_await_port(Process *process)
{
    const char *colon = strchr(process_await(process, "listening on "), ':');
    cr_assert_not_null(colon);
    return (int)strtol(colon + 1, NULL, 10);
}
