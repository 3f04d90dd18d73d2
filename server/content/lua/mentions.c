/*
 * Files and names must be known when a scenario is loaded, and Lua's compiler does not tell what
 * is in a chunk. So this goes through the words and strings of the text, and past its comments.
 */
#include "lua/script.h"

#include <string.h>

typedef struct Token {
    const char *text; /* of a string, what is between its quotes */
    size_t size;
    bool is_string;
} Token;

static const char WORD_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* Past a string in long brackets, such as [==[ ]==]. NULL if none starts here. */
static const char *skip_long_string(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    for (const char *end = at; (end = strchr(end + 1, ']'));) {
        if (strspn(end + 1, "=") == level && end[level + 1] == ']') {
            return end + level + 2;
        }
    }
    return at + strlen(at);
}

static const char *skip_blanks(const char *at)
{
    for (at += strspn(at, " \t\n\f\v"); strncmp(at, "--", 2) == 0; at += strspn(at, " \t\n\f\v")) {
        const char *end = skip_long_string(at + 2);
        at = end ? end : at + strcspn(at, "\n");
    }
    return at;
}

/* Returns where it ends. */
static const char *read_token(const char *at, Token *token)
{
    const char *end = skip_long_string(at);
    if (*at != '"' && *at != '\'') {
        size_t letters = strspn(at, WORD_LETTERS);
        *token = (Token){at, end ? 0 : letters ? letters : 1, false};
        return end ? end : at + token->size;
    }
    for (end = at + 1; *end && *end != *at;) {
        end += 1 + (end[0] == '\\' && end[1]);
    }
    *token = (Token){at + 1, (size_t)(end - at - 1), true};
    return end + (*end != '\0');
}

static bool is(Token token, const char *text)
{
    return token.size == strlen(text) && strncmp(token.text, text, token.size) == 0;
}

static bool is_word(Token token, const char *text)
{
    return !token.is_string && is(token, text);
}

/* `last` is the latest token first. `verb` is what last followed "muster". */
static bool find_mention(const Token last[3], Token verb, MentionKind *kind)
{
    if (last[0].text == verb.text) {
        *kind = MENTION_ENDING;
        return is(verb, "end") || is(verb, "finish");
    }
    if (!last[0].is_string || last[0].size > NAME_MAX_BYTES) {
        return false;
    }
    if (is_word(last[1], "require") || (is_word(last[1], "(") && is_word(last[2], "require"))) {
        *kind = MENTION_MODULE;
        return true;
    }
    bool is_name = is_word(last[2], "name");
    *kind = !is_name             ? MENTION_DAMAGE_KIND
            : is(verb, "signal") ? MENTION_SIGNAL
                                 : MENTION_UNIT_NAME;
    return last[0].size > 0 && !memchr(last[0].text, '\\', last[0].size) && is_word(last[1], "=") &&
           (is_name || (is_word(last[2], "kind") && is(verb, "damage")));
}

void mentions_list(const char *text, MentionList *mentions)
{
    Token last[3] = {{.text = ""}, {.text = ""}, {.text = ""}}, verb = {.text = ""};
    Mention mention = {.line = 1};
    int depth = 0; /* of braces, in the verb's table */
    for (const char *at = text; *(at = skip_blanks(at));) {
        for (; text < at; text++) {
            mention.line += *text == '\n';
        }
        memmove(&last[1], &last[0], 2 * sizeof last[0]);
        at = read_token(at, &last[0]);
        depth += is_word(last[0], "{") - is_word(last[0], "}");
        if (is_word(last[2], "muster") && (is_word(last[1], ".") || is_word(last[1], "["))) {
            verb = last[0];
            depth = 0;
        } else if (depth == 0 && is_word(last[0], "}")) {
            verb = (Token){.text = ""};
        }
        if (find_mention(last, verb, &mention.kind)) {
            memcpy(mention.text, last[0].text, last[0].size);
            mention.text[last[0].size] = '\0';
            ARRAY_PUSH(mentions, mention);
        }
    }
}
