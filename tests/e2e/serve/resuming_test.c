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

/* Taking a seat is a command, so only a match that is merely watched can equal `muster sim`. */
static const char *seatless_duel(void)
{
    char *text = read_whole_file(duel_file("duel.json", 4), NULL);
    strstr(text, "\"seats\": 4")[strlen("\"seats\": ")] = '0';
    const char *path = temp_file("duel.json", text);
    free(text);
    return path;
}

static void expect_hash_of_an_unbroken_run(Process *server)
{
    char seconds[32], hash[17];
    snprintf(seconds, sizeof seconds, "%f", (double)number_after(server, "closed at tick ") / 30);
    snprintf(hash, sizeof hash, "%s", process_await(server, "with hash "));
    const char *summary = process_stdout(
        PROCESS_RUN(MUSTER, "sim", temp_path("duel.json"), "--seconds", seconds, "--json"));
    expect_in(summary, hash);
}

/* Returns the next server, once the client has played on for a while in it. */
static Process *restart_under(Process *server, const MusterClient *client)
{
    const char *address = address_of(server);
    AWAIT(match_of(client).tick >= 10);
    kill(process_id(server), SIGTERM);
    AWAIT(status_of(client).state == MUSTER_REJOINING);
    cr_assert_eq(process_status(server), 0);
    unsigned long stopped_at = number_after(server, "closed at tick ");

    server = serve_again(address, "60");
    cr_expect_eq(number_after(server, "resumed at tick "), stopped_at);
    AWAIT(status_of(client).state == MUSTER_JOINED && match_of(client).tick >= stopped_at + 10);
    return server;
}

Test(resuming, sigterm_mid_wave_saves_and_the_match_goes_on_as_if_never_stopped)
{
    seatless_duel();
    Process *server = serve_again(":0", "60");
    server = restart_under(server, join((MusterOptions){.address = address_of(server)}));
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    expect_hash_of_an_unbroken_run(server);
}

Test(resuming, players_retake_their_seats_after_a_restart)
{
    Process *server = serve_first("60");
    join((MusterOptions){.address = address_of(server)});
    MusterClient *second = join((MusterOptions){.address = address_of(server)});
    server = restart_under(server, second);
    cr_expect_eq(match_of(second).seat, 2);
    expect_in(process_stderr(server), "player 2 \"\" rejoined blue");
}

Test(resuming, a_save_is_served_in_place_of_a_scenario)
{
    const char *save = temp_path("later.save");
    Process *sim = PROCESS_START(MUSTER, "sim", seatless_duel(), "--seconds", "2", "--save", save);
    cr_assert_eq(process_status(sim), 0);
    Process *server = SERVE(save);
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    cr_expect_geq(match_of(client).tick, 60);
    AWAIT(match_of(client).tick >= 70);
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    expect_hash_of_an_unbroken_run(server);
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

Test(resuming, after_sigkill_mid_save_the_last_good_save_loads)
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

Test(resuming, a_full_disk_is_reported_and_the_last_good_save_stays)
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
