/* Tells a damaged file from a sound one. It is part of the formats, so it never changes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* SipHash-2-4 under a key of zeroes. */
uint64_t checksum(const void *data, size_t size);
