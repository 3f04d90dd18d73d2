#include "harness.h"

#include <dirent.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

SERVE_SUITE(resuming);

static Process *serve_again(const char *address, const char *save_every)
{
    Process *server =
        PROCESS_START(MUSTER, "serve", temp_path("duel.json"), "--threads", "2", "--port",
                      strchr(address, ':') + 1, "--state-folder", temp_path("state"),
                      "--save-every", save_every, "--log-level", "debug");
    process_await_port(server);
    return server;
}

static Process *serve_first(const char *save_every)
{
    duel_file("duel.json", 4);
    return serve_again(":0", save_every);
}

static unsigned long number_after(Process *server, const char *words)
{
    return strtoul(process_await(server, words), NULL, 10);
}

static char *last_line_of(const char *name)
{
    size_t size;
    char *text = read_whole_file(temp_path(name), &size);
    char *line = strdup(memrchr(text, '\n', size - 1));
    free(text);
    return line;
}

/* The hashes would differ, since who has a seat is part of the state. */
static void expect_units_of_an_unbroken_run(Process *server)
{
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%f", (double)number_after(server, "closed at tick ") / 30);
    Process *sim = PROCESS_START(MUSTER, "sim", temp_path("duel.json"), "--seconds", seconds,
                                 "--trace", temp_path("unbroken"));
    cr_assert_eq(process_status(sim), 0);
    char *served = last_line_of("served"), *unbroken = last_line_of("unbroken");
    cr_expect_str_eq(served, unbroken);
    free(served);
    free(unbroken);
}

Test(resuming, n9_sigterm_mid_wave_saves_and_the_match_goes_on_as_if_never_stopped)
{
    Process *server = serve_first("60");
    const char *address = address_of(server);
    join((MusterOptions){.address = address});
    MusterClient *client = join((MusterOptions){.address = address});
    AWAIT(match_of(client).tick >= 15);
    kill(process_id(server), SIGTERM);
    AWAIT(status_of(client).state == MUSTER_REJOINING);
    cr_assert_eq(process_status(server), 0);
    unsigned long stopped_at = number_after(server, "closed at tick ");

    setenv("MUSTER_TRACE", temp_path("served"), true);
    server = serve_again(address, "60");
    cr_expect_eq(number_after(server, "resumed at tick "), stopped_at);
    AWAIT(status_of(client).state == MUSTER_JOINED && match_of(client).tick >= stopped_at + 15);
    cr_expect_eq(match_of(client).seat, 2);
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    expect_units_of_an_unbroken_run(server);
}

Test(resuming, a_save_is_served_in_place_of_a_scenario)
{
    const char *duel = duel_file("duel.json", 4), *save = temp_path("later.save");
    cr_assert_eq(
        process_status(PROCESS_START(MUSTER, "sim", duel, "--seconds", "2", "--save", save)), 0);
    Process *server = SERVE(save, "--trace", temp_path("served"));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    cr_expect_geq(match_of(client).tick, 60);
    AWAIT(match_of(client).tick >= 70);
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    expect_units_of_an_unbroken_run(server);
}

static int count_state_files(void)
{
    DIR *folder = opendir(temp_path("state"));
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    if (folder) {
        closedir(folder);
    }
    return count;
}

/* Stops the server with its new save begun, beside the old one. */
static void freeze_mid_save(Process *server)
{
    int watcher = inotify_init1(IN_CLOEXEC);
    cr_assert_geq(inotify_add_watch(watcher, temp_path("state"), IN_CREATE), 0);
    for (double deadline = seconds_now() + 60;; update_clients()) {
        cr_assert_lt(seconds_now(), deadline);
        char events[4096];
        cr_assert_gt(read(watcher, events, sizeof events), 0);
        kill(process_id(server), SIGSTOP);
        cr_assert_eq(waitid(P_PID, process_id(server), &(siginfo_t){0}, WSTOPPED), 0);
        if (count_state_files() > 1) {
            break;
        }
        kill(process_id(server), SIGCONT);
    }
    close(watcher);
}

Test(resuming, n9_after_sigkill_mid_save_the_last_good_save_loads)
{
    Process *server = serve_first("0.1");
    const char *address = address_of(server);
    MusterClient *client = join((MusterOptions){.address = address});
    AWAIT(strstr(process_stderr(server), "saved to"));
    freeze_mid_save(server);
    cr_assert_eq(process_stop(server, SIGKILL), 128 + SIGKILL);

    server = serve_again(address, "60");
    cr_expect_gt(number_after(server, "resumed at tick "), 0);
    AWAIT(strstr(process_stderr(server), "rejoined"));
    AWAIT(status_of(client).state == MUSTER_JOINED);
}

Test(resuming, n9_a_full_disk_is_reported_and_the_last_good_save_stays)
{
    Process *server = serve_first("0.1");
    const char *address = address_of(server);
    MusterClient *client = join((MusterOptions){.address = address});
    AWAIT(strstr(process_stderr(server), "saved to"));
    struct stat good;
    cr_assert_eq(stat(temp_path("state/duel.save"), &good), 0);

    /* A limit on file size stands in for the disk. The log, a file too, is well below it. */
    struct rlimit limit = {good.st_size * 3 / 4, good.st_size * 3 / 4};
    cr_assert_eq(prlimit(process_id(server), RLIMIT_FSIZE, &limit, NULL), 0);
    AWAIT(strstr(process_stderr(server), "cannot save"));
    uint32_t tick = match_of(client).tick;
    AWAIT(match_of(client).tick > tick + 2);
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 1);
    expect_in(process_stderr(server), "duel.save");
    cr_expect_eq(count_state_files(), 1);
    cr_expect_gt(number_after(serve_again(address, "60"), "resumed at tick "), 0);
}
