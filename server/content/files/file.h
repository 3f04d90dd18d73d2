/* Reading a file that a user named. */
#pragma once

#include "common/bytes.h"

/* Appends the whole file. Anything but a regular file of at most `most` bytes is refused unread. */
bool file_read_regular(const char *path, size_t most, ByteWriter *out, Error *err);

/* The real path, to be freed. NULL unless it exists inside `folder`. */
char *file_resolve_within(const char *path, const char *folder);
