#include "loading.h"

#include "common/integer.h"
#include "content/json.h"

/* The document as compact JSON, or the mistake in it. */
static const char *reprinted_bytes(const void *bytes, size_t size)
{
    JsonReader *reader = json_reader_create();
    ByteWriter out = {0};
    Error err;
    json_print(json_parse(reader, "f", bytes, size), &out);
    const char *text = json_reader_check(reader, &err) ? quoted("%.*s", (int)out.size, out.data)
                                                       : quoted("%s", err.text);
    writer_free(&out);
    json_reader_destroy(reader);
    return text;
}

static const char *reprinted(const char *text)
{
    return reprinted_bytes(quoted("%s", text), strlen(text));
}

Test(json, comments_and_trailing_commas_are_blank)
{
    EXPECT_TEXT(reprinted("// a\n{'a': [1, /* b\n*/ 2,], 'b': {'c': null,}, // d \xff\n}/**/"),
                "{'a':[1,2],'b':{'c':null}}");
    EXPECT_TEXT(reprinted("['// a', '/* b */', '\\\\', ',]']"), "['// a','/* b */','\\\\',',]']");
}

Test(json, numbers_keep_every_digit)
{
    EXPECT_TEXT(reprinted("[9007199254740991, 0.30000000000000004, 0.1, -2E+3]"),
                "[9007199254740991,0.30000000000000004,0.1,-2000]");
}

Test(json, every_unicode_encoding_reads_alike)
{
    const uint32_t utf32[] = U"\ufeff[\"\u9a0e\U0001f600\",\r\n1]";
    const uint16_t utf16[] = u"\ufeff[\"\u9a0e\U0001f600\",\r\n1]";
    uint16_t swapped[COUNT_OF(utf16)];
    for (size_t i = 0; i < COUNT_OF(utf16); i++) {
        swapped[i] = (uint16_t)(utf16[i] << 8 | utf16[i] >> 8);
    }
    const char *wanted = "['騎😀',1]";
    EXPECT_TEXT(reprinted("\xef\xbb\xbf['騎😀',\r\n1]\r\n\x1a"), wanted);
    EXPECT_TEXT(reprinted("['\\u9a0e\\ud83d\\ude00', 1]"), wanted);
    EXPECT_TEXT(reprinted_bytes(utf32, sizeof utf32 - 4), wanted);
    for (size_t mark = 0; mark <= 1; mark++) {
        EXPECT_TEXT(reprinted_bytes(utf16 + mark, sizeof utf16 - 2 - 2 * mark), wanted);
        EXPECT_TEXT(reprinted_bytes(swapped + mark, sizeof utf16 - 2 - 2 * mark), wanted);
    }
}

Test(json, half_a_wide_character_is_refused_at_its_line)
{
    const uint16_t broken[] = {0xfeff, '[', '\n', '"', 0xd83d, '"', ']'};
    EXPECT_PART(reprinted_bytes(broken, sizeof broken), "f:2: this text is not valid UTF-8");
}

Test(json, lines_are_counted_with_any_line_end)
{
    EXPECT_PART(reprinted("[\n1,\n/*\n*/x]"), "f:4: ");
    EXPECT_PART(reprinted("[\r\n1,\r\n/*\r\n*/x]"), "f:4: ");
    EXPECT_PART(reprinted("[\r1, // a\r/*\r*/x]"), "f:4: ");
}

