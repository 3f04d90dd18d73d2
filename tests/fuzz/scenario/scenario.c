#include "fuzz.h"
#include "fuzz_loading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_load_files(NULL, data, size);
    return 0;
}
