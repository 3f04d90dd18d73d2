/* What starting a program takes on each system. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* It appends its output to those files, and does not outlive this process. */
pid_t child_start(const char *const *argv, const char *out_path, const char *err_path);
bool child_has_ended(pid_t id, int *status);
void child_signal(pid_t id, int signal_number);
