#include "common/flags.h"
#include "common/integer.h"

#include <criterion/criterion.h>
#include <string.h>

static int64_t port = 7777;
static double seconds;
static bool json;
static FlagList files;
static Error err;

static bool parse(const char *words)
{
    static char copy[256];
    char *argv[16] = {"sim"};
    int argc = 1;
    strncpy(copy, words, sizeof copy - 1);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    const Flag flags[] = {
        {"port", "N", "where to listen", .integer = &port, .most = 65535},
        {"seconds", "S", "how long", .number = &seconds, .most = 100},
        {"json", NULL, "print JSON", .on = &json},
    };
    CommandLine line = {"muster sim FILE", "Runs it.", flags, COUNT_OF(flags), 1, 1};
    return flags_parse(&line, argc, argv, &files, &err);
}

Test(flags, both_spellings_and_operands_are_read)
{
    cr_assert(parse("--port=0 --seconds 1.5 --json -- -odd.json"));
    cr_assert(port == 0 && seconds == 1.5 && json);
    cr_assert_str_eq(files.items[0], "-odd.json");
}

Test(flags, a_mistake_is_named)
{
    const char *const cases[][2] = {
        {"f --port 70000", "--port: expected a whole number from 0 to 65535, not \"70000\""},
        {"f --port 1.5", "whole number"},
        {"f --seconds nan", "--seconds: expected a number"},
        {"f --seconds", "--seconds needs a value"},
        {"f --por 1", "unknown option --por"},
        {"f g", "unexpected argument \"g\""},
        {"--json", "an argument is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(parse(cases[i][0]));
        cr_assert(strstr(err.text, cases[i][1]), "%s", err.text);
    }
}
