#include "common/secret_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool secret_next_line(FILE *file, const char *path, char line[SECRET_SIZE], Error *err)
{
    size_t size = 0;
    for (int byte; (byte = getc(file)) != EOF;) {
        if (byte == 0 || byte >= 0xfe || size == SECRET_SIZE - 1) {
            return FAIL(err, "%s: it is not a line of plain text; save it as UTF-8", path);
        }
        if (byte != '\r' && byte != '\n') {
            line[size++] = (char)byte;
            size = size == 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0 ? 0 : size;
        } else if (size > 0) {
            break;
        }
    }
    line[size] = '\0';
    return size ||
           FAIL(err, "%s: %s", path, ferror(file) ? strerror(errno) : "it has too few lines");
}

bool secret_load(const char *path, const char *variable, char secret[SECRET_SIZE], Error *err)
{
    if (!path) {
        const char *value = getenv(variable);
        snprintf(secret, SECRET_SIZE, "%s", value ? value : "");
        return true;
    }
    FILE *file = fopen(path, "r");
    if (!file) {
        return FAIL(err, "%s: %s", path, strerror(errno));
    }
    bool found = secret_next_line(file, path, secret, err);
    fclose(file);
    return found;
}
