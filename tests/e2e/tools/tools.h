/* The `muster` program, as a designer runs it. */
#pragma once

#include "support/files.h"
#include "support/process.h"

#define MUSTER(...) PROCESS_RUN(PROGRAM("muster"), __VA_ARGS__)

/* A small fight that chance decides, as temp_path("fight.json"), with its map in another file. */
const char *write_fight(void);

/* Fails the test unless it succeeded. Returns its standard output. */
const char *output_of(Process *process);

/* Fails the test unless it ended with that status and said `cause` on standard error. */
void assert_fails(Process *process, int status, const char *cause);
