/* The command line. */
#pragma once

#include "common/secret_file.h"
#include "muster.h"

typedef struct PlaySettings {
    const char *source; /* an address, or a replay's path */
    const char *font;
    bool is_replay, stats;
    MusterOptions options; /* points into this struct */
    int width, height;
    char password[SECRET_SIZE], token[SECRET_SIZE];
} PlaySettings;

/* False after printing a mistake. */
bool settings_read(PlaySettings *settings, int argc, char **argv);

/* A line on standard error. The text may be a server's. */
void print_error(const char *text);
