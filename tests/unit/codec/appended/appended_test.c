/* The block codec, built with a field after the id as a later release would have. */
#include "common/unit_fields.h"

#undef UNIT_FIELD_TABLE
#define UNIT_FIELD_TABLE(PLAIN, PACKED) \
    PACKED(FIELD_X, 15)                 \
    PACKED(FIELD_Y, 15) PACKED(FIELD_FACING, 6) PACKED(FIELD_ID, 31) PACKED(FIELD_NEW, 8)
#include "block.c" /* NOLINT(bugprone-suspicious-include) */

#include <criterion/criterion.h>

Test(blocks, an_appended_field_updates_and_is_free_while_zero)
{
    Block base = {.count = 1, .fields[FIELD_ID] = {7}}, block = base, decoded;
    BlockMotion still = {0}, motion;
    uint8_t buffer[64];
    BitWriter out = bit_writer_over(buffer, sizeof buffer);
    block_write(&out, (BlockHeader){0}, (BlockBaseline){0}, &base, &motion);
    BitReader in = bit_reader_over(buffer, out.size);
    block_read_header(&in);
    cr_assert(read_bits(&in, 1) == 0 && read_golomb(&in, 0, 1) == 1);
    cr_assert_eq(read_golomb(&in, 2, MAX_COLUMNS), FIELD_NEW, "the columns end before it");

    block.fields[FIELD_NEW][0] = 5;
    out = bit_writer_over(buffer, sizeof buffer);
    block_write(&out, (BlockHeader){.age = 1}, (BlockBaseline){&base, &still}, &block, &motion);
    in = bit_reader_over(buffer, out.size);
    block_read(&in, block_read_header(&in), (BlockBaseline){&base, &still}, &decoded, &motion);
    cr_assert(!in.failed && blocks_equal(&decoded, &block));
}
