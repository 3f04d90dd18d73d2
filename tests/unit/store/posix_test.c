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
