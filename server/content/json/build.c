/* Making values and putting them together. */
#include "json/internal.h"

#include <string.h>

Json *json_make(const JsonFile *file, uint32_t line, JsonKind kind)
{
    Json *value = arena_alloc(&file->reader->arena, 1, sizeof *value);
    value->file = file;
    value->line = line;
    value->kind = kind;
    return value;
}

Json *json_make_text(const JsonFile *file, uint32_t line, const char *text)
{
    Json *value = json_make(file, line, JSON_TEXT);
    value->text = arena_copy_text(&file->reader->arena, text);
    return value;
}

Json *json_make_number(const Json *origin, double number)
{
    Json *value = json_make(origin->file, origin->line, JSON_NUMBER);
    value->number = number;
    return value;
}

Json *json_make_numbers(const Json *origin, const double *numbers, size_t count)
{
    JsonTail array = {.parent = json_make(origin->file, origin->line, JSON_ARRAY)};
    for (size_t i = 0; i < count; i++) {
        json_append(&array, NULL, json_make_number(origin, numbers[i]));
    }
    return array.parent;
}

JsonTail json_tail(Json *parent)
{
    Json *last = parent->first;
    while (last && last->next) {
        last = last->next;
    }
    return (JsonTail){parent, last};
}

Json *json_append(JsonTail *tail, const char *key, Json *value)
{
    value->key = key;
    value->next = NULL;
    if (!value->parent) {
        value->parent = tail->parent;
    }
    *(tail->last ? &tail->last->next : &tail->parent->first) = value;
    tail->last = value;
    tail->parent->count++;
    return value;
}

Json *json_set(Json *object, const char *key, Json *value)
{
    Json **link = &object->first;
    while (*link && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    object->count += !*link;
    value->key = key;
    value->parent = object;
    value->next = *link ? (*link)->next : NULL;
    *link = value;
    return value;
}

Json *json_alias(const Json *value)
{
    Json *alias = json_make(value->file, value->line, value->kind);
    *alias = *value;
    return alias;
}
