#include "content/queries.h"

#include "files/encoding.h"
#include "files/file.h"

#include <strings.h>

#define BLANKS " \t"

/* A query's line holds its bucket, the map's name, and then these. */
enum {
    WIDTH,
    HEIGHT,
    START_X,
    START_Y,
    GOAL_X,
    GOAL_Y,
    OPTIMUM,
    NUMBER_COUNT
};

static const char *const NUMBER_NAMES[NUMBER_COUNT] = {
    "width", "height", "start x", "start y", "goal x", "goal y", "optimal length"};

/* Cuts the last word off the `*length` characters of a line. It is empty if none is left. */
static const char *take_last_word(char *line, size_t *length)
{
    while (*length > 0 && strchr(BLANKS, line[*length - 1])) {
        --*length;
    }
    line[*length] = '\0';
    while (*length > 0 && !strchr(BLANKS, line[*length - 1])) {
        --*length;
    }
    return line + *length;
}

/* Reads from the end of the line, because the map's name may have spaces in it. */
static bool read_numbers(char *line, double *numbers, Error *err)
{
    const char *words[NUMBER_COUNT];
    size_t length = strlen(line), name_start = strcspn(line, BLANKS);
    name_start += strspn(line + name_start, BLANKS);
    for (int i = NUMBER_COUNT - 1; i >= 0; i--) {
        words[i] = take_last_word(line, &length);
    }
    if (length <= name_start) {
        return FAIL(err, "expected nine fields between tabs or spaces: bucket, map, width, height, "
                         "start x, start y, goal x, goal y and optimal length");
    }
    for (int i = 0; i < NUMBER_COUNT; i++) {
        char *end;
        numbers[i] = strtod(words[i], &end);
        bool whole = numbers[i] == floor(numbers[i]);
        if (*end || !isfinite(numbers[i]) || numbers[i] < 0 || (i != OPTIMUM && !whole)) {
            return FAIL(err, "%s: expected a %snumber from 0 up, not \"%.40s\"", NUMBER_NAMES[i],
                        i == OPTIMUM ? "" : "whole ", words[i]);
        }
    }
    return true;
}

static bool read_query(char *line, const CellMap *map, PathQueries *queries, Error *err)
{
    double numbers[NUMBER_COUNT];
    if (!read_numbers(line, numbers, err)) {
        return false;
    }
    if (numbers[WIDTH] != map->width || numbers[HEIGHT] != map->height) {
        return FAIL(err, "the query is for a map of %g by %g cells, but this one is %d by %d",
                    numbers[WIDTH], numbers[HEIGHT], map->width, map->height);
    }
    for (int i = START_X; i <= GOAL_Y; i++) {
        int side = i == START_X || i == GOAL_X ? map->width : map->height;
        if (numbers[i] >= side) {
            return FAIL(err, "%s: %g is off the map, which ends at %d", NUMBER_NAMES[i], numbers[i],
                        side - 1);
        }
    }
    ARRAY_PUSH(queries, (PathQuery){cell_centre((int)numbers[START_X], (int)numbers[START_Y]),
                                    cell_centre((int)numbers[GOAL_X], (int)numbers[GOAL_Y]),
                                    numbers[OPTIMUM]});
    return true;
}

static bool read_version(const char *line, Error *err)
{
    static const char WORD[] = "version";
    if (strncasecmp(line, WORD, strlen(WORD)) != 0) {
        return FAIL(err, "expected \"version 1\", with which a Moving AI .scen file begins");
    }
    char *end;
    if (strtod(line + strlen(WORD), &end) != 1 || end[strspn(end, BLANKS)]) {
        return FAIL(err, "only version 1 of the format is known");
    }
    return true;
}

/* Leaves `*number` at the line of any mistake. */
static bool read_lines(Text text, const CellMap *map, PathQueries *queries, size_t *number,
                       Error *err)
{
    bool versioned = false;
    for (char *line = text.data, *end; line < text.data + text.size; line = end + 1, ++*number) {
        end = line + strcspn(line, "\n");
        if (!*end && end < text.data + text.size) {
            return FAIL(err, "a zero byte: this is not a text file");
        }
        *end = '\0';
        line += strspn(line, BLANKS);
        if (*line && !(versioned ? read_query(line, map, queries, err) : read_version(line, err))) {
            return false;
        }
        versioned = versioned || *line;
    }
    return versioned || FAIL(err, "the file is empty: expected \"version 1\"");
}

bool path_queries_parse(const char *name, const void *bytes, size_t size, const CellMap *map,
                        PathQueries *queries, Error *err)
{
    *queries = (PathQueries){0};
    Text text = text_decode(bytes, size);
    size_t line_number = 1;
    bool read = read_lines(text, map, queries, &line_number, err);
    free(text.data);
    if (!read) {
        error_add_context(err, "%s:%zu", name, line_number);
        free(queries->items);
        *queries = (PathQueries){0};
    }
    return read;
}

bool path_queries_load(const char *path, const CellMap *map, PathQueries *queries, Error *err)
{
    *queries = (PathQueries){0};
    ByteWriter file = {0};
    bool read = file_read_regular(path, PATH_QUERIES_MAX_BYTES, &file, err);
    if (read) {
        read = path_queries_parse(path, file.data, file.size, map, queries, err);
    } else {
        error_add_context(err, "%s", path);
    }
    writer_free(&file);
    return read;
}
