/* Values on their way between C and GDScript. */
#pragma once

#include "engine.h"

#include <stddef.h>

extern EngineInterface engine;

/* False if this Godot lacks a function. */
bool engine_load(EngineFunction (*find)(const char *name));

/* `text` must outlive it. */
EngineValue name_create(const char *text);
void name_destroy(EngineValue *name);

Variant from_bool(bool value);
Variant from_int(int64_t value);
Variant from_float(double value);
Variant from_text(const char *text);
/* A packed array of `count` items, to be written through `items`. That is NULL if there are none.
 */
Variant packed_create(VariantType type, size_t count, void **items);
Variant from_items(VariantType type, const void *items, size_t count);

/* Sets a property of an object, and destroys the value. */
void set_property(const Variant *object, const char *name, Variant value);
/* Calls a method that takes a count and returns a list. */
Variant call_with_count(const Variant *object, const char *method, size_t count);
Variant item_at(const Variant *list, size_t index);

enum {
    MAX_BORROWED = 32
};

/* Reads the arguments of one call, and keeps what they point to until it ends. */
typedef struct ArgumentReader {
    const Variant *const *arguments;
    int64_t count, next;
    bool failed; /* one was missing or of the wrong type, or memory ran out */
    void *borrowed[MAX_BORROWED];
    int borrowed_count;
    Variant property;
} ArgumentReader;

const Variant *next_argument(ArgumentReader *reader);
/* Valid until the next one is read. */
const Variant *get_property(ArgumentReader *reader, const Variant *object, const char *name);

int64_t to_int(ArgumentReader *reader, const Variant *value);
double to_float(ArgumentReader *reader, const Variant *value);
/* NULL for an empty text, which is how the library is asked for a default. */
const char *to_text(ArgumentReader *reader, const Variant *value);
const void *to_items(ArgumentReader *reader, const Variant *value, VariantType type,
                     uint32_t *count);

void reader_finish(ArgumentReader *reader);
