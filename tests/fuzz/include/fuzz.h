#pragma once

#include <stddef.h>
#include <stdint.h>

/* Each fuzz target defines this. It returns 0, or aborts on a broken promise. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
