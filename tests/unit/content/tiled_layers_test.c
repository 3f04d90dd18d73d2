/* Tile layers, their encodings, and what marks a tile as closed. */
#include "tmx.h"

#include "common/integer.h"

#include <sodium.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#define TILES "0,1,0,0, 2147483650,0,0,268435457, 0,0,1073741824,3"
#define TILES_GRID ".#.. #..# ...#"
static const uint32_t TILE_NUMBERS[] = {0, 1, 0, 0, 0x80000002, 0, 0, 0x10000001, 0, 0, 1 << 30, 3};
static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};

static size_t compress_as(const char *compression, uint8_t *out, size_t room, const void *data,
                          size_t size)
{
    if (!*compression) {
        memcpy(out, data, size);
        return size;
    }
    if (strcmp(compression, "zstd") == 0) {
        return ZSTD_compress(out, room, data, size, 1);
    }
    z_stream stream = {.next_in = data, .avail_in = size, .next_out = out, .avail_out = room};
    int bits = strcmp(compression, "gzip") == 0 ? MAX_WBITS + 16 : MAX_WBITS;
    cr_assert_eq(deflateInit2(&stream, 1, Z_DEFLATED, bits, 8, Z_DEFAULT_STRATEGY), Z_OK);
    cr_assert_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

/* In base64, without its last `cut` bytes. */
static const char *packed(const char *compression, const void *data, size_t size, size_t cut)
{
    size_t room = size + 1024;
    uint8_t *bytes = malloc(room);
    char *text = malloc(2 * room);
    size = compress_as(compression, bytes, room, data, size) - cut;
    const char *kept = quoted(
        "%s", sodium_bin2base64(text, 2 * room, bytes, size, sodium_base64_VARIANT_ORIGINAL));
    free(bytes);
    free(text);
    return kept;
}

#define PACKED_TMX \
    TMX("<layer name='collision'><data encoding='base64' compression='%s'>\n %s\n</data></layer>")

Test(tiled_layers, every_encoding_gives_the_same_grid)
{
    EXPECT_GRID(LOAD_MAP(TMX(CSV_LAYER("collision", "\n" TILES ",\n"))), TILES_GRID);
    EXPECT_GRID(LOAD_MAP(TMX("<layer name='collision'><data><tile/><tile gid='1'/><tile/><tile/>\n"
                             "<tile gid='2'/><tile gid='0'/><tile/><tile gid='1'/><tile/><tile/>"
                             "<tile/><tile gid='3'/></data></layer>")),
                TILES_GRID);
    EXPECT_GRID(LOAD_MAP(TMJ("'layers': [{'type': 'tilelayer', 'name': 'collision', 'data': [" TILES
                             "]}]")),
                TILES_GRID);
    EXPECT_GRID(
        LOAD_MAP(
            TMJ("'layers': [{'type': 'tilelayer', 'name': 'collision', 'data': [/**/" TILES "]}]")),
        TILES_GRID);
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        const char *data = packed(COMPRESSIONS[i], TILE_NUMBERS, sizeof TILE_NUMBERS, 0);
        EXPECT_GRID(LOAD_MAP(PACKED_TMX, COMPRESSIONS[i], data), TILES_GRID);
        EXPECT_GRID(
            LOAD_MAP(TMJ("'layers': [{'type': 'tilelayer', 'name': 'collision', 'encoding': "
                         "'base64', 'compression': '%s', 'data': '%s'}]"),
                     COMPRESSIONS[i], data),
            TILES_GRID);
    }
}

Test(tiled_layers, data_that_unpacks_to_another_size_is_refused)
{
    const size_t bomb_size = 1 << 20;
    void *bomb = calloc(bomb_size, 1);
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        const char *name = COMPRESSIONS[i];
        EXPECT_PART(MAP_REFUSAL(PACKED_TMX, name, packed(name, bomb, bomb_size, 0)),
                    "a.tmx:2: layers[0].data: too large: it unpacks to more than the 12 tiles");
        EXPECT_PART(MAP_REFUSAL(PACKED_TMX, name, packed(name, bomb, 44, 0)),
                    "there are 11 tiles, but the width and height call for 12");
        EXPECT_PART(MAP_REFUSAL(PACKED_TMX, name, packed(name, bomb, 48, 2)),
                    *name ? "damaged or cut short" : "there are 11 tiles");
    }
    free(bomb);
}

#define CORNER "1,0,0,0, 0,0,0,0, 0,0,0,0"
#define CORNER_GRID "#... .... ...."

