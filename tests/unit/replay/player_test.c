/* Replays through the client library. */
#include "muster_replay.h"

#include "common/integer.h"
#include "recording.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const Recording *recording;
static MusterClient *client;
static double now;

static void start(void)
{
    recording = record_match(0);
}

static void finish(void)
{
    muster_close(client);
}

TestSuite(player, .init = start, .fini = finish);

static MusterReplay advance(double seconds)
{
    now += seconds;
    muster_update(client, now);
    MusterReplay replay = {.size = sizeof replay};
    if (!muster_replay(client, &replay)) {
        MusterStatus status = {.size = sizeof status};
        muster_status(client, &status);
        cr_assert_fail("%s", status.reason_text);
    }
    return replay;
}

static MusterReplay open_replay(void)
{
    client = muster_replay_open(recording->path);
    return advance(1000);
}

/* Between two frames the runner may have turned, at up to 0.3 cells a tick. */
static void assert_shows(double tick)
{
    uint32_t whole = (uint32_t)lround(tick);
    MusterUnit unit = {0};
    muster_unit(client, recording->runner, &unit, sizeof unit);
    float off = vec2_distance(vec2(unit.x, unit.y), recording->places[whole]);
    if (off > 0.4f || muster_units(client, NULL, 0, sizeof unit) != 5) {
        cr_assert_fail("at tick %u the runner is %.2f cells off, among %u units", whole, off,
                       muster_units(client, NULL, 0, sizeof unit));
    }
}

static size_t take_hits(void)
{
    size_t hits = 0;
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
        hits += event.kind == MUSTER_EVENT_HIT;
    }
    return hits;
}

Test(player, shows_every_moment_and_every_hit_once)
{
    MusterReplay replay = open_replay();
    cr_assert(replay.first_tick == 0 && replay.last_tick == RECORDED_TICKS && replay.flags == 0);
    size_t hits = 0;
    for (int frame = 0; frame < RECORDED_TICKS + 5; frame++) {
        assert_shows(replay.tick);
        hits += take_hits();
        replay = advance(1 / 30.0);
    }
    cr_assert(replay.flags == MUSTER_REPLAY_AT_END && replay.tick == RECORDED_TICKS);
    cr_assert(hits > 40 && hits == recording->hits, "%zu of %zu", hits, recording->hits);
}

Test(player, pauses_and_changes_speed)
{
    open_replay();
    muster_replay_set_speed(client, 8);
    cr_assert_eq(advance(0.25).tick, 60);
    assert_shows(60);
    muster_replay_pause(client, 1);
    MusterReplay paused = advance(0.25);
    cr_assert(paused.flags == MUSTER_REPLAY_PAUSED && paused.tick == 60);
    muster_replay_pause(client, 0);
    muster_replay_set_speed(client, 0.5);
    cr_assert_eq(advance(0.25).tick, 63.75);
}

static float runner_speed(void)
{
    MusterUnit unit = {0};
    MusterType type = {.size = sizeof type};
    cr_assert(muster_unit(client, recording->runner, &unit, sizeof unit));
    cr_assert(muster_type(client, unit.type, &type));
    return type.speed;
}

Test(player, seeks_either_way_to_the_units_cells_and_types_of_then)
{
    open_replay();
    const uint32_t ticks[] = {590, 100, 130, 300, 60, RECORDED_TICKS, 0, 470, 440};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        muster_replay_seek(client, ticks[i]);
        cr_assert_eq(advance(0.1).tick, ticks[i]);
        assert_shows(ticks[i]);
        cr_assert_eq(muster_cells(client)[0], ticks[i] > WALL_TICK ? MUSTER_WALL : MUSTER_FLOOR);
        cr_assert_float_eq(runner_speed(), ticks[i] > RELOAD_TICK ? 9 : 5, 0.01);
        cr_assert_eq(take_hits(), 0);
    }
    muster_replay_seek(client, 1e30);
    cr_assert_eq(advance(0.1).tick, RECORDED_TICKS);
}

Test(player, plays_up_to_a_cut)
{
    struct stat status;
    cr_assert(stat(recording->path, &status) == 0);
    cr_assert(truncate(recording->path, status.st_size / 2) == 0);
    MusterReplay replay = open_replay();
    cr_assert(replay.flags == MUSTER_REPLAY_CUT && replay.last_tick > 100);

    muster_replay_set_speed(client, 64);
    replay = advance(0.5);
    cr_assert(replay.flags & MUSTER_REPLAY_AT_END);
    assert_shows(replay.last_tick);
}

Test(player, says_why_a_file_does_not_open)
{
    client = muster_replay_open(temp_file("notes.txt", "some other file"));
    muster_update(client, 0);
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    cr_assert_eq(status.state, MUSTER_CLOSED);
    cr_assert(strstr(status.reason_text, "notes.txt: not a Muster replay"));
    cr_assert(!muster_replay(client, NULL));
}
