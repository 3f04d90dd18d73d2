/*
 * The reliable channel. It is paced by what the client says it has read, so a client that stops
 * reading costs a bounded queue here and nothing in the transport.
 */
#include "viewer.h"

#include "proto/tile.h"

enum {
    PART_HEADER_MAX = MESSAGE_HEADER_MAX + 10,
    BUSY_BACKLOG = 16 * 1024 /* beyond this, changed cells go as tiles, which cannot pile up */
};

static const ByteWriter *definitions_for(const Viewer *viewer)
{
    return &viewer->replicator->definitions[viewer->side->picture.team != SIM_NO_TEAM];
}

bool outbox_has_sent_definitions(const Viewer *viewer)
{
    return viewer->outbox.definitions_sent == definitions_for(viewer)->size;
}

void viewer_post(Viewer *viewer, const ByteWriter *messages)
{
    write_bytes(&viewer->outbox.queue, messages->data, messages->size);
}

size_t viewer_backlog(const Viewer *viewer)
{
    return viewer->outbox.queue.size - viewer->outbox.queue_start;
}

void viewer_emit(Viewer *viewer, Channel channel, const ByteWriter *packet)
{
    Replicator *replicator = viewer->replicator;
    viewer->budget.allowance -= (int64_t)packet->size + PACKET_OVERHEAD;
    replicator->counters.bytes_sent += packet->size;
    replicator->options.sink(replicator->options.context, viewer->seat.id, channel, packet->data,
                             packet->size);
}

void outbox_acknowledge(Outbox *outbox, uint32_t messages_read)
{
    if (messages_read > outbox->messages_read && messages_read <= outbox->messages_sent) {
        outbox->messages_read = messages_read;
    }
    while (outbox->packets_read != outbox->packets_sent &&
           outbox->packet_ends[outbox->packets_read % RELIABLE_WINDOW] <= outbox->messages_read) {
        outbox->packets_read++;
    }
}

static void send_packet(Viewer *viewer, ByteWriter *packet)
{
    Outbox *outbox = &viewer->outbox;
    outbox->packet_ends[outbox->packets_sent++ % RELIABLE_WINDOW] = outbox->messages_sent;
    viewer_emit(viewer, CHANNEL_RELIABLE, packet);
    if (viewer->replicator->options.perfect) {
        outbox_acknowledge(outbox, outbox->messages_sent);
    }
}

static void mark_stale(Outbox *outbox, uint32_t tile)
{
    outbox->stale_count += !outbox->stale_tiles[tile];
    outbox->stale_tiles[tile] = true;
}

void outbox_greet(Viewer *viewer, const SimWorld *world)
{
    const Replicator *replicator = viewer->replicator;
    const CellMap *map = sim_cells(world);
    SimTeamId side = viewer->side->picture.team;
    Setup setup = {.tick = sim_tick(world),
                   .tick_rate = replicator->tick_rate,
                   .interval = replicator->interval,
                   .width = (uint32_t)map->width,
                   .height = (uint32_t)map->height,
                   .flags = (side != SIM_NO_TEAM ? SETUP_FOG : 0) |
                            (replicator->options.debug ? SETUP_DEBUG : 0),
                   .role = (uint8_t)viewer->seat.role,
                   .team = viewer->seat.team,
                   .seat = viewer->seat.seat};
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    setup_write(&packet, &setup);
    news_write_standing(&packet, world, side);
    viewer->outbox.messages_sent += 2;
    send_packet(viewer, &packet);

    viewer->outbox.stale_tiles = memory_alloc(tile_count(map), sizeof(bool));
    for (uint32_t tile = 0; tile < tile_count(map); tile++) {
        mark_stale(&viewer->outbox, tile);
    }
    viewer->greeted = true;
}

void outbox_post_news(Viewer *viewer, const CellMap *map)
{
    const News *news = &viewer->side->news;
    if (news->changed_cells.count <= NEWS_MAX_CELL_EVENTS &&
        viewer_backlog(viewer) < BUSY_BACKLOG) {
        viewer_post(viewer, &news->cell_events);
    } else {
        for (uint32_t i = 0; i < news->changed_cells.count; i++) {
            mark_stale(&viewer->outbox, tile_of_cell(map, news->changed_cells.items[i]));
        }
    }
    viewer_post(viewer, &news->notices);
}

