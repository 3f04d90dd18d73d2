/*
 * Folders are watched, because a watch on a file goes silent once an editor has saved it by rename.
 * An event only prompts a look at the files' sizes and times, so other files in the folder, and the
 * several events of one save, do no harm.
 */

#include "common/hash.h"
#include "internal.h"
#include "platform/files.h"

enum {
    QUIET_MS = 100
};

typedef struct Folder {
    uv_fs_event_t handle;
    char *path;
    bool needed;
} Folder;

struct Watch {
    uv_timer_t timer;
    Host *host;
    ARRAY(Folder *) folders;
    uint32_t scenario_changes;
};

static void look(uv_timer_t *timer);

static void look_soon(Watch *watch)
{
    if (!uv_is_active((uv_handle_t *)&watch->timer)) {
        uv_timer_start(&watch->timer, look, QUIET_MS, 0);
    }
}

/* A resumed match's scenario came from its save, and knows no files until it is reloaded. */
static const char *const *files_of(const HostedMatch *hosted, size_t *count)
{
    *count = 0;
    if (hosted->stage != HOSTED_OPEN || !hosted->source.path || hosted->source.is_save) {
        return NULL;
    }
    const char *const *files = scenario_files(hosted->scenario, count);
    if (*count > 0 || hosted->source.confined) {
        return files;
    }
    *count = 1;
    return (const char *const *)&hosted->source.path;
}

static uint64_t stamp_of(const HostedMatch *hosted)
{
    size_t count;
    const char *const *files = files_of(hosted, &count);
    uint64_t stamp = 1;
    for (size_t i = 0; i < count; i++) {
        uv_fs_t request;
        uv_stat_t found =
            uv_fs_stat(NULL, &request, files[i], NULL) == 0 ? request.statbuf : (uv_stat_t){0};
        uv_fs_req_cleanup(&request);
        uint64_t facts[] = {found.st_ino,          found.st_size,        found.st_ctim.tv_sec,
                            found.st_ctim.tv_nsec, found.st_mtim.tv_sec, found.st_mtim.tv_nsec};
        stamp = hash_bytes(stamp, facts, sizeof facts);
    }
    return stamp;
}

static void look(uv_timer_t *timer)
{
    Watch *watch = timer->data;
    for (uint32_t i = 0; i < watch->host->matches.count; i++) {
        HostedMatch *hosted = watch->host->matches.items[i];
        Reloading *reloading = &hosted->reloading;
        uint64_t stamp = stamp_of(hosted);
        if (hosted->stage != HOSTED_OPEN || stamp == reloading->loaded_stamp) {
            continue;
        }
        if (stamp == reloading->seen_stamp && !reloading->under_way) {
            reloading->loaded_stamp = stamp;
            reload_begin(hosted);
        } else {
            reloading->seen_stamp = stamp;
            look_soon(watch);
        }
    }
}

static void on_event(uv_fs_event_t *handle, const char *file, int events, int status)
{
    (void)file, (void)events, (void)status;
    look_soon(handle->data);
}

static void need_folder_of(Watch *watch, const char *file)
{
    ByteWriter text = {0};
    write_format(&text, "%.*s.", (int)platform_folder_length(file), file);
    const char *path = (char *)text.data;
    Folder *folder = NULL;
    for (uint32_t i = 0; i < watch->folders.count && !folder; i++) {
        folder = strcmp(watch->folders.items[i]->path, path) == 0 ? watch->folders.items[i] : NULL;
    }
    if (!folder) {
        folder = memory_alloc(1, sizeof *folder);
        folder->path = strdup(path);
        ARRAY_PUSH(&watch->folders, folder);
        uv_fs_event_init(watch->timer.loop, &folder->handle);
        folder->handle.data = watch;
        int status = uv_fs_event_start(&folder->handle, on_event, path, 0);
        if (status != 0) {
            log_write(watch->host->log, LOG_ERROR, NULL, "cannot watch %s: %s", path,
                      uv_strerror(status));
        }
    }
    folder->needed = true;
    writer_free(&text);
}

static void follow(Watch *watch, HostedMatch *hosted)
{
    size_t count;
    const char *const *files = files_of(hosted, &count);
    for (size_t i = 0; i < count; i++) {
        char *target =
            platform_real_path(files[i]); /* a link may be replaced, or what it leads to */
        need_folder_of(watch, files[i]);
        if (target) {
            need_folder_of(watch, target);
        }
        free(target);
    }
    if (hosted->stage == HOSTED_OPEN && hosted->reloading.loaded_stamp == 0) {
        hosted->reloading.loaded_stamp = stamp_of(hosted);
    }
}

static void free_folder(uv_handle_t *handle)
{
    Folder *folder = (Folder *)handle;
    free(folder->path);
    free(folder);
}

static void drop_unneeded(Watch *watch)
{
    for (uint32_t i = watch->folders.count; i-- > 0;) {
        Folder *folder = watch->folders.items[i];
        if (!folder->needed) {
            uv_close((uv_handle_t *)&folder->handle, free_folder);
            watch->folders.items[i] = watch->folders.items[--watch->folders.count];
        }
        folder->needed = false;
    }
}

void watch_update(Watch *watch)
{
    Host *host = watch->host;
    if (watch->scenario_changes == host->scenario_changes) {
        return;
    }
    watch->scenario_changes = host->scenario_changes;
    for (uint32_t i = 0; i < host->matches.count; i++) {
        follow(watch, host->matches.items[i]);
    }
    drop_unneeded(watch);
    look_soon(watch);
}

Watch *watch_start(Host *host, uv_loop_t *loop)
{
    Watch *watch = memory_alloc(1, sizeof *watch);
    watch->host = host;
    host->watching = true;
    uv_timer_init(loop, &watch->timer);
    watch->timer.data = watch;
    return watch;
}

static void free_watch(uv_handle_t *handle)
{
    free(handle->data);
}

void watch_close(Watch *watch)
{
    drop_unneeded(watch);
    free(watch->folders.items);
    uv_close((uv_handle_t *)&watch->timer, free_watch);
}
