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
    return &viewer->replicator->definitions[viewer->fogged];
}

bool reliable_has_sent_definitions(const Viewer *viewer)
{
    return viewer->reliable.definitions_sent == definitions_for(viewer)->size;
}

void viewer_post(Viewer *viewer, const ByteWriter *messages)
{
    write_bytes(&viewer->reliable.queue, messages->data, messages->size);
}

size_t viewer_backlog(const Viewer *viewer)
{
    return viewer->reliable.queue.size - viewer->reliable.queue_start;
}

void viewer_emit(Viewer *viewer, Channel channel, const ByteWriter *packet)
{
    Replicator *replicator = viewer->replicator;
    /* A director's events are paced by the reliable window, and must not starve its snapshots. */
    if (channel == CHANNEL_UNRELIABLE || viewer->seat.role != ROLE_DIRECTOR) {
        viewer->budget.allowance -= (int64_t)packet->size + PACKET_OVERHEAD;
    }
    replicator->counters.bytes_sent += packet->size;
    replicator->options.sink(replicator->options.context, viewer->seat.id, channel, packet->data,
                             packet->size);
}

void reliable_acknowledge(ReliableQueue *reliable, uint32_t messages_read)
{
    if (messages_read > reliable->messages_read && messages_read <= reliable->messages_sent) {
        reliable->messages_read = messages_read;
    }
    while (reliable->packets_read != reliable->packets_sent &&
           reliable->packet_ends[reliable->packets_read % RELIABLE_WINDOW] <=
               reliable->messages_read) {
        reliable->packets_read++;
    }
}

static void send_packet(Viewer *viewer, ByteWriter *packet)
{
    ReliableQueue *reliable = &viewer->reliable;
    reliable->packet_ends[reliable->packets_sent++ % RELIABLE_WINDOW] = reliable->messages_sent;
    viewer_emit(viewer, CHANNEL_RELIABLE, packet);
    if (viewer->replicator->options.perfect) {
        reliable_acknowledge(reliable, reliable->messages_sent);
    }
}

static void mark_stale(Viewer *viewer, const CellMap *map, uint32_t tile)
{
    ReliableQueue *reliable = &viewer->reliable;
    uint32_t count = tile_count(map);
    for (uint32_t at = tile + (viewer->replicator->has_terrain ? 0 : count); at < 2 * count;
         at += count) {
        reliable->stale_count += !reliable->stale_tiles[at];
        reliable->stale_tiles[at] = true;
    }
}

void reliable_resend_map(Viewer *viewer, const CellMap *map)
{
    for (uint32_t tile = 0; tile < tile_count(map); tile++) {
        mark_stale(viewer, map, tile);
    }
}

void reliable_send_setup(Viewer *viewer, const SimWorld *world)
{
    const Replicator *replicator = viewer->replicator;
    const CellMap *map = sim_cells(world);
    SimTeamId team = viewer->perspective->snapshot.team;
    Setup setup = {.tick = sim_tick(world),
                   .tick_rate = replicator->tick_rate,
                   .interval = replicator->interval,
                   .width = (uint32_t)map->width,
                   .height = (uint32_t)map->height,
                   .flags = (viewer->fogged ? SETUP_FOG : 0) |
                            (replicator->options.debug ? SETUP_DEBUG : 0) |
                            (replicator->options.restartable ? SETUP_RESTARTABLE : 0),
                   .role = (uint8_t)viewer->seat.role,
                   .team = viewer->seat.team,
                   .seat = viewer->seat.seat};
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    setup_write(&packet, &setup);
    write_team_standing(&packet, world, team);
    viewer->reliable.messages_sent += 2;
    send_packet(viewer, &packet);

    viewer->reliable.stale_tiles = memory_alloc(2 * (size_t)tile_count(map), sizeof(bool));
    reliable_resend_map(viewer, map);
    viewer->has_setup = true;
}

void reliable_post_events(Viewer *viewer, const CellMap *map)
{
    const EventLog *log = &viewer->perspective->log;
    if (log->changed_cells.count <= MAX_CELL_EVENTS && viewer_backlog(viewer) < BUSY_BACKLOG) {
        viewer_post(viewer, &log->cell_events);
    } else {
        for (uint32_t i = 0; i < log->changed_cells.count; i++) {
            mark_stale(viewer, map, tile_of_cell(map, log->changed_cells.items[i]));
        }
    }
    viewer_post(viewer, &log->notices);
    if (viewer->seat.role == ROLE_DIRECTOR && viewer_backlog(viewer) < DIRECTOR_BUSY_BACKLOG) {
        viewer_post(viewer, &log->director_events);
    }
}

static size_t room_in(const ByteWriter *packet)
{
    return packet->capacity - packet->size;
}

