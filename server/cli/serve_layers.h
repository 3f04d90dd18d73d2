/* A table of flags, filled from the two places below the command line. */
#pragma once

#include "common/flags.h"
#include "common/memory.h"

/* --max-clients is MUSTER_MAX_CLIENTS, and "max_clients". */
char *layer_variable(const Flag *flag, Arena *texts);
char *layer_key(const Flag *flag, Arena *texts);

/* An empty variable is not set. A list takes commas. */
bool layer_read_environment(const Flag *flags, size_t count, Arena *texts, Error *err);

/* A path is relative to the file. `lines` gets the line of each flag that it holds. */
bool layer_read_config(const char *path, const Flag *flags, uint32_t *lines, size_t count,
                       Arena *texts, Error *err);
