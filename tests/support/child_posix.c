#include "child.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(const char *const *argv, const char *out_path, const char *err_path)
{
    pid_t id = fork();
    cr_assert_geq(id, 0);
    if (id > 0) {
        return id;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(out_path, O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(err_path, O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    execvp(argv[0], (char *const *)argv);
    perror(argv[0]);
    _exit(127);
}

bool child_has_ended(pid_t id, int *status)
{
    int how;
    if (waitpid(id, &how, WNOHANG) != id) {
        return false;
    }
    *status = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
    return true;
}

void child_signal(pid_t id, int signal_number)
{
    kill(id, signal_number);
}
