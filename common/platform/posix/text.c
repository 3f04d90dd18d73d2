#include "platform/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

size_t platform_wide_to_utf8(const void *in, size_t size, size_t unit_size, bool big_endian,
                             char *out)
{
    char name[16], *next = (char *)in, *end = out;
    snprintf(name, sizeof name, "UTF-%d%s", unit_size == 2 ? 16 : 32, big_endian ? "BE" : "LE");
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        memcpy(out, in, size); /* its zeros get it refused */
        return size;
    }
    size_t room = size + size / 2;
    while (iconv(converter, &next, &size, &end, &room) == (size_t)-1 && errno == EILSEQ) {
        *end++ = '\xff';
        room--;
        next += unit_size;
        size -= unit_size;
    }
    iconv_close(converter);
    return (size_t)(end - out);
}
