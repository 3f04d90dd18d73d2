#include <criterion/criterion.h>
#include <direct.h>
#include <errno.h>
#include <process.h>

char *strndup(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size)
{
    for (size_t at = 0; at + wanted_size <= size; at++) {
        if (memcmp((const char *)bytes + at, wanted, wanted_size) == 0) {
            return (char *)bytes + at;
        }
    }
    return NULL;
}

char *mkdtemp(char *pattern)
{
    char *letters = pattern + strlen(pattern) - 6;
    for (unsigned number = (unsigned)_getpid();; number++) {
        snprintf(letters, 7, "%06x", number & 0xffffff);
        if (_mkdir(pattern) == 0) {
            return pattern;
        }
        if (errno != EEXIST) {
            return NULL;
        }
    }
}

FILE *fmemopen(void *bytes, size_t size, const char *mode)
{
    (void)mode;
    char path[64];
    static int count;
    snprintf(path, sizeof path, "/tmp/muster-test-%d-%d", _getpid(), count++);
    FILE *file = fopen(path, "w+bD"); /* deleted when closed */
    cr_assert(file && fwrite(bytes, 1, size, file) == size);
    rewind(file);
    return file;
}

char *stpcpy(char *to, const char *text)
{
    return (char *)memcpy(to, text, strlen(text) + 1) + strlen(text);
}
