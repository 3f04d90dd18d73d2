#pragma once

#include <stdint.h>

/* The numbers of the bits that are set in each byte, a byte each, the lowest first: 5 has 0x0200.
 */
extern const uint64_t bit_lists[256];
