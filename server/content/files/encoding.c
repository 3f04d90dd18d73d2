#include "files/encoding.h"

#include "common/integer.h"
#include "common/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum {
    DOS_END_OF_FILE = 0x1a
};

typedef struct TextEncoding {
    const char *name, *mark;
    size_t mark_size, unit_size;
} TextEncoding;

static TextEncoding encoding_of(const uint8_t *bytes, size_t size)
{
    /* UTF-32's little-endian mark begins with UTF-16's, so it goes first. */
    static const TextEncoding marked[] = {{"UTF-32LE", "\xff\xfe\0\0", 4, 4},
                                          {"UTF-32BE", "\0\0\xfe\xff", 4, 4},
                                          {"UTF-16LE", "\xff\xfe", 2, 2},
                                          {"UTF-16BE", "\xfe\xff", 2, 2},
                                          {"UTF-8", "\xef\xbb\xbf", 3, 1}};
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        if (size >= marked[i].mark_size && !memcmp(bytes, marked[i].mark, marked[i].mark_size)) {
            return marked[i];
        }
    }
    /* Every format that we read starts with an ASCII character. */
    if (size >= 2 && !bytes[0] != !bytes[1]) {
        return (TextEncoding){bytes[0] ? "UTF-16LE" : "UTF-16BE", .unit_size = 2};
    }
    return (TextEncoding){"UTF-8", .unit_size = 1};
}

/* Returns the size written. */
static size_t convert(TextEncoding from, char *in, size_t size, char *out, size_t room)
{
    char *end = out;
    iconv_t converter = iconv_open("UTF-8", from.name);
    if ((intptr_t)converter == -1) {
        memcpy(out, in, size); /* its zeros get it refused */
        return size;
    }
    while (iconv(converter, &in, &size, &end, &room) == (size_t)-1 && errno == EILSEQ) {
        *end++ = '\xff';
        room--;
        in += from.unit_size;
        size -= from.unit_size;
    }
    iconv_close(converter);
    return (size_t)(end - out);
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
    char *body = (char *)bytes + encoding.mark_size;
    size -= encoding.mark_size;

    bool wide = encoding.unit_size > 1;
    size_t room = wide ? size + size / 2 : size;
    Text text = {.data = memory_alloc(room + 1, 1), .marked = wide || encoding.mark_size > 0};
    if (wide) {
        size = convert(encoding, body, size, text.data, room);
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
