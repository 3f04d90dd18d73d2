#pragma once

#include "common/error.h"

#include <stddef.h>
#include <sys/types.h>

/*
 * Writes PATH.tmp, syncs it and renames it, so that after any failure, crash or power cut `path`
 * holds all of the new bytes or all of the old. The error is the cause alone, without the path.
 */
bool file_replace(const char *path, const void *data, size_t size, mode_t mode, Error *err);
