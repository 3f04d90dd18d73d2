/* What the commands that simulate without a network have in common. */
#pragma once

#include "content/scenario.h"

enum {
    MOST_SECONDS = 1000000
};

double clock_seconds(void);

bool parse_seed(const char *text, uint64_t *seed, Error *err);

void print_scenario_warnings(const Scenario *scenario);

/* Whether the path, which may be NULL, is "-". */
bool is_standard_output(const char *path);

/* Whether `path` looks writable and is not the file `input`, which may be NULL. Changes nothing. */
bool check_output(const char *path, const char *input, Error *err);

bool write_output(const char *path, const ByteWriter *bytes, Error *err);
