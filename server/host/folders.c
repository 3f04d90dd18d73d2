/* The state folder and the folder of recordings, and what a match's files are called in them. */
#include "internal.h"

#include "platform/files.h"

#include <ctype.h>
#include <errno.h>
#include <time.h>

enum {
    WRITABLE = 2,        /* for uv_fs_access */
    RESERVED_FILES = 352 /* for the admin port's connections, loads and saves */
};

static int finish(uv_fs_t *request)
{
    int result = (int)request->result;
    uv_fs_req_cleanup(request);
    return result;
}

int file_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    uv_fs_lstat(NULL, &request, path, NULL);
    if (status) {
        *status = request.statbuf;
    }
    return finish(&request);
}

int file_remove(const char *path)
{
    uv_fs_t request;
    uv_fs_unlink(NULL, &request, path, NULL);
    return finish(&request);
}

int file_rename(const char *from, const char *to)
{
    uv_fs_t request;
    uv_fs_rename(NULL, &request, from, to, NULL);
    return finish(&request);
}

static bool make_folder(const char *what, const char *path, int mode, Error *err)
{
    uv_fs_t request;
    uv_fs_mkdir(NULL, &request, path, mode, NULL);
    int status = finish(&request);
    FileKind kind = platform_file_kind(path, NULL);
    if (kind == FILE_KIND_MISSING) {
        return FAIL(err, "cannot make the %s %s: %s", what, path, uv_strerror(status));
    }
    if (kind != FILE_KIND_FOLDER) {
        return FAIL(err, "the %s %s is not a folder", what, path);
    }
    uv_fs_access(NULL, &request, path, WRITABLE, NULL);
    status = finish(&request);
    return status == 0 ||
           FAIL(err, "cannot write to the %s %s: %s", what, path, uv_strerror(status));
}

/* A match that is being recorded keeps a file open. */
static bool check_file_limit(const HostConfig *config, Error *err)
{
    uint64_t limit = platform_raise_file_limit();
    uint64_t room = limit - earlier(limit / 2, RESERVED_FILES);
    return !config->record_folder || config->max_matches <= room ||
           FAIL(err,
                "a limit of %u open files is enough to record %u matches, not %u: raise it (ulimit "
                "-n), or lower --max-matches",
                (unsigned)limit, (unsigned)room, config->max_matches);
}

static bool take_state_folder(Host *host, const char *path, Error *err)
{
    if (!make_folder("state folder", path, 0700, err)) {
        return false;
    }
    host->state_lock = platform_open_folder_lock(path);
    if (host->state_lock < 0) {
        return FAIL(err, "cannot read the state folder %s: %s", path, strerror(errno));
    }
    /* A file system that cannot lock folders is let off. */
    return platform_lock_file(host->state_lock, false) || errno != EWOULDBLOCK ||
           FAIL(err, "the state folder %s is in use by another server", path);
}

bool folders_prepare(Host *host, Error *err)
{
    const HostConfig *config = &host->config;
    return check_file_limit(config, err) &&
           (!config->state_folder || take_state_folder(host, config->state_folder, err)) &&
           (!config->record_folder ||
            make_folder("record folder", config->record_folder, 0777, err));
}

bool state_folder_list(const Host *host, const char *suffix, StateFileVisit *visit, void *context,
                       Error *err)
{
    const char *folder = host->config.state_folder;
    uv_fs_t request;
    int status = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    for (uv_dirent_t entry; status > 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
        const char *dot = strrchr(entry.name, '.');
        if (dot && strcmp(dot, suffix) == 0) {
            visit(context, entry.name);
        }
    }
    uv_fs_req_cleanup(&request);
    return status >= 0 ||
           FAIL(err, "cannot read the state folder %s: %s", folder, uv_strerror(status));
}

/* Anything that could hide a file or mean something to a shell becomes %XX. */
static ByteWriter begin_path(const char *folder, const char *name)
{
    ByteWriter path = {0};
    write_format(&path, "%s/", folder);
    for (const unsigned char *each = (const unsigned char *)name; *each; each++) {
        bool plain = *each >= 0x80 || isalnum(*each) || *each == '-' || *each == '_';
        if (plain && !(each == (const unsigned char *)name && platform_is_device_name(name))) {
            write_u8(&path, *each);
        } else {
            write_format(&path, "%%%02X", *each);
        }
    }
    return path;
}

char *state_path(const Host *host, const char *name)
{
    ByteWriter path = begin_path(host->config.state_folder, name);
    write_format(&path, SAVE_SUFFIX);
    return (char *)path.data;
}

char *record_path(const Host *host, const char *name)
{
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%S",
             gmtime_r(&(time_t){now.tv_sec}, &(struct tm){0}));
    ByteWriter path = begin_path(host->config.record_folder, name);
    write_format(&path, "-%s.%03dZ.replay", stamp, now.tv_usec / 1000);
    return (char *)path.data;
}
