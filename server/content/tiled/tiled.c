#include "tiled/tiled.h"

Json *tiled_parse_xml(const JsonFile *file, Text text)
{
    (void)text;
    json_fail_line(file, 0, "Tiled maps are not supported");
    return NULL;
}

void tiled_read(Loader *loader, const Document *document, Json *settings)
{
    (void)loader, (void)settings;
    json_fail_line(document->file, 0, "Tiled maps are not supported");
}
