#include "json/scan.h"

#include "common/text.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Just past the comment that starts there. NULL if none does, or it is never closed. */
static char *comment_end(char *at)
{
    if (at[0] != '/' || at[1] != '*') {
        return at[0] == '/' && at[1] == '/' ? at + strcspn(at, "\n") : NULL;
    }
    for (at += 2; *at; at++) {
        if (at[0] == '*' && at[1] == '/') {
            return at + 2;
        }
    }
    return NULL;
}

static void skip_space_and_comments(JsonScanner *scanner)
{
    for (const char *end = scanner->at;; scanner->at++) {
        char *at = scanner->at;
        if (*at == '\n') {
            scanner->line++;
        } else if (at < end || (*at == '/' && (end = comment_end(at)))) {
            *at = ' ';
        } else if (*at != ' ' && *at != '\t') {
            return;
        }
    }
}

/* Zero if it is malformed or stands for NUL: cJSON would cut the text short there. */
static size_t escape_size(const char *at)
{
    if (at[1] != 'u') {
        return at[1] && strchr("\"\\/bfnrt", at[1]) ? 2 : 0;
    }
    return strspn(at + 2, DIGITS "abcdefABCDEF") >= 4 && !starts_with(at + 2, "0000") ? 6 : 0;
}

const char *json_string_end(const char *at)
{
    for (size_t size = 1; size > 0;) {
        at += size;
        bool ends = *at == '"' || (unsigned char)*at < ' ';
        size = ends ? 0 : *at == '\\' ? escape_size(at) : utf8_character_length(at);
    }
    return at;
}

/* Of a number or a literal. Zero for what only cJSON's leniency would take: 01, 1. or -.5. */
static size_t word_size(const char *start)
{
    const char *digit = start + (*start == '-'), *at = start;
    bool lax = digit[0] == '0' && isdigit((unsigned char)digit[1]);
    for (; isalnum((unsigned char)*at) || *at == '-' || *at == '+' || *at == '.'; at++) {
        lax |= *at == '.' && (at == digit || !isdigit((unsigned char)at[1]));
    }
    size_t size = (size_t)(at - start);
    return lax || size > JSON_LONGEST_NUMBER || !strchr(JSON_DELIMITERS, *at) ? 0 : size;
}

/* Turns a layer's [1, 2, 3] into "1, 2, 3", as a second pass finds it. Zero for anything else. */
static size_t pack_tile_array(JsonScanner *scanner)
{
    char *at = scanner->at, *end = at + 1 + strspn(at + 1, DIGITS ", \t\n");
    if (scanner->fault ? *at != '"' || *end != '"' : *at != '[' || *end != ']') {
        return 0;
    }
    for (*at = *end = '"'; at < end; at++) {
        scanner->line += *at == '\n';
    }
    return (size_t)(end + 1 - scanner->at);
}

/* Zero if the scan stops here. */
static size_t token_size(JsonScanner *scanner)
{
    char *at = scanner->at, closer = scanner->open[scanner->depth].closer;
    bool is_tiles = scanner->in_layers && closer == '}' && scanner->expect == EXPECT_VALUE && *at &&
                    starts_with(scanner->key, "\"data\"");
    size_t packed = is_tiles ? pack_tile_array(scanner) : 0;
    if (packed) {
        return packed;
    }
    if (*at == '"') {
        const char *end = json_string_end(at);
        return *end == '"' ? (size_t)(end + 1 - at) : 0;
    }
    /* cJSON places a key with no quote one character late, which may be in the next token. */
    if (!*at || (scanner->expect == EXPECT_KEY && *at != '}')) {
        return 0;
    }
    return *at == closer || *at == ',' || *at == ':' || *at == '[' || *at == '{' ? 1
                                                                                 : word_size(at);
}

/* A member is placed at its key. */
static void note_line(JsonScanner *scanner)
{
    if (!scanner->fault && json_reserve(scanner->file, scanner->line, 1)) {
        ARRAY_PUSH(&scanner->lines, scanner->line);
    }
}

static void note_key(JsonScanner *scanner)
{
    if (++scanner->open[scanner->depth].key_count > JSON_MAX_KEYS) {
        json_fail_line(scanner->file, scanner->line, "too many keys in one object: the limit is %d",
                       JSON_MAX_KEYS);
    }
    scanner->key = scanner->at;
    if (scanner->depth == 1) {
        scanner->in_layers = scanner->pack_tiles && starts_with(scanner->key, "\"layers\"");
    }
    note_line(scanner);
}

static JsonExpect note_value(JsonScanner *scanner)
{
    char first = *scanner->at;
    if (scanner->open[scanner->depth].closer != '}') {
        note_line(scanner);
    }
    if (first != '[' && first != '{') {
        return EXPECT_COMMA;
    }
    if (scanner->depth == JSON_MAX_DEPTH) {
        json_fail_line(scanner->file, scanner->line, "nested too deeply: the limit is %d levels",
                       JSON_MAX_DEPTH);
        return EXPECT_VALUE;
    }
    scanner->open[++scanner->depth].closer = first == '{' ? '}' : ']';
    scanner->open[scanner->depth].line = scanner->line;
    scanner->open[scanner->depth].key_count = 0;
    return first == '{' ? EXPECT_KEY : EXPECT_VALUE;
}

/* Returns what is expected next. */
static JsonExpect note_token(JsonScanner *scanner)
{
    char first = *scanner->at, closer = scanner->open[scanner->depth].closer;
    if (first == closer && scanner->comma) {
        *scanner->comma = ' ';
    }
    scanner->comma = first == ',' && scanner->expect == EXPECT_COMMA ? scanner->at : NULL;
    if (first == closer) {
        scanner->depth--;
        return EXPECT_COMMA;
    }
    if (first == ',' || first == ':') {
        return first == ',' && closer == '}' ? EXPECT_KEY : EXPECT_VALUE;
    }
    if (scanner->expect == EXPECT_KEY) {
        note_key(scanner);
        return EXPECT_COLON;
    }
    return note_value(scanner);
}

void json_scan(JsonScanner *scanner, char *text)
{
    scanner->at = text;
    scanner->line = 1;
    while (!scanner->file->reader->failed) {
        skip_space_and_comments(scanner);
        size_t size = token_size(scanner);
        if (size == 0 || (scanner->fault && scanner->at + size > scanner->fault)) {
            return;
        }
        scanner->expect = note_token(scanner);
        scanner->at += size;
        scanner->previous_line = scanner->line;
    }
}
