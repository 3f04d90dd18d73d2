/* The subcommands of `muster`. Each gets the words from its own name on, and returns the status. */
#pragma once

#include "common/flags.h"

int command_serve(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_check(int argc, char **argv);
int command_path(int argc, char **argv);
int command_sweep(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_token(int argc, char **argv);

/* Parses the flags. False if the command should return *status: the reason has been printed. */
bool command_parse(const CommandLine *line, int argc, char **argv, int *status);

/* Prints the error and returns `status`. */
int command_fail(const Error *err, int status);
