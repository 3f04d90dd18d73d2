/* A layer's tile numbers, in each of Tiled's encodings. */
#include "tiled/internal.h"

#include "common/integer.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define BLANKS " \t\r\n"

/* What an Unpacker returns in place of a size. */
#define UNPACK_DAMAGED SIZE_MAX
#define UNPACK_TOO_LONG (SIZE_MAX - 1)

typedef size_t Unpacker(void *out, size_t room, const void *packed, size_t size);

static size_t unpack_plain(void *out, size_t room, const void *packed, size_t size)
{
    if (size > room) {
        return UNPACK_TOO_LONG;
    }
    memcpy(out, packed, size);
    return size;
}

static size_t unpack_deflate(void *out, size_t room, const void *packed, size_t size)
{
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return UNPACK_DAMAGED;
    }
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) {
        return room - stream.avail_out;
    }
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? UNPACK_TOO_LONG : UNPACK_DAMAGED;
}

static size_t unpack_zstd(void *out, size_t room, const void *packed, size_t size)
{
    size_t result = ZSTD_decompress(out, room, packed, size);
    if (!ZSTD_isError(result)) {
        return result;
    }
    bool too_long = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    return too_long ? UNPACK_TOO_LONG : UNPACK_DAMAGED;
}

static void check_count(const Json *data, size_t found, size_t count)
{
    if (found != count) {
        json_fail(data, "there are %zu tiles, but the width and height call for %zu", found, count);
    }
}

static void decode_base64(const Json *data, const Json *compression, uint32_t *tiles, size_t count)
{
    static const char *const names[] = {"", "zlib", "gzip", "zstd"};
    static Unpacker *const unpackers[] = {unpack_plain, unpack_deflate, unpack_deflate,
                                          unpack_zstd};
    Unpacker *unpack =
        unpackers[json_choice(compression, "compression", names, COUNT_OF(names), 0)];

    size_t length = strlen(data->text), size = 0;
    uint8_t *packed = memory_resize(NULL, length, 1);
    if (sodium_base642bin(packed, length, data->text, length, BLANKS, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        json_fail(data, "this is not valid base64");
    }
    size = json_failed(data) ? 0 : unpack(tiles, count * sizeof *tiles, packed, size);
    free(packed);
    if (size == UNPACK_TOO_LONG) {
        json_fail(data, "too large: it unpacks to more than the %zu tiles that its size calls for",
                  count);
    } else if (size == UNPACK_DAMAGED) {
        json_fail(data, "this %s data is damaged or cut short", json_text(compression, ""));
    }
    check_count(data, size / sizeof *tiles, count);

    ByteReader little_endian = reader_over(tiles, json_failed(data) ? 0 : size);
    for (size_t i = 0; little_endian.left > 0; i++) {
        tiles[i] = read_u32(&little_endian);
    }
}

static void decode_csv(const Json *data, uint32_t *tiles, size_t count)
{
    size_t found = 0;
    for (const char *at = data->text; *(at += strspn(at, BLANKS)); found++) {
        const char *start = at;
        uint64_t number = 0;
        for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) {
            number = number * 10 + (uint64_t)(*at - '0');
        }
        bool is_number = at > start && number <= UINT32_MAX;
        at += *at == ',' ? 0 : strspn(at, BLANKS);
        if (!is_number || (*at && *at++ != ',')) {
            json_fail(data, "tile %zu: expected a tile number and a comma, not \"%.*s\"", found,
                      int_min((int)strcspn(start, "\n"), 12), start);
            return;
        }
        if (found < count) {
            tiles[found] = (uint32_t)number;
        }
    }
    check_count(data, found, count);
}

static void decode_array(Json *data, uint32_t *tiles, size_t count)
{
    const Json *item = json_first_item(data);
    check_count(data, json_count(data), count);
    for (; item && !json_failed(data); item = item->next) {
        *tiles++ = (uint32_t)json_int(item, 0, UINT32_MAX, 0);
    }
}

bool tile_data_decode(Json *layer, Json *block, uint32_t *tiles, size_t count)
{
    static const char *const encodings[] = {"csv", "base64"};
    bool base64 =
        json_choice(json_get(layer, "encoding"), "encoding", encodings, COUNT_OF(encodings), 0);
    Json *data = json_need(block, "data");
    if (!json_is(data, JSON_TEXT)) {
        decode_array(data, tiles, count);
    } else if (base64) {
        decode_base64(data, json_get(layer, "compression"), tiles, count);
    } else {
        decode_csv(data, tiles, count);
    }
    return !json_failed(layer);
}
