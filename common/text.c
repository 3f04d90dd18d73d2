#include "common/text.h"

#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

/* Writes a character that needs escaping and returns true, or leaves it and returns false. */
typedef bool Escape(ByteWriter *out, uint32_t code);

static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    uint8_t lead = bytes[0];
    size_t length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if ((lead & 0xc0) == 0x80 || lead > 0xf4) {
        return 0;
    }
    *code = length == 1 ? lead : lead & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

size_t utf8_character_length(const char *text)
{
    uint32_t code;
    return decode(text, &code);
}

bool utf8_is_valid(const char *text)
{
    for (size_t length = 1; *text && length > 0; text += length) {
        length = utf8_character_length(text);
    }
    return *text == '\0';
}

static void write_escaped(ByteWriter *out, const char *text, Escape *escape)
{
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        if (length == 0) {
            write_bytes(out, "\xef\xbf\xbd", 3);
            length = 1;
        } else if (!escape(out, code)) {
            write_bytes(out, text, length);
        }
        text += length;
    }
    write_format(out, "%s", "");
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

static bool escape_plain(ByteWriter *out, uint32_t code)
{
    if (is_control(code)) {
        write_format(out, "\\u%04x", (unsigned)code);
    }
    return is_control(code);
}

static bool escape_json(ByteWriter *out, uint32_t code)
{
    if (code == '"' || code == '\\') {
        write_u8(out, '\\');
    }
    return escape_plain(out, code);
}

static bool escape_xml(ByteWriter *out, uint32_t code)
{
    bool markup = code < 0x80 && strchr("<>&\"'", (int)code);
    bool forbidden = code < 0x20 || code == 0xfffe || code == 0xffff;
    if (markup || forbidden) {
        write_format(out, "&#%u;", markup ? (unsigned)code : REPLACEMENT_CHARACTER);
    }
    return markup || forbidden;
}

static bool escape_csv(ByteWriter *out, uint32_t code)
{
    if (code == '"') {
        write_u8(out, '"');
    }
    return escape_plain(out, code);
}

void write_json_text(ByteWriter *out, const char *text)
{
    write_u8(out, '"');
    write_escaped(out, text, escape_json);
    write_format(out, "\"");
}

void write_xml_text(ByteWriter *out, const char *text)
{
    write_escaped(out, text, escape_xml);
}

void write_csv_text(ByteWriter *out, const char *text)
{
    char first = text[strspn(text, " ")];
    write_format(out, "\"%s", first && strchr("=+-@", first) ? "'" : "");
    write_escaped(out, text, escape_csv);
    write_format(out, "\"");
}

void write_plain_text(ByteWriter *out, const char *text)
{
    write_escaped(out, text, escape_plain);
}

void copy_clipped(char *out, size_t capacity, const char *text)
{
    size_t length = strlen(text);
    if (length >= capacity) {
        for (length = capacity - 1; length > 0 && (text[length] & 0xc0) == 0x80; length--) {
        }
    }
    memcpy(out, text, length);
    out[length] = '\0';
}
