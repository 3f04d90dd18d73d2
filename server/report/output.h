/* Text in bulk, where printf would take most of the time. */
#pragma once

#include "common/bytes.h"

#include <string.h>

static inline void put(ByteWriter *out, const char *text)
{
    write_bytes(out, text, strlen(text));
}

/* Writes `scaled` divided by ten to the power of `places`, without trailing zeroes. */
void put_scaled(ByteWriter *out, int64_t scaled, int places);

static inline void put_integer(ByteWriter *out, int64_t value)
{
    put_scaled(out, value, 0);
}
