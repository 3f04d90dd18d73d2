/* Windows has no iconv. Its own calls take one character at a time, in its own byte order. */
#include "platform/text.h"

#include <stdint.h>
#include <uchar.h>
#include <windows.h>

static uint32_t unit_at(const uint8_t *bytes, size_t unit_size, bool big_endian)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < unit_size; i++) {
        unit = unit << 8 | bytes[big_endian ? i : unit_size - 1 - i];
    }
    return unit;
}

size_t platform_wide_to_utf8(const void *in, size_t size, size_t unit_size, bool big_endian,
                             char *out)
{
    char *end = out;
    for (const uint8_t *at = in, *stop = at + size - size % unit_size; at < stop; at += unit_size) {
        uint32_t unit = unit_at(at, unit_size, big_endian);
        int written = 0;
        if (unit_size == 2 && IS_HIGH_SURROGATE(unit) && at + 2 < stop) {
            const wchar_t pair[] = {(wchar_t)unit, (wchar_t)unit_at(at + 2, 2, big_endian)};
            written = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, pair, 2, end, 4, 0, 0);
            at += written > 0 ? 2 : 0;
        } else if (!IS_HIGH_SURROGATE(unit) && !IS_LOW_SURROGATE(unit)) {
            written = (int)c32rtomb(end, unit, &(mbstate_t){0});
        }
        if (written <= 0) {
            *end = '\xff';
        }
        end += written > 0 ? written : 1;
    }
    return (size_t)(end - out);
}
