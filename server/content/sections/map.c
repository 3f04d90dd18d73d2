#include "sections/sections.h"

#include "common/text.h"
#include "formats/parsers.h"
#include "tiled/tiled.h"

#include <string.h>

void map_set_standard_legend(Cell legend[LEGEND_SIZE])
{
    memset(legend, LEGEND_UNKNOWN, LEGEND_SIZE);
    legend['.'] = legend['1'] = CELL_FLOOR;
    legend['#'] = CELL_WALL;
    legend['_'] = legend['0'] = CELL_VOID;
    legend['o'] = legend['2'] = CELL_OBSTACLE;
}

static void fail_unknown_letter(const Loader *loader, const Json *at, const char *letter)
{
    char known[LEGEND_SIZE + 1] = "";
    for (int code = 1, count = 0; code < LEGEND_SIZE; code++) {
        if (loader->legend[code] != LEGEND_UNKNOWN) {
            known[count++] = (char)code;
        }
    }
    json_fail(at, "unknown letter \"%.*s\" at x = %td (known: %s)",
              (int)utf8_character_length(letter), letter, letter - at->text, known);
}

/* Unknown letters come first, since one of several bytes also makes its row look too long. */
static void read_row(const Loader *loader, const Json *row, Cell *cells)
{
    const char *letters = json_text(row, "");
    size_t width = (size_t)loader->defs->map.width, x = 0;
    for (; letters[x]; x++) {
        Cell cell = loader_legend_cell(loader, letters[x]);
        if (cell == LEGEND_UNKNOWN) {
            fail_unknown_letter(loader, row, letters + x);
            return;
        }
        if (x < width) {
            cells[x] = cell;
        }
    }
    if (x != width) {
        json_fail(row, "ragged rows: this one has %zu cells, but the first has %zu", x, width);
    }
}

static void read_rows(Loader *loader, Json *rows)
{
    const Json *row = json_first_item(rows);
    size_t width = strlen(json_text(row, ""));
    if (width == 0 || width > MAP_MAX_SIDE || rows->count > MAP_MAX_SIDE) {
        json_fail(rows, "the map is %zu by %u, but each side must be from 1 to the limit of %d",
                  width, json_count(rows), MAP_MAX_SIDE);
    }
    if (!loader_create_map(loader, (int)width, rows->count)) {
        return;
    }
    for (Cell *cells = loader->defs->map.cells; row && !json_failed(row); row = row->next) {
        read_row(loader, row, cells);
        cells += width;
    }
}

static void read_size(Loader *loader, Json *size)
{
    const Json *width = json_first_item(size);
    if (!width || size->count != 2) {
        json_fail(size, "expected [width, height]");
        return;
    }
    int columns = (int)json_int(width, 1, MAP_MAX_SIDE, 1);
    loader_create_map(loader, columns, (int)json_int(width->next, 1, MAP_MAX_SIDE, 1));
}

void map_read_document(Loader *loader, const Document *document, Json *settings)
{
    if (document->root) {
        tiled_read(loader, document, settings);
    } else {
        loader->defs->map = moving_ai_read(document->file, document->moving_ai, loader->arena);
    }
}

static void read_file(Loader *loader, const Json *file, Json *settings)
{
    const SourceFile *source = sources_open(loader->sources, loader->source, file);
    if (!source) {
        return;
    }
    Document document = document_read(loader->reader, source);
    if (!json_failed(file) && !document_is_map(&document)) {
        json_fail(file, "%s is not a Tiled or Moving AI map", source->path);
    }
    if (!json_failed(file)) {
        map_read_document(loader, &document, settings);
    }
    document_free(&document);
}

void map_read(Loader *loader)
{
    Json *map = json_need(loader->root, "map");
    Json *rows = json_get(map, "rows"), *size = json_get(map, "size");
    const Json *file = json_get(map, "file");
    if (!!rows + !!size + !!file > 1) {
        json_fail(map, "give only one of \"rows\", \"size\" and \"file\"");
    } else if (rows) {
        read_rows(loader, rows);
    } else if (size) {
        read_size(loader, size);
    } else if (file) {
        read_file(loader, file, map);
    } else {
        json_fail_missing(map, "\"rows\", \"size\" or \"file\"");
    }
}
