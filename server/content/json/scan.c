#include "json/scan.h"

#include "common/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define DELIMITERS " \t\n,:[]{}\"/"

/* What may come next. */
typedef enum Expect {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA,
    EXPECT_END
} Expect;

typedef struct Scanner {
    const JsonFile *file;
    char *at;
    uint32_t line, previous_line; /* of this token, and the one before */
    JsonLines *lines;
    Expect expect;
    char *comma;     /* the previous token, if it was one */
    const char *key; /* the latest, from its opening quote */
    bool pack_tiles, in_layers;
    uint32_t depth;
    struct {
        char closer;
        uint32_t line, key_count;
    } open[JSON_MAX_DEPTH];
} Scanner;

#define SCAN_FAIL(scanner, ...) \
    (json_fail_line((scanner)->file, (scanner)->line, __VA_ARGS__), false)

static bool in_object(const Scanner *scanner)
{
    return scanner->depth > 0 && scanner->open[scanner->depth - 1].closer == '}';
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void blank_until(Scanner *scanner, const char *end)
{
    for (; scanner->at < end; scanner->at++) {
        scanner->line += *scanner->at == '\n';
        *scanner->at = ' ';
    }
}

static bool skip_space(Scanner *scanner)
{
    for (;;) {
        char *at = scanner->at;
        if (*at == ' ' || *at == '\t' || *at == '\n') {
            scanner->line += *scanner->at++ == '\n';
        } else if (at[0] == '/' && at[1] == '/') {
            blank_until(scanner, at + strcspn(at, "\n"));
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');) {
                at++;
            }
            if (!*at) {
                return SCAN_FAIL(scanner, "this comment is never closed");
            }
            blank_until(scanner, at + 2);
        } else {
            return true;
        }
    }
}

/* The code unit of a "\uXXXX", or -1. */
static long escaped_unit(const char *at)
{
    char digits[5] = {0};
    if (!starts_with(at, "\\u")) {
        return -1;
    }
    for (int i = 0; i < 4; i++) {
        digits[i] = at[2 + i];
        if (!isxdigit((unsigned char)digits[i])) {
            return -1;
        }
    }
    return strtol(digits, NULL, 16);
}

/* Zero if it is malformed, or stands for NUL, which would cut the text short. */
static size_t escape_size(const char *at)
{
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        return 2;
    }
    long unit = escaped_unit(at);
    if (unit >= 0xd800 && unit < 0xe000) {
        long low = escaped_unit(at + 6);
        return unit < 0xdc00 && low >= 0xdc00 && low < 0xe000 ? 12 : 0;
    }
    return unit > 0 ? 6 : 0;
}

static bool scan_string(Scanner *scanner)
{
    char *at = scanner->at + 1;
    while (*at != '"') {
        if (*at == '\0' || *at == '\n') {
            return SCAN_FAIL(scanner, "this text has no closing quote");
        }
        if ((unsigned char)*at < ' ') {
            return SCAN_FAIL(scanner, "a control character in text; write it as \\u%04x", *at);
        }
        size_t size = *at == '\\' ? escape_size(at) : utf8_character_length(at);
        if (size == 0 && escaped_unit(at) == 0) {
            return SCAN_FAIL(scanner, "text cannot hold \\u0000");
        }
        if (size == 0 && *at == '\\') {
            return SCAN_FAIL(scanner, "bad escape \"%.*s\"; a backslash is written \\\\",
                             at[1] == 'u' ? 6 : 2, at);
        }
        if (size == 0) {
            return SCAN_FAIL(scanner, "this text is not valid UTF-8; save the file as UTF-8");
        }
        at += size;
    }
    scanner->at = at + 1;
    return true;
}

/* The length of the JSON number that starts there, or zero. */
static size_t number_size(const char *start)
{
    const char *at = start + (*start == '-');
    size_t digits = strspn(at, DIGITS);
    if (digits == 0 || (digits > 1 && *at == '0')) {
        return 0;
    }
    at += digits;
    if (*at == '.' && isdigit((unsigned char)at[1])) {
        at += 1 + strspn(at + 1, DIGITS);
    }
    if (*at == 'e' || *at == 'E') {
        at += 1 + (at[1] == '+' || at[1] == '-');
        digits = strspn(at, DIGITS);
        at = digits ? at + digits : start;
    }
    return (size_t)(at - start);
}

static bool fail_unexpected(Scanner *scanner, const char *expected)
{
    const char *at = scanner->at;
    size_t size = *at == '"' ? strcspn(at + 1, "\"\n") + 2 : strcspn(at, DELIMITERS);
    int shown = size == 0 ? 1 : size > 40 ? 40 : (int)size;
    bool typographic = (unsigned char)*at >= 0x80 && utf8_character_length(at);
    bool has_key = scanner->key && in_object(scanner) && scanner->expect == EXPECT_VALUE;
    int key_size = has_key ? (int)strcspn(scanner->key + 1, "\"") : 0;
    return SCAN_FAIL(scanner, "%.*s%sexpected %s, not %.*s%s", key_size,
                     has_key ? scanner->key + 1 : "", has_key ? ": " : "", expected, shown, at,
                     typographic ? " (curly quotes and wide spaces are not JSON)" : "");
}

static bool scan_word(Scanner *scanner)
{
    const char *at = scanner->at;
    size_t size = strcspn(at, DELIMITERS);
    bool literal = (size == 4 && (starts_with(at, "true") || starts_with(at, "null"))) ||
                   (size == 5 && starts_with(at, "false"));
    if (!literal && (size == 0 || size > JSON_LONGEST_NUMBER || number_size(at) != size)) {
        bool numeric = *at && strchr(DIGITS "+-.", *at);
        return fail_unexpected(scanner, numeric ? "a number such as 12 or 0.5"
                                                : "a value (text goes in double quotes)");
    }
    scanner->at += size;
    return true;
}

