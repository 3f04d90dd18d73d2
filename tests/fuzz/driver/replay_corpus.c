/* Stands in for libFuzzer's main, so that any compiler can run a target over its corpus. */
#include "fuzz.h"

#include <glob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool replay(const char *path)
{
    struct stat info;
    FILE *file = stat(path, &info) == 0 ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    /* An exact fit lets AddressSanitizer see a read one byte too far. */
    size_t size = (size_t)info.st_size;
    uint8_t *data = malloc(size ? size : 1);
    bool read = data && fread(data, 1, size, file) == size;
    fclose(file);
    if (read) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return read;
}

int main(int argc, char **argv)
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*", argc == 2 ? argv[1] : "corpus");
    if (glob(pattern, 0, NULL, &found) != 0) {
        fprintf(stderr, "no inputs match %s\n", pattern);
        return 1;
    }
    int status = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (!replay(found.gl_pathv[i])) {
            fprintf(stderr, "cannot read %s\n", found.gl_pathv[i]);
            status = 1;
        }
    }
    printf("replayed %zu inputs\n", found.gl_pathc);
    globfree(&found);
    return status;
}
