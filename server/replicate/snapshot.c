/* One viewer's part of a snapshot: what is due, what goes first, and how it is cut into datagrams.
 */
#include "viewer.h"

#include "common/sort.h"

#include <stdlib.h>

enum {
    SILENCE_SECONDS = 2, /* without an acknowledgement, after which only headers are sent */
    FAR_SHARE = 8,       /* the rest of the map gets at least one snapshot in this many */
    EVENT_SHARE = 3,
    MAX_FATEFUL_BYTES = 1024,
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
    SnapshotHeader header = {flights_begin(viewer), viewer->replicator->number, datagram->tick};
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
    flights_end(datagram->viewer, datagram->bytes.size);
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

static bool is_near(const Viewer *viewer, const Outline *outline, const Copy *copy)
{
    /* The client shows the units where it last heard of them, so that place counts too. */
    return viewer->whole_view || boxes_meet(viewer->view, outline->box) ||
           boxes_meet(viewer->view, copy->box);
}

/* Far units are sent coarsely while they change, and exactly once they have come to rest. */
static bool wants_coarse(const Picture *picture, const Outline *outline, bool near)
{
    return !near && picture->number - outline->changed < picture->per_second;
}

/* Far blocks take turns by their index, so that viewers hold the same baselines and share bytes. */
static bool is_far_due(const Picture *picture, uint32_t turn, const Copy *copy)
{
    return turn == 0 || copy->sent_number == 0 ||
           picture->number - copy->sent_number > picture->per_second;
}

/* Lower goes first: the stalest, and of those the nearest to the middle of the view. */
static uint64_t priority(const Viewer *viewer, uint32_t group)
{
    const Picture *picture = &viewer->side->picture;
    Box view = viewer->view, box = picture->outlines.items[group].box;
    float staleness = (float)(picture->number - viewer->copies.items[group].sent_number);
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
    const Picture *picture = &viewer->side->picture;
    while (viewer->copies.count < picture->groups.count) {
        ARRAY_PUSH(&viewer->copies, (Copy){.box = BOX_EMPTY});
    }
    near_blocks->count = far_blocks->count = 0;
    uint32_t turn = picture->number % picture->per_second;
    for (uint32_t group = 0; group < picture->groups.count; group++) {
        const Outline *outline = &picture->outlines.items[group];
        const Copy *copy = &viewer->copies.items[group];
        bool near = is_near(viewer, outline, copy);
        bool current = copy->sent_serial == outline->serial &&
                       (!copy->sent_coarse || wants_coarse(picture, outline, near));
        bool needless = copy->sent_number == 0 && box_span(outline->box) < 0;
        if (!current && !needless && near) {
            ARRAY_PUSH(near_blocks, group);
        } else if (!current && !needless && is_far_due(picture, turn, copy)) {
            ARRAY_PUSH(far_blocks, group);
        }
        turn = turn + 1 == picture->per_second ? 0 : turn + 1;
    }
}

static void add_block(Datagram *datagram, uint32_t group, bool near)
{
    Viewer *viewer = datagram->viewer;
    Replicator *replicator = viewer->replicator;
    Picture *picture = &viewer->side->picture;
    Copy *copy = &viewer->copies.items[group];
    bool coarse = wants_coarse(picture, &picture->outlines.items[group], near);
    const Encoding *encoding =
        encoder_encode(&replicator->encoder, picture, group, coarse, copy->acknowledged);
    if (encoding->edition->motion.span == 0) {
        /* A client keeps an old baseline only for as long as it is named. */
        edition_release(&replicator->pool, copy->acknowledged);
        copy->acknowledged = NULL;
    }
    make_room(datagram, encoding->size);
    write_bytes(&datagram->bytes, replicator->encoder.bytes.items + encoding->start,
                encoding->size);
    flights_add(viewer, group, encoding->edition);
    copy->sent_serial = picture->outlines.items[group].serial;
    copy->sent_number = picture->number;
    copy->sent_coarse = coarse;
}

/* From `first` on, until only `reserve` bytes are left. Returns the first that was not sent. */
static uint32_t add_blocks(Datagram *datagram, const KeyList *groups, uint32_t first, bool near,
                           int64_t reserve)
{
    while (first < groups->count && allowance_left(datagram) > reserve &&
           flights_have_room(&datagram->viewer->flights)) {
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

void snapshot_choose_sightings(Viewer *viewer)
{
    Replicator *replicator = viewer->replicator;
    const News *news = &viewer->side->news;
    EventBatch reliable = {.out = &viewer->outbox.queue};
    int64_t share = viewer->budget.allowance / EVENT_SHARE;
    size_t most = viewer_backlog(viewer) + MAX_FATEFUL_BYTES;
    most = share <= 0 || most > 2 * MAX_FATEFUL_BYTES ? 0 : most;
    replicator->sightings.count = 0;
    ARRAY_RESERVE(&replicator->sightings, news->sightings.count);
    for (uint32_t i = 0; i < news->sightings.count; i++) {
        const Sighting *sighting = &news->sightings.items[i];
        bool in_view = viewer->whole_view || boxes_meet(viewer->view, sighting->box);
        if (sighting->fateful && in_view && viewer_backlog(viewer) < most && share > 0) {
            batch_add(&reliable, sighting->tick, news->sighting_bytes.data + sighting->start,
                      sighting->size);
            share -= sighting->size;
        } else {
            replicator->sightings.items[replicator->sightings.count] = i;
            replicator->sightings.count += in_view;
        }
    }
    batch_end(&reliable);
}

static int64_t sightings_size(const Viewer *viewer)
{
    int64_t size = 0;
    for (uint32_t i = 0; i < viewer->replicator->sightings.count; i++) {
        size += viewer->side->news.sightings.items[viewer->replicator->sightings.items[i]].size;
    }
    return size;
}

/* When they do not all fit they are thinned evenly, so that every part of the view stays lively. */
static void add_sightings(Datagram *datagram, int64_t wanted)
{
    Replicator *replicator = datagram->viewer->replicator;
    const News *news = &datagram->viewer->side->news;
    int64_t room = allowance_left(datagram) < wanted ? allowance_left(datagram) : wanted;
    int64_t credit = 0;
    for (uint32_t i = 0; i < replicator->sightings.count; i++) {
        const Sighting *sighting = &news->sightings.items[replicator->sightings.items[i]];
        credit += room;
        if (credit < wanted || !flights_have_room(&datagram->viewer->flights)) {
            replicator->counters.events_shed++;
            continue;
        }
        credit -= wanted;
        make_room(datagram, EVENTS_HEADER_MAX + sighting->size);
        end_blocks(datagram);
        batch_add(&datagram->events, sighting->tick, news->sighting_bytes.data + sighting->start,
                  sighting->size);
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
           replicator->beat - viewer->flights.heard <= SILENCE_SECONDS * replicator->tick_rate;
}

void snapshot_send(Viewer *viewer, uint32_t tick)
{
    Datagram datagram;
    datagram.viewer = viewer;
    datagram.tick = tick;
    datagram_begin(&datagram);
    if (outbox_has_sent_definitions(viewer) && is_listening(viewer)) {
        int64_t events = sightings_size(viewer);
        int64_t share = viewer->budget.allowance > 0 ? viewer->budget.allowance / EVENT_SHARE : 0;
        add_due_blocks(&datagram, events < share ? events : share);
        add_attachments(&datagram);
        add_sightings(&datagram, events);
    }
    datagram_end(&datagram);
    viewer->attachments.size = 0;
}
