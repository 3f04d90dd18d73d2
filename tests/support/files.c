#include "support/files.h"

#include "common/bytes.h"
#include "common/memory.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Arena paths;
static char folder[] = "/tmp/muster-test-XXXXXX";
static pid_t folder_owner;

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)walk;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

static void remove_folder(void)
{
    if (getpid() == folder_owner) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
}

static void make_folder(const char *path)
{
#ifdef _WIN32
    mkdir(path);
#else
    mkdir(path, 0700);
#endif
}

static char *join(const char *parent, const char *name)
{
    size_t size = strlen(parent) + strlen(name) + 2;
    char *path = arena_alloc(&paths, size, 1);
    snprintf(path, size, "%s/%s", parent, name);
    return path;
}

const char *temp_path(const char *name)
{
    if (!folder_owner) {
        cr_assert_not_null(mkdtemp(folder));
        folder_owner = getpid();
        atexit(remove_folder);
    }
    char *path = join(folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
    return path;
}

const char *temp_file_of_bytes(const char *name, const void *data, size_t size)
{
    const char *path = temp_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert(size == 0 || fwrite(data, size, 1, file) == 1);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *temp_file(const char *name, const char *text)
{
    return temp_file_of_bytes(name, text, strlen(text));
}

const char *json_file(const char *name, const char *text)
{
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const char *path = temp_file(name, json);
    free(json);
    return path;
}

char *read_whole_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    ByteWriter text = {0};
    char block[16384];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;) {
        write_bytes(&text, block, got);
    }
    fclose(file);
    if (size) {
        *size = text.size;
    }
    write_u8(&text, 0);
    return (char *)text.data;
}

const char *data_path(const char *name)
{
    if (access(MUSTER_DATA_DIR, R_OK) != 0) {
        cr_skip_test("the outside data is not at %s", MUSTER_DATA_DIR);
    }
    return join(MUSTER_DATA_DIR, name);
}
