#include "platform/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

FileKind platform_file_kind(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_KIND_MISSING;
    }
    if (size) {
        *size = (uint64_t)status.st_size;
    }
    return S_ISREG(status.st_mode)   ? FILE_KIND_REGULAR
           : S_ISDIR(status.st_mode) ? FILE_KIND_FOLDER
                                     : FILE_KIND_SPECIAL;
}

FILE *platform_open(const char *path, const char *mode)
{
    char flags[8];
    snprintf(flags, sizeof flags, "%se", mode);
    return fopen(path, flags);
}

FILE *platform_open_regular(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

bool platform_lock_file(int descriptor, bool wait)
{
    return flock(descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

int platform_open_folder_lock(const char *folder)
{
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

uint64_t platform_raise_file_limit(void)
{
    const rlim_t plenty = 10240; /* macOS refuses more, whatever its hard limit says */
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max < plenty ? limit.rlim_max : plenty, limit.rlim_max};
    bool changed = raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0;
    return changed ? raised.rlim_cur : limit.rlim_cur;
}

char *platform_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool platform_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

size_t platform_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

bool platform_names_clash(const char *a, const char *b)
{
#ifdef __APPLE__
    return strcasecmp(a, b) == 0;
#else
    return strcmp(a, b) == 0;
#endif
}

bool platform_is_device_name(const char *name)
{
    (void)name;
    return false;
}
