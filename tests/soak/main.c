/* Long checks of a real server on loopback. */
#include "checks.h"
#include "common/flags.h"
#include "common/integer.h"
#include "platform/files.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    SoakCheck *run;
} checks[] = {{"heavy", check_heavy},
              {"thousand", check_thousand},
              {"kills", check_kills},
              {"steady", check_steady}};

static bool run_check(SoakCheck *check, double seconds)
{
    ServerProcess server = {0};
    Error err = {""};
    bool passed = check(&server, seconds, &err);
    if (err.text[0]) {
        printf("%s\n", err.text);
    }
    printf("the server saves and exits with 0");
    passed &= verdict(server_stop(&server));
    if (passed) {
        server_remove_folder(&server);
    } else {
        printf("its log is in %s\n", server.folder);
    }
    return passed;
}

int main(int argc, char **argv)
{
    double seconds = 600;
    const char *only = NULL;
    const Flag flags[] = {{"only", "CHECK", "heavy, thousand, kills or steady", .text = &only},
                          {"seconds", "S",
                           "of the steady check (default 600); under 300, memory is still settling",
                           .number = &seconds, .least = 10, .most = 86400}};
    const CommandLine line = {
        .usage = "muster-soak [--only CHECK] [--seconds S]",
        .summary =
            "Runs a small match beside a heavy one, 1,000 matches, 50 kills, and then 200 bots.",
        .flags = flags,
        .flag_count = COUNT_OF(flags)};
    flags_parse_or_exit(&line, argc, argv);
    signal(SIGPIPE, SIG_IGN);
    platform_raise_file_limit();
    int status = EXIT_BAD_INPUT;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (!only || strcmp(only, checks[i].name) == 0) {
            printf("== %s\n", checks[i].name);
            bool passed = run_check(checks[i].run, seconds);
            status = passed && status != EXIT_RUN_FAILED ? EXIT_SUCCESS : EXIT_RUN_FAILED;
        }
    }
    if (status == EXIT_BAD_INPUT) {
        fprintf(stderr, "muster-soak: there is no check called \"%s\"\n", only);
    }
    return status;
}
