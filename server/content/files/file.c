#include "files/file.h"

#include "common/memory.h"
#include "platform/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool file_read_regular(const char *path, size_t most, ByteWriter *out, Error *err)
{
    /* Looked at before opening, since merely opening a device or a pipe can have effects. */
    uint64_t size = 0;
    FileKind kind = platform_file_kind(path, &size);
    if (kind == FILE_KIND_FOLDER || kind == FILE_KIND_SPECIAL) {
        return FAIL(err, kind == FILE_KIND_FOLDER ? "is a folder, not a file"
                                                  : "is a device, pipe or socket, not a file");
    }
    if (size > most) {
        return FAIL(err, "too large: %llu bytes, and the limit is %zu MiB",
                    (unsigned long long)size, most >> 20);
    }
    FILE *file = kind == FILE_KIND_REGULAR ? platform_open_regular(path) : NULL;
    if (!file) {
        return FAIL(err, "cannot open: %s", strerror(errno));
    }
    uint8_t *space = write_space(out, (size_t)size);
    if (!out->failed && size > 0) {
        out->size -= (size_t)size - fread(space, 1, (size_t)size, file); /* it may have shrunk */
    }
    bool read = !ferror(file) || FAIL(err, "cannot read: %s", strerror(errno));
    fclose(file);
    return read && (!out->failed || FAIL(err, "out of memory"));
}

char *file_resolve_within(const char *path, const char *folder)
{
    char *real_folder = platform_real_path(folder), *real = platform_real_path(path);
    size_t length = real_folder ? strlen(real_folder) : 0;
    bool inside = length > 0 && real && strncmp(real, real_folder, length) == 0 &&
                  (real[length] == '/' || real_folder[length - 1] == '/');
    free(real_folder);
    if (!inside) {
        free(real);
        return NULL;
    }
    return real;
}
