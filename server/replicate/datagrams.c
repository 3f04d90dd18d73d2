/* One viewer's part of a snapshot: what is due, what goes first, and how it fills datagrams. */
#include "viewer.h"

#include "common/sort.h"

#include <stdlib.h>

enum {
    SILENCE_SECONDS = 2, /* without an acknowledgement, after which only headers are sent */
    FAR_SHARE = 8,       /* the rest of the map gets at least one snapshot in this many */
    EVENT_SHARE = 3,
    MAX_URGENT_BYTES = 1024,
    EVENTS_HEADER_MAX = MESSAGE_HEADER_MAX + 5
};

typedef struct Datagram {
    Viewer *viewer;
    uint32_t tick;
    size_t begun; /* of the snapshot message, while blocks may still be added to it */
    EventBatch events;
    ByteWriter bytes;
    uint8_t buffer[PACKET_MAX];
} Datagram;

static void datagram_begin(Datagram *datagram)
{
    Viewer *viewer = datagram->viewer;
    datagram->bytes = writer_over(datagram->buffer, sizeof datagram->buffer);
    datagram->events = (EventBatch){.out = &datagram->bytes};
    SnapshotHeader header = {sent_begin_packet(viewer), viewer->replicator->number, datagram->tick};
    datagram->begun = snapshot_begin(&datagram->bytes, header);
}

static void end_blocks(Datagram *datagram)
{
    if (datagram->begun) {
        message_end(&datagram->bytes, datagram->begun);
        datagram->begun = 0;
    }
}

static void datagram_end(Datagram *datagram)
{
    end_blocks(datagram);
    batch_end(&datagram->events);
    viewer_emit(datagram->viewer, CHANNEL_UNRELIABLE, &datagram->bytes);
    sent_end_packet(datagram->viewer, datagram->bytes.size);
}

/* The open message's length may yet take one more byte. */
static void make_room(Datagram *datagram, size_t size)
{
    if (datagram->bytes.size + 1 + size > PACKET_MAX) {
        datagram_end(datagram);
        datagram_begin(datagram);
    }
}

static int64_t allowance_left(const Datagram *datagram)
{
    return datagram->viewer->budget.allowance - (int64_t)datagram->bytes.size - PACKET_OVERHEAD;
}

/* Blocks */

static bool is_near(const Viewer *viewer, const GroupSummary *summary, const ClientCopy *copy)
{
    /* The client shows the units where it last heard of them, so that place counts too. */
    return viewer->whole_view || boxes_meet(viewer->view, summary->box) ||
           boxes_meet(viewer->view, copy->box);
}

/* Far units are sent coarsely while they change, and exactly once they have come to rest. */
static bool wants_coarse(const TeamSnapshot *snapshot, const GroupSummary *summary, bool near)
{
    return !near && snapshot->number - summary->changed < snapshot->per_second;
}

/* Far blocks take turns by their index, so that viewers hold the same baselines and share bytes. */
static bool is_far_due(const TeamSnapshot *snapshot, uint32_t turn, const ClientCopy *copy)
{
    return turn == 0 || copy->sent_number == 0 ||
           snapshot->number - copy->sent_number > snapshot->per_second;
}

/* Lower goes first: the stalest, and of those the nearest to the middle of the view. */
static uint64_t priority(const Viewer *viewer, uint32_t group)
{
    const TeamSnapshot *snapshot = &viewer->perspective->snapshot;
    BoundingBox view = viewer->view, box = snapshot->summaries.items[group].box;
    float staleness = (float)(snapshot->number - viewer->copies.items[group].sent_number);
    int distance = abs(box.left + box.right - view.left - view.right) +
                   abs(box.top + box.bottom - view.top - view.bottom);
    float remoteness = viewer->whole_view ? 0 : (float)distance / (float)(box_span(view) + 1);
    return sort_key(-staleness / (2 + float_min(remoteness, 4)), group);
}

static void rank(Viewer *viewer, KeyList *groups)
{
    KeyList *spare = &viewer->replicator->spare_keys;
    for (uint32_t i = 0; i < groups->count; i++) {
        groups->items[i] = priority(viewer, sort_key_index(groups->items[i]));
    }
    ARRAY_RESERVE(spare, groups->count);
    sort_keys(groups->items, spare->items, groups->count);
}

