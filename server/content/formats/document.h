/* A file, parsed as whichever format its first characters show. */
#pragma once

#include "inputs/sources.h"
#include "json/internal.h"

typedef struct Document {
    const SourceFile *source;
    JsonFile *file;
    Json *root; /* of JSON, or of Tiled's XML in the shape of Tiled's JSON */
    bool xml;
    Text moving_ai; /* the text of such a map, which has no root */
} Document;

/* Mistakes are left in the reader. */
Document document_read(JsonReader *reader, const SourceFile *source);
void document_free(Document *document);

/* Whether it is a map rather than a scenario. */
bool document_is_map(const Document *document);
