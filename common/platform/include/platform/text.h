#pragma once

#include <stdbool.h>
#include <stddef.h>

/*
 * Converts UTF-16 or UTF-32, by `unit_size`, into `out`, which has room for 1.5 times `size`.
 * Returns the size written. A broken character comes out as 0xff, which is never valid UTF-8.
 */
size_t platform_wide_to_utf8(const void *in, size_t size, size_t unit_size, bool big_endian,
                             char *out);
