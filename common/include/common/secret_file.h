/* Passwords and tokens, as the client programs are given them. */
#pragma once

#include "common/error.h"

#include <stdio.h>

enum {
    SECRET_SIZE = 4096
};

/* The next line that is not empty, without the byte order mark that some editors add. */
bool secret_next_line(FILE *file, const char *path, char line[SECRET_SIZE], Error *err);
/* The first such line of a file or, with no path, the environment variable or "". */
bool secret_load(const char *path, const char *variable, char secret[SECRET_SIZE], Error *err);
