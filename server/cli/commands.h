/* The subcommands of `muster`. Each gets the words from its own name on, and returns the status. */
#pragma once

#include "common/flags.h"
#include "content/scenario.h"
#include "sim/world.h"

enum {
    MAX_RUN_SECONDS = 1000000
};

int command_new(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_check(int argc, char **argv);
int command_path(int argc, char **argv);
int command_sweep(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_token(int argc, char **argv);

/* These print the error and return `status`. */
int command_fail(const Error *err, int status);
PRINTF_LIKE(2, 3) int command_failf(int status, const char *format, ...);

/* Returns how many there are. */
size_t print_scenario_warnings(const Scenario *scenario);
/* What the last tick warned of or Lua printed. Returns how many warnings there are. */
size_t print_tick_notes(const SimWorld *world);
double clock_seconds(void);
bool parse_seed(const char *text, uint64_t *seed, Error *err);

/* Whether the path, which may be NULL, is "-". */
bool is_standard_output(const char *path);
/* Whether `path` looks writable and is not the file `input`, which may be NULL. Changes nothing. */
bool check_output(const char *path, const char *input, Error *err);
/* Frees `bytes`. */
bool write_output(const char *path, ByteWriter *bytes, Error *err);