Test(tiled_layers, a_collision_layer_counts_in_any_case_hidden_or_grouped)
{
    static const char *const maps[] = {
        TMX(CSV_LAYER("ground", TILES) CSV_LAYER("COLLISIONS", CORNER)),
        TMX("<group name='a' visible='0'><group name='b'>" CSV_LAYER("Collision",
                                                                     CORNER) "</group></group>"),
        TMX("<group name='Collision'>" CSV_LAYER("trees", CORNER) "</group>" CSV_LAYER("a", TILES)),
        TMX("<layer name='walls' visible='0'>" PROPERTIES(
            PROPERTY("collides", "true")) "<data encoding='csv'>" CORNER "</data></layer>"),
        TMX_WITH("orientation='isometric'", CSV_LAYER("collision", CORNER)),
        "\n <?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" TMX(
            CSV_LAYER("collision", CORNER))};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const Scenario *map = LOAD_MAP("%s", maps[i]);
        EXPECT_GRID(map, CORNER_GRID);
        EXPECT_TEXT(warnings_of(map), "");
    }
}

Test(tiled_layers, an_offset_moves_a_layer_by_the_nearest_whole_cells)
{
    EXPECT_GRID(
        LOAD_MAP(TMX("<group offsetx='19' offsety='11'><layer name='collision' offsety='3'>"
                     "<data encoding='csv'>1,0,0,1, 0,0,0,0, 1,1,1,1</data></layer></group>")),
        ".... ..#. ....");
}

Test(tiled_layers, a_map_in_utf16_is_read_whatever_it_declares)
{
    const uint16_t text[] = u"\ufeff<?xml version='1.0' encoding='UTF-8'?>\r\n" TMX(
        CSV_LAYER("地面", TILES) CSV_LAYER("collision", CORNER));
    EXPECT_GRID(load(temp_file_of_bytes("a.tmx", text, sizeof text - 2)), CORNER_GRID);
}

Test(tiled_layers, collides_marks_tiles_of_embedded_and_external_tilesets)
{
    PUT("sets/b c.tsx", "<tileset name='b'><image source='gone.png'/><tile id='1'>" PROPERTIES(
                            PROPERTY("Collides", "true")) "</tile></tileset>");
    PUT("sets/c.tsj", "{'type': 'tileset', 'tiles': [{'id': 0, 'properties': [{'name': 'collides', "
                      "'type': 'bool', 'value': true}]}]}");
    PUT("sets/old.json", "{'tiles': {}, 'tileproperties': {'2': {'collides': true}}}");
    const Scenario *map = LOAD_MAP(TMX("<tileset firstgid='1'><tile id='1'>" PROPERTIES(PROPERTY(
        "collides",
        "false")) "</tile>"
                  "<tile id='0'>" PROPERTIES(PROPERTY(
                      "collides",
                      "true")) "</tile></tileset>"
                               "<tileset firstgid='10' source='sets/b c.tsx'/><tileset "
                               "firstgid='20' source='sets/c.tsj'/>"
                               "<tileset firstgid='30' source='sets/old.json'/><tileset "
                               "firstgid='40' source=':/a.tsx'/>" CSV_LAYER(
                                   "ground", "1,2,2147483649,3, 10,11,20,21, 30,31,32,40")));
    EXPECT_GRID(map, "#.#. .##. ..#.");
}

Test(tiled_layers, an_infinite_map_starts_at_its_top_left_chunk)
{
    const Scenario *map = LOAD_MAP(TMX_WITH(
        "infinite='1'",
        "<layer name='empty'><data encoding='csv'/></layer>"
        "<layer name='ground'><data encoding='csv'><chunk x='0' y='0' width='2' height='1'>1,1"
        "</chunk></data></layer><layer name='collision'><data>"
        "<chunk x='-4' y='-2' width='2' height='1'><tile gid='1'/><tile/></chunk>"
        "<chunk x='-2' y='-1' width='2' height='1'><tile/><tile "
        "gid='1'/></chunk></data></layer>" OBJECT_LAYER(
            "a", "<object type='collision' x='-30' y='0' width='10' height='10'/>")));
    EXPECT_GRID(map, "#..... ...#.. .#....");
    EXPECT_GRID(
        LOAD_MAP(TMJ("'infinite': true, 'layers': [{'type': 'tilelayer', 'name': 'collision',"
                     "'chunks': [{'x': -9, 'y': -1, 'width': 2, 'height': 1, 'data': [0, 1]},"
                     "{'x': -7, 'y': 0, 'width': 1, 'height': 1, 'data': [1]}]}]")),
        ".#. ..#");
}

#define TERRAIN                                                                              \
    TMX("<tileset firstgid='1' name='land'><tile id='0' type='rock'/>"                       \
        "<tile id='1'>" PROPERTIES(                                                          \
            PROPERTY("solid", "1")) "</tile>"                                                \
                                    "<tile id='3'><objectgroup><object width='1' "           \
                                    "height='1'/></objectgroup></tile></tileset>" CSV_LAYER( \
                                        "Ground", "1,2,3,4, 5,5,5,5, 5,5,5,5")               \
                                        CSV_LAYER("Water", "0,0,0,0, 5,5,5,5, 0,0,0,0")      \
                                            CSV_LAYER("Bridges", "0,0,0,0, 0,5,0,0, 0,0,0,0"))

