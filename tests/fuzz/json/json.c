/* Whatever parses must print as JSON that parses and prints the same again. */
#include "fuzz.h"

#include "content/json.h"

#include <stdlib.h>
#include <string.h>

static bool reprint(const void *data, size_t size, ByteWriter *out)
{
    JsonReader *reader = json_reader_create();
    json_print(json_parse(reader, "input", data, size), out);
    Error err;
    bool parsed = json_reader_check(reader, &err);
    /* This is what comes of cJSON refusing text that our own scan let through. */
    if (!parsed && strcmp(err.text, "input: out of memory") == 0) {
        abort();
    }
    json_reader_destroy(reader);
    return parsed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ByteWriter first = {0}, second = {0};
    if (reprint(data, size, &first) &&
        (!reprint(first.data, first.size, &second) || first.size != second.size ||
         memcmp(first.data, second.data, first.size) != 0)) {
        abort();
    }
    writer_free(&first);
    writer_free(&second);
    return 0;
}
