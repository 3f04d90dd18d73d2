#include "tools.h"

#include "proto/replay.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

Test(replay, a_recording_from_a_save_verifies)
{
    const char *save = temp_path("fight.save"), *replay = temp_path("fight.replay");
    output_of(MUSTER("sim", write_fight(), "--seconds", "1", "--save", save));
    output_of(MUSTER("sim", save, "--seconds", "3", "--record", replay));
    const char *report = output_of(MUSTER("replay", replay, "--verify", "--threads", "3"));
    cr_assert(strstr(report, "ticks 30 to 120") && strstr(report, "verified"), "%s", report);
    cr_assert(!strstr(output_of(MUSTER("replay", replay)), "verified"));
    assert_fails(MUSTER("replay", save), 2, "fight.save: not a Muster replay");
    assert_fails(MUSTER("sim", replay, "--seconds", "1"), 2, "is a replay");
}

/* The same file, but with another hash at one tick, and sound checksums. */
static const char *with_wrong_hash(const char *path, uint32_t tick)
{
    ReplayReader reader;
    Error err;
    FILE *file = fopen(path, "rb");
    cr_assert(file && replay_reader_start(&reader, file, &err));
    ByteWriter out = {0};
    replay_write_start(&out, reader.first_tick, &reader.about);
    for (ReplayRecord record; replay_read(&reader, &record);) {
        size_t body = replay_record_begin(&out);
        write_bytes(&out, record.body.data, record.body.left);
        out.data[body] ^= record.kind == REPLAY_TICK && record.tick == tick;
        replay_record_end(&out, body, (ReplayKind)record.kind, record.tick);
    }
    path = temp_file_of_bytes("wrong.replay", out.data, out.size);
    writer_free(&out);
    replay_reader_release(&reader);
    fclose(file);
    return path;
}

Test(replay, a_difference_is_status_1_and_damage_is_status_2)
{
    const char *replay = temp_path("fight.replay");
    output_of(MUSTER("sim", write_fight(), "--seconds", "3", "--record", replay));
    assert_fails(MUSTER("replay", with_wrong_hash(replay, 47), "--verify"), 1,
                 "tick 47 is the first that differs");

    size_t size;
    char *bytes = read_whole_file(replay, &size);
    bytes[size - 100] ^= 1;
    assert_fails(MUSTER("replay", temp_file_of_bytes("bad.replay", bytes, size), "--verify"), 2,
                 "damaged after tick");
    free(bytes);
}

Test(replay, a_recording_survives_its_process_being_killed)
{
    const char *replay = temp_path("fight.replay");
    Process *sim = PROCESS_START(PROGRAM("muster"), "sim", write_fight(), "--seconds", "1000000",
                                 "--record", replay);
    struct stat status;
    while (process_is_running(sim) && (stat(replay, &status) != 0 || status.st_size < 20000)) {
        pause_briefly();
    }
    cr_assert_eq(process_stop(sim, SIGKILL), 128 + SIGKILL);
    const char *report = output_of(MUSTER("replay", replay, "--verify"));
    cr_assert(strstr(report, "cut short after tick") && strstr(report, "verified"), "%s", report);
}

Test(replay, a_served_match_with_a_player_verifies)
{
    const char *replay = temp_path("served.replay");
    Process *server =
        PROCESS_START(PROGRAM("muster"), "serve", write_fight(), "--port", "0", "--record", replay);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", process_await_port(server));
    output_of(PROCESS_RUN(PROGRAM("muster-bot"), address, "--seconds", "1"));
    cr_assert_eq(process_stop(server, SIGTERM), 0, "%s", process_stderr(server));

    const char *report = output_of(MUSTER("replay", replay, "--verify"));
    cr_assert(strstr(report, "verified") && !strstr(report, "cut short"), "%s", report);
    cr_assert(!strstr(report, "commands: 0,"), "%s", report);
}