/* Turns [1, 2, 3] into "1, 2, 3" if it is a layer's data. */
static bool pack_tile_array(Scanner *scanner)
{
    if (!scanner->in_layers || !in_object(scanner) || !starts_with(scanner->key, "\"data\"")) {
        return false;
    }
    char *end = scanner->at + 1 + strspn(scanner->at + 1, DIGITS ", \t\n");
    if (*end != ']') {
        return false;
    }
    for (*scanner->at = *end = '"'; scanner->at <= end; scanner->at++) {
        if (*scanner->at == '\n' || *scanner->at == '\t') {
            blank_until(scanner, scanner->at + 1);
            scanner->at--;
        }
    }
    return true;
}

static bool open_container(Scanner *scanner)
{
    if (scanner->depth == JSON_MAX_DEPTH) {
        return SCAN_FAIL(scanner, "nested too deeply: the limit is %d levels", JSON_MAX_DEPTH);
    }
    bool object = *scanner->at++ == '{';
    scanner->open[scanner->depth].closer = object ? '}' : ']';
    scanner->open[scanner->depth].key_count = 0;
    scanner->open[scanner->depth++].line = scanner->line;
    scanner->expect = object ? EXPECT_KEY : EXPECT_VALUE;
    return true;
}

static bool note_line(Scanner *scanner)
{
    ARRAY_PUSH(scanner->lines, scanner->line);
    return json_reserve(scanner->file, scanner->line, 1);
}

static bool scan_value(Scanner *scanner)
{
    /* A member is placed at its key. */
    if (!in_object(scanner) && !note_line(scanner)) {
        return false;
    }
    char first = *scanner->at;
    bool packed = first == '[' && pack_tile_array(scanner);
    if (!packed && (first == '[' || first == '{')) {
        return open_container(scanner);
    }
    bool ok = packed || (first == '"' ? scan_string(scanner) : scan_word(scanner));
    scanner->expect = scanner->depth ? EXPECT_COMMA : EXPECT_END;
    return ok;
}

static bool scan_key(Scanner *scanner)
{
    if (*scanner->at != '"') {
        return fail_unexpected(scanner, "a key in double quotes");
    }
    if (++scanner->open[scanner->depth - 1].key_count > JSON_MAX_KEYS) {
        return SCAN_FAIL(scanner, "too many keys in one object: the limit is %d", JSON_MAX_KEYS);
    }
    scanner->key = scanner->at;
    if (scanner->depth == 1) {
        scanner->in_layers = scanner->pack_tiles && starts_with(scanner->key, "\"layers\"");
    }
    scanner->expect = EXPECT_COLON;
    return note_line(scanner) && scan_string(scanner);
}

static bool scan_comma(Scanner *scanner)
{
    if (*scanner->at == '}' || *scanner->at == ']') {
        return SCAN_FAIL(scanner, "expected %c to close what line %u opened, not %c",
                         scanner->open[scanner->depth - 1].closer,
                         scanner->open[scanner->depth - 1].line, *scanner->at);
    }
    if (*scanner->at != ',' && scanner->line != scanner->previous_line) {
        return SCAN_FAIL(scanner, "a comma is missing after line %u", scanner->previous_line);
    }
    if (*scanner->at != ',') {
        return fail_unexpected(scanner, "a comma");
    }
    scanner->comma = scanner->at++;
    scanner->expect = in_object(scanner) ? EXPECT_KEY : EXPECT_VALUE;
    return true;
}

static bool closes_container(const Scanner *scanner)
{
    bool between_entries = scanner->expect == EXPECT_COMMA ||
                           scanner->expect == (in_object(scanner) ? EXPECT_KEY : EXPECT_VALUE);
    return scanner->depth > 0 && between_entries &&
           *scanner->at == scanner->open[scanner->depth - 1].closer;
}

static bool scan_token(Scanner *scanner)
{
    char *comma = scanner->comma;
    scanner->comma = NULL;
    if (closes_container(scanner)) {
        if (comma) {
            *comma = ' ';
        }
        scanner->at++;
        scanner->expect = --scanner->depth ? EXPECT_COMMA : EXPECT_END;
        return true;
    }
    switch (scanner->expect) {
    case EXPECT_VALUE:
        return scan_value(scanner);
    case EXPECT_KEY:
        return scan_key(scanner);
    case EXPECT_COMMA:
        return scan_comma(scanner);
    case EXPECT_COLON:
        if (*scanner->at != ':') {
            return fail_unexpected(scanner, "a colon");
        }
        scanner->at++;
        scanner->expect = EXPECT_VALUE;
        return true;
    default:
        return fail_unexpected(scanner, "the end of the file");
    }
}

bool json_scan(const JsonFile *file, Text text, bool pack_tiles, JsonLines *lines)
{
    Scanner scanner = {
        .file = file, .at = text.data, .line = 1, .lines = lines, .pack_tiles = pack_tiles};
    while (skip_space(&scanner) && *scanner.at && scan_token(&scanner)) {
        scanner.previous_line = scanner.line;
    }
    if (scanner.at < text.data + text.size) {
        return SCAN_FAIL(&scanner, "a NUL byte: this is not a text file");
    }
    if (scanner.depth > 0) {
        json_fail_line(file, scanner.previous_line,
                       "the file ends before the %c that closes what line %u opened",
                       scanner.open[scanner.depth - 1].closer,
                       scanner.open[scanner.depth - 1].line);
    } else if (scanner.expect != EXPECT_END) {
        json_fail_line(file, 1, "the file is empty");
    }
    return !file->reader->failed;
}
