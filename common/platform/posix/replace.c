#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_all(int file, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Keeps errno. */
static bool close_and_return(int file, const char *to_remove, bool result)
{
    int cause = errno;
    if (to_remove) {
        unlink(to_remove);
    }
    close(file);
    errno = cause;
    return result;
}

static bool sync_file(int file)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the bytes in the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(file) == 0;
}

bool platform_create_private_file(const char *path, const void *data, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool written = file >= 0 && write_all(file, data, size) && sync_file(file);
    return file >= 0 && close_and_return(file, written ? NULL : path, written);
}

/* A rename would put a file in the place of a pipe or a device. */
static bool write_in_place(const char *path, const void *data, size_t size)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && close_and_return(file, NULL, write_all(file, data, size));
}

/*
 * The temporary file's name is fixed, so that one left by a crash is used again rather than piling
 * up. Its lock keeps two writers apart; the one that waited finds the name gone, and starts over.
 */
static int open_temporary(const char *path, mode_t mode)
{
    for (;;) {
        int file = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, mode);
        struct stat opened, named;
        if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &opened) != 0) {
            return file; /* some file systems have no locks */
        }
        if (stat(path, &named) == 0 && named.st_ino == opened.st_ino) {
            return file;
        }
        close(file);
    }
}

/* One left by a crash may be open to more people than this one should be. */
static bool empty_temporary(int file, mode_t mode)
{
    struct stat status;
    return fstat(file, &status) == 0 && ftruncate(file, 0) == 0 &&
           ((status.st_mode & 0666 & ~mode) == 0 || fchmod(file, mode) == 0 || errno == EPERM);
}

/* Makes the rename last. The file is whole either way, and not every file system can do this. */
static void sync_folder(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool platform_replace_file(const char *path, const void *data, size_t size, bool is_private)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_in_place(path, data, size);
    }
    char resolved[PATH_MAX], temporary[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; /* keeps a link a link */
    if (snprintf(temporary, sizeof temporary, "%s.tmp", target) >= (int)sizeof temporary) {
        errno = ENAMETOOLONG;
        return false;
    }
    mode_t mode = is_private ? 0600 : 0666;
    int file = open_temporary(temporary, mode);
    if (file < 0) {
        return false;
    }
    bool ok = empty_temporary(file, mode) && write_all(file, data, size) && sync_file(file) &&
              rename(temporary, target) == 0;
    if (ok) {
        sync_folder(temporary);
    }
    return close_and_return(file, ok ? NULL : temporary, ok);
}
