#include "recipe.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    BUNDLE_VERSION = 1,
    BUNDLE_MAX_UNPACKED = SOURCES_MAX_BYTES + (16 << 20), /* with names, types and overrides */
    COMPRESSION_LEVEL = 1
};

static void write_contents(const Recipe *recipe, ByteWriter *out)
{
    write_blob(out, recipe->types.data, recipe->types.left);
    write_u8(out, recipe->has_seed);
    write_u64(out, recipe->seed);
    write_varint(out, recipe->overrides.count);
    for (uint32_t i = 0; i < recipe->overrides.count; i++) {
        write_string(out, recipe->overrides.items[i]);
    }
    write_varint(out, recipe->sources.count);
    for (uint32_t i = 0; i < recipe->sources.count; i++) {
        const Source *source = recipe->sources.list[i];
        write_string(out, source->name);
        write_blob(out, source->bytes, source->size);
    }
}

void recipe_pack(const Recipe *recipe, ByteWriter *out)
{
    ByteWriter contents = {0};
    write_contents(recipe, &contents);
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

static bool read_contents(Recipe *recipe, ByteReader in)
{
    recipe->types = read_blob(&in);
    recipe->has_seed = read_u8(&in) != 0;
    recipe->seed = read_u64(&in);
    for (uint64_t left = read_varint(&in, RECIPE_MAX_OVERRIDES); left > 0; left--) {
        char text[RECIPE_OVERRIDE_SIZE] = "";
        read_string(&in, text, sizeof text);
        ARRAY_PUSH(&recipe->overrides, arena_copy_text(&recipe->sources.arena, text));
    }
    for (uint64_t left = read_varint(&in, SOURCES_MAX_COUNT); left > 0; left--) {
        char name[SOURCE_NAME_SIZE] = "";
        read_string(&in, name, sizeof name);
        ByteReader file = read_blob(&in);
        in.failed |= file.left > SOURCE_MAX_BYTES;
        sources_add(&recipe->sources, name, file.data, file.left);
    }
    return !in.failed && in.left == 0 && recipe->sources.count > 0;
}

bool recipe_unpack(Recipe *recipe, ByteReader *in, Error *err)
{
    uint64_t version = read_varint(in, UINT32_MAX);
    if (version > BUNDLE_VERSION) {
        return FAIL(err, "the scenario in it was written by a newer release");
    }
    size_t size = read_varint(in, BUNDLE_MAX_UNPACKED);
    ByteReader frame = read_blob(in);
    recipe->sources.closed = true;
    recipe->unpacked = memory_resize(NULL, size, 1);
    bool whole = !in->failed && version == BUNDLE_VERSION &&
                 ZSTD_decompress(recipe->unpacked, size, frame.data, frame.left) == size &&
                 read_contents(recipe, reader_over(recipe->unpacked, size));
    return whole || FAIL(err, "the scenario in it is damaged");
}

void recipe_free(Recipe *recipe)
{
    sources_free(&recipe->sources);
    free(recipe->overrides.items);
    free(recipe->unpacked);
}
