#include "replicate/stream.h"

#include "common/memory.h"
#include "replicate/replicator.h"

#include <stdlib.h>

enum {
    STREAM_SNAPSHOT_RATE = 15
};

struct StateStream {
    Replicator *replicator;
    bool begun;
    StateSink *sink;
    void *context;
};

static void pass_on(void *context, uint32_t viewer_id, Channel channel, const uint8_t *packet,
                    size_t size)
{
    const StateStream *stream = context;
    (void)viewer_id, (void)channel;
    stream->sink(stream->context, packet, size);
}

StateStream *state_stream_create(const SimWorld *world)
{
    StateStream *stream = memory_alloc(1, sizeof *stream);
    ReplicatorOptions options = {.snapshot_rate = STREAM_SNAPSHOT_RATE,
                                 .budget = REPLICATOR_MIN_BUDGET,
                                 .perfect = true,
                                 .sink = pass_on,
                                 .context = stream};
    stream->replicator = replicator_create(world, &options);
    viewer_create(stream->replicator, world,
                  (ViewerSeat){.role = ROLE_SPECTATOR, .team = SIM_NO_TEAM});
    return stream;
}

void state_stream_destroy(StateStream *stream)
{
    if (stream) {
        replicator_destroy(stream->replicator);
        free(stream);
    }
}

void state_stream_tick(StateStream *stream, const SimWorld *world, bool flush, StateSink *sink,
                       void *context)
{
    stream->sink = sink;
    stream->context = context;
    replicator_observe(stream->replicator, world);
    if (!stream->begun || replicator_advance(stream->replicator) || flush) {
        replicator_send(stream->replicator, world, NULL);
    }
    stream->begun = true;
}
