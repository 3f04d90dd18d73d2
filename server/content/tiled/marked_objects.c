/*
 * Objects of class "route", "spawner" or "unit" join the scenario's JSON as if they had been
 * written there, so the same code checks them. Their properties become their keys.
 */
#include "tiled/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    ID_TEXT_SIZE = 24
};

/* Adds to one of the scenario's sections, which it makes if need be. */
static void add_entry(TiledMap *map, JsonTail *tail, const char *section, const char *key,
                      Json *entry)
{
    Json *root = map->loader->root;
    JsonKind kind = key ? JSON_OBJECT : JSON_ARRAY;
    if (!tail->parent) {
        Json *list = json_find(root, section);
        list = list ? list : json_set(root, section, json_make(root->file, root->line, kind));
        *tail = json_expect(list, kind) ? json_tail(list) : (JsonTail){0};
    }
    if (tail->parent) {
        json_append(tail, key, entry);
    }
}

static const char *id_text(const TiledMap *map, const Json *id)
{
    char *text = arena_alloc(&map->loader->reader->arena, ID_TEXT_SIZE, 1);
    snprintf(text, ID_TEXT_SIZE, "#%lld", (long long)json_int(id, 0, INT32_MAX, 0));
    return text;
}

static void add_route(TiledMap *map, const TiledItem *object, const Outline *points)
{
    MarkedObjects *marked = &map->marked;
    const Json *own = object->own;
    if (!item_get(object, "polyline") && !item_get(object, "polygon")) {
        json_fail(own, "a route must be a polyline or a polygon");
    }
    if (!json_reserve(own->file, own->line, (size_t)points->count * 3)) {
        return;
    }
    JsonTail route = {.parent = json_make(own->file, own->line, JSON_ARRAY)};
    for (uint32_t i = 0; i < points->count; i++) {
        const double xy[] = {points->items[i].x, points->items[i].y};
        json_append(&route, NULL, json_make_numbers(own, xy, 2));
    }
    const char *id = id_text(map, json_find(own, "id"));
    const char *name = json_text(item_get(object, "name"), "");
    name = *name ? name : id;
    add_entry(map, &marked->routes, "routes", name, route.parent);
    if (names_add(&marked->route_ids, id) == marked->route_names.count) {
        ARRAY_PUSH(&marked->route_names, name);
    }
}

/* A blank, or a link to no object, is how Tiled leaves a property unset. */
static bool is_unset(const TiledProperty *property)
{
    return (json_is(property->value, JSON_TEXT) && !property->value->text[0]) ||
           (property->is_object && json_int(property->value, 0, INT32_MAX, 0) == 0);
}

/* The first of a name hides the others, even if it is unset. */
static void add_properties(TiledMap *map, const TiledItem *object, Json *entry)
{
    PropertyCursor cursor = {0};
    TiledProperty property;
    Names seen = {0};
    for (int count = 1; item_next_property(object, &cursor, &property); count++) {
        if (count > TILED_MAX_PROPERTIES) {
            json_fail(object->own, "too many properties: the limit is %d", TILED_MAX_PROPERTIES);
            break;
        }
        bool hidden = names_find(&seen, property.name) != NAMES_NONE;
        names_add(&seen, property.name);
        Json *value = hidden || is_unset(&property) ? NULL : property_as_json(&property);
        if (!value) {
            continue;
        }
        json_set(entry, property.name, value);
        if (property.is_object && strcmp(property.name, "route") == 0) {
            ARRAY_PUSH(&map->marked.references, value);
        }
    }
    names_free(&seen);
}

static Json *make_entry(TiledMap *map, const TiledItem *object, const Outline *points, bool is_unit)
{
    const Json *own = object->own, *name = item_get(object, "name");
    Json *entry = json_make(own->file, own->line, JSON_OBJECT);
    json_reserve(own->file, own->line, 8);
    add_properties(map, object, entry);
    if (*json_text(name, "") && !json_find(entry, "name")) {
        json_set(entry, "name", json_alias(name));
    }
    TiledPoint low, high;
    outline_bounds(points, &low, &high);
    bool spreads = !item_get(object, "gid") && (!is_unit || json_find(entry, "count"));
    if (spreads && low.x < high.x && low.y < high.y) {
        const double area[] = {low.x, low.y, high.x - low.x, high.y - low.y};
        json_set(entry, "area", json_make_numbers(own, area, 4));
    } else {
        const double middle[] = {(low.x + high.x) / 2, (low.y + high.y) / 2};
        json_set(entry, "at", json_make_numbers(own, middle, 2));
    }
    return entry;
}

bool marked_objects_add(TiledMap *map, const TiledLayer *layer, const TiledItem *object,
                        Outline *scratch)
{
    const char *class_name = item_class(object);
    bool route = strcasecmp(class_name, "route") == 0, unit = strcasecmp(class_name, "unit") == 0;
    if (!route && !unit && strcasecmp(class_name, "spawner") != 0) {
        return false;
    }
    MarkedObjects *marked = &map->marked;
    if (!marked->wanted) {
        return true;
    }
    outline_of(map, layer, object, false, scratch);
    if (route) {
        add_route(map, object, scratch);
    } else {
        add_entry(map, unit ? &marked->units : &marked->spawners, unit ? "units" : "spawners", NULL,
                  make_entry(map, object, scratch, unit));
    }
    return true;
}

static void resolve_references(const TiledMap *map)
{
    const MarkedObjects *marked = &map->marked;
    for (uint32_t i = 0; i < marked->references.count; i++) {
        Json *value = marked->references.items[i];
        const char *id = id_text(map, value);
        uint32_t index = names_find(&marked->route_ids, id);
        if (index == NAMES_NONE) {
            json_fail(value, "object %s is not a route", id);
            return;
        }
        value->kind = JSON_TEXT;
        value->text = marked->route_names.items[index];
    }
}

void marked_objects_finish(TiledMap *map)
{
    MarkedObjects *marked = &map->marked;
    if (!json_failed(map->root)) {
        resolve_references(map);
    }
    names_free(&marked->route_ids);
    free(marked->route_names.items);
    free(marked->references.items);
}
