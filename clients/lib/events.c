#include "events.h"

#include "common/events.h"

#include <math.h>

enum {
    MAX_QUEUE_BYTES = 16 << 20
};

bool events_push(EventQueue *queue, const MusterEvent *event)
{
    ByteWriter *records = &queue->records;
    for (MusterEvent oldest; records->size - queue->start > MAX_QUEUE_BYTES;) {
        events_pop(queue, INFINITY, &oldest);
    }
    if (queue->start > records->size / 2) {
        records->size -= queue->start;
        memmove(records->data, records->data + queue->start, records->size);
        queue->start = 0;
    }
    write_bytes(records, event, sizeof *event);
    write_bytes(records, event->data, event->data_size);
    write_u8(records, 0);
    return !records->failed;
}

bool events_pop(EventQueue *queue, double latest, MusterEvent *event)
{
    if (queue->start == queue->records.size || queue->records.failed) {
        return false;
    }
    const uint8_t *record = queue->records.data + queue->start;
    memcpy(event, record, sizeof *event);
    event->data = (const char *)record + sizeof *event;
    if (event->tick > latest) {
        return false;
    }
    queue->start += sizeof *event + event->data_size + 1;
    return true;
}

void events_free(EventQueue *queue)
{
    writer_free(&queue->records);
    queue->start = 0;
}

const char *muster_event_name(uint32_t kind)
{
    return kind == MUSTER_EVENT_MESSAGE ? "message" : event_info(kind)->name;
}
