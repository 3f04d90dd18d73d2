/* Only what a client needs: reading whole files, which the host may or may not have. */
#include "platform/files.h"

#include "common/wasm.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The size of the file, or -1. The host holds its bytes until they are taken, or left with NULL. */
HOST_IMPORT(file_load) int32_t host_file_load(const char *path);
HOST_IMPORT(file_take) void host_file_take(void *buffer);

FileKind platform_file_kind(const char *path, uint64_t *size)
{
    int32_t length = host_file_load(path);
    host_file_take(NULL);
    if (length < 0) {
        errno = ENOENT;
        return FILE_KIND_MISSING;
    }
    if (size) {
        *size = (uint64_t)length;
    }
    return FILE_KIND_REGULAR;
}

FILE *platform_open_regular(const char *path)
{
    int32_t length = host_file_load(path);
    size_t size = (size_t)length;
    void *bytes = length < 0 ? NULL : malloc(size + 1);
    host_file_take(bytes);
    errno = length < 0 ? ENOENT : ENOMEM;
    FILE *file = bytes ? fmemopen(NULL, size + 1, "w+") : NULL;
    if (file) {
        fwrite(bytes, 1, size, file);
        rewind(file);
    }
    free(bytes);
    return file;
}

FILE *platform_open(const char *path, const char *mode)
{
    errno = EROFS;
    return mode[0] == 'r' ? platform_open_regular(path) : NULL;
}

char *platform_real_path(const char *path)
{
    (void)path;
    return NULL;
}

/* Node may run on Windows. */
bool platform_path_is_absolute(const char *path)
{
    return path[0] == '/' || (path[0] && path[1] == ':');
}

size_t platform_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\", path[length - 1])) {
        length--;
    }
    return length;
}
