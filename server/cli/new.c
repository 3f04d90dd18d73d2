/* `muster new`: all of a game's files are written, or none is. */
#include "commands.h"
#include "new_game.h"

#include "common/integer.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

enum {
    PATH_SIZE = 4096,
    LONGEST_FILE_NAME = 64
};

typedef struct Path {
    char text[PATH_SIZE];
} Path;

static Path path_in(const char *folder, const char *name)
{
    Path path;
    bool has_separator = platform_folder_length(folder) == strlen(folder);
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, has_separator ? "" : "/", name);
    return path;
}

static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

/* A link that leads nowhere is in the way too. */
static bool check_room(const char *folder, const GameFiles *files, Error *err)
{
    if (!*folder || strlen(folder) >= PATH_SIZE - LONGEST_FILE_NAME) {
        return FAIL(err, "a folder's name must have from 1 to %d bytes",
                    PATH_SIZE - LONGEST_FILE_NAME - 1);
    }
    FileKind kind = platform_file_kind(folder, NULL);
    if (kind != FILE_KIND_MISSING && kind != FILE_KIND_FOLDER) {
        return FAIL(err, "%s exists, and is not a folder", folder);
    }
    for (uint32_t i = 0; i < files->count; i++) {
        uv_fs_t request;
        Path path = path_in(folder, files->items[i].name);
        if (finish(&request, uv_fs_lstat(NULL, &request, path.text, NULL)) == 0) {
            return FAIL(err, "%s exists, so nothing was written: choose another folder", path.text);
        }
    }
    return true;
}

static bool make_folders(const char *folder, Error *err)
{
    Path path = path_in(folder, "");
    for (char *end = path.text + 1; (end = strchr(end, '/')); *end++ = '/') {
        *end = '\0';
        uv_fs_t request;
        int status = finish(&request, uv_fs_mkdir(NULL, &request, path.text, 0777, NULL));
        if (status < 0 && platform_file_kind(path.text, NULL) != FILE_KIND_FOLDER) {
            return FAIL(err, "%s: cannot make the folder: %s", path.text, uv_strerror(status));
        }
    }
    return true;
}

static void remove_file(const char *path)
{
    uv_fs_t request;
    finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

/* Zero, or libuv's error. It never opens a file that exists, and leaves no part of one. */
static int create_file(const char *path, const ByteWriter *bytes)
{
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
    int file = finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    if (file < 0) {
        return file;
    }
    int status = bytes->failed ? UV_ENOMEM : 0;
    for (size_t done = 0; status >= 0 && done < bytes->size; done += (size_t)status) {
        uv_buf_t rest = uv_buf_init((char *)bytes->data + done, (unsigned)(bytes->size - done));
        status = finish(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
    }
    int closed = finish(&request, uv_fs_close(NULL, &request, file, NULL));
    status = status < 0 ? status : closed;
    if (status < 0) {
        remove_file(path);
    }
    return status;
}

static bool create_files(const char *folder, const GameFiles *files, Error *err)
{
    for (uint32_t i = 0; i < files->count; i++) {
        Path path = path_in(folder, files->items[i].name);
        int status = create_file(path.text, &files->items[i].bytes);
        if (status < 0) {
            while (i-- > 0) {
                remove_file(path_in(folder, files->items[i].name).text);
            }
            return FAIL(err, "%s: cannot write: %s", path.text, uv_strerror(status));
        }
    }
    return true;
}

static bool needs_quotes(const char *path)
{
    return strpbrk(path, " &()'") != NULL;
}

/* With the program's folder, since that of a checkout is not on the search path. */
static void print_next_step(const char *folder)
{
    char program[PATH_SIZE] = "";
    size_t size = sizeof program;
    uv_exepath(program, &size);
    program[platform_folder_length(program)] = '\0';
    Path scenario = path_in(folder, NEW_GAME_SCENARIO);
    const char *first = needs_quotes(program) ? "\"" : "",
               *second = needs_quotes(folder) ? "\"" : "";
    printf("Made %s, with its map, its Lua and a README. To play it:\n\n    %s%smuster-play%s "
           "%s%s%s\n",
           scenario.text, first, program, first, second, scenario.text, second);
}

int command_new(int argc, char **argv)
{
    const char *demo = NULL;
    const Flag flags[] = {{"from", "DEMO", "start from a copy of this demo", .text = &demo}};
    const CommandLine line = {"muster new FOLDER [--from DEMO]",
                              "Writes a small game that plays at once. It never overwrites a file.",
                              flags,
                              COUNT_OF(flags),
                              .least_operands = 1,
                              .most_operands = 1};
    const char *folder = flags_parse_or_exit(&line, argc, argv).items[0];

    Error err;
    GameFiles files = {0};
    int status = 0;
    if (!new_game_make(&files, demo, &err) || !check_room(folder, &files, &err)) {
        status = command_fail(&err, EXIT_BAD_INPUT);
    } else if (!make_folders(folder, &err) || !create_files(folder, &files, &err)) {
        status = command_fail(&err, EXIT_RUN_FAILED);
    } else {
        print_next_step(folder);
    }
    new_game_free(&files);
    return status;
}
