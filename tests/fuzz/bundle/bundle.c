/* The input as a bundle, and then as a bundle's contents, which compression would hide. */
#include "fuzz.h"
#include "fuzz_loading.h"

#include <zstd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_load_bundle(data, size);

    size_t room = ZSTD_compressBound(size);
    void *frame = memory_alloc(room, 1);
    ByteWriter bundle = {0};
    write_varint(&bundle, 1);
    write_varint(&bundle, size);
    write_blob(&bundle, frame, ZSTD_compress(frame, room, data, size, 1));
    fuzz_load_bundle(bundle.data, bundle.size);
    writer_free(&bundle);
    free(frame);
    return 0;
}
