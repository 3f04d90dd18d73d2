/*
 * A built-in scenario has its map as rows of letters, under its last key. The copy keeps the text
 * before that key as it is, and gets the map as a Tiled file with one tile for each letter. Its
 * `lua` key, if it has one, is on a line of its own.
 */
#include "new_game.h"

#include "content/json.h"
#include "scenarios/built_in.h"

#include <stdlib.h>
#include <string.h>

#define MAP_FILE "map.tmx"
#define LUA_FILE "rules.lua"

enum {
    TILE_PIXELS = 16,
    TILES_A_SIDE = 4, /* of tiles.png, which begins with the four standard letters */
    TILE_COUNT = TILES_A_SIDE * TILES_A_SIDE
};

static ByteWriter *add_file(GameFiles *files, const char *name)
{
    ARRAY_PUSH(files, (GameFile){.name = name});
    return &files->items[files->count - 1].bytes;
}

static const BuiltInFile *find_file(const BuiltInFile *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table->name ? table : NULL;
}

/* The letters in the order of their tiles. */
static bool list_letters(Json *map, char letters[TILE_COUNT + 1])
{
    size_t count = strlen(strcpy(letters, ".#_o"));
    JSON_EACH_ITEM (row, json_need(map, "rows")) {
        for (const char *letter = json_text(row, ""); *letter; letter++) {
            if (!strchr(letters, *letter) && count == TILE_COUNT) {
                json_fail(row, "there are tiles for only %d letters", TILE_COUNT);
            } else if (!strchr(letters, *letter)) {
                letters[count++] = *letter;
                letters[count] = '\0';
            }
        }
    }
    return map && !json_failed(map);
}

static const char *tile_name(Json *map, const char *letters, size_t tile)
{
    static const char *const STANDARD[] = {"floor", "wall", "void", "obstacle"};
    const char key[] = {letters[tile], '\0'};
    return tile < 4 ? STANDARD[tile] : json_text(json_get(json_get(map, "legend"), key), "");
}

static void write_tileset(ByteWriter *out, Json *map, const char *letters)
{
    write_format(out,
                 " <tileset firstgid=\"1\" name=\"tiles\" tilewidth=\"%d\" tileheight=\"%d\" "
                 "tilecount=\"%d\" columns=\"%d\">\n"
                 "  <image source=\"tiles.png\" width=\"%d\" height=\"%d\"/>\n",
                 TILE_PIXELS, TILE_PIXELS, TILE_COUNT, TILES_A_SIDE, TILE_PIXELS * TILES_A_SIDE,
                 TILE_PIXELS * TILES_A_SIDE);
    for (size_t tile = 0; letters[tile]; tile++) {
        write_format(out, "  <tile id=\"%zu\" type=\"%s\"/>\n", tile,
                     tile_name(map, letters, tile));
    }
    write_format(out, " </tileset>\n");
}

static void write_map(ByteWriter *out, Json *map, const char *letters)
{
    Json *rows = json_get(map, "rows");
    size_t width = strlen(json_text(json_first_item(rows), ""));
    write_format(out,
                 "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                 "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                 "width=\"%zu\" height=\"%u\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
                 "nextlayerid=\"2\" nextobjectid=\"1\">\n",
                 width, json_count(rows), TILE_PIXELS, TILE_PIXELS);
    write_tileset(out, map, letters);
    write_format(out,
                 " <layer id=\"1\" name=\"Ground\" width=\"%zu\" height=\"%u\">\n"
                 "  <data encoding=\"csv\">\n",
                 width, json_count(rows));
    JSON_EACH_ITEM (row, rows) {
        for (const char *letter = row->text; *letter; letter++) {
            write_format(out, "%d%s", (int)(strchr(letters, *letter) - letters) + 1,
                         letter[1] || row->next ? "," : "");
        }
        write_u8(out, '\n');
    }
    write_format(out, "</data>\n </layer>\n</map>\n");
}

/* A rule that nothing in the map meets would draw a warning. */
static bool has_letter(Json *map, char letter)
{
    JSON_EACH_ITEM (row, json_get(map, "rows")) {
        if (strchr(row->text, letter)) {
            return true;
        }
    }
    return false;
}

