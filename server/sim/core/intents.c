#include "core/intents.h"

void intents_prepare(Core *core, uint32_t count)
{
    while (core->buffers.count < count) {
        ARRAY_PUSH(&core->buffers, (IntentBuffer){0});
    }
}

void intents_release(Core *core)
{
    for (uint32_t i = 0; i < core->buffers.count; i++) {
        IntentBuffer *buffer = &core->buffers.items[i];
        free(buffer->events.items);
        free(buffer->shots.items);
        free(buffer->hits.items);
        free(buffer->intents.items);
        free(buffer->waiting.items);
    }
    free(core->buffers.items);
}
