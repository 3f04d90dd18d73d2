#include "store/save.h"

#include "sim/state.h"
#include "support/files.h"
#include "support/process.h"
#include "support/scene.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Scene *scene;
static ByteWriter capture, file;
static Save save;
static Error err;

static void capture_with(const char *extra)
{
    save_capture(scene->scenario, scene->world, extra, strlen(extra), &capture);
}

static void start(void)
{
    scene = scene_open("{'map': {'size': [30, 10]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
                       " 'units': [{'type': 'soldier', 'team': 'a', 'count': 9, 'at': [9, 5]},"
                       "           {'type': 'archer', 'team': 'b', 'count': 9, 'at': [17, 5]}]}");
    scene_run(scene, 1);
    capture_with("");
    cr_assert(save_encode(&capture, &file, &err), "%s", err.text);
}

static void finish(void)
{
    save_free(&save);
    writer_free(&capture);
    writer_free(&file);
}

TestSuite(save, .init = start, .fini = finish);

static void assert_holds_the_scene(const char *path)
{
    save_free(&save);
    cr_assert(save_read(path, &save, &err), "%s", err.text);
    cr_assert_eq(sim_world_hash(save.world), sim_world_hash(scene->world));
}

static void assert_refused(size_t size, const char *reason)
{
    if (save_decode(reader_over(file.data, size), &save, &err) || !strstr(err.text, reason)) {
        cr_assert_fail("expected \"%s\", got \"%s\"", reason, err.text);
    }
}

Test(save, carries_the_servers_section_and_is_then_private)
{
    const char *path = temp_path("match.save");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    capture_with("tickets");
    cr_assert(save_write(&capture, path, &err), "%s", err.text);
    cr_assert(save_is_at(path));
    assert_holds_the_scene(path);
    cr_assert(save.extra.size == 7 && memcmp(save.extra.data, "tickets", 7) == 0);

    struct stat status;
    cr_assert(stat(path, &status) == 0 && (status.st_mode & 077) == 0);
}

Test(save, any_changed_bit_is_refused)
{
    for (size_t at = 0; at < file.size; at++) {
        uint8_t bit = (uint8_t)(1 << at % 8);
        file.data[at] ^= bit;
        assert_refused(file.size, at < 6    ? "not a Muster save"
                                  : at < 12 ? "the save is"
                                            : "damaged");
        file.data[at] ^= bit;
    }
    cr_assert(save_decode(reader_over(file.data, file.size), &save, &err));
}

Test(save, any_cut_is_refused)
{
    for (size_t size = 0; size < file.size; size++) {
        assert_refused(size, size < 6 ? "not a Muster save" : "cut short");
    }
}

Test(save, a_newer_format_is_refused_as_such)
{
    file.data[8] = SAVE_FORMAT + 1;
    assert_refused(file.size, "format 2, newer than the 1");
}

Test(save, an_error_names_the_file)
{
    cr_assert(!save_read(temp_file("notes.txt", "hello"), &save, &err));
    cr_assert(strstr(err.text, "notes.txt: not a Muster save"), "%s", err.text);
    cr_assert(!save_write(&capture, "/dev/null/match.save", &err));
    cr_assert(strstr(err.text, "match.save: cannot save: Not a directory"), "%s", err.text);
}

Test(save, a_write_that_runs_out_of_room_leaves_the_last_good_save)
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

Test(save, writers_that_race_or_are_killed_leave_a_whole_save)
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

Test(save, a_draft_left_by_a_crash_is_used_again)
{
    char *junk = memset(calloc(100001, 1), 'x', 100000);
    const char *draft = temp_file("match.save.tmp", junk);
    free(junk);
    cr_assert(save_write(&capture, temp_path("match.save"), &err), "%s", err.text);
    assert_holds_the_scene(temp_path("match.save"));
    cr_assert_neq(access(draft, F_OK), 0);
}

Test(save, a_link_stays_a_link)
{
    const char *target = temp_file("real.save", "old"), *link = temp_path("latest.save");
    cr_assert_eq(symlink(target, link), 0);
    cr_assert(save_write(&capture, link, &err), "%s", err.text);
    assert_holds_the_scene(target);
}
