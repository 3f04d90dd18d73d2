/* A map in either of Tiled's formats, then its tilesets and templates. */
#include "fuzz.h"
#include "fuzz_loading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_load_files("{\"teams\": [{\"name\": \"red\"}], \"map\": {\"file\": \"a\", \"collision\": ["
                    "{\"tileset\": \"set\", \"tile\": 1, \"as\": \"_\"}, {\"shapes\": true}]}}",
                    data, size);
    return 0;
}
