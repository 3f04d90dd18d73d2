/* Files that a release wrote: see make_fixtures.sh. Mend the reader, never the files. */
#pragma once

#include <cJSON.h>

#define FIXTURES MUSTER_SOURCE_DIR "/tests/compatibility/0.1.0/"

/* The first line of a trace, to be freed with cJSON_Delete. */
cJSON *read_trace_line(const char *path);

double number_in(const cJSON *object, const char *key);
