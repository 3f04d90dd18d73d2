/* The tilesets and templates that a map uses. Each file is parsed once. */
#include "tiled/internal.h"

#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

typedef struct TilesetRange {
    uint32_t first_gid;
    const Tileset *tileset;
} TilesetRange;

typedef struct ExternalFile {
    const SourceFile *source;
    Json *root;
    const Tileset *tileset; /* the file itself, or the one that a template's tile is from */
} ExternalFile;

typedef struct TilesetIndex {
    ARRAY(TilesetRange) ranges;    /* in order of first_gid */
    Names references;              /* to templates, as the map spells them */
    ARRAY(ExternalFile) templates; /* one for each reference */
    ARRAY(ExternalFile) files;     /* one for each file */
} TilesetIndex;

static int compare_tiles(const void *a, const void *b)
{
    uint32_t first = ((const TiledTile *)a)->id, second = ((const TiledTile *)b)->id;
    return (first > second) - (first < second);
}

static uint32_t read_gid(const Json *value)
{
    return (uint32_t)json_int(value, 0, UINT32_MAX, 0) & TILED_GID_MASK;
}

/* Before Tiled 1.2, "tileproperties" held each tile's properties under its id. */
static void add_old_tiles(Tileset *tileset, Json *properties_by_id)
{
    JSON_EACH_MEMBER (properties, properties_by_id) {
        Json *tile = json_make(properties->file, properties->line, JSON_OBJECT);
        json_set(tile, "properties", json_alias(properties));
        tileset->tiles[tileset->tile_count++] =
            (TiledTile){(uint32_t)strtoul(properties->key, NULL, 10), tile};
    }
}

static TiledPoint read_anchor(const TiledMap *map, const Json *alignment)
{
    static const char *const names[] = {"topleft",     "top",        "topright",   "left",
                                        "center",      "right",      "bottomleft", "bottom",
                                        "bottomright", "unspecified"};
    const uint32_t unspecified = COUNT_OF(names) - 1;
    uint32_t index = json_choice(alignment, "alignment", names, COUNT_OF(names), unspecified);
    uint32_t column = index % 3, row = index / 3;
    return index == unspecified ? tiled_default_anchor(map) : (TiledPoint){column / 2.0, row / 2.0};
}

static TiledPoint read_pair(Json *json, const char *x, const char *y, double least,
                            TiledPoint usual)
{
    return (TiledPoint){json_number(json_get(json, x), least, TILED_MAX_PIXELS, usual.x),
                        json_number(json_get(json, y), least, TILED_MAX_PIXELS, usual.y)};
}

static const Tileset *make_tileset(TiledMap *map, Json *json)
{
    Arena *arena = &map->loader->reader->arena;
    Tileset *tileset = arena_alloc(arena, 1, sizeof *tileset);
    tileset->name = json_text(json_get(json, "name"), "");
    tileset->anchor = read_anchor(map, json_get(json, "objectalignment"));
    tileset->tile_size = read_pair(json, "tilewidth", "tileheight", 0, map->tile_size);
    tileset->offset =
        read_pair(json_get(json, "tileoffset"), "x", "y", -TILED_MAX_PIXELS, (TiledPoint){0, 0});
    tileset->keeps_aspect =
        strcmp(json_text(json_get(json, "fillmode"), ""), "preserve-aspect-fit") == 0;

    Json *tiles = json_get(json, "tiles"), *old_tiles = json_get(json, "tileproperties");
    tiles = json_is(tiles, JSON_OBJECT) ? NULL : tiles;
    tileset->tiles =
        arena_alloc(arena, json_count(tiles) + json_count(old_tiles), sizeof(TiledTile));
    JSON_EACH_ITEM (tile, tiles) {
        tileset->tiles[tileset->tile_count++] = (TiledTile){read_gid(json_need(tile, "id")), tile};
    }
    add_old_tiles(tileset, old_tiles);
    qsort(tileset->tiles, tileset->tile_count, sizeof(TiledTile), compare_tiles);
    return tileset;
}

/* The root is NULL after a mistake. The result is good until the next call. */
static ExternalFile *open_file(TiledMap *map, const SourceFile *from, const Json *reference,
                               const char *kind)
{
    TilesetIndex *tilesets = map->tilesets;
    const SourceFile *source = sources_open(map->loader->sources, from, reference);
    uint32_t index = 0;
    while (index < tilesets->files.count && tilesets->files.items[index].source != source) {
        index++;
    }
    if (source && index == tilesets->files.count) {
        Document document = document_read(map->loader->reader, source);
        tiled_check_document(&document);
        ARRAY_PUSH(&tilesets->files, (ExternalFile){.source = source, .root = document.root});
        document_free(&document);
    }
    if (!source || !tiled_count_work(map, reference, map->loader->sources->count)) {
        return NULL;
    }
    ExternalFile *file = &tilesets->files.items[index];
    if (!file->root || strcmp(json_text(json_find(file->root, "type"), kind), kind) != 0) {
        json_fail(reference, "%s is not a Tiled %s", source->path, kind);
    }
    return json_failed(reference) ? NULL : file;
}