Test(json, syntax_mistakes_name_their_cause)
{
    static const char *const cases[][2] = {
        {"", "f:1: the file is empty"},
        {"{'a': 1\n 'b': 2}", "f:2: a comma is missing after line 1"},
        {"[1 2]", "f:1: expected a comma, not 2"},
        {"[1,,2]", "f:1: expected a value (text goes in double quotes), not ,"},
        {"[,]", "f:1: expected a value (text goes in double quotes), not ,"},
        {"{'a':}", "f:1: a: expected a value (text goes in double quotes), not }"},
        {"{a: 1}", "f:1: expected a key in double quotes, not a"},
        {"{'a' = 1}", "f:1: expected a colon, not ="},
        {"{'a': [1\n}", "f:2: expected ] to close what line 1 opened, not }"},
        {"{'a':\n{'b': 1}\n", "f:2: the file ends before the } that closes what line 1 opened"},
        {"{} {}", "f:1: expected the end of the file, not {"},
        {"['a]\n", "f:1: this text has no closing quote"},
        {"[1] /* a", "f:1: this comment is never closed"},
        {"[01]", "f:1: expected a number such as 12 or 0.5, not 01"},
        {"[1.]", "f:1: expected a number such as 12 or 0.5, not 1."},
        {"[NaN]", "f:1: expected a value (text goes in double quotes), not NaN"},
        {"{'a': [1e999]}", "f:1: a[0]: this number is too large"},
        {"['C:\\maps']", "f:1: bad escape '\\m'; a backslash is written \\\\"},
        {"['a\\u0000b']", "f:1: text cannot hold \\u0000"},
        {"['\\ud83d']", "f:1: bad escape '\\ud83d'; a backslash is written \\\\"},
        {"['\\u12x4']", "f:1: bad escape '\\u12x4'; a backslash is written \\\\"},
        {"[1 2, 01]", "f:1: expected a comma, not 2"},
        {"{'a: 1,\n'b': 2}", "f:1: this text has no closing quote"},
        {"{'a: 1, 'b': 2}", "f:1: expected a colon, not b"},
        {"[-.5]", "f:1: expected a number such as 12 or 0.5, not -.5"},
        {"[truer]", "f:1: expected a value (text goes in double quotes), not truer"},
        {"['caf\xe9']", "f:1: this text is not valid UTF-8; save the file as UTF-8"},
        {"['a\tb']", "f:1: a control character in text; write it as \\u0009"},
        {"{'a': {'b': 1,\n'b': 2}}", "f:2: a.b: duplicate key; it is also on line 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_TEXT(reprinted(cases[i][0]), cases[i][1]);
    }
    EXPECT_PART(reprinted("{“a”: 1}"), "curly quotes");
    EXPECT_PART(reprinted_bytes("[1]\0[2]", 7), "NUL");
}

Test(json, a_duplicate_is_found_among_many_keys)
{
    ByteWriter text = {0};
    for (int i = 0; i < 1000; i++) {
        write_format(&text, "%c'k%d': 0\n", i ? ',' : '{', i);
    }
    write_format(&text, ",'k500': 0}");
    EXPECT_TEXT(reprinted((char *)text.data),
                "f:1001: k500: duplicate key; it is also on line 501");
    writer_free(&text);
}

Test(json, the_keys_of_one_object_are_limited)
{
    ByteWriter text = {0};
    for (int i = 0; i <= JSON_MAX_KEYS; i++) {
        write_format(&text, "%c'%d': 0", i ? ',' : '{', i);
    }
    EXPECT_TEXT(reprinted((char *)text.data),
                "f:1: too many keys in one object: the limit is 65536");
    writer_free(&text);
}

Test(json, nesting_and_the_number_of_values_are_limited)
{
    char nest[2 * JSON_MAX_DEPTH + 1] = "";
    memset(nest, '[', JSON_MAX_DEPTH);
    memset(nest + JSON_MAX_DEPTH, ']', JSON_MAX_DEPTH);
    EXPECT_TEXT(reprinted(nest), nest);
    EXPECT_TEXT(reprinted(quoted("[%s]", nest)), "f:1: nested too deeply: the limit is 64 levels");

    ByteWriter text = {0};
    write_u8(&text, '[');
    for (int i = 0; i < JSON_MAX_VALUES; i++) {
        write_bytes(&text, "\"\",", 3);
    }
    write_u8(&text, ']');
    EXPECT_PART(reprinted_bytes(text.data, text.size), "too many values");
    writer_free(&text);
}

/* Reads a small configuration as a caller would. */
static const char *configured(const char *text)
{
    static const char *const levels[] = {"debug", "info"};
    JsonReader *reader = json_reader_create();
    Json *root = json_parse(reader, "f", quoted("%s", text), strlen(text));
    const char *name = json_text(json_need(root, "name"), "");
    int port = (int)json_int(json_get(root, "port"), 0, 65535, 7777);
    uint32_t wait = json_ticks(json_get(root, "wait"), 30, 0.5);
    uint32_t level = json_choice(json_get(json_get(root, "log"), "level"), "level", levels, 2, 1);
    json_refuse_unknown_keys(root);
    Error err;
    const char *result = json_reader_check(reader, &err)
                             ? quoted("%s %d %u %s", name, port, wait, levels[level])
                             : quoted("%s", err.text);
    json_reader_destroy(reader);
    return result;
}

Test(json, getters_give_values_defaults_and_the_first_mistake)
{
    static const char *const cases[][2] = {
        {"{'name': 'a'}", "a 7777 15 info"},
        {"{'name': 'a', 'port': 1e3, 'wait': 0.05, 'log': {'level': 'debug'}}", "a 1000 2 debug"},
        {"{}", "f:1: 'name' is missing"},
        {"[]", "f:1: expected an object {...}, not an array of 0"},
        {"{\n'nmae': 'a'}", "f:2: nmae: unknown key; did you mean 'name'?"},
        {"{'name': 'a', 'Port': 1}", "f:1: Port: unknown key; did you mean 'port'?"},
        {"{'name': 'a', 'log': {'colour': 1}}", "f:1: log.colour: unknown key"},
        {"{'name': 1, 'port': -1}", "f:1: name: expected text in quotes, not 1"},
        {"{'name': 'a', 'port': '80'}", "f:1: port: expected a number, not the text '80'"},
        {"{'name': 'a', 'port': 1.5}", "f:1: port: expected a whole number, not 1.5"},
        {"{'name': 'a', 'port': 1e30}",
         "f:1: port: 1e+30 is out of range: it must be from 0 to 65535"},
        {"{'name': 'a', 'log': {'level': 'debgu'}}",
         "f:1: log.level: unknown level 'debgu'; did you mean 'debug'?"},
        {"{'name': 'a', 'log': {'level': 'x'}}",
         "f:1: log.level: unknown level 'x' (known: debug, info)"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_TEXT(configured(cases[i][0]), cases[i][1]);
    }
}

Test(json, a_message_holds_no_control_character_from_the_file)
{
    const char *message = configured("{'name': 'a', 'x\\n\\u001b[2J': 1}");
    EXPECT_PART(message, "[2J: unknown key");
    cr_expect_null(strpbrk(message, "\n\033"));
}
