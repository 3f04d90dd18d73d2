/* Finds the matches that the state folder holds. */
#include "internal.h"

#include <ctype.h>
#include <dirent.h>

static int is_save_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, SAVE_SUFFIX) == 0;
}

static void decode_name(const char *file, char name[NAME_SIZE])
{
    const char *end = strrchr(file, '.');
    size_t length = 0;
    for (; file < end && length < NAME_SIZE - 1; file++) {
        if (file[0] == '%' && isxdigit((unsigned char)file[1]) &&
            isxdigit((unsigned char)file[2])) {
            name[length++] = (char)strtol((char[]){file[1], file[2], '\0'}, NULL, 16);
            file += 2;
        } else {
            name[length++] = *file;
        }
    }
    name[length] = '\0';
}

static void resume_file(Host *host, const char *file)
{
    char name[NAME_SIZE];
    decode_name(file, name);
    char *path = state_path(host, name);
    Opening opening = {.name = name, .resume = true, .options = host->config.match};
    Error err;
    if (strcmp(strrchr(path, '/') + 1, file) != 0) {
        log_write(host->log, LOG_WARNING, NULL, "%s is left alone: the server did not name it",
                  file);
    } else if (!hosted_find(host, name) && hosted_open(host, &opening, &err) != HOST_DONE) {
        log_write(host->log, LOG_ERROR, NULL, "cannot resume %s: %s", path, err.text);
    }
    free(path);
}

void host_resume(Host *host)
{
    struct dirent **entries = NULL;
    const char *folder = host->config.state_folder;
    int count = folder ? scandir(folder, &entries, is_save_file, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        resume_file(host, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}
