#include "files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_kind_and_size(const struct stat *status, size_t most, Error *err)
{
    if (!S_ISREG(status->st_mode)) {
        return FAIL(err, S_ISDIR(status->st_mode) ? "is a folder, not a file"
                                                  : "is a device, pipe or socket, not a file");
    }
    if ((uint64_t)status->st_size > most) {
        return FAIL(err, "too large: %lld bytes, and the limit is %zu MiB",
                    (long long)status->st_size, most >> 20);
    }
    return true;
}

static bool read_open_file(int descriptor, size_t most, ByteWriter *out, Error *err)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return FAIL(err, "cannot read: %s", strerror(errno));
    }
    if (!check_kind_and_size(&status, most, err)) {
        return false;
    }
    size_t left = (size_t)status.st_size;
    uint8_t *space = write_space(out, left);
    if (out->failed) {
        return FAIL(err, "out of memory");
    }
    while (left > 0) {
        ssize_t got = read(descriptor, space, left);
        if (got > 0) {
            space += got;
            left -= (size_t)got;
        } else if (got == 0) {
            break; /* an editor is rewriting it */
        } else if (errno != EINTR) {
            return FAIL(err, "cannot read: %s", strerror(errno));
        }
    }
    out->size -= left;
    return true;
}

bool file_read_regular(const char *path, size_t most, ByteWriter *out, Error *err)
{
    /* Looked at before opening, since merely opening a device or a pipe can have effects. */
    struct stat status;
    if (stat(path, &status) == 0 && !check_kind_and_size(&status, most, err)) {
        return false;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL(err, "cannot open: %s", strerror(errno));
    }
    bool ok = read_open_file(descriptor, most, out, err);
    close(descriptor);
    return ok;
}

char *file_resolve_within(const char *path, const char *folder)
{
    char *real_folder = realpath(folder, NULL), *real = realpath(path, NULL);
    size_t length = real_folder ? strlen(real_folder) : 0;
    bool inside = real_folder && real && strncmp(real, real_folder, length) == 0 &&
                  (real[length] == '/' || length == 1);
    free(real_folder);
    if (!inside) {
        free(real);
        return NULL;
    }
    return real;
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
