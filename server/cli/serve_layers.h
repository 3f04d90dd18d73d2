/* A table of flags, filled from the two places below the command line. */
#pragma once

#include "common/flags.h"
#include "common/memory.h"

/* --max-clients is MUSTER_MAX_CLIENTS. An empty variable is not set. A list takes commas. */
bool layer_read_environment(const Flag *flags, size_t count, Arena *texts, Error *err);

/* --max-clients is "max_clients". A path is relative to the file. */
bool layer_read_config(const char *path, const Flag *flags, size_t count, Arena *texts, Error *err);