static void list_due_blocks(Viewer *viewer, KeyList *near_blocks, KeyList *far_blocks)
{
    const TeamSnapshot *snapshot = &viewer->perspective->snapshot;
    while (viewer->copies.count < snapshot->groups.count) {
        ARRAY_PUSH(&viewer->copies, (ClientCopy){.box = BOX_EMPTY});
    }
    near_blocks->count = far_blocks->count = 0;
    uint32_t turn = snapshot->number % snapshot->per_second;
    for (uint32_t group = 0; group < snapshot->groups.count; group++) {
        const GroupSummary *summary = &snapshot->summaries.items[group];
        const ClientCopy *copy = &viewer->copies.items[group];
        bool near = is_near(viewer, summary, copy);
        bool current = copy->sent_serial == summary->serial &&
                       (!copy->sent_coarse || wants_coarse(snapshot, summary, near));
        bool needless = copy->sent_number == 0 && box_span(summary->box) < 0;
        if (!current && !needless && near) {
            ARRAY_PUSH(near_blocks, group);
        } else if (!current && !needless && is_far_due(snapshot, turn, copy)) {
            ARRAY_PUSH(far_blocks, group);
        }
        turn = turn + 1 == snapshot->per_second ? 0 : turn + 1;
    }
}

static void add_block(Datagram *datagram, uint32_t group, bool near)
{
    Viewer *viewer = datagram->viewer;
    Replicator *replicator = viewer->replicator;
    TeamSnapshot *snapshot = &viewer->perspective->snapshot;
    ClientCopy *copy = &viewer->copies.items[group];
    bool coarse = wants_coarse(snapshot, &snapshot->summaries.items[group], near);
    const CodedBlock *coded =
        encoder_encode(&replicator->encoder, snapshot, group, coarse, copy->acknowledged);
    if (coded->baseline->motion.span == 0) {
        /* A client keeps an old baseline only for as long as it is named. */
        baseline_release(&replicator->pool, copy->acknowledged);
        copy->acknowledged = NULL;
    }
    make_room(datagram, coded->size);
    write_bytes(&datagram->bytes, replicator->encoder.bytes.items + coded->start, coded->size);
    sent_add_block(viewer, group, coded->baseline);
    copy->sent_serial = snapshot->summaries.items[group].serial;
    copy->sent_number = snapshot->number;
    copy->sent_coarse = coarse;
}

/* From `first` on, until only `reserve` bytes are left. Returns the first that was not sent. */
static uint32_t add_blocks(Datagram *datagram, const KeyList *groups, uint32_t first, bool near,
                           int64_t reserve)
{
    while (first < groups->count && allowance_left(datagram) > reserve &&
           sent_has_room(&datagram->viewer->sent)) {
        add_block(datagram, sort_key_index(groups->items[first++]), near);
    }
    return first;
}

static void add_due_blocks(Datagram *datagram, int64_t reserve)
{
    Viewer *viewer = datagram->viewer;
    KeyList *near = &viewer->replicator->near, *far = &viewer->replicator->far;
    list_due_blocks(viewer, near, far);
    /* While everything fits, the order does not matter. */
    if (viewer->short_of_budget) {
        rank(viewer, near);
        rank(viewer, far);
    }
    /* Now and then the rest of the map goes first, or a busy view would starve it. */
    bool far_first = viewer->replicator->number % FAR_SHARE == 0 && viewer->view_overflows;
    uint32_t far_sent = far_first ? add_blocks(datagram, far, 0, false, reserve) : 0;
    uint32_t near_sent = add_blocks(datagram, near, 0, true, reserve);
    far_sent = add_blocks(datagram, far, far_sent, false, reserve);
    viewer->view_overflows = !far_first && near_sent < near->count;
    viewer->short_of_budget = near_sent < near->count || far_sent < far->count;
}

/* Events */

