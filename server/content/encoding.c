#include "encoding.h"

#include "common/integer.h"
#include "common/memory.h"

#include <string.h>

enum {
    DOS_END_OF_FILE = 0x1a
};

typedef struct Encoding {
    const char *mark;
    size_t mark_size;
    size_t width; /* of a code unit, in bytes */
    bool big_endian;
} Encoding;

static Encoding detect(const uint8_t *bytes, size_t size)
{
    /* UTF-32's little-endian mark begins with UTF-16's, so it goes first. */
    static const Encoding marked[] = {{"\xff\xfe\0\0", 4, 4, false},
                                      {"\0\0\xfe\xff", 4, 4, true},
                                      {"\xff\xfe", 2, 2, false},
                                      {"\xfe\xff", 2, 2, true},
                                      {"\xef\xbb\xbf", 3, 1, false}};
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (size >= marked[i].mark_size && !memcmp(bytes, marked[i].mark, marked[i].mark_size)) {
            return marked[i];
        }
    }
    /* Every format that we read starts with an ASCII character. */
    bool wide = size >= 2 && !bytes[0] != !bytes[1];
    return (Encoding){.width = wide ? 2 : 1, .big_endian = wide && !bytes[0]};
}

static uint32_t unit_at(const uint8_t *bytes, Encoding encoding)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++) {
        unit = unit << 8 | bytes[encoding.big_endian ? i : encoding.width - 1 - i];
    }
    return unit;
}

static size_t put_utf8(char *out, uint32_t code)
{
    if (code < 0x80 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        *out = (char)(code < 0x80 ? code : 0xff);
        return 1;
    }
    size_t size = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3f));
    }
    out[0] = (char)(0xf00 >> size | code);
    return size;
}

static size_t narrow(char *out, const uint8_t *bytes, size_t size, Encoding encoding)
{
    size_t written = 0;
    for (size_t at = 0; at + encoding.width <= size; at += encoding.width) {
        uint32_t code = unit_at(bytes + at, encoding);
        if (encoding.width == 2 && code >> 10 == 0xd800 >> 10 && at + 4 <= size) {
            uint32_t low = unit_at(bytes + at + 2, encoding);
            if (low >> 10 == 0xdc00 >> 10) {
                code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
                at += 2;
            }
        }
        written += put_utf8(out + written, code);
    }
    return written;
}

/* Any run of carriage returns before a line feed is one line end: copying tools double them. */
static size_t unify_line_ends(char *text, size_t size)
{
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        size_t returns = strspn(text + at, "\r");
        if (returns == 0) {
            text[written++] = text[at++];
            continue;
        }
        at += returns;
        if (text[at] != '\n') {
            memset(text + written, '\n', returns);
            written += returns;
        }
    }
    return written;
}

Text text_decode(const void *bytes, size_t size)
{
    Encoding encoding = detect(bytes, size);
    const uint8_t *body = (const uint8_t *)bytes + encoding.mark_size;
    size -= encoding.mark_size;

    Text text = {.marked = encoding.mark_size > 0 || encoding.width > 1};
    text.data = memory_alloc(encoding.width == 2 ? size + size / 2 + 1 : size + 1, 1);
    if (encoding.width > 1) {
        size = narrow(text.data, body, size, encoding);
    } else {
        memcpy(text.data, body, size);
    }
    if (memchr(text.data, '\r', size)) {
        size = unify_line_ends(text.data, size);
    }
    while (size > 0 && (text.data[size - 1] == '\0' || text.data[size - 1] == DOS_END_OF_FILE)) {
        size--;
    }
    text.data[size] = '\0';
    text.size = size;
    return text;
}