static size_t room_in(const ByteWriter *packet)
{
    return packet->capacity - packet->size;
}

static void add_definitions(Viewer *viewer, ByteWriter *packet)
{
    Outbox *outbox = &viewer->outbox;
    const ByteWriter *all = definitions_for(viewer);
    size_t size = all->size - outbox->definitions_sent;
    size = size < room_in(packet) - PART_HEADER_MAX ? size : room_in(packet) - PART_HEADER_MAX;
    size_t begun = message_begin(packet, MESSAGE_DEFINITIONS);
    write_varint(packet, all->size);
    write_varint(packet, outbox->definitions_sent);
    write_bytes(packet, all->data + outbox->definitions_sent, size);
    message_end(packet, begun);
    outbox->definitions_sent += size;
    outbox->messages_sent++;
}

static void add_queued(Outbox *outbox, ByteWriter *packet)
{
    while (outbox->queue_start < outbox->queue.size) {
        const uint8_t *start = outbox->queue.data + outbox->queue_start;
        ByteReader rest = reader_over(start, outbox->queue.size - outbox->queue_start);
        Message message;
        message_next(&rest, &message);
        size_t size = (size_t)(rest.data - start);
        if (size > room_in(packet)) {
            return;
        }
        write_bytes(packet, start, size);
        outbox->queue_start += size;
        outbox->messages_sent++;
    }
}

/* One run of stale tiles, in as much of the packet as is left. Returns how many. */
static uint32_t add_tiles(Outbox *outbox, ByteWriter *packet, const CellMap *map, uint32_t most)
{
    uint32_t total = tile_count(map);
    while (outbox->next_tile == total || !outbox->stale_tiles[outbox->next_tile]) {
        outbox->next_tile = outbox->next_tile == total ? 0 : outbox->next_tile + 1;
    }
    uint8_t bytes[PACKET_MAX + TILE_MAX_SIZE + BITS_SLACK];
    BitWriter tiles = bit_writer_over(bytes, sizeof bytes);
    uint32_t first = outbox->next_tile, end = first;
    size_t size = 0;
    for (; end < total && end - first < most && outbox->stale_tiles[end]; end++) {
        tile_write(&tiles, map, end);
        if (tiles.size + PART_HEADER_MAX > room_in(packet)) {
            break;
        }
        size = tiles.size;
        outbox->stale_tiles[end] = false;
    }
    if (end > first) {
        size_t begun = message_begin(packet, MESSAGE_MAP);
        write_varint(packet, first);
        write_bytes(packet, bytes, size);
        message_end(packet, begun);
        outbox->messages_sent++;
    }
    outbox->next_tile = end;
    outbox->stale_count -= end - first;
    return end - first;
}

static void drop_sent_messages(Outbox *outbox)
{
    size_t left = outbox->queue.size - outbox->queue_start;
    if (outbox->queue_start > left) {
        memmove(outbox->queue.data, outbox->queue.data + outbox->queue_start, left);
        outbox->queue.size = left;
        outbox->queue_start = 0;
    }
}

void outbox_send(Viewer *viewer, const CellMap *map, uint32_t most_tiles)
{
    Outbox *outbox = &viewer->outbox;
    /* Bulk leaves half of the budget to the units. The queue is small, and urgent. */
    int64_t reserve = viewer->budget.allowance > 0 ? viewer->budget.allowance / 2 : 0;
    while (outbox->packets_sent - outbox->packets_read < RELIABLE_WINDOW) {
        uint8_t buffer[PACKET_MAX];
        ByteWriter packet = writer_over(buffer, sizeof buffer);
        bool bulk = viewer->budget.allowance > reserve;
        if (bulk && !outbox_has_sent_definitions(viewer)) {
            add_definitions(viewer, &packet);
        }
        if (outbox_has_sent_definitions(viewer)) {
            add_queued(outbox, &packet);
            /* Tiles are the map as it is now, so no older change may follow them. */
            bool more = bulk && viewer_backlog(viewer) == 0;
            while (more && outbox->stale_count > 0 && most_tiles > 0) {
                uint32_t added = add_tiles(outbox, &packet, map, most_tiles);
                most_tiles -= added;
                more = added > 0;
            }
        }
        if (packet.size == 0) {
            break;
        }
        send_packet(viewer, &packet);
    }
    drop_sent_messages(outbox);
}
