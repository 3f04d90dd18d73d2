#include "formats/document.h"

#include "formats/parsers.h"

#include <stdlib.h>
#include <string.h>

Document document_read(JsonReader *reader, const SourceFile *source)
{
    Document document = {.source = source, .file = json_file_create(reader, source->path)};
    Text text = text_decode(source->bytes, source->size);
    const char *start = text.data + strspn(text.data, " \t\n");
    if (moving_ai_starts(start)) {
        document.moving_ai = text;
        return document;
    }
    if (!strchr("<{[/", *start)) {
        size_t word = strcspn(start, " \t\n");
        json_fail_line(document.file, 1,
                       "this is not JSON, Tiled's XML or a Moving AI map: it starts with \"%.*s\"",
                       word < 20 ? (int)word : 20, start);
    }
    document.xml = *start == '<';
    document.root = document.xml ? tiled_parse_xml(document.file, text)
                                 : json_parse_text(document.file, text, true);
    json_expect(document.root, JSON_OBJECT);
    free(text.data);
    return document;
}

void document_free(Document *document)
{
    free(document->moving_ai.data);
}

bool document_is_map(const Document *document)
{
    const Json *root = document->root;
    bool like_tiled = json_find(root, "layers") || json_find(root, "tilewidth");
    return !root || document->xml || (like_tiled && !json_find(root, "teams"));
}
