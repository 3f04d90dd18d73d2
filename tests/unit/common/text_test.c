#include "common/text.h"

#include <criterion/criterion.h>

static void expect(void (*write)(ByteWriter *, const char *), const char *text, const char *wanted)
{
    ByteWriter out = {0};
    write(&out, text);
    cr_expect_str_eq((char *)out.data, wanted);
    writer_free(&out);
}

Test(text, stays_text_in_every_format)
{
    expect(write_json_text, "a\"\\\n兵", "\"a\\\"\\\\\\u000a兵\"");
    expect(write_xml_text, "<a b='&'>\x01", "&#60;a b=&#39;&#38;&#39;&#62;&#65533;");
    expect(write_csv_text, "a,\"b\"", "\"a,\"\"b\"\"\"");
    expect(write_csv_text, " =1+1", "\"' =1+1\"");
    expect(write_plain_text, "\x1b[2J\r\n\xc2\x9b", "\\u001b[2J\\u000d\\u000a\\u009b");
    expect(write_plain_text, "", "");
}

Test(text, bad_utf8_is_found_and_replaced)
{
    const char *const bad[] = {"\x80", "\xc0\xaf", "\xe5\x85", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < 5; i++) {
        cr_expect_not(utf8_is_valid(bad[i]), "case %zu", i);
    }
    cr_expect(utf8_is_valid("a é 兵 \xf0\x9f\x8f\xb0"));
    expect(write_plain_text, "a\xffz", "a\xef\xbf\xbdz");
}
