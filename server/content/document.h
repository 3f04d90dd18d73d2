/* A file, parsed as whichever format its first characters show. */
#pragma once

#include "sources.h"
#include "json/document.h"

typedef struct Document {
    const Source *source;
    JsonFile *file;
    Json *root; /* of JSON, or of Tiled's XML in the shape of Tiled's JSON */
    bool xml;
    Text moving_ai; /* the text of such a map, which has no root */
} Document;

/* Mistakes are left in the reader. */
Document document_read(JsonReader *reader, const Source *source);
void document_free(Document *document);