static void add_definitions(Viewer *viewer, ByteWriter *packet)
{
    ReliableQueue *reliable = &viewer->reliable;
    const ByteWriter *all = definitions_for(viewer);
    size_t size = all->size - reliable->definitions_sent;
    size = size < room_in(packet) - PART_HEADER_MAX ? size : room_in(packet) - PART_HEADER_MAX;
    size_t begun = message_begin(packet, MESSAGE_DEFINITIONS);
    write_varint(packet, all->size);
    write_varint(packet, reliable->definitions_sent);
    write_bytes(packet, all->data + reliable->definitions_sent, size);
    message_end(packet, begun);
    reliable->definitions_sent += size;
    reliable->messages_sent++;
}

static void add_queued(ReliableQueue *reliable, ByteWriter *packet)
{
    while (reliable->queue_start < reliable->queue.size) {
        const uint8_t *start = reliable->queue.data + reliable->queue_start;
        ByteReader rest = reader_over(start, reliable->queue.size - reliable->queue_start);
        Message message;
        message_next(&rest, &message);
        size_t size = (size_t)(rest.data - start);
        if (size > room_in(packet)) {
            return;
        }
        write_bytes(packet, start, size);
        reliable->queue_start += size;
        reliable->messages_sent++;
    }
}

static void write_layer(BitWriter *out, const Viewer *viewer, const SimWorld *world, uint32_t tile,
                        bool is_terrain)
{
    const Replicator *replicator = viewer->replicator;
    Cell cells[TILE_WIDTH * TILE_HEIGHT] = {0};
    TileArea area = tile_area(sim_cells(world), tile);
    CellMap part = {area.width, area.height, cells};
    for (int row = 0; row < area.height; row++) {
        sim_team_cells(world, viewer->perspective->snapshot.team, area.x, area.y + row, area.width,
                       cells + row * area.width);
    }
    for (int i = 0; replicator->has_terrain && i < part.width * part.height; i++) {
        cells[i] =
            is_terrain ? (Cell)cell_terrain(cells[i]) : class_view(&replicator->ground, cells[i]);
    }
    tile_write(out, &part, 0);
}

/* One run of stale tiles, in as much of the packet as is left. Returns how many. */
static uint32_t add_tiles(Viewer *viewer, ByteWriter *packet, const SimWorld *world, uint32_t most)
{
    ReliableQueue *reliable = &viewer->reliable;
    uint32_t count = tile_count(sim_cells(world)), total = 2 * count;
    while (reliable->next_tile == total || !reliable->stale_tiles[reliable->next_tile]) {
        reliable->next_tile = reliable->next_tile == total ? 0 : reliable->next_tile + 1;
    }
    uint8_t bytes[PACKET_MAX + TILE_MAX_SIZE + BITS_SLACK];
    BitWriter tiles = bit_writer_over(bytes, sizeof bytes);
    uint32_t first = reliable->next_tile, end = first;
    size_t size = 0;
    bool is_terrain = first < count;
    for (; end < (is_terrain ? count : total) && end - first < most && reliable->stale_tiles[end];
         end++) {
        write_layer(&tiles, viewer, world, end % count, is_terrain);
        if (tiles.size + PART_HEADER_MAX > room_in(packet)) {
            break;
        }
        size = tiles.size;
        reliable->stale_tiles[end] = false;
    }
    if (end > first) {
        size_t begun = message_begin(packet, is_terrain ? MESSAGE_TERRAIN : MESSAGE_MAP);
        write_varint(packet, first % count);
        write_bytes(packet, bytes, size);
        message_end(packet, begun);
        reliable->messages_sent++;
    }
    reliable->next_tile = end;
    reliable->stale_count -= end - first;
    return end - first;
}

static void drop_sent_messages(ReliableQueue *reliable)
{
    size_t left = reliable->queue.size - reliable->queue_start;
    if (reliable->queue_start > left) {
        memmove(reliable->queue.data, reliable->queue.data + reliable->queue_start, left);
        reliable->queue.size = left;
        reliable->queue_start = 0;
    }
}

void reliable_send(Viewer *viewer, const SimWorld *world, uint32_t most_tiles)
{
    ReliableQueue *reliable = &viewer->reliable;
    /* Bulk leaves half of the budget to the units. The queue is small, and urgent. */
    int64_t reserve = viewer->budget.allowance > 0 ? viewer->budget.allowance / 2 : 0;
    while (reliable->packets_sent - reliable->packets_read < RELIABLE_WINDOW) {
        uint8_t buffer[PACKET_MAX];
        ByteWriter packet = writer_over(buffer, sizeof buffer);
        bool bulk = viewer->budget.allowance > reserve;
        if (bulk && !reliable_has_sent_definitions(viewer)) {
            add_definitions(viewer, &packet);
        }
        if (reliable_has_sent_definitions(viewer)) {
            add_queued(reliable, &packet);
            /* Tiles are the map as it is now, so no older change may follow them. */
            bool more = bulk && viewer_backlog(viewer) == 0;
            while (more && reliable->stale_count > 0 && most_tiles > 0) {
                uint32_t added = add_tiles(viewer, &packet, world, most_tiles);
                most_tiles -= added;
                more = added > 0;
            }
        }
        if (packet.size == 0) {
            break;
        }
        send_packet(viewer, &packet);
    }
    drop_sent_messages(reliable);
}
