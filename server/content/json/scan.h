/* The pass over the text that does what cJSON cannot. The grammar is left to cJSON. */
#pragma once

#include "json/internal.h"

#define JSON_DELIMITERS " \t\n,:[]{}\"/"

/* What the previous token calls for. */
typedef enum JsonExpect {
    EXPECT_VALUE,
    EXPECT_KEY,
    EXPECT_COLON,
    EXPECT_COMMA /* or a closing bracket, or the end */
} JsonExpect;

typedef struct JsonScanner {
    const JsonFile *file;
    bool pack_tiles;   /* see json_parse_text */
    const char *fault; /* where cJSON gave up, on a second pass */

    char *at;
    uint32_t line, previous_line; /* of this token, and the one before */
    ARRAY(uint32_t) lines;        /* of each value, in document order */
    JsonExpect expect;
    char *comma;     /* the previous token, if it was a comma after a value */
    const char *key; /* the latest, from its opening quote */
    bool in_layers;
    uint32_t depth;
    struct {
        char closer;
        uint32_t line, key_count;
    } open[JSON_MAX_DEPTH + 1]; /* from 1 */
} JsonScanner;

/*
 * Blanks out comments and trailing commas, lists lines and enforces the limits. It stops at the
 * end, at the token that holds `fault`, or at one that is not JSON though cJSON might take it.
 */
void json_scan(JsonScanner *scanner, char *text);

/* The closing quote of the string that opens at `at`, or else the first thing wrong in it. */
const char *json_string_end(const char *at);

/* Reports what is wrong with the token at which a second pass stopped. */
void json_fail_syntax(const JsonScanner *scanner, const char *text_end);
