/* Text as editors save it. */
#pragma once

#include "common/bytes.h"

typedef struct Text {
    char *data; /* ends with a NUL that `size` does not count; release with free */
    size_t size;
    bool marked; /* a byte order mark or the pattern of zeros showed which encoding it was in */
} Text;

/*
 * A copy in UTF-8 with LF line ends, from UTF-8, UTF-16 or UTF-32. Eight-bit text is not validated,
 * and a broken wide character comes out as a byte that is never valid.
 */
Text text_decode(const void *bytes, size_t size);