/* NULL after a mistake, and for the tilesets inside the editor itself, whose paths start ":/". */
static const Tileset *open_tileset(TiledMap *map, const SourceFile *from, Json *entry)
{
    const Json *reference = json_get(entry, "source");
    if (!reference) {
        return entry ? make_tileset(map, entry) : NULL;
    }
    bool in_editor = strncmp(json_text(reference, ""), ":/", 2) == 0;
    ExternalFile *file = in_editor ? NULL : open_file(map, from, reference, "tileset");
    if (file && !file->tileset) {
        file->tileset = make_tileset(map, file->root);
    }
    return file ? file->tileset : NULL;
}

static int compare_ranges(const void *a, const void *b)
{
    uint32_t first = ((const TilesetRange *)a)->first_gid,
             second = ((const TilesetRange *)b)->first_gid;
    return (first > second) - (first < second);
}

void tilesets_open(TiledMap *map)
{
    TilesetIndex *tilesets = map->tilesets = memory_alloc(1, sizeof *tilesets);
    ARRAY_PUSH(&tilesets->ranges, (TilesetRange){0}); /* for numbers below every tileset's */
    JSON_EACH_ITEM (entry, json_get(map->root, "tilesets")) {
        TilesetRange range = {(uint32_t)json_int(json_get(entry, "firstgid"), 1, TILED_GID_MASK, 1),
                              open_tileset(map, map->source, entry)};
        ARRAY_PUSH(&tilesets->ranges, range);
    }
    qsort(tilesets->ranges.items, tilesets->ranges.count, sizeof(TilesetRange), compare_ranges);
}

void tilesets_close(TiledMap *map)
{
    free(map->tilesets->ranges.items);
    names_free(&map->tilesets->references);
    free(map->tilesets->templates.items);
    free(map->tilesets->files.items);
    free(map->tilesets);
}

static TiledItem tile_of(const Tileset *tileset, uint32_t id)
{
    const TiledTile wanted = {.id = id};
    const TiledTile *tile = tileset ? bsearch(&wanted, tileset->tiles, tileset->tile_count,
                                              sizeof wanted, compare_tiles)
                                    : NULL;
    return (TiledItem){.tile = tile ? tile->json : NULL, .tileset = tileset, .tile_id = id};
}

TiledItem item_of_tile(const TiledMap *map, uint32_t gid)
{
    const TilesetRange *ranges = map->tilesets->ranges.items;
    uint32_t low = 0, high = map->tilesets->ranges.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(ranges[middle].first_gid <= gid ? &low : &high) = middle;
    }
    return tile_of(ranges[low].tileset, gid - ranges[low].first_gid);
}

static ExternalFile read_template(TiledMap *map, const Json *reference)
{
    const ExternalFile *file = open_file(map, map->source, reference, "template");
    ExternalFile template = file ? *file : (ExternalFile){0};
    json_fail(json_get(json_need(template.root, "object"), "template"),
              "a template cannot use a template");
    template.tileset = open_tileset(map, template.source, json_get(template.root, "tileset"));
    return template;
}

static ExternalFile open_template(TiledMap *map, const Json *reference)
{
    TilesetIndex *tilesets = map->tilesets;
    uint32_t index = names_add(&tilesets->references, json_text(reference, ""));
    if (index == tilesets->templates.count) {
        ExternalFile template = read_template(map, reference);
        ARRAY_PUSH(&tilesets->templates, template);
    }
    return tilesets->templates.items[index];
}

TiledItem item_of_object(TiledMap *map, Json *object)
{
    const Json *reference = json_get(object, "template"), *gid = json_get(object, "gid");
    ExternalFile template = reference ? open_template(map, reference) : (ExternalFile){0};
    Json *model = json_find(template.root, "object");
    TiledItem item = gid ? item_of_tile(map, read_gid(gid)) : (TiledItem){0};
    if (!gid && json_find(model, "gid")) {
        /* A template numbers its tile by a tileset of its own. */
        const Json *first_gid = json_find(json_find(template.root, "tileset"), "firstgid");
        item = tile_of(template.tileset, read_gid(json_find(model, "gid")) - read_gid(first_gid));
    }
    item.own = object;
    item.template = model;
    return item;
}
