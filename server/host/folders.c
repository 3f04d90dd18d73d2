/* The state folder and the folder of recordings, and what a match's files are called in them. */
#include "internal.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool make_folder(const char *what, const char *path, mode_t mode, Error *err)
{
    struct stat found;
    if ((mkdir(path, mode) != 0 && errno != EEXIST) || stat(path, &found) != 0) {
        return FAIL(err, "cannot make the %s %s: %s", what, path, strerror(errno));
    }
    if (!S_ISDIR(found.st_mode)) {
        return FAIL(err, "the %s %s is not a folder", what, path);
    }
    return access(path, W_OK) == 0 ||
           FAIL(err, "cannot write to the %s %s: %s", what, path, strerror(errno));
}

static bool take_state_folder(Host *host, const char *path, Error *err)
{
    if (!make_folder("state folder", path, 0700, err)) {
        return false;
    }
    host->state_lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (host->state_lock < 0) {
        return FAIL(err, "cannot read the state folder %s: %s", path, strerror(errno));
    }
    /* A file system that cannot lock folders is let off. */
    return flock(host->state_lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           FAIL(err, "the state folder %s is in use by another server", path);
}

bool folders_prepare(Host *host, Error *err)
{
    const HostConfig *config = &host->config;
    return (!config->state_folder || take_state_folder(host, config->state_folder, err)) &&
           (!config->record_folder ||
            make_folder("record folder", config->record_folder, 0777, err));
}

/* Anything that could hide a file or mean something to a shell becomes %XX. */
static ByteWriter begin_path(const char *folder, const char *name)
{
    ByteWriter path = {0};
    write_format(&path, "%s/", folder);
    for (const unsigned char *each = (const unsigned char *)name; *each; each++) {
        bool plain = *each >= 0x80 || isalnum(*each) || *each == '-' || *each == '_';
        if (plain) {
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
    struct timespec now;
    struct tm parts;
    char stamp[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%S", gmtime_r(&now.tv_sec, &parts));
    ByteWriter path = begin_path(host->config.record_folder, name);
    write_format(&path, "-%s.%03ldZ.replay", stamp, now.tv_nsec / 1000000);
    return (char *)path.data;
}
