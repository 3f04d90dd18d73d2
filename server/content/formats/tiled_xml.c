/*
 * Tiled's XML, built into the shape of its JSON. An element becomes an object and its attributes
 * become members, all of them text; ELEMENTS says where each goes. Other elements are skipped.
 */
#include "formats/parsers.h"

#include "common/integer.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ATTRIBUTES = 64,
    LISTS_PER_ELEMENT = 3,
    FEED_SIZE = 1 << 20,
    MAX_SILENT_FEEDS = 4
};

typedef enum ElementRole {
    ROLE_SKIPPED,
    ROLE_DOCUMENT,
    ROLE_MAP,
    ROLE_TEMPLATE,
    ROLE_TILESET,
    ROLE_TILE,
    ROLE_GROUP,
    ROLE_TILE_LAYER,
    ROLE_OBJECT_LAYER,
    ROLE_OBJECT,
    ROLE_PROPERTY, /* or an item of a list */
    ROLE_LEAF,
    /* These add to their parent's object instead of making one. */
    ROLE_PROPERTIES,
    ROLE_DATA,
    ROLE_CELL,
    ROLE_SHAPE
} ElementRole;

#define IN(role) (1u << ROLE_##role)

typedef struct ElementRule {
    const char *element;
    unsigned parents;
    ElementRole role;
    const char *key;  /* in the parent's object */
    int list;         /* from 1, which of the parent's arrays `key` is; 0 for a single member */
    const char *type; /* its "type" in Tiled's JSON */
} ElementRule;

static const ElementRule ELEMENTS[] = {
    {"tile", IN(DATA), ROLE_CELL, NULL, 0, NULL},
    {"map", IN(DOCUMENT), ROLE_MAP, NULL, 0, "map"},
    {"tileset", IN(DOCUMENT), ROLE_TILESET, NULL, 0, "tileset"},
    {"template", IN(DOCUMENT), ROLE_TEMPLATE, NULL, 0, "template"},
    {"tileset", IN(MAP), ROLE_TILESET, "tilesets", 2, NULL},
    {"tileset", IN(TEMPLATE), ROLE_TILESET, "tileset", 0, NULL},
    {"tile", IN(TILESET), ROLE_TILE, "tiles", 1, NULL},
    {"tileoffset", IN(TILESET), ROLE_LEAF, "tileoffset", 0, NULL},
    {"image", IN(TILE), ROLE_LEAF, "image", 0, NULL},
    {"group", IN(MAP) | IN(GROUP), ROLE_GROUP, "layers", 1, "group"},
    {"layer", IN(MAP) | IN(GROUP), ROLE_TILE_LAYER, "layers", 1, "tilelayer"},
    {"imagelayer", IN(MAP) | IN(GROUP), ROLE_LEAF, "layers", 1, "imagelayer"},
    {"objectgroup", IN(MAP) | IN(GROUP), ROLE_OBJECT_LAYER, "layers", 1, "objectgroup"},
    {"objectgroup", IN(TILE), ROLE_OBJECT_LAYER, "objectgroup", 0, NULL},
    {"object", IN(OBJECT_LAYER), ROLE_OBJECT, "objects", 1, NULL},
    {"object", IN(TEMPLATE), ROLE_OBJECT, "object", 0, NULL},
    {"data", IN(TILE_LAYER), ROLE_DATA, NULL, 0, NULL},
    {"chunk", IN(DATA), ROLE_DATA, "chunks", 1, NULL},
    {"properties",
     IN(TILE) | IN(GROUP) | IN(TILE_LAYER) | IN(OBJECT_LAYER) | IN(OBJECT) | IN(PROPERTY),
     ROLE_PROPERTIES, NULL, 0, NULL},
    {"property", IN(PROPERTIES), ROLE_PROPERTY, "properties", 1, NULL},
    {"item", IN(PROPERTY), ROLE_PROPERTY, "value", 2, NULL},
    {"polygon", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL},
    {"polyline", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL},
    {"ellipse", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL},
    {"capsule", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL},
    {"point", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL},
    {"text", IN(OBJECT), ROLE_SHAPE, NULL, 0, NULL}};

typedef struct Element {
    ElementRole role;
    Json *object;
    JsonTail lists[LISTS_PER_ELEMENT];
} Element;

