/* Files for tests. Each test is its own process, and a failure here fails the test. */
#pragma once

#include <stddef.h>

/* A path in a folder of this test's own, which is removed when it ends. Lives as long. */
const char *temp_path(const char *name);

/* Write temp_path(name), making its folders, and return it. */
const char *temp_file(const char *name, const char *text);
const char *temp_file_of_bytes(const char *name, const void *data, size_t size);
/* Single quotes stand for double ones. */
const char *json_file(const char *name, const char *text);

/* A whole file with a NUL after it, to be freed. `size` may be NULL. */
char *read_whole_file(const char *path, size_t *size);

/* A file of the outside data, such as "movingai/arena.map". Skips the test if that is absent. */
const char *data_path(const char *name);
