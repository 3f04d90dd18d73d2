/* Command lines, described once by a table that drives both parsing and --help. */
#pragma once

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    EXIT_RUN_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    FLAG_LIST_MAX = 64
};

typedef struct FlagList {
    const char *items[FLAG_LIST_MAX];
    size_t count;
} FlagList;

/* Set one destination, which says what the flag takes. What it holds already is the default. */
typedef struct Flag {
    const char *name;        /* without the dashes */
    const char *placeholder; /* the value's name in the help, such as "FILE" */
    const char *help;
    bool *on;
    const char **text;
    FlagList *list; /* may be repeated */
    int64_t *integer;
    double *number;
    double least, most; /* for integer and number */
} Flag;

typedef struct CommandLine {
    const char *usage; /* "muster sim SCENARIO --seconds S [OPTIONS]" */
    const char *summary;
    const Flag *flags;
    size_t flag_count;
    size_t least_operands, most_operands; /* the words that are not flags */
} CommandLine;

/* Reads argv from its second word, and returns the operands. Exits after --help or a mistake. */
FlagList flags_parse_or_exit(const CommandLine *line, int argc, char **argv);

/* The same with no output, and with no --help or --version. */
bool flags_parse(const CommandLine *line, int argc, char **argv, FlagList *operands, Error *err);

/* Stores one value, wherever it came from. A switch takes true, false, 1 or 0. */
bool flag_set(const Flag *flag, const char *value, Error *err);
