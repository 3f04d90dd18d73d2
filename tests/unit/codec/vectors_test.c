/* The examples in docs/protocol.md are what the code writes, and read back as they say. */
#include "proto/block.h"
#include "proto/column.h"
#include "proto/game.h"
#include "proto/tile.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t buffer[PACKET_MAX];

static void expect_documented(const char *name, const uint8_t *bytes, size_t size)
{
    ByteWriter block = {0};
    write_format(&block, "```hex %s\n", name);
    for (size_t i = 0; i < size; i++) {
        write_format(&block, "%02x%c", bytes[i], i + 1 == size || i % 24 == 23 ? '\n' : ' ');
    }
    write_format(&block, "```\n");
    char *page = read_whole_file(MUSTER_SOURCE_DIR "/docs/protocol.md", NULL);
    cr_expect(strstr(page, (char *)block.data), "the page lacks:\n%s", block.data);
    free(page);
    writer_free(&block);
}

static ByteReader body_of(ByteReader *packet, uint32_t type)
{
    Message message;
    cr_assert(message_next(packet, &message));
    cr_assert_eq(message.type, type);
    return message.body;
}

Test(vectors, setup)
{
    ByteWriter out = writer_over(buffer, sizeof buffer);
    setup_write(&out, &(Setup){300, 30, 2, 512, 64, SETUP_FOG, ROLE_PLAYER, 1, 2});
    expect_documented("setup", out.data, out.size);
}

Test(vectors, events)
{
    ByteWriter out = writer_over(buffer, sizeof buffer);
    size_t begun = message_begin(&out, MESSAGE_EVENTS);
    write_varint(&out, 301);
    event_write(&out,
                &(Event){.kind = 5, .team = WIRE_NO_TEAM, .unit = 7, .other = 9, .amount = 10});
    event_write(&out, &(Event){.kind = 11, .team = 0, .amount = 150});
    message_end(&out, begun);
    expect_documented("events", out.data, out.size);
}

Test(vectors, client_messages)
{
    ByteWriter out = writer_over(buffer, sizeof buffer);
    ack_write(&out, &(Ack){.reliable = 12, .newest = 200, .missing = 1 << 2});
    expect_documented("ack", out.data, out.size);

    out.size = 0;
    selection_write(&out, (uint32_t[]){7, 9, 300}, 3);
    order_write(&out, &(OrderMessage){.tag = 1, .point = {10.5f, 2}});
    expect_documented("order", out.data, out.size);

    out.size = 0;
    input_write(&out, &(InputMessage){7, 5, 2, {{0, -127, 0}, {127, 0, STEER_ATTACK}}});
    expect_documented("input", out.data, out.size);
}

Test(vectors, codes_and_columns)
{
    BitWriter out = bit_writer_over(buffer, sizeof buffer);
    write_bits(&out, 5, 3);
    write_rice(&out, 9, 2);
    write_golomb(&out, 20, 1);
    expect_documented("codes", buffer, bit_writer_finish(&out));

    out = bit_writer_over(buffer, sizeof buffer);
    column_write(&out, (uint32_t[]){3, 0, 5, 2}, 4);
    column_write(&out, (uint32_t[40]){[6] = 1, [30] = 9}, 40);
    expect_documented("columns", buffer, bit_writer_finish(&out));
}

Test(vectors, tile)
{
    BitWriter out = bit_writer_over(buffer, sizeof buffer);
    tile_write(&out, &(CellMap){4, 3, (Cell[]){0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 3}}, 0);
    expect_documented("tile", buffer, out.size);
}

static const struct {
    const char *name;
    SnapshotHeader header;
    uint32_t age;
    uint32_t units[2][FIELD_COUNT];
} snapshots[] = {
    {"first",
     {1, 10, 20},
     0,
     {{80, 40, 0, 1, 100, 0, 2, 0, 0, 7}, {92, 41, 63, 1, 100, 0, 2, 0, 0, 9}}},
    {"second",
     {2, 12, 24},
     2,
     {{85, 40, 0, 1, 100, 0, 2, 0, 0, 7}, {97, 38, 1, 1, 90, 0, 2, 0, 0, 9}}},
    {"third",
     {3, 15, 30},
     3,
     {{105, 33, 1, 1, 90, 0, 2, 0, 0, 9}, {300, 500, 16, 0, 40, 2, 1, 1, 3, 20}}},
    {"fourth",
     {4, 30, 60},
     15,
     {{148, 12, 0, 4, 0, 1, 2, 0, 0, 9}, {300, 500, 0, 0, 40, 2, 1, 1, 3, 20}}},
};

Test(vectors, snapshots)
{
    Block base = {0};
    BlockMotion base_motion = {0};
    for (size_t i = 0; i < 4; i++) {
        Block block = {.count = 2, .coarse = i == 3}, decoded;
        for (uint32_t value = 0; value < 2 * FIELD_COUNT; value++) {
            block.fields[value / 2][value % 2] = snapshots[i].units[value % 2][value / 2];
        }
        uint8_t coded[PACKET_MAX];
        BlockMotion motion;
        BitWriter bits = bit_writer_over(coded, sizeof coded);
        BlockBaseline baseline = {&base, &base_motion};
        block_write(&bits, (BlockHeader){3, snapshots[i].age}, baseline, &block, &motion);
        ByteWriter out = writer_over(buffer, sizeof buffer);
        size_t begun = snapshot_begin(&out, snapshots[i].header);
        write_bytes(&out, coded, bits.size);
        message_end(&out, begun);
        expect_documented(snapshots[i].name, out.data, out.size);

        ByteReader packet = reader_over(out.data, out.size);
        ByteReader body = body_of(&packet, MESSAGE_SNAPSHOT);
        cr_assert_eq(snapshot_read_header(&body).tick, snapshots[i].header.tick);
        BitReader in = bit_reader_over(body.data, body.left);
        block_read(&in, block_read_header(&in), baseline, &decoded, &motion);
        cr_assert(!in.failed && blocks_equal(&decoded, &block));
        base = decoded;
        base_motion = motion;
    }
}