Test(tiled_layers, a_map_with_no_collision_gets_a_warning_that_lists_its_layers)
{
    const Scenario *map = LOAD_MAP(TERRAIN);
    EXPECT_GRID(map, ".... .... ....");
    EXPECT_PART(warnings_of(map), "a.tmx:1: no collision found");
    EXPECT_PART(warnings_of(map), "(the layers: Ground, Water, Bridges)");
}

Test(tiled_layers, a_scenarios_rules_add_to_the_standard_ones)
{
    PUT("a.tmx", TERRAIN);
    const Scenario *scenario =
        LOAD(ON_MAP("'collision': [{'layer': 'water', 'as': '_'}, {'layer': 'Bridges', 'as': '.'},"
                    "{'class': 'rock', 'as': 'o'}, {'property': 'solid'}, {'shapes': true},"
                    "{'tileset': 'land', 'tile': 2, 'as': '_'}, {'class': 'lava'}]",
                    ""));
    EXPECT_GRID(scenario, "o#_# _.__ ....");
    EXPECT_TEXT(warnings_of(scenario),
                "game.json:1: map.collision[6]: nothing in the map meets this rule");
    EXPECT_PART(REFUSAL(ON_MAP("'collision': [{'layer': 'Watre'}]", "")),
                "map.collision[0].layer: unknown layer 'Watre'; did you mean 'Water'?");
    EXPECT_PART(REFUSAL(ON_MAP("'collision': [{'layers': 'Water'}]", "")), "did you mean 'layer'?");
}

Test(tiled_layers, long_data_is_read_but_an_endless_tag_is_not)
{
    const int size = 6 << 20;
    EXPECT_GRID(LOAD_MAP(TMX(CSV_LAYER("collision", "%*s" CORNER)), size, ""), CORNER_GRID);
    EXPECT_PART(MAP_REFUSAL(TMX("<a b='%*s'/>"), size, ""), "a.tmx:2: this tag or comment is too");
}

#define TEN(text) text text text text text text text text text text
#define HUGE_LAYER "<layer width='4096' height='4096'><data/></layer>"

Test(tiled_layers, a_mistake_or_a_limit_is_named)
{
    static const char *const cases[][2] = {
        {TMX_WITH("orientation='hexagonal'", ""),
         "1: orientation: hexagonal maps are not supported"},
        {TMX_WITH("orientation='staggered'", ""),
         "1: orientation: staggered maps are not supported"},
        {TMX(CSV_LAYER("a", "1,2")), "2: layers[0].data: there are 2 tiles, but"},
        {TMX(CSV_LAYER("a", "1,-2")), "2: layers[0].data: tile 1: expected a tile number"},
        {TMX(CSV_LAYER("a", "4294967296")), "2: layers[0].data: tile 0: expected a tile number"},
        {TMJ("'layers': [{'type': 'tilelayer', 'data': [1,\n2]},\n{'type': 'x'}]"),
         "4: layers[1].type: unknown layer type 'x'"},
        {TMX("<layer><data encoding='base64'>?</data></layer>"),
         "2: layers[0].data: this is not valid base64"},
        {TMX("<layer><data encoding='base64' compression='lz4'/></layer>"),
         "2: layers[0].compression: unknown compression 'lz4' (known: zlib, gzip, zstd)"},
        {TMX("<tileset firstgid='1' source='gone.tsx'/>"),
         "2: tilesets[0].source: gone.tsx: cannot open"},
        {TMX("<tileset firstgid='1' source='a.tmx'/>"),
         "2: tilesets[0].source: a.tmx is not a Tiled tileset"},
        {TMX("<layer>\n"), "3: bad XML: mismatched tag"},
        {"<svg/>", "1: this is not one of Tiled"},
        {"<tileset/>", "1: this is a Tiled tileset, not a map"},
        {"<map width='100000' height='100000' tilewidth='1' tileheight='1'/>",
         "1: width: 100000 is out of range: it must be from 1 to 4096"},
        {"<map width='1' height='1' tilewidth='0' tileheight='1'/>",
         "1: tilewidth: 0 is out of range"},
        {TMX(TEN(HUGE_LAYER)), "2: layers[8]: too many tiles"},
        {TMX_WITH("infinite='1'", "<layer><data><chunk x='-99999' y='0' width='1' height='1'/>\n"
                                  "<chunk x='0' y='0' width='1' height='1'/></data></layer>"),
         "3: layers[0].chunks[1]: this makes the map 100000 by 1, and the limit is 4096"},
        {TMX(TEN(TEN("<group>"))), "2: nested too deeply"},
        {"<!DOCTYPE map [<!ENTITY a 'a'><!ENTITY b '&a;&a;'>]>" TMX("&b;"),
         "1: a DOCTYPE with entity"},
        {"<!DOCTYPE map [<!ENTITY a SYSTEM 'game.json'>]>" TMX("&a;"), "1: a DOCTYPE with entity"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EXPECT_PART(MAP_REFUSAL("%s", cases[i][0]), quoted("a.tmx:%s", cases[i][1]));
    }
}
