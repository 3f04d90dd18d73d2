#include "common/sections.h"

#include <string.h>

size_t section_begin(ByteWriter *writer, const char *name)
{
    write_string(writer, name);
    write_u32(writer, 0);
    return writer->size;
}

void section_end(ByteWriter *writer, size_t begun)
{
    size_t size = writer->size - begun;
    writer->failed |= size > UINT32_MAX;
    if (!writer->failed) {
        ByteWriter length = writer_over(writer->data + begun - sizeof(uint32_t), sizeof(uint32_t));
        write_u32(&length, (uint32_t)size);
    }
}

void section_write(ByteWriter *writer, const char *name, const void *body, size_t size)
{
    size_t begun = section_begin(writer, name);
    write_bytes(writer, body, size);
    section_end(writer, begun);
}

static bool next_section(ByteReader *sections, ByteReader *name, ByteReader *body)
{
    *name = read_blob(sections);
    size_t size = read_u32(sections);
    *body = reader_over(read_bytes(sections, size), size);
    return !sections->failed;
}

bool sections_are_whole(ByteReader sections)
{
    ByteReader name, body;
    for (int count = 0; count < SECTIONS_MAX && sections.left > 0; count++) {
        next_section(&sections, &name, &body);
    }
    return !sections.failed && sections.left == 0;
}

ByteReader section_find(ByteReader sections, const char *name)
{
    ByteReader found, body;
    for (int count = 0; count < SECTIONS_MAX && next_section(&sections, &found, &body); count++) {
        if (found.left == strlen(name) && memcmp(found.data, name, found.left) == 0) {
            return body;
        }
    }
    ByteReader missing = reader_over(NULL, 0);
    missing.failed = true;
    return missing;
}
