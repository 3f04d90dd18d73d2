#include "commands.h"

#include "common/integer.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"serve", command_serve, "host a scenario, a save or a built-in demo"},
    {"sim", command_sim, "run a scenario as fast as possible, with no network"},
    {"check", command_check, "validate a scenario or a map"},
    {"path", command_path, "answer a Moving AI file of path queries"},
    {"sweep", command_sweep, "compare values of a type or a spawner over many seeds"},
    {"replay", command_replay, "describe or verify a recording"},
    {"token", command_token, "make a key, or a token to join with"},
};

bool command_parse(const CommandLine *line, int argc, char **argv, int *status)
{
    ByteWriter reply = {0};
    bool go_on = flags_parse(line, argc, argv, &reply, status);
    if (reply.size > 0) {
        fwrite(reply.data, 1, reply.size, *status == EXIT_SUCCESS ? stdout : stderr);
    }
    writer_free(&reply);
    return go_on;
}

int command_fail(const Error *err, int status)
{
    ByteWriter text = {0};
    write_plain_text(&text, err->text);
    fprintf(stderr, "error: %s\n", text.failed ? "out of memory" : (char *)text.data);
    writer_free(&text);
    return status;
}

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
    Error err;
    error_set(&err, "unknown command \"%s\"", word);
    return show_usage(stderr, command_fail(&err, EXIT_BAD_INPUT));
}

int main(int argc, char **argv)
{
    int status = run(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS) {
        Error err;
        error_set(&err, "cannot write to standard output: %s", strerror(errno));
        return command_fail(&err, EXIT_RUN_FAILED);
    }
    return status;
}
