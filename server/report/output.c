#include "output.h"

void put_scaled(ByteWriter *out, int64_t scaled, int places)
{
    uint64_t rest = scaled < 0 ? 0 - (uint64_t)scaled : (uint64_t)scaled;
    for (; places > 0 && rest % 10 == 0; places--) {
        rest /= 10;
    }
    char digits[32];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
        if (--places == 0) {
            *--first = '.';
        }
    } while (rest > 0 || places >= 0);
    if (scaled < 0) {
        *--first = '-';
    }
    write_bytes(out, first, (size_t)(digits + sizeof digits - first));
}
