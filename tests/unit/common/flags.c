#include "common/flags.h"
#include "common/integer.h"

#include <criterion/criterion.h>
#include <string.h>

static int64_t port = 7777;
static double seconds;
static bool json;
static FlagList files;
static char reply_text[1024];

/* The exit status, or -1 if the program should go on. */
static int parse(const char *words)
{
    static char copy[256];
    char *argv[16] = {"sim"};
    int argc = 1, status;
    strncpy(copy, words, sizeof copy - 1);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    const Flag flags[] = {
        {"port", "N", "where to listen", .integer = &port, .most = 65535},
        {"seconds", "S", "how long", .number = &seconds, .most = 100},
        {"json", NULL, "print JSON", .on = &json},
    };
    CommandLine line = {"muster sim FILE", "Runs it.", flags, COUNT_OF(flags), &files, 1, 1};
    ByteWriter reply = writer_over(reply_text, sizeof reply_text);
    return flags_parse(&line, argc, argv, &reply, &status) ? -1 : status;
}

Test(flags, both_spellings_and_operands_are_read)
{
    cr_assert_eq(parse("--port=0 --seconds 1.5 --json -- -odd.json"), -1);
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
        cr_assert_eq(parse(cases[i][0]), EXIT_BAD_INPUT);
        cr_assert(strstr(reply_text, cases[i][1]), "%s", reply_text);
    }
}

Test(flags, help_and_version_win_over_mistakes)
{
    cr_assert_eq(parse("--bad --help"), 0);
    cr_assert(strstr(reply_text, "--port N") && strstr(reply_text, "where to listen"));
    cr_assert_eq(parse("--version"), 0);
    cr_assert_str_eq(reply_text, "muster " MUSTER_VERSION "\n");
}
