/*
 * Files, for code that must not depend on libuv, and for what libuv lacks. Paths are UTF-8, also
 * inside another's program on Windows. A failure sets errno.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum FileKind {
    FILE_KIND_MISSING, /* or out of reach */
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_SPECIAL /* a device, pipe or socket */
} FileKind;

/* Follows links. `size` may be NULL. */
FileKind platform_file_kind(const char *path, uint64_t *size);

/* fopen, for a binary file that child processes do not inherit. `mode` is "r", "w" or "a". */
FILE *platform_open(const char *path, const char *mode);
/* For reading. It never waits, even if the path has become a pipe. */
FILE *platform_open_regular(const char *path);

/*
 * Writes PATH.tmp, syncs it and renames it, so that after any failure, crash or power cut `path`
 * holds all of the new bytes or all of the old. A private file is closed to other users.
 */
bool platform_replace_file(const char *path, const void *data, size_t size, bool is_private);
/* errno is EEXIST if it exists. After any other failure there is no file. */
bool platform_create_private_file(const char *path, const void *data, size_t size);

/*
 * An advisory lock that lasts until the descriptor is closed, which must be of a file and not a
 * folder. Without `wait`, errno is EWOULDBLOCK if another holds it.
 */
bool platform_lock_file(int descriptor, bool wait);

/* A descriptor for platform_lock_file that stands for the folder, or -1. */
int platform_open_folder_lock(const char *folder);

/* Raises the limit on open files as far as it may go, and returns it. */
uint64_t platform_raise_file_limit(void);

/* Absolute, with links resolved and "/" between names; to be freed. NULL unless it exists. */
char *platform_real_path(const char *path);
bool platform_path_is_absolute(const char *path);
/* The length of the path up to and including its last separator. */
size_t platform_folder_length(const char *path);

/* Whether two names may be one file's, as where letter case does not count. */
bool platform_names_clash(const char *a, const char *b);
/* Whether NAME.anything is a device in every folder, as CON is on Windows. */
bool platform_is_device_name(const char *name);
