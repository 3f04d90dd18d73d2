/* Describes, verifies and plays the input as a replay, with its records' checksums put right. */
#include "fuzz.h"

#include "muster_replay.h"
#include "store/review.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    START_SIZE = 12 /* the signature and the format */
};

static void mend(ByteReader in, ByteWriter *out)
{
    while (in.left > 0) {
        ReplayKind kind = (ReplayKind)read_u8(&in);
        uint32_t tick = read_u32(&in);
        size_t size = read_u32(&in);
        read_u64(&in);
        size = size < in.left ? size : in.left;
        size_t record = replay_record_begin(out);
        write_bytes(out, read_bytes(&in, size), size);
        replay_record_end(out, record, kind, tick);
    }
}

static void play(const char *path)
{
    MusterClient *client = muster_replay_open(path);
    MusterReplay replay = {.size = sizeof replay};
    muster_replay(client, &replay);
    const double stops[] = {replay.first_tick, replay.last_tick, replay.last_tick / 2.0};
    for (int step = 0; step < 6; step++) {
        if (step % 2 == 0) {
            muster_replay_seek(client, stops[step / 2]);
        }
        muster_update(client, step * 0.3);
        MusterUnit units[16];
        muster_units(client, units, 16, sizeof *units);
        for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
        }
    }
    muster_close(client);
}

static void use(const uint8_t *data, size_t size)
{
    int descriptor = memfd_create("replay", 0);
    FILE *file = fdopen(descriptor, "rb");
    if (!file || pwrite(descriptor, data, size, 0) != (ssize_t)size) {
        abort();
    }
    Review review;
    Error err;
    replay_describe(file, &review, &err);
    rewind(file);
    replay_verify(file, NULL, &review, &err);

    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    play(path);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Each run is dear, so only a file with an odd first tick is left as it is. */
    if (size <= START_SIZE + 1 || data[START_SIZE + 1] % 2 == 1) {
        use(data, size);
        return 0;
    }
    ByteWriter mended = {0};
    write_bytes(&mended, data, START_SIZE);
    mend(reader_over(data + START_SIZE, size - START_SIZE), &mended);
    use(mended.data, mended.size);
    writer_free(&mended);
    return 0;
}
