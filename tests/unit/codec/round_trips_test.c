#include "common/hash.h"
#include "proto/block.h"
#include "proto/column.h"
#include "proto/game.h"
#include "proto/tile.h"

#include <criterion/criterion.h>

static uint8_t buffer[16384];

static uint32_t roll(void)
{
    static uint64_t state;
    state = hash_mix(state, 1);
    return (uint32_t)(state >> 32);
}

static uint32_t roll_bits(uint32_t width)
{
    return width ? roll() >> (32 - width) : 0;
}

Test(bits, codes_hold_every_size_of_number)
{
    for (uint32_t width = 0; width <= 32; width++) {
        uint32_t value = width ? UINT32_MAX >> (32 - width) : 0, k = width > 9 ? width - 9 : 0;
        BitWriter out = bit_writer_over(buffer, sizeof buffer);
        write_bits(&out, value, width);
        write_rice(&out, value, k);
        write_golomb(&out, value, width % 6);
        BitReader in = bit_reader_over(buffer, bit_writer_finish(&out));
        cr_assert_eq(read_bits(&in, width), value);
        cr_assert_eq(read_rice(&in, k, value), value);
        cr_assert_eq(read_golomb(&in, width % 6, value), value);
        cr_assert(!in.failed && !out.failed);
    }
}

Test(bits, running_out_sticks)
{
    BitWriter out = bit_writer_over(buffer, 2 + BITS_SLACK);
    write_rice(&out, UINT32_MAX, 0);
    cr_assert(out.failed);

    BitReader in = bit_reader_over((uint8_t[9]){0}, 9);
    cr_assert_eq(read_rice(&in, 0, UINT32_MAX), 0);
    cr_assert(in.failed);
    in = bit_reader_over((uint8_t[]){0x10}, 1);
    read_rice(&in, 0, 3);
    cr_assert(in.failed, "4 is above the limit");
}

Test(columns, come_back_within_their_bound)
{
    for (int round = 0; round < 3000; round++) {
        uint32_t values[COLUMN_MAX], back[COLUMN_MAX];
        uint32_t count = roll() % (round % 8 ? 65 : COLUMN_MAX + 1);
        uint32_t width = roll() % 33, share = roll() % 17;
        for (uint32_t i = 0; i < count; i++) {
            values[i] =
                roll() % 16 < share ? roll_bits(round % 2 ? width : roll() % (width + 1)) : 0;
        }
        BitWriter out = bit_writer_over(buffer, sizeof buffer);
        column_write(&out, values, count);
        cr_assert_leq(out.size * 8 + out.pending_bits, count * (width + 1) + 13);
        BitReader in = bit_reader_over(buffer, bit_writer_finish(&out));
        column_read(&in, back, count);
        cr_assert(!in.failed && memcmp(values, back, count * sizeof *back) == 0);
    }
}

#define PLAIN_WIDTH(column, bits, ...) bits,
#define PACKED_WIDTH(column, bits) bits,
static const uint32_t field_widths[] = {UNIT_FIELD_TABLE(PLAIN_WIDTH, PACKED_WIDTH)};

static void add_unit(Block *block)
{
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        block->fields[field][block->count] = roll_bits(field_widths[field]);
    }
    block->count++;
}

static void evolve(const Block *old, Block *block)
{
    block->count = 0;
    block->coarse = false;
    block->details = roll() % 4 ? old->details : roll() % 2 * (roll() % (BLOCK_MAX_DETAILS + 1));
    uint32_t leaving = roll() % 3 ? 0 : roll() % 17;
    for (uint32_t i = 0; i < old->count; i++) {
        for (uint32_t field = 0; field < FIELD_COUNT; field++) {
            uint32_t change = field != FIELD_ID && roll() % 2 ? roll() % 9 - 4 : 0;
            block->fields[field][block->count] =
                (old->fields[field][i] + change) & ((1u << field_widths[field]) - 1);
        }
        block->count += roll() % 16 >= leaving;
    }
    while (block->count < BLOCK_MAX_UNITS && roll() % 4) {
        add_unit(block);
    }
    for (uint32_t column = 0; column < block->details; column++) {
        for (uint32_t i = 0; i < block->count; i++) {
            block->fields[FIELD_COUNT + column][i] = roll() % 8 ? 0 : roll_bits(column % 16);
        }
    }
}

Test(blocks, a_long_chain_of_differences_stays_exact)
{
    Block base = {0}, block, coarse, decoded;
    BlockMotion base_motion = {0}, written, read;
    for (uint32_t round = 0; round < 3000; round++) {
        evolve(&base, &block);
        block_coarsen(&block, &coarse);
        const Block *sent = roll() % 5 ? &block : &coarse;
        BlockHeader header = {roll() % BLOCK_MAX_INDEX, round % 50 ? 1 + roll() % 20 : 0};
        BitWriter out = bit_writer_over(buffer, sizeof buffer);
        block_write(&out, header, (BlockBaseline){&base, &base_motion}, sent, &written);

        BitReader in = bit_reader_over(buffer, out.size);
        BlockHeader header_back = block_read_header(&in);
        block_read(&in, header_back, (BlockBaseline){&base, &base_motion}, &decoded, &read);
        cr_assert(!out.failed && !in.failed && bit_reader_is_spent(&in));
        cr_assert(header_back.index == header.index && header_back.age == header.age);
        cr_assert(blocks_equal(&decoded, sent), "round %u", round);
        cr_assert(memcmp(&written, &read, sizeof read) == 0);
        base = decoded;
        base_motion = read;
    }
}

