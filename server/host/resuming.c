/* Finds the matches that the state folder holds. */
#include "internal.h"

#include <ctype.h>

typedef struct Resumption {
    Host *host;
    Error *err;
    bool failed;
} Resumption;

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

static void resume_file(void *context, const char *file)
{
    Resumption *resumption = context;
    Host *host = resumption->host;
    char name[NAME_SIZE];
    decode_name(file, name);
    char *path = state_path(host, name);
    Opening opening = {.name = name, .resume = true, .options = host->config.match};
    if (strcmp(strrchr(path, '/') + 1, file) != 0) {
        log_write(host->log, LOG_WARNING, NULL, "%s is left alone: the server did not name it",
                  file);
    } else if (!resumption->failed && !hosted_find(host, name) &&
               hosted_open(host, &opening, resumption->err) != HOST_DONE) {
        resumption->failed = true;
        error_add_context(resumption->err, "cannot resume %s, with --max-matches at %u", path,
                          host->config.max_matches);
    }
    free(path);
}

bool host_resume(Host *host, Error *err)
{
    Resumption resumption = {.host = host, .err = err};
    return !host->config.state_folder ||
           (state_folder_list(host, SAVE_SUFFIX, resume_file, &resumption, err) &&
            !resumption.failed);
}

bool host_resume_failed(const Host *host)
{
    return host->resume_failed;
}
