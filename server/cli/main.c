#include "commands.h"

#include "common/integer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"new", command_new, "start a game of your own in a folder"},
    {"serve", command_serve, "host a scenario, a save or a built-in demo"},
    {"sim", command_sim, "run a scenario as fast as possible, with no network"},
    {"check", command_check, "validate a scenario or a map"},
    {"path", command_path, "answer a Moving AI file of path queries"},
    {"sweep", command_sweep, "compare values of a type or a spawner over many seeds"},
    {"replay", command_replay, "describe or verify a recording"},
    {"token", command_token, "make a key, or a token to join with"},
};

static int show_usage(FILE *out, int status)
{
    fputs("usage: muster COMMAND [OPTIONS]\n\nAn authoritative game-AI server.\n\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-8s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n`muster COMMAND --help` lists a command's options.\n", out);
    return status;
}

static int run(int argc, char **argv)
{
    if (argc < 2) {
        return show_usage(stderr, EXIT_BAD_INPUT);
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        return show_usage(stdout, EXIT_SUCCESS);
    }
    if (strcmp(word, "--version") == 0) {
        puts("muster " MUSTER_VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return show_usage(stderr, command_failf(EXIT_BAD_INPUT, "unknown command \"%s\"", word));
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS) {
        return command_failf(EXIT_RUN_FAILED, "cannot write to standard output: %s",
                             strerror(errno));
    }
    return status;
}
