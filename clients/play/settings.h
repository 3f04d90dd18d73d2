/* The command line. */
#pragma once

#include "common/secret_file.h"
#include "draw/canvas.h"
#include "muster.h"

typedef struct PlaySettings {
    const char *source; /* an address, or a replay's path */
    bool is_replay, stats;
    bool offers_demos;     /* if no server answers */
    MusterOptions options; /* points into this struct */
    CanvasOptions window;
    char local_address[4200];
    char password[SECRET_SIZE], token[SECRET_SIZE];
} PlaySettings;

/* False after printing a mistake. */
bool settings_read(PlaySettings *settings, int argc, char **argv);

/* Makes the source a demo or a scenario, to be played in this process. */
void settings_play_locally(PlaySettings *settings, const char *scenario);

/* A line on standard error. The text may be a server's. */
void print_error(const char *text);
