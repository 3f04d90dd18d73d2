#include "saved_scene.h"

#include "support/files.h"
#include "support/process.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(save_file, .init = start, .fini = finish);

Test(save_file, one_with_the_servers_section_is_private)
{
    const char *path = temp_path("match.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    capture_with("tickets");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    struct stat status;
    cr_assert(stat(path, &status) == 0 && (status.st_mode & 077) == 0);
}

Test(save_file, a_write_that_runs_out_of_room_leaves_the_last_good_save)
{
    const char *path = temp_path("match.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file.size / 2, usual.rlim_max});
    bool written = save_write(&capture, path, &err);
    setrlimit(RLIMIT_FSIZE, &usual);

    cr_assert(!written && strstr(err.text, "cannot save: File too large"), "%s", err.text);
    assert_holds_the_scene(path);
    cr_assert_neq(access(temp_path("match.save.tmp"), F_OK), 0);
}

Test(save_file, writers_that_race_or_are_killed_leave_a_whole_save)
{
    const char *path = temp_path("match.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    pid_t writers[2];
    for (int i = 0; i < 2; i++) {
        writers[i] = fork();
        cr_assert_geq(writers[i], 0);
        if (writers[i] == 0) {
            for (int round = 0; round < 10000 && save_write(&capture, path, &err); round++) {
            }
            _exit(0);
        }
    }
    int whole = 0;
    for (int look = 0; look < 20; look++) {
        pause_briefly();
        whole += save_read(path, &save, &err);
        save_free(&save);
    }
    for (int i = 0; i < 2; i++) {
        kill(writers[i], SIGKILL);
        waitpid(writers[i], NULL, 0);
    }
    cr_assert_eq(whole, 20, "%s", err.text);
    assert_holds_the_scene(path);
}

Test(save_file, a_link_stays_a_link)
{
    const char *target = temp_file("real.save", "old"), *link = temp_path("latest.save");
    cr_assert_eq(symlink(target, link), 0);
    cr_assert(save_write(&capture, link, &err), "%s", err.text);
    assert_holds_the_scene(target);
}

/* The sanitizers' allocator takes no notice of the limit. */
#if defined(__GLIBC__) && !defined(MUSTER_SANITIZED)
#include <limits.h>
#include <malloc.h>

enum {
    LOADED = 10,
    UNREADABLE,
    DAMAGED
};

static _Noreturn void load_with_only(size_t bytes)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    void *volatile room = malloc(bytes);
    close(STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_DATA, &(struct rlimit){1, 1});
    for (void *volatile taken = room; taken; taken = malloc(256)) {
    }
    free(room);
    bool loaded = save_decode(reader_over(file.data, file.size), &save, &err);
    _exit(loaded ? LOADED : save.unreadable ? UNREADABLE : DAMAGED);
}

/* It may also abort, which harms no file. */
Test(save_file, a_lack_of_memory_is_never_taken_for_damage)
{
    int outcome = 0, unreadable = 0;
    for (size_t bytes = 1024; outcome != LOADED; bytes += bytes / 8) {
        cr_assert_lt(bytes, 1 << 30);
        pid_t child = fork();
        if (child == 0) {
            load_with_only(bytes);
        }
        int status;
        cr_assert_eq(waitpid(child, &status, 0), child);
        outcome = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        cr_assert_neq(outcome, DAMAGED, "with %zu bytes", bytes);
        unreadable += outcome == UNREADABLE;
    }
    cr_expect_gt(unreadable, 0);
}
#endif