typedef struct XmlReader {
    XML_Parser parser;
    const JsonFile *file;
    uint32_t lines_skipped;
    int silent_feeds; /* since expat last reported a start tag or text */
    Json *root;
    Element open[JSON_MAX_DEPTH + 1];
    uint32_t depth;
    ByteWriter text; /* inside the open <data>, <chunk> or <property> */
    uint32_t text_line;
} XmlReader;

static uint32_t line_of(const XmlReader *xml)
{
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return (uint32_t)XML_GetCurrentLineNumber64(xml->parser) + xml->lines_skipped;
#else
    return (uint32_t)XML_GetCurrentLineNumber(xml->parser) + xml->lines_skipped;
#endif
}

static const char *attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static void set_attributes(const XmlReader *xml, Json *object, const char **attributes)
{
    uint32_t line = line_of(xml);
    for (; *attributes && json_reserve(xml->file, line, 1); attributes += 2) {
        const char *key = arena_copy_text(&xml->file->reader->arena, attributes[0]);
        json_set(object, key, json_make_text(xml->file, line, attributes[1]));
        if (object->count > MAX_ATTRIBUTES) {
            json_fail(object, "too many attributes: the limit is %d", MAX_ATTRIBUTES);
        }
    }
}

/* "0,0 16,8" becomes [{"x": 0, "y": 0}, {"x": 16, "y": 8}]. */
static void add_points(Json *array, const char *text)
{
    JsonTail points = json_tail(array);
    while (*(text += strspn(text, " ")) && json_reserve(array->file, array->line, 3)) {
        char *comma, *end = NULL;
        double x = strtod(text, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : 0;
        if (comma == text || !end || end == comma + 1 || !isfinite(x) || !isfinite(y)) {
            json_fail(array, "expected points such as \"0,0 16,8\", not \"%.20s\"", text);
            return;
        }
        Json *point = json_append(&points, NULL, json_make(array->file, array->line, JSON_OBJECT));
        json_set(point, "x", json_make_number(array, x));
        json_set(point, "y", json_make_number(array, y));
        text = end;
    }
}

static void add_shape(const XmlReader *xml, Json *object, const char *shape,
                      const char **attributes)
{
    bool has_points = strncmp(shape, "poly", 4) == 0;
    Json *value = json_make(xml->file, line_of(xml), has_points ? JSON_ARRAY : JSON_BOOL);
    json_set(object, shape, value);
    if (has_points) {
        add_points(value, attribute(attributes, "points", ""));
    } else {
        value->truth = true;
    }
}

static Json *add_object(XmlReader *xml, Element *parent, const ElementRule *rule)
{
    uint32_t line = line_of(xml);
    Json *object = json_make(xml->file, line, JSON_OBJECT);
    if (!rule->key) {
        return xml->root = object;
    }
    if (!rule->list) {
        return json_set(parent->object, rule->key, object);
    }
    JsonTail *list = &parent->lists[rule->list];
    if (!list->parent) {
        list->parent = json_make(xml->file, line, JSON_ARRAY);
        json_set(parent->object, rule->key, list->parent);
    }
    return json_append(list, NULL, object);
}

static bool holds_text(ElementRole role)
{
    return role == ROLE_DATA || role == ROLE_PROPERTY;
}

static Element open_element(XmlReader *xml, Element *parent, const ElementRule *rule,
                            const char **attributes)
{
    Element element = {.role = rule->role, .object = parent->object};
    if (rule->role == ROLE_CELL) {
        write_format(&xml->text, "%s,", attribute(attributes, "gid", "0"));
        return element;
    }
    if (rule->role == ROLE_SHAPE) {
        add_shape(xml, element.object, rule->element, attributes);
        return element;
    }
    if (rule->role < ROLE_PROPERTIES || rule->key) {
        element.object = add_object(xml, parent, rule);
    }
    if (holds_text(rule->role)) {
        xml->text.size = 0;
        xml->text_line = line_of(xml);
    }
    set_attributes(xml, element.object, attributes);
    if (rule->type) {
        json_set(element.object, "type",
                 json_make_text(xml->file, element.object->line, rule->type));
    }
    return element;
}

static const ElementRule *find_rule(const char *name, ElementRole parent)
{
    for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++) {
        if ((ELEMENTS[i].parents >> parent & 1) && strcmp(ELEMENTS[i].element, name) == 0) {
            return &ELEMENTS[i];
        }
    }
    return NULL;
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes)
{
    XmlReader *xml = context;
    xml->silent_feeds = 0;
    Element *parent = &xml->open[xml->depth];
    const ElementRule *rule = find_rule(name, parent->role);
    if (xml->depth == JSON_MAX_DEPTH) {
        json_fail_line(xml->file, line_of(xml), "nested too deeply: the limit is %d levels",
                       JSON_MAX_DEPTH);
    } else if (xml->depth == 0 && !rule) {
        json_fail_line(xml->file, line_of(xml),
                       "this is not one of Tiled's files: it starts with <%.40s>", name);
    }
    size_t values = rule && rule->role != ROLE_CELL ? 2 : 0;
    if (!json_reserve(xml->file, line_of(xml), values)) {
        XML_StopParser(xml->parser, XML_FALSE);
        return;
    }
    xml->open[++xml->depth] = rule ? open_element(xml, parent, rule, attributes) : (Element){0};
}

