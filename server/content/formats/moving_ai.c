/* The Moving AI benchmarks' format: lines of "type", "height", "width" and "map", then the rows. */
#include "formats/parsers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

typedef struct MapLines {
    const JsonFile *file;
    const char *next, *end;
    uint32_t number;
    const char *text; /* the current line, without blanks at either end */
    size_t length;
} MapLines;

/* Moves to the next line that is not empty. False at the end. */
static bool next_line(MapLines *lines)
{
    for (lines->length = 0; lines->length == 0 && lines->next < lines->end; lines->number++) {
        lines->text = lines->next + strspn(lines->next, BLANKS);
        const char *stop = memchr(lines->text, '\n', (size_t)(lines->end - lines->text));
        stop = stop ? stop : lines->end;
        lines->next = stop + 1;
        while (stop > lines->text && (stop[-1] == ' ' || stop[-1] == '\t')) {
            stop--;
        }
        lines->length = (size_t)(stop - lines->text);
    }
    return lines->length > 0;
}

static bool starts_with_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && strchr(BLANKS "\n", text[length]);
}

bool moving_ai_starts(const char *text)
{
    return starts_with_word(text, "type") || starts_with_word(text, "height") ||
           starts_with_word(text, "width");
}

static int read_side(const MapLines *lines, const char *word)
{
    char *end;
    long long side = strtoll(lines->text + strlen(word), &end, 10);
    if (end != lines->text + lines->length || side < 1 || side > MAP_MAX_SIDE) {
        json_fail_line(lines->file, lines->number,
                       "%s: expected a number from 1 to the limit of %d", word, MAP_MAX_SIDE);
        return 0;
    }
    return (int)side;
}

static CellMap read_header(MapLines *lines)
{
    int width = 0, height = 0;
    while (next_line(lines) && moving_ai_starts(lines->text)) {
        if (starts_with_word(lines->text, "width")) {
            width = read_side(lines, "width");
        } else if (starts_with_word(lines->text, "height")) {
            height = read_side(lines, "height");
        }
    }
    const char *missing = !height ? "height N" : !width ? "width N" : "map";
    if (!width || !height || !lines->length || !starts_with_word(lines->text, "map")) {
        json_fail_line(lines->file, lines->number, "expected \"%s\"", missing);
    }
    return lines->file->reader->failed ? (CellMap){0} : (CellMap){width, height, NULL};
}

static void read_row(const MapLines *lines, Cell *cells, int width)
{
    if (lines->length != (size_t)width) {
        json_fail_line(lines->file, lines->number,
                       "ragged rows: this one has %zu cells, but the width is %d", lines->length,
                       width);
        return;
    }
    for (int x = 0; x < width; x++) {
        char letter = lines->text[x];
        if (letter == '@' || letter == 'T' || letter == 'O' || letter == 'W') {
            cells[x] = CELL_WALL;
        } else if (letter != '.' && letter != 'G' && letter != 'S') {
            json_fail_line(lines->file, lines->number,
                           "unknown letter \"%.1s\" at x = %d (known: .GS@OTW)", &lines->text[x],
                           x);
            return;
        }
    }
}

CellMap moving_ai_read(const JsonFile *file, Text text, Arena *arena)
{
    MapLines lines = {.file = file, .next = text.data, .end = text.data + text.size};
    CellMap map = read_header(&lines);
    map.cells = arena_alloc(arena, (size_t)map.width * (size_t)map.height, sizeof(Cell));
    for (int y = 0; y < map.height; y++) {
        if (!next_line(&lines)) {
            json_fail_line(file, lines.number, "the file ends after %d rows, but the height is %d",
                           y, map.height);
            break;
        }
        read_row(&lines, map.cells + y * map.width, map.width);
    }
    if (next_line(&lines)) {
        json_fail_line(file, lines.number, "there are more rows than the height of %d", map.height);
    }
    return map;
}
