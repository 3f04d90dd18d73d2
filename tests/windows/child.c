/* An id is the process's handle. No argument may hold a double quote or end with a backslash. */
#include "child.h"

#include <criterion/criterion.h>
#include <windows.h>

static HANDLE open_output(const char *path)
{
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    return CreateFileA(path, FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                       OPEN_EXISTING, 0, NULL);
}

pid_t child_start(const char *const *argv, const char *out_path, const char *err_path)
{
    char line[8192] = "";
    for (; *argv; argv++) {
        snprintf(line + strlen(line), sizeof line - strlen(line), "\"%s\" ", *argv);
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = open_output(out_path),
                          .hStdError = open_output(err_path)};
    PROCESS_INFORMATION child;
    cr_assert(CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child), "%s",
              line);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);

    HANDLE job = CreateJobObjectA(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    return (pid_t)child.hProcess;
}

static HANDLE handle_of(pid_t id)
{
    return (HANDLE)id; // NOLINT(performance-no-int-to-ptr): the id was made from the handle
}

bool child_has_ended(pid_t id, int *status)
{
    DWORD code;
    if (WaitForSingleObject(handle_of(id), 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess(handle_of(id), &code)) {
        return false;
    }
    *status = (int)code;
    return true;
}

void child_signal(pid_t id, int signal_number)
{
    TerminateProcess(handle_of(id), 128 + (UINT)signal_number);
}
