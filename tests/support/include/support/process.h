/* Real programs as children of a test. None outlives the test. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* A program of this build: PROGRAM("muster"). */
#define PROGRAM(name) (MUSTER_BIN_DIR "/" name)

typedef struct Process Process;

/* PROCESS_START(PROGRAM("muster"), "serve", "--port", "0"). Its standard input is empty. */
#define PROCESS_START(...) process_start((const char *[]){__VA_ARGS__, NULL})
Process *process_start(const char *const *argv);

/* Starts it and waits for its end. */
#define PROCESS_RUN(...) process_run((const char *[]){__VA_ARGS__, NULL})
Process *process_run(const char *const *argv);

/* Waits for its end, and gives its exit status, or 128 and the signal that ended it. */
int process_status(Process *process);

/* Sends the signal and waits for its end. */
int process_stop(Process *process, int signal_number);

bool process_is_running(Process *process);
pid_t process_id(const Process *process);

/* All that it has written so far. Valid until the same is asked again. */
const char *process_stdout(Process *process);
const char *process_stderr(Process *process);

/* Waits until `text` is in its standard error, and returns what follows the first occurrence. */
const char *process_await(Process *process, const char *text);

/* Waits for a server's "listening on ADDR:PORT", and returns the port. */
int process_await_port(Process *process);

/* Seconds on a monotonic clock, and a short sleep between two looks at something awaited. */
double seconds_now(void);
void pause_briefly(void);
