#include "files/encoding.h"

#include "common/integer.h"
#include "common/memory.h"
#include "platform/text.h"

#include <string.h>

enum {
    DOS_END_OF_FILE = 0x1a
};

typedef struct TextEncoding {
    const char *mark;
    size_t mark_size, unit_size;
    bool big_endian;
} TextEncoding;

static TextEncoding encoding_of(const uint8_t *bytes, size_t size)
{
    /* UTF-32's little-endian mark begins with UTF-16's, so it goes first. */
    static const TextEncoding marked[] = {{"\xff\xfe\0\0", 4, 4, false},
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
    return (TextEncoding){.unit_size = wide ? 2 : 1, .big_endian = wide && !bytes[0]};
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
    TextEncoding encoding = encoding_of(bytes, size);
    const char *body = (const char *)bytes + encoding.mark_size;
    size -= encoding.mark_size;

    bool wide = encoding.unit_size > 1;
    size_t room = wide ? size + size / 2 : size;
    Text text = {.data = memory_alloc(room + 1, 1), .marked = wide || encoding.mark_size > 0};
    if (wide) {
        size =
            platform_wide_to_utf8(body, size, encoding.unit_size, encoding.big_endian, text.data);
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
