#include "common/flags.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool set_switch(const Flag *flag, const char *value, Error *err)
{
    bool on = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
    if (!on && strcmp(value, "false") != 0 && strcmp(value, "0") != 0) {
        return FAIL(err, "expected true or false, not \"%s\"", value);
    }
    *flag->on = on;
    return true;
}

static bool set_number(const Flag *flag, const char *value, Error *err)
{
    char *end;
    double number = strtod(value, &end);
    bool in_range = number >= flag->least && number <= flag->most;
    if (end == value || *end || !in_range || (flag->integer && number != floor(number))) {
        return FAIL(err, "expected a %snumber from %.15g to %.15g, not \"%s\"",
                    flag->integer ? "whole " : "", flag->least, flag->most, value);
    }
    if (flag->integer) {
        *flag->integer = (int64_t)number;
    } else {
        *flag->number = number;
    }
    return true;
}

bool flag_set(const Flag *flag, const char *value, Error *err)
{
    if (flag->on) {
        return set_switch(flag, value, err);
    }
    if (flag->text) {
        *flag->text = value;
        return true;
    }
    if (!flag->list) {
        return set_number(flag, value, err);
    }
    if (flag->list->count == FLAG_LIST_MAX) {
        return FAIL(err, "given more than %d times", FLAG_LIST_MAX);
    }
    flag->list->items[flag->list->count++] = value;
    return true;
}

static const Flag *find_flag(const CommandLine *line, const char *word, size_t length)
{
    for (size_t i = 0; i < line->flag_count && strncmp(word, "--", 2) == 0; i++) {
        const char *name = line->flags[i].name;
        if (strlen(name) + 2 == length && strncmp(name, word + 2, length - 2) == 0) {
            return &line->flags[i];
        }
    }
    return NULL;
}

/* Takes "--name", "--name=value" or "--name value", and leaves *at on its last word. */
static bool take_flag(const CommandLine *line, int argc, char **argv, int *at, Error *err)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const Flag *flag = find_flag(line, word, length);
    if (!flag) {
        return FAIL(err, "unknown option %.*s", (int)length, word);
    }
    const char *value = word[length] ? word + length + 1 : flag->on ? "true" : NULL;
    if (!value && *at + 1 == argc) {
        return FAIL(err, "--%s needs a value", flag->name);
    }
    if (!flag_set(flag, value ? value : argv[++*at], err)) {
        error_add_context(err, "--%s", flag->name);
        return false;
    }
    return true;
}

bool flags_parse(const CommandLine *line, int argc, char **argv, FlagList *operands, Error *err)
{
    operands->count = 0;
    bool flags_ended = false;
    for (int at = 1; at < argc; at++) {
        if (!flags_ended && strcmp(argv[at], "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && argv[at][0] == '-' && argv[at][1]) {
            if (!take_flag(line, argc, argv, &at, err)) {
                return false;
            }
        } else if (operands->count < line->most_operands) {
            operands->items[operands->count++] = argv[at];
        } else {
            return FAIL(err, "unexpected argument \"%s\"", argv[at]);
        }
    }
    return operands->count >= line->least_operands || FAIL(err, "an argument is missing");
}

static void print_help_row(const char *name, const char *value, const char *help)
{
    int padding = 25 - (int)(strlen(name) + strlen(value));
    printf("  --%s %s%*s%s\n", name, value, padding > 1 ? padding : 1, "", help);
}

static void print_help(const CommandLine *line)
{
    printf("usage: %s\n\n%s\n\n", line->usage, line->summary);
    for (size_t i = 0; i < line->flag_count; i++) {
        const Flag *flag = &line->flags[i];
        print_help_row(flag->name, flag->placeholder ? flag->placeholder : "", flag->help);
    }
    print_help_row("help", "", "show this help");
    print_help_row("version", "", "show the version");
}

FlagList flags_parse_or_exit(const CommandLine *line, int argc, char **argv)
{
    for (int at = 1; at < argc && strcmp(argv[at], "--") != 0; at++) {
        if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
            print_help(line);
        } else if (strcmp(argv[at], "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(line->usage, " "), line->usage, MUSTER_VERSION);
        } else {
            continue;
        }
        exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_RUN_FAILED);
    }
    FlagList operands = {0};
    Error err;
    if (!flags_parse(line, argc, argv, &operands, &err)) {
        fprintf(stderr, "error: %s\nusage: %s\n", err.text, line->usage);
        exit(EXIT_BAD_INPUT);
    }
    return operands;
}
