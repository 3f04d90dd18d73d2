/*
 * Named sections, one after another: a string, a 32-bit length, and that many bytes. A reader looks
 * up the ones that it knows, so a format made of them can grow.
 */
#pragma once

#include "common/bytes.h"

enum {
    SECTIONS_MAX = 1024 /* side by side */
};

/* Whatever is written before section_end is the body. Sections may nest. */
size_t section_begin(ByteWriter *writer, const char *name);
void section_end(ByteWriter *writer, size_t begun);

void section_write(ByteWriter *writer, const char *name, const void *body, size_t size);

/* Whether the bytes are whole sections and nothing else. */
bool sections_are_whole(ByteReader sections);

/* The body of the first section of that name. It is empty and has failed if there is none. */
ByteReader section_find(ByteReader sections, const char *name);
