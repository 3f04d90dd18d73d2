/* The C library's iconv is large, and here it garbles what is not ASCII. */
#include "platform/text.h"

#include "common/wasm.h"

HOST_IMPORT(wide_to_utf8)
size_t host_wide_to_utf8(const void *in, size_t size, size_t unit_size, bool big_endian, char *out);

size_t platform_wide_to_utf8(const void *in, size_t size, size_t unit_size, bool big_endian,
                             char *out)
{
    return host_wide_to_utf8(in, size, unit_size, big_endian, out);
}
