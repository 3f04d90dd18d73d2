#include "store/replace.h"

#include "platform/files.h"

#include <errno.h>
#include <string.h>

bool file_replace(const char *path, const void *data, size_t size, mode_t mode, Error *err)
{
    return platform_replace_file(path, data, size, mode == 0600) ||
           FAIL(err, "%s", strerror(errno));
}
