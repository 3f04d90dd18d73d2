#include "inputs/inputs.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    BUNDLE_VERSION = 1,
    BUNDLE_MAX_UNPACKED = SOURCES_MAX_BYTES + (16 << 20), /* with names, types and overrides */
    COMPRESSION_LEVEL = 1
};

static void write_contents(const ScenarioInputs *inputs, ByteWriter *out)
{
    write_blob(out, inputs->types.data, inputs->types.left);
    write_u8(out, inputs->has_seed);
    write_u64(out, inputs->seed);
    write_varint(out, inputs->overrides.count);
    for (uint32_t i = 0; i < inputs->overrides.count; i++) {
        write_string(out, inputs->overrides.items[i]);
    }
    write_varint(out, inputs->sources.count);
    for (uint32_t i = 0; i < inputs->sources.count; i++) {
        const SourceFile *source = inputs->sources.list[i];
        write_string(out, source->name);
        write_blob(out, source->bytes, source->size);
    }
}

void inputs_pack(const ScenarioInputs *inputs, ByteWriter *out)
{
    ByteWriter contents = {0};
    write_contents(inputs, &contents);
    size_t room = ZSTD_compressBound(contents.size);
    void *frame = memory_resize(NULL, room, 1);
    size_t size = ZSTD_compress(frame, room, contents.data, contents.size, COMPRESSION_LEVEL);
    out->failed |= contents.failed || ZSTD_isError(size);
    write_varint(out, BUNDLE_VERSION);
    write_varint(out, contents.size);
    write_blob(out, frame, size);
    free(frame);
    writer_free(&contents);
}

static bool read_contents(ScenarioInputs *inputs, ByteReader in)
{
    inputs->types = read_blob(&in);
    inputs->has_seed = read_u8(&in) != 0;
    inputs->seed = read_u64(&in);
    for (uint64_t left = read_varint(&in, INPUTS_MAX_OVERRIDES); left > 0; left--) {
        char text[INPUTS_OVERRIDE_SIZE] = "";
        read_string(&in, text, sizeof text);
        ARRAY_PUSH(&inputs->overrides, arena_copy_text(&inputs->sources.arena, text));
    }
    for (uint64_t left = read_varint(&in, SOURCES_MAX_COUNT); left > 0; left--) {
        char name[SOURCE_NAME_SIZE] = "";
        read_string(&in, name, sizeof name);
        ByteReader file = read_blob(&in);
        in.failed |= file.left > SOURCE_MAX_BYTES;
        sources_add(&inputs->sources, name, file.data, file.left);
    }
    return !in.failed && in.left == 0 && inputs->sources.count > 0;
}

bool inputs_unpack(ScenarioInputs *inputs, ByteReader *in, Error *err)
{
    uint64_t version = read_varint(in, UINT32_MAX);
    if (version > BUNDLE_VERSION) {
        return FAIL(err, "the scenario in it was written by a newer release");
    }
    size_t size = read_varint(in, BUNDLE_MAX_UNPACKED);
    ByteReader frame = read_blob(in);
    inputs->sources.closed = true;
    inputs->unpacked = memory_resize(NULL, size, 1);
    bool whole = !in->failed && version == BUNDLE_VERSION &&
                 ZSTD_decompress(inputs->unpacked, size, frame.data, frame.left) == size &&
                 read_contents(inputs, reader_over(inputs->unpacked, size));
    return whole || FAIL(err, "the scenario in it is damaged");
}

void inputs_free(ScenarioInputs *inputs)
{
    sources_free(&inputs->sources);
    free(inputs->overrides.items);
    free(inputs->unpacked);
}