static void XMLCALL on_end(void *context, const char *name)
{
    (void)name;
    XmlReader *xml = context;
    if (xml->file->reader->failed) {
        return;
    }
    const Element *element = &xml->open[xml->depth--];
    if (!holds_text(element->role)) {
        return;
    }
    /* A property of several lines is written inside its element. */
    Json *object = element->object;
    bool is_data = element->role == ROLE_DATA;
    if (is_data || (!json_find(object, "value") && !json_find(object, "properties"))) {
        write_u8(&xml->text, '\0');
        const char *text = xml->text.failed ? "" : (const char *)xml->text.data;
        text = is_data || text[strspn(text, " \t\n")] ? text : "";
        json_set(object, is_data ? "data" : "value",
                 json_make_text(xml->file, xml->text_line, text));
    }
    xml->text.size = 0;
}

static void XMLCALL on_text(void *context, const char *text, int length)
{
    XmlReader *xml = context;
    xml->silent_feeds = 0;
    if (holds_text(xml->open[xml->depth].role)) {
        write_bytes(&xml->text, text, (size_t)length);
    }
}

/* Old maps name a DTD, which is never fetched. Declarations of their own could expand for ever. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    XmlReader *xml = context;
    if (has_declarations) {
        json_fail_line(xml->file, line_of(xml),
                       "a DOCTYPE with entity or other declarations is not allowed");
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

/* In parts, since expat takes in a whole tag, however many attributes, before it reports any. */
static void feed(XmlReader *xml, const char *text, size_t left)
{
    for (bool last = false; !last && !xml->file->reader->failed;) {
        last = left <= FEED_SIZE;
        size_t size = last ? left : FEED_SIZE;
        if (xml->silent_feeds++ == MAX_SILENT_FEEDS) {
            json_fail_line(xml->file, line_of(xml),
                           "this tag or comment is too long: keep it under 1 MiB");
        } else if (!XML_Parse(xml->parser, text, (int)size, last)) {
            json_fail_line(xml->file, line_of(xml), "bad XML: %s",
                           XML_ErrorString(XML_GetErrorCode(xml->parser)));
        }
        text += size;
        left -= size;
    }
}

Json *tiled_parse_xml(const JsonFile *file, Text text)
{
    /* A file saved in another encoding keeps its old declaration, which must not be believed. */
    XmlReader xml = {.parser = XML_ParserCreate(text.marked ? "UTF-8" : NULL), .file = file};
    if (!xml.parser) {
        json_fail_line(file, 0, "out of memory");
        return NULL;
    }
    xml.open[0].role = ROLE_DOCUMENT;
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);

    /* XML allows no blank before the declaration, but pasting leaves some. */
    size_t blanks = strspn(text.data, " \t\n");
    for (size_t i = 0; i < blanks; i++) {
        xml.lines_skipped += text.data[i] == '\n';
    }
    feed(&xml, text.data + blanks, text.size - blanks);
    XML_ParserFree(xml.parser);
    writer_free(&xml.text);
    return file->reader->failed ? NULL : xml.root;
}
