/* Command lines, described once by a table that drives both parsing and --help. */
#pragma once

#include "common/bytes.h"

enum {
    EXIT_RUN_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    FLAG_LIST_MAX = 64
};

typedef struct FlagList {
    const char *items[FLAG_LIST_MAX];
    size_t count;
} FlagList;

/* Set one of the destinations; it says what the flag takes. What it holds already is the default.
 */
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
    FlagList *operands; /* the words that are not flags; NULL if none are taken */
    size_t least_operands, most_operands;
} CommandLine;

/*
 * Reads argv from its second word. True if the program should go on. Otherwise `reply` holds the
 * help, the version or the mistake, and `status` the exit status: print to standard output if it is
 * zero and to standard error if not.
 */
bool flags_parse(const CommandLine *line, int argc, char **argv, ByteWriter *reply, int *status);

/* Stores one value, wherever it came from. A switch takes true, false, 1 or 0. */
bool flag_set(const Flag *flag, const char *value, Error *err);