static void write_map_key(ByteWriter *out, Json *map, const char *letters)
{
    write_format(out, "  \"map\": {\n    \"file\": \"" MAP_FILE "\",\n");
    const char *before = "    \"legend\": {";
    JSON_EACH_MEMBER (entry, json_get(map, "legend")) {
        write_format(out, "%s\"%s\": \"%s\"%s", before, entry->key, json_text(entry, ""),
                     entry->next ? "" : "},\n");
        before = ", ";
    }
    write_format(out, "    \"collision\": [");
    before = "\n";
    for (size_t tile = 1; letters[tile]; tile++) {
        if (has_letter(map, letters[tile])) {
            write_format(out, "%s      {\"class\": \"%s\", \"as\": \"%c\"}", before,
                         tile_name(map, letters, tile), letters[tile]);
            before = ",\n";
        }
    }
    write_format(out, "\n    ]\n  }\n");
}

/* From the start of line `first` to that of line `end`, counting from 1. */
static void copy_lines(ByteWriter *out, const BuiltInFile *source, uint32_t first, uint32_t end)
{
    uint32_t line = 1;
    for (size_t i = 0; i < source->size && line < end; line += source->bytes[i++] == '\n') {
        if (line >= first) {
            write_u8(out, source->bytes[i]);
        }
    }
}

static void add_scenario(GameFiles *files, const BuiltInFile *source, Json *root)
{
    char letters[TILE_COUNT + 1];
    Json *map = json_need(root, "map"), *lua = json_get(root, "lua");
    if (map && map->next) {
        json_fail(map, "must be the last key");
    }
    if (!list_letters(map, letters)) {
        return;
    }
    ByteWriter *out = add_file(files, NEW_GAME_SCENARIO);
    write_format(out, "{\n  \"$schema\": \"./scenario.schema.json\",\n");
    write_format(out, "  \"lua\": \"" LUA_FILE "\",\n");
    uint32_t skipped = lua ? lua->line : root->line;
    copy_lines(out, source, root->line + 1, skipped);
    copy_lines(out, source, skipped + 1, map->line);
    write_map_key(out, map, letters);
    write_format(out, "}\n");
    write_map(add_file(files, MAP_FILE), map, letters);

    const BuiltInFile *script = find_file(BUILT_IN_SCRIPTS, json_text(lua, ""));
    script = script ? script : find_file(STARTER_FILES, LUA_FILE);
    write_bytes(add_file(files, LUA_FILE), script->bytes, script->size);
}

static bool fail_unknown_demo(const char *name, Error *err)
{
    char names[256];
    ByteWriter list = writer_over(names, sizeof names);
    for (const BuiltInFile *demo = BUILT_IN_DEMOS; demo->name; demo++) {
        write_format(&list, "%s%s", list.size ? ", " : "", demo->name);
    }
    return FAIL(err, "--from: there is no demo \"%s\" (the demos: %s)", name, names);
}

bool new_game_make(GameFiles *files, const char *demo, Error *err)
{
    const BuiltInFile *starter = find_file(STARTER_FILES, NEW_GAME_SCENARIO),
                      *source = demo ? find_file(BUILT_IN_DEMOS, demo) : starter;
    if (!source) {
        return fail_unknown_demo(demo, err);
    }
    JsonReader *reader = json_reader_create();
    add_scenario(files, source, json_parse(reader, source->name, source->bytes, source->size));
    bool ok = json_reader_check(reader, err);
    json_reader_destroy(reader);
    for (const BuiltInFile *file = STARTER_FILES; file->name; file++) {
        if (file != starter && strcmp(file->name, LUA_FILE) != 0) {
            write_bytes(add_file(files, file->name), file->bytes, file->size);
        }
    }
    return ok;
}

void new_game_free(GameFiles *files)
{
    for (uint32_t i = 0; i < files->count; i++) {
        writer_free(&files->items[i].bytes);
    }
    free(files->items);
}
