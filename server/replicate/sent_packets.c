/* Which snapshot datagrams have arrived, and so which baselines a client holds. */
#include "viewer.h"

enum {
    TIMEOUT_SECONDS = 3,
    FEWEST_SENT_BLOCKS = 64
};

static SentPacket *packet_at(SentPackets *sent, uint32_t sequence)
{
    return &sent->packets[sequence % MAX_SENT_PACKETS];
}

static SentBlock *block_at(SentPackets *sent, uint32_t index)
{
    return &sent->blocks[index & (sent->block_capacity - 1)];
}

/* With the old ring in both halves of the new, every block is where its index now says. */
static void grow_blocks(SentPackets *sent)
{
    uint32_t old = sent->block_capacity;
    sent->block_capacity = old ? 2 * old : FEWEST_SENT_BLOCKS;
    sent->blocks = memory_resize(sent->blocks, sent->block_capacity, sizeof *sent->blocks);
    memcpy(sent->blocks + old, sent->blocks, old * sizeof *sent->blocks);
}

static void deliver(Viewer *viewer, SentBlock *block)
{
    ClientCopy *copy = &viewer->copies.items[block->group];
    Baseline *spent = block->baseline;
    bool newer = !copy->acknowledged || copy->acknowledged->number < spent->number;
    bool still_held = copy->sends - block->send < BLOCK_HISTORY;
    if (newer && still_held) {
        spent = copy->acknowledged;
        copy->acknowledged = block->baseline;
        copy->box = block->baseline->frame->box;
    }
    baseline_release(&viewer->replicator->pool, spent);
}

/* Nothing is sent again. The block just counts as changed, unless a later copy is on its way. */
static void mark_lost(Viewer *viewer, SentBlock *block)
{
    ClientCopy *copy = &viewer->copies.items[block->group];
    if (copy->sends == block->send) {
        copy->sent_serial = 0;
    }
    baseline_release(&viewer->replicator->pool, block->baseline);
}

static void retire_oldest(Viewer *viewer)
{
    SentPackets *sent = &viewer->sent;
    const SentPacket *packet = packet_at(sent, sent->oldest++);
    for (uint32_t i = 0; !packet->arrived && i < packet->block_count; i++) {
        mark_lost(viewer, block_at(sent, packet->first_block + i));
    }
    sent->oldest_block += packet->block_count;
}

uint32_t sent_begin_packet(Viewer *viewer)
{
    SentPackets *sent = &viewer->sent;
    if (sent->next - sent->oldest == MAX_SENT_PACKETS) {
        retire_oldest(viewer);
    }
    *packet_at(sent, sent->next) =
        (SentPacket){.sent_at = viewer->replicator->clock, .first_block = sent->next_block};
    return sent->next++;
}

void sent_add_block(Viewer *viewer, uint32_t group, Baseline *baseline)
{
    SentPackets *sent = &viewer->sent;
    if (sent->next_block - sent->oldest_block == sent->block_capacity) {
        grow_blocks(sent);
    }
    baseline->references++;
    *block_at(sent, sent->next_block++) =
        (SentBlock){baseline, group, ++viewer->copies.items[group].sends};
    packet_at(sent, sent->next - 1)->block_count++;
}

void sent_end_packet(Viewer *viewer, size_t size)
{
    SentPackets *sent = &viewer->sent;
    packet_at(sent, sent->next - 1)->size = (uint16_t)(size + PACKET_OVERHEAD);
    viewer->replicator->counters.snapshots_sent++;
    if (viewer->replicator->options.perfect) {
        sent_acknowledge(viewer, sent->next - 1, UINT64_MAX);
        retire_oldest(viewer);
    }
}

/* The last places are left for the headers that go out whatever happens. */
bool sent_has_room(const SentPackets *sent)
{
    return sent->next - sent->oldest < MAX_SENT_PACKETS / 8 * 7 &&
           sent->next_block - sent->oldest_block < MAX_SENT_BLOCKS;
}

static void mark_arrived(Viewer *viewer, SentPacket *packet)
{
    SentPackets *sent = &viewer->sent;
    packet->arrived = true;
    sent->heard = viewer->replicator->clock;
    if (packet->sent_at > sent->latest_arrival) {
        sent->latest_arrival = packet->sent_at;
    }
    budget_note_arrival(&viewer->budget, packet->size, sent->heard - packet->sent_at);
    for (uint32_t i = 0; i < packet->block_count; i++) {
        deliver(viewer, block_at(sent, packet->first_block + i));
    }
}

void sent_acknowledge(Viewer *viewer, uint32_t newest, uint64_t missing)
{
    SentPackets *sent = &viewer->sent;
    if (newest >= sent->next) {
        return;
    }
    for (uint32_t back = 0; back <= ACK_WINDOW && newest >= sent->oldest + back; back++) {
        SentPacket *packet = packet_at(sent, newest - back);
        if (!packet->arrived && (back == 0 || !(missing >> (back - 1) & 1))) {
            mark_arrived(viewer, packet);
        }
    }
}

void sent_expire(Viewer *viewer)
{
    SentPackets *sent = &viewer->sent;
    Replicator *replicator = viewer->replicator;
    uint32_t overtaking = replicator->tick_rate / 5;
    while (sent->oldest != sent->next) {
        const SentPacket *packet = packet_at(sent, sent->oldest);
        if (!packet->arrived) {
            if (sent->latest_arrival <= packet->sent_at + overtaking &&
                replicator->clock <= packet->sent_at + TIMEOUT_SECONDS * replicator->tick_rate) {
                return;
            }
            budget_note_loss(&viewer->budget);
            replicator->counters.snapshots_lost++;
        }
        retire_oldest(viewer);
    }
}

void sent_release(Viewer *viewer)
{
    while (viewer->sent.oldest != viewer->sent.next) {
        retire_oldest(viewer);
    }
}
