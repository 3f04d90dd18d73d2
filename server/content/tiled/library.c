/* The tilesets and templates that a map uses. Each file is parsed once. */
#include "tiled/reading.h"

#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Shelf {
    uint32_t first_gid;
    const Tileset *tileset;
} Shelf;

typedef struct Volume {
    const Source *source;
    Json *root;
    const Tileset *tileset; /* the file itself, or the one that a template's tile is from */
} Volume;

typedef struct Library {
    ARRAY(Shelf) shelves;    /* in order of first_gid */
    Names references;        /* to templates, as the map spells them */
    ARRAY(Volume) templates; /* one for each reference */
    ARRAY(Volume) volumes;   /* one for each file */
} Library;

static int compare_tiles(const void *a, const void *b)
{
    uint32_t first = ((const Tile *)a)->id, second = ((const Tile *)b)->id;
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
            (Tile){(uint32_t)strtoul(properties->key, NULL, 10), tile};
    }
}

static Point read_anchor(const TiledMap *map, const Json *alignment)
{
    static const char *const names[] = {"topleft",     "top",        "topright",   "left",
                                        "center",      "right",      "bottomleft", "bottom",
                                        "bottomright", "unspecified"};
    const uint32_t unspecified = COUNT_OF(names) - 1;
    uint32_t index = json_choice(alignment, "alignment", names, COUNT_OF(names), unspecified);
    uint32_t column = index % 3, row = index / 3;
    return index == unspecified ? tiled_usual_anchor(map) : (Point){column / 2.0, row / 2.0};
}

static const Tileset *make_tileset(TiledMap *map, Json *json)
{
    Arena *arena = &map->loader->reader->arena;
    Tileset *tileset = arena_alloc(arena, 1, sizeof *tileset);
    tileset->name = json_text(json_get(json, "name"), "");
    tileset->anchor = read_anchor(map, json_get(json, "objectalignment"));

    Json *tiles = json_get(json, "tiles"), *old_tiles = json_get(json, "tileproperties");
    tiles = json_is(tiles, JSON_OBJECT) ? NULL : tiles;
    tileset->tiles = arena_alloc(arena, json_count(tiles) + json_count(old_tiles), sizeof(Tile));
    JSON_EACH_ITEM (tile, tiles) {
        tileset->tiles[tileset->tile_count++] = (Tile){read_gid(json_need(tile, "id")), tile};
    }
    add_old_tiles(tileset, old_tiles);
    qsort(tileset->tiles, tileset->tile_count, sizeof(Tile), compare_tiles);
    return tileset;
}

/* The root is NULL after a mistake. The result is good until the next call. */
static Volume *open_volume(TiledMap *map, const Source *from, const Json *reference,
                           const char *kind)
{
    Library *library = map->library;
    const Source *source = sources_open(map->loader->sources, from, reference);
    uint32_t index = 0;
    while (index < library->volumes.count && library->volumes.items[index].source != source) {
        index++;
    }
    if (source && index == library->volumes.count) {
        Document document = document_read(map->loader->reader, source);
        tiled_adopt(&document);
        ARRAY_PUSH(&library->volumes, (Volume){.source = source, .root = document.root});
        document_free(&document);
    }
    if (!source || !tiled_spend(map, reference, map->loader->sources->count)) {
        return NULL;
    }
    Volume *volume = &library->volumes.items[index];
    if (!volume->root || strcmp(json_text(json_find(volume->root, "type"), kind), kind) != 0) {
        json_fail(reference, "%s is not a Tiled %s", source->path, kind);
    }
    return json_failed(reference) ? NULL : volume;
}

/* NULL after a mistake, and for the tilesets inside the editor itself, whose paths start ":/". */
static const Tileset *open_tileset(TiledMap *map, const Source *from, Json *entry)
{
    const Json *reference = json_get(entry, "source");
    if (!reference) {
        return entry ? make_tileset(map, entry) : NULL;
    }
    bool in_editor = strncmp(json_text(reference, ""), ":/", 2) == 0;
    Volume *volume = in_editor ? NULL : open_volume(map, from, reference, "tileset");
    if (volume && !volume->tileset) {
        volume->tileset = make_tileset(map, volume->root);
    }
    return volume ? volume->tileset : NULL;
}

static int compare_shelves(const void *a, const void *b)
{
    uint32_t first = ((const Shelf *)a)->first_gid, second = ((const Shelf *)b)->first_gid;
    return (first > second) - (first < second);
}

void library_open(TiledMap *map)
{
    Library *library = map->library = memory_alloc(1, sizeof *library);
    ARRAY_PUSH(&library->shelves, (Shelf){0}); /* for numbers below every tileset's */
    JSON_EACH_ITEM (entry, json_get(map->root, "tilesets")) {
        Shelf shelf = {(uint32_t)json_int(json_get(entry, "firstgid"), 1, TILED_GID_MASK, 1),
                       open_tileset(map, map->source, entry)};
        ARRAY_PUSH(&library->shelves, shelf);
    }
    qsort(library->shelves.items, library->shelves.count, sizeof(Shelf), compare_shelves);
}

void library_close(TiledMap *map)
{
    free(map->library->shelves.items);
    names_free(&map->library->references);
    free(map->library->templates.items);
    free(map->library->volumes.items);
    free(map->library);
}

static Thing tile_of(const Tileset *tileset, uint32_t id)
{
    const Tile wanted = {.id = id};
    const Tile *tile = tileset ? bsearch(&wanted, tileset->tiles, tileset->tile_count,
                                         sizeof wanted, compare_tiles)
                               : NULL;
    return (Thing){.tile = tile ? tile->json : NULL, .tileset = tileset, .tile_id = id};
}

Thing library_tile(const TiledMap *map, uint32_t gid)
{
    const Shelf *shelves = map->library->shelves.items;
    uint32_t low = 0, high = map->library->shelves.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(shelves[middle].first_gid <= gid ? &low : &high) = middle;
    }
    return tile_of(shelves[low].tileset, gid - shelves[low].first_gid);
}

static Volume read_template(TiledMap *map, const Json *reference)
{
    const Volume *file = open_volume(map, map->source, reference, "template");
    Volume template = file ? *file : (Volume){0};
    json_fail(json_get(json_need(template.root, "object"), "template"),
              "a template cannot use a template");
    template.tileset = open_tileset(map, template.source, json_get(template.root, "tileset"));
    return template;
}

static Volume open_template(TiledMap *map, const Json *reference)
{
    Library *library = map->library;
    uint32_t index = names_add(&library->references, json_text(reference, ""));
    if (index == library->templates.count) {
        Volume template = read_template(map, reference);
        ARRAY_PUSH(&library->templates, template);
    }
    return library->templates.items[index];
}

Thing library_object(TiledMap *map, Json *object)
{
    const Json *reference = json_get(object, "template"), *gid = json_get(object, "gid");
    Volume template = reference ? open_template(map, reference) : (Volume){0};
    Json *model = json_find(template.root, "object");
    Thing thing = gid ? library_tile(map, read_gid(gid)) : (Thing){0};
    if (!gid && json_find(model, "gid")) {
        /* A template numbers its tile by a tileset of its own. */
        const Json *first_gid = json_find(json_find(template.root, "tileset"), "firstgid");
        thing = tile_of(template.tileset, read_gid(json_find(model, "gid")) - read_gid(first_gid));
    }
    thing.own = object;
    thing.template = model;
    return thing;
}
