#include "store/recorder.h"

#include "commands.h"
#include "platform/files.h"
#include "proto/replay.h"
#include "replicate/stream.h"
#include "sim/state.h"
#include "store/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Seeking decodes from the keyframe before. These keep that short and keyframes a small share. */
enum {
    KEYFRAME_LEAST_SECONDS = 5,
    FRAME_BYTES_PER_KEYFRAME_BYTE = 8
};

struct Recorder {
    FILE *file;
    char *path;
    int error;          /* errno of the first failure */
    ByteWriter pending; /* the records of one call */

    StateStream *stream; /* NULL when the next frame is to be a keyframe */
    uint32_t framed_tick, keyframe_tick;
    size_t keyframe_bytes, bytes_since_keyframe;
};

static void append_packet(void *out, const uint8_t *packet, size_t size)
{
    write_blob(out, packet, size);
}

/* Returns the size of its body. There is no record on the ticks that the stream passes over. */
static size_t write_packets(Recorder *recorder, const SimWorld *world, ReplayKind kind, bool flush)
{
    ByteWriter *out = &recorder->pending;
    size_t before = out->size, record = replay_record_begin(out);
    state_stream_tick(recorder->stream, world, flush, append_packet, out);
    if (out->size == record) {
        out->size = before;
        return 0;
    }
    replay_record_end(out, record, kind, sim_tick(world));
    recorder->framed_tick = sim_tick(world);
    return out->size - record;
}

static void end_stream(Recorder *recorder)
{
    state_stream_destroy(recorder->stream);
    recorder->stream = NULL;
}

static void write_frame(Recorder *recorder, const SimWorld *world)
{
    if (!recorder->stream) {
        recorder->stream = state_stream_create(world);
        recorder->keyframe_bytes = write_packets(recorder, world, REPLAY_KEYFRAME, true);
        recorder->keyframe_tick = sim_tick(world);
        recorder->bytes_since_keyframe = 0;
        return;
    }
    /* A stream is flushed a tick before the next begins, so no event is lost or told twice. */
    uint32_t age = sim_tick(world) - recorder->keyframe_tick;
    bool is_last =
        age + 1 >= KEYFRAME_LEAST_SECONDS * sim_defs(world)->tick_rate &&
        recorder->bytes_since_keyframe >= FRAME_BYTES_PER_KEYFRAME_BYTE * recorder->keyframe_bytes;
    recorder->bytes_since_keyframe += write_packets(recorder, world, REPLAY_FRAME, is_last);
    if (is_last) {
        end_stream(recorder);
    }
}

static bool check(const Recorder *recorder, Error *err)
{
    return recorder->error == 0 ||
           FAIL(err, "%s: cannot record: %s", recorder->path, strerror(recorder->error));
}

/* Hands every tick to the system, so that a crash of this process loses none. */
static bool write_pending(Recorder *recorder, Error *err)
{
    ByteWriter *pending = &recorder->pending;
    if (pending->failed) {
        recorder->error = ENOMEM;
    } else if (fwrite(pending->data, pending->size, 1, recorder->file) != 1 ||
               fflush(recorder->file) != 0) {
        recorder->error = errno;
    }
    pending->size = 0;
    return check(recorder, err);
}

static bool write_start(ByteWriter *out, const Scenario *scenario, const SimWorld *world,
                        Error *err)
{
    ReplayAbout about = {sim_defs(world)->tick_rate, SIM_REVISION, MUSTER_VERSION, ""};
    snprintf(about.name, sizeof about.name, "%s", scenario_name(scenario));
    replay_write_start(out, sim_tick(world), &about);

    ByteWriter capture = {0};
    save_capture(scenario, world, NULL, 0, &capture);
    size_t record = replay_record_begin(out);
    bool ok = save_encode(&capture, out, err);
    replay_record_end(out, record, REPLAY_SAVE, sim_tick(world));
    writer_free(&capture);
    return ok;
}

static void destroy(Recorder *recorder)
{
    end_stream(recorder);
    writer_free(&recorder->pending);
    free(recorder->path);
    free(recorder);
}

Recorder *recorder_create(const char *path, const Scenario *scenario, const SimWorld *world,
                          Error *err)
{
    Recorder *recorder = memory_alloc(1, sizeof *recorder);
    recorder->path = memory_copy_text(path);
    if (!write_start(&recorder->pending, scenario, world, err)) {
        error_add_context(err, "%s: cannot record", path);
    } else if (!(recorder->file = platform_open(path, "w"))) {
        recorder->error = errno;
        check(recorder, err);
    } else {
        write_frame(recorder, world);
        if (write_pending(recorder, err)) {
            return recorder;
        }
        fclose(recorder->file);
    }
    destroy(recorder);
    return NULL;
}

bool recorder_tick(Recorder *recorder, const SimWorld *world, const SimCommand *commands,
                   size_t count, Error *err)
{
    if (!check(recorder, err)) {
        return false;
    }
    ByteWriter *out = &recorder->pending;
    size_t record = replay_record_begin(out);
    write_u64(out, sim_world_hash(world));
    commands_write(out, commands, count);
    replay_record_end(out, record, REPLAY_TICK, sim_tick(world));
    write_frame(recorder, world);
    return write_pending(recorder, err);
}

bool recorder_reload(Recorder *recorder, const Scenario *scenario, const SimWorld *world,
                     Error *err)
{
    if (!check(recorder, err)) {
        return false;
    }
    ByteWriter *out = &recorder->pending;
    size_t record = replay_record_begin(out);
    scenario_write_bundle(scenario, out);
    replay_record_end(out, record, REPLAY_RELOAD, sim_tick(world));
    end_stream(recorder);
    return write_pending(recorder, err);
}

bool recorder_close(Recorder *recorder, const SimWorld *world, Error *err)
{
    if (!recorder) {
        return true;
    }
    if (recorder->error == 0) {
        if (recorder->stream && recorder->framed_tick != sim_tick(world)) {
            write_packets(recorder, world, REPLAY_FRAME, true);
        }
        size_t record = replay_record_begin(&recorder->pending);
        replay_record_end(&recorder->pending, record, REPLAY_END, sim_tick(world));
        write_pending(recorder, err);
    }
    if (fclose(recorder->file) != 0 && recorder->error == 0) {
        recorder->error = errno;
    }
    bool ok = check(recorder, err);
    destroy(recorder);
    return ok;
}