/* A director's rules act on events: units that come or go always, the rest while it keeps up. */
static bool director_must_get(const Viewer *viewer, const ViewEvent *event, bool in_view)
{
    return event->placed || (in_view && viewer_backlog(viewer) < DIRECTOR_BUSY_BACKLOG);
}

void datagrams_choose_events(Viewer *viewer)
{
    Replicator *replicator = viewer->replicator;
    const EventLog *log = &viewer->perspective->log;
    EventBatch reliable = {.out = &viewer->reliable.queue};
    int64_t share = viewer->budget.allowance / EVENT_SHARE;
    size_t most = viewer_backlog(viewer) + MAX_URGENT_BYTES;
    most = share <= 0 || most > 2 * MAX_URGENT_BYTES ? 0 : most;
    replicator->view_events.count = 0;
    ARRAY_RESERVE(&replicator->view_events, log->view_events.count);
    for (uint32_t i = 0; i < log->view_events.count; i++) {
        const ViewEvent *event = &log->view_events.items[i];
        bool in_view = viewer->whole_view || boxes_meet(viewer->view, event->box);
        if (viewer->seat.role == ROLE_DIRECTOR
                ? director_must_get(viewer, event, in_view)
                : event->urgent && in_view && viewer_backlog(viewer) < most && share > 0) {
            batch_add(&reliable, event->tick, log->view_bytes.data + event->start, event->size);
            share -= event->size;
        } else {
            replicator->view_events.items[replicator->view_events.count] = i;
            replicator->view_events.count += in_view;
        }
    }
    batch_end(&reliable);
}

static int64_t view_events_size(const Viewer *viewer)
{
    int64_t size = 0;
    for (uint32_t i = 0; i < viewer->replicator->view_events.count; i++) {
        size += viewer->perspective->log.view_events.items[viewer->replicator->view_events.items[i]]
                    .size;
    }
    return size;
}

/* When they do not all fit they are thinned evenly, so that every part of the view stays lively. */
static void add_view_events(Datagram *datagram, int64_t wanted)
{
    Replicator *replicator = datagram->viewer->replicator;
    const EventLog *log = &datagram->viewer->perspective->log;
    int64_t room = allowance_left(datagram) < wanted ? allowance_left(datagram) : wanted;
    int64_t credit = 0;
    for (uint32_t i = 0; i < replicator->view_events.count; i++) {
        const ViewEvent *event = &log->view_events.items[replicator->view_events.items[i]];
        credit += room;
        if (credit < wanted || !sent_has_room(&datagram->viewer->sent)) {
            replicator->counters.events_shed++;
            continue;
        }
        credit -= wanted;
        make_room(datagram, EVENTS_HEADER_MAX + event->size);
        end_blocks(datagram);
        batch_add(&datagram->events, event->tick, log->view_bytes.data + event->start, event->size);
    }
}

static void add_attachments(Datagram *datagram)
{
    const ByteWriter *attachments = &datagram->viewer->attachments;
    ByteReader rest = reader_over(attachments->data, attachments->size);
    for (Message message; message_next(&rest, &message);) {
        make_room(datagram, MESSAGE_HEADER_MAX + message.body.left);
        end_blocks(datagram);
        message_write(&datagram->bytes, message.type, message.body.data, message.body.left);
    }
}

static bool is_listening(const Viewer *viewer)
{
    const Replicator *replicator = viewer->replicator;
    return replicator->options.perfect ||
           replicator->clock - viewer->sent.heard <= SILENCE_SECONDS * replicator->tick_rate;
}

void datagrams_send(Viewer *viewer, uint32_t tick)
{
    Datagram datagram;
    datagram.viewer = viewer;
    datagram.tick = tick;
    datagram_begin(&datagram);
    if (reliable_has_sent_definitions(viewer) && is_listening(viewer)) {
        int64_t events = view_events_size(viewer);
        int64_t share = viewer->budget.allowance > 0 ? viewer->budget.allowance / EVENT_SHARE : 0;
        add_due_blocks(&datagram, events < share ? events : share);
        add_attachments(&datagram);
        add_view_events(&datagram, events);
    }
    datagram_end(&datagram);
    viewer->attachments.size = 0;
}