Test(blocks, the_worst_one_fits_a_datagram)
{
    for (uint32_t round = 0; round < 500; round++) {
        uint8_t widths[BLOCK_MAX_DETAILS];
        Block block = {.details = round % (BLOCK_MAX_DETAILS + 1)};
        for (uint32_t column = 0; column < block.details; column++) {
            widths[column] = round % 2 ? 31 : 1 + roll() % 31;
        }
        block.count = block_safe_units(widths, block.details);
        cr_assert_gt(block.count, 0);
        for (uint32_t field = 0; field < FIELD_COUNT + (uint32_t)block.details; field++) {
            uint32_t width =
                field < FIELD_COUNT ? field_widths[field] : widths[field - FIELD_COUNT];
            for (uint32_t i = 0; i < block.count; i += 2) {
                block.fields[field][i] =
                    field == FIELD_FACING ? FACING_STEPS / 2 : (1u << width) - 1;
            }
        }
        BlockMotion motion;
        BitWriter out = bit_writer_over(buffer, sizeof buffer);
        block_write(&out, (BlockHeader){BLOCK_MAX_INDEX, 0}, (BlockBaseline){0}, &block, &motion);
        cr_assert_leq(out.size, BLOCK_SAFE_SIZE);
    }
    cr_assert_eq(block_safe_units(NULL, 0), BLOCK_SAFE_UNITS);
    cr_assert_lt(SNAPSHOT_HEADER_MAX + BLOCK_SAFE_SIZE, PACKET_MAX);
}

Test(blocks, fields_of_a_later_version_are_skipped)
{
    BitWriter out = bit_writer_over(buffer, sizeof buffer);
    write_golomb(&out, 0, 5);
    write_golomb(&out, 0, 1);
    write_bits(&out, 0, 1);
    write_golomb(&out, 1, 0);
    write_golomb(&out, FIELD_COUNT + 2, 2);
    for (uint32_t field = 0; field < FIELD_COUNT + 2; field++) {
        column_write(&out, (uint32_t[]){zigzag(10 + field)}, 1);
    }
    Block block;
    BlockMotion motion;
    BitReader in = bit_reader_over(buffer, bit_writer_finish(&out));
    block_read(&in, block_read_header(&in), (BlockBaseline){0}, &block, &motion);
    cr_assert(!in.failed && bit_reader_is_spent(&in));
    cr_assert(block.count == 1 && block.fields[FIELD_ID][0] == 10 + FIELD_ID);
}

Test(tiles, any_map_comes_back)
{
    static Cell cells[77 * 35], back[77 * 35];
    CellMap map = {77, 35, cells}, copy = {77, 35, back};
    for (uint32_t width = 0; width <= 8; width++) {
        for (size_t i = 0; i < sizeof cells; i++) {
            cells[i] = (Cell)roll_bits(width);
        }
        for (uint32_t tile = 0; tile < tile_count(&map); tile++) {
            BitWriter out = bit_writer_over(buffer, sizeof buffer);
            tile_write(&out, &map, tile);
            cr_assert_leq(out.size, width ? TILE_MAX_SIZE : 1);
            BitReader in = bit_reader_over(buffer, out.size);
            tile_read(&in, &copy, tile);
        }
        cr_assert(memcmp(cells, back, sizeof cells) == 0);
    }
    cr_assert_eq(tile_of_cell(&map, sizeof cells - 1), tile_count(&map) - 1);
}

Test(messages, the_largest_inspection_and_order_fit_a_packet)
{
    Inspection inspection = {UINT32_MAX,
                             UINT32_MAX,
                             UINT32_MAX,
                             UINT32_MAX,
                             .order_count = INSPECTION_MAX_ORDERS,
                             .corner_count = INSPECTION_MAX_CORNERS};
    memset(inspection.name, 'n', sizeof inspection.name - 1);
    memset(inspection.state, 's', sizeof inspection.state - 1);
    memset(inspection.transition, 't', sizeof inspection.transition - 1);
    for (uint32_t i = 0; i < INSPECTION_MAX_ORDERS; i++) {
        inspection.orders[i].target = UINT32_MAX;
    }
    ByteWriter out = writer_over(buffer, PACKET_MAX - SNAPSHOT_HEADER_MAX - 1);
    inspection_write(&out, &inspection);
    cr_assert(!out.failed);

    OrderMessage order = {.tag = UINT32_MAX, .directed = true};
    char *labels[] = {order.team, order.against, order.route, order.name, order.target_name};
    for (size_t i = 0; i < 5; i++) {
        memset(labels[i], 'x', LABEL_SIZE - 1);
    }
    out = writer_over(buffer, PACKET_MAX);
    order_write(&out, &order);
    cr_assert(!out.failed);
}

Test(messages, text_is_cut_between_characters)
{
    char cut[6];
    copy_clipped(cut, sizeof cut, "兵士たち");
    cr_assert_str_eq(cut, "兵");
}
