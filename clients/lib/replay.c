/* The replay source: feeds a file's frames to the decoder, a little ahead of the shown time. */
#include "muster_replay.h"

#include "client.h"
#include "platform/files.h"
#include "proto/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SPEED 64.0
#define LEAD_SECONDS 0.07 /* a little over the time between two frames */
/* A longer gap between two updates is a stall, and is not made up for. */
#define MAX_STEP_SECONDS 0.5

typedef struct Keyframe {
    uint32_t tick;
    fpos_t place;
} Keyframe;

typedef struct Playback {
    FILE *file;
    ReplayReader reader;
    ByteWriter index; /* of Keyframe, in order */
    uint32_t first_tick, last_tick;
    bool cut, failed;

    ReplayRecord next; /* the frame to feed next, if `has_next` */
    bool has_next;
    double fed_tick;

    double tick, speed;
    double clock; /* of the latest update */
    bool paused, seeking;
} Playback;

static bool is_frame(const ReplayRecord *record)
{
    return record->kind == REPLAY_KEYFRAME || record->kind == REPLAY_FRAME;
}

static bool build_index(Playback *playback, Error *err)
{
    Keyframe here = {0};
    ReplayRecord record;
    while (fgetpos(playback->file, &here.place) == 0 && replay_read(&playback->reader, &record)) {
        if (record.kind == REPLAY_KEYFRAME) {
            here.tick = record.tick;
            playback->first_tick = playback->index.size == 0 ? record.tick : playback->first_tick;
            write_bytes(&playback->index, &here, sizeof here);
        }
    }
    playback->last_tick = playback->reader.tick;
    playback->cut = playback->reader.status != REPLAY_WHOLE;
    if (playback->index.failed) {
        return FAIL(err, "out of memory");
    }
    return playback->index.size > 0 || FAIL(err, "the replay ends before its first frame");
}

static Keyframe keyframe_before(const Playback *playback, double tick)
{
    const Keyframe *keyframes = LIST_ITEMS(&playback->index, Keyframe);
    uint32_t at = LIST_COUNT(&playback->index, Keyframe) - 1;
    while (at > 0 && keyframes[at].tick > tick) {
        at--;
    }
    return keyframes[at];
}

/* A file that is still being recorded may have grown: the replay stays as long as it was. */
static void read_next_frame(Playback *playback)
{
    do {
        playback->has_next = replay_read(&playback->reader, &playback->next) &&
                             playback->next.tick <= playback->last_tick;
    } while (playback->has_next && !is_frame(&playback->next));
}

static void fail(Playback *playback, MusterClient *client, const Error *err)
{
    playback->failed = true;
    playback->has_next = false;
    client_fail(client, "bad_replay", err->text);
}

static void feed_next_frame(Playback *playback, MusterClient *client)
{
    /* In a seek or at speed, time still passes frame by frame, as units keep only a few places. */
    double early = playback->next.tick - 2 * LEAD_SECONDS * playback->reader.about.tick_rate;
    client_show_tick(client, early < playback->tick ? early : playback->tick);

    ByteReader packets = playback->next.body;
    while (packets.left > 0) {
        ByteReader packet = read_blob(&packets);
        if (packet.failed || !client_feed(client, packet.data, packet.left)) {
            Error err;
            error_set(&err, "the replay cannot be decoded at tick %u", playback->next.tick);
            fail(playback, client, &err);
            return;
        }
    }
    playback->fed_tick = playback->next.tick;
    read_next_frame(playback);
}

static void seek(Playback *playback, MusterClient *client)
{
    Keyframe keyframe = keyframe_before(playback, playback->tick);
    if (playback->fed_tick < keyframe.tick || playback->fed_tick > playback->tick) {
        client_forget(client);
        replay_reader_seek(&playback->reader, &keyframe.place);
        read_next_frame(playback);
    }
    while (playback->has_next && playback->next.tick <= playback->tick) {
        feed_next_frame(playback, client);
    }
    if (playback->tick > playback->first_tick) {
        client_skip_events(client);
    }
}

/* NaN becomes `low`. */
static double clamp(double value, double low, double high)
{
    return value > high ? high : value >= low ? value : low;
}

static bool update(void *context, MusterClient *client, double now)
{
    Playback *playback = context;
    double rate = playback->reader.about.tick_rate;
    if (playback->seeking) {
        seek(playback, client);
    } else if (!playback->paused) {
        double ticks = clamp(now - playback->clock, 0, MAX_STEP_SECONDS) * playback->speed * rate;
        playback->tick = clamp(playback->tick + ticks, playback->first_tick, playback->last_tick);
    }
    playback->seeking = false;
    playback->clock = now;
    while (playback->has_next && playback->fed_tick < playback->tick + LEAD_SECONDS * rate) {
        feed_next_frame(playback, client);
    }
    client_show_tick(client, playback->tick);
    return false;
}

static void close_playback(void *context)
{
    Playback *playback = context;
    if (playback->file) {
        fclose(playback->file);
    }
    replay_reader_release(&playback->reader);
    writer_free(&playback->index);
    free(playback);
}

static bool open_file(Playback *playback, const char *path, Error *err)
{
    playback->file = platform_open(path, "r");
    if (!playback->file) {
        return FAIL(err, "%s", strerror(errno));
    }
    return replay_reader_start(&playback->reader, playback->file, err) &&
           build_index(playback, err);
}

MusterClient *muster_replay_open(const char *path)
{
    Playback *playback = calloc(1, sizeof *playback);
    PacketSource source = {.update = update, .close = close_playback, .context = playback};
    MusterClient *client = playback ? client_from_source(&source, 0) : NULL;
    if (!client) {
        free(playback);
        return NULL;
    }
    Error err;
    path = path ? path : "";
    if (!open_file(playback, path, &err)) {
        error_add_context(&err, "%s", path);
        fail(playback, client, &err);
    }
    playback->tick = playback->first_tick;
    playback->fed_tick = -1;
    playback->speed = 1;
    playback->seeking = true;
    return client;
}

static Playback *playback_of(const MusterClient *client)
{
    Playback *playback = client && client->source.update == update ? client->source.context : NULL;
    return playback && !playback->failed ? playback : NULL;
}

int32_t muster_replay(const MusterClient *client, MusterReplay *replay)
{
    const Playback *playback = playback_of(client);
    if (playback) {
        MusterReplay whole = {
            .flags = (playback->paused ? MUSTER_REPLAY_PAUSED : 0) |
                     (playback->tick >= playback->last_tick ? MUSTER_REPLAY_AT_END : 0) |
                     (playback->cut ? MUSTER_REPLAY_CUT : 0),
            .first_tick = playback->first_tick,
            .last_tick = playback->last_tick,
            .tick = playback->tick,
            .speed = playback->speed,
        };
        copy_out(replay, &whole, sizeof whole);
    }
    return playback != NULL;
}

void muster_replay_pause(MusterClient *client, int32_t paused)
{
    Playback *playback = playback_of(client);
    if (playback) {
        playback->paused = paused != 0;
    }
}

void muster_replay_set_speed(MusterClient *client, double speed)
{
    Playback *playback = playback_of(client);
    if (playback) {
        playback->speed = clamp(speed, 1 / MAX_SPEED, MAX_SPEED);
    }
}

void muster_replay_seek(MusterClient *client, double tick)
{
    Playback *playback = playback_of(client);
    if (playback) {
        playback->tick = clamp(tick, playback->first_tick, playback->last_tick);
        playback->seeking = true;
    }
}
