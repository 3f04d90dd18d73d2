#include "common/bytes.h"

#include <criterion/criterion.h>
#include <string.h>

Test(bytes, values_are_little_endian_and_read_back)
{
    ByteWriter out = {0};
    write_u32(&out, 0x0102);
    write_varint(&out, 300);
    write_string(&out, "hi");
    write_f32(&out, 1.5f);
    write_varint(&out, UINT64_MAX);
    cr_assert_arr_eq(out.data, "\x02\x01\x00\x00\xac\x02\x02hi\x00\x00\xc0\x3f", 13);

    char text[3];
    ByteReader in = reader_over(out.data, out.size);
    cr_assert_eq(read_u32(&in), 0x0102);
    cr_assert_eq(read_varint(&in, 300), 300);
    read_string(&in, text, sizeof text);
    cr_assert_str_eq(text, "hi");
    cr_assert_eq(read_f32(&in), 1.5f);
    cr_assert_eq(read_varint(&in, UINT64_MAX), UINT64_MAX);
    cr_assert(!in.failed && in.left == 0);
    writer_free(&out);
}

Test(bytes, a_reader_refuses_what_is_short_too_large_or_not_finite)
{
    ByteReader in = reader_over("\x01\x02\x03", 3);
    cr_assert(read_u32(&in) == 0 && in.failed && read_u8(&in) == 0);
    in = reader_over("\xac\x02", 2);
    cr_assert(read_varint(&in, 299) == 0 && in.failed);
    in = reader_over("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", 10);
    cr_assert(read_varint(&in, UINT64_MAX) == 0 && in.failed);
    in = reader_over("\x00\x00\xc0\x7f", 4);
    cr_assert(read_f32(&in) == 0 && in.failed);

    char text[3];
    const char *const bad_strings[] = {"\003abc", "\002a\0b", "\011abc"};
    for (size_t i = 0; i < 3; i++) {
        in = reader_over(bad_strings[i], 4);
        read_string(&in, text, sizeof text);
        cr_assert(in.failed && text[0] == '\0');
    }
}

Test(bytes, a_fixed_writer_fails_rather_than_overflow)
{
    uint8_t buffer[5];
    ByteWriter out = writer_over(buffer, sizeof buffer);
    write_u32(&out, 1);
    write_u32(&out, 2);
    write_u8(&out, 3);
    cr_assert(out.failed && out.size == 4);
}
