/* cJSON says only where it gave up. This says why. */
#include "json/scan.h"

#include "common/text.h"

#include <string.h>

#define FAIL_HERE(scanner, ...) json_fail_line((scanner)->file, (scanner)->line, __VA_ARGS__)

static void fail_unexpected(const JsonScanner *scanner, const char *expected)
{
    const char *at = scanner->at;
    size_t size = *at == '"' ? strcspn(at + 1, "\"\n") + 2 : strcspn(at, JSON_DELIMITERS);
    int shown = size == 0 ? 1 : size > 40 ? 40 : (int)size;
    bool typographic = (unsigned char)*at >= 0x80 && utf8_character_length(at);
    bool has_key = scanner->open[scanner->depth].closer == '}' && scanner->expect == EXPECT_VALUE;
    const char *key = has_key ? scanner->key + 1 : "";
    FAIL_HERE(scanner, "%.*s%sexpected %s, not %.*s%s", (int)strcspn(key, "\""), key,
              has_key ? ": " : "", expected, shown, at,
              typographic ? " (curly quotes and wide spaces are not JSON)" : "");
}

static void fail_in_string(const JsonScanner *scanner)
{
    /* All that the scan leaves for cJSON to find is half of a surrogate pair. */
    const char *end = json_string_end(scanner->at), *at = *end == '"' ? scanner->fault : end;
    if (*at == '\0' || *at == '\n') {
        FAIL_HERE(scanner, "this text has no closing quote");
    } else if ((unsigned char)*at < ' ') {
        FAIL_HERE(scanner, "a control character in text; write it as \\u%04x", *at);
    } else if (strncmp(at, "\\u0000", 6) == 0) {
        FAIL_HERE(scanner, "text cannot hold \\u0000");
    } else if (*at == '\\') {
        FAIL_HERE(scanner, "bad escape \"%.*s\"; a backslash is written \\\\", at[1] == 'u' ? 6 : 2,
                  at);
    } else {
        FAIL_HERE(scanner, "this text is not valid UTF-8; save the file as UTF-8");
    }
}

static void fail_after_value(const JsonScanner *scanner)
{
    if (scanner->depth == 0) {
        fail_unexpected(scanner, "the end of the file");
    } else if (*scanner->at == '}' || *scanner->at == ']') {
        FAIL_HERE(scanner, "expected %c to close what line %u opened, not %c",
                  scanner->open[scanner->depth].closer, scanner->open[scanner->depth].line,
                  *scanner->at);
    } else if (scanner->line != scanner->previous_line) {
        FAIL_HERE(scanner, "a comma is missing after line %u", scanner->previous_line);
    } else {
        fail_unexpected(scanner, "a comma");
    }
}

void json_fail_syntax(const JsonScanner *scanner, const char *text_end)
{
    const char *at = scanner->at;
    if (at == text_end && scanner->depth == 0) {
        json_fail_line(scanner->file, 1, "the file is empty");
    } else if (at == text_end) {
        json_fail_line(scanner->file, scanner->previous_line,
                       "the file ends before the %c that closes what line %u opened",
                       scanner->open[scanner->depth].closer, scanner->open[scanner->depth].line);
    } else if (!*at) {
        FAIL_HERE(scanner, "a NUL byte: this is not a text file");
    } else if (at[0] == '/' && at[1] == '*') {
        FAIL_HERE(scanner, "this comment is never closed");
    } else if (scanner->expect == EXPECT_COMMA) {
        fail_after_value(scanner);
    } else if (scanner->expect == EXPECT_COLON) {
        fail_unexpected(scanner, "a colon");
    } else if (*at == '"') {
        fail_in_string(scanner);
    } else if (scanner->expect == EXPECT_KEY) {
        fail_unexpected(scanner, "a key in double quotes");
    } else {
        fail_unexpected(scanner, strchr("0123456789+-.", *at)
                                     ? "a number such as 12 or 0.5"
                                     : "a value (text goes in double quotes)");
    }
}
