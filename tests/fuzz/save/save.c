/* Takes the input as a save file, and also as what is inside one, to get past the checksum. */
#include "fuzz.h"

#include "proto/checksum.h"
#include "store/save.h"

static void open_and_play(const uint8_t *data, size_t size)
{
    Save save;
    Error err;
    if (save_decode(reader_over(data, size), &save, &err)) {
        for (int tick = 0; tick < 5; tick++) {
            sim_world_tick(save.world, NULL, 0, NULL);
        }
        save_free(&save);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    open_and_play(data, size);

    ByteWriter file = {0};
    if (size > sizeof(uint64_t)) {
        write_bytes(&file, data, size - sizeof(uint64_t));
        write_u64(&file, checksum(data, file.size));
        open_and_play(file.data, file.size);
    }

    Error err;
    file.size = 0;
    if (save_encode(&(ByteWriter){.data = (uint8_t *)data, .size = size}, &file, &err)) {
        open_and_play(file.data, file.size);
    }
    writer_free(&file);
    return 0;
}
