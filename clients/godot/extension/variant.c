#include "variant.h"

#include <stdlib.h>
#include <string.h>

enum {
    VARIANT_STRING_NAME = 21
};

EngineInterface engine;

bool engine_load(EngineFunction (*find)(const char *name))
{
    bool found = true;
#define LOAD(result, name, ...) \
    found = found && (engine.name = (result(*)(__VA_ARGS__))find(#name)) != NULL;
    ENGINE_FUNCTIONS(LOAD)
#undef LOAD
    return found;
}

EngineValue name_create(const char *text)
{
    EngineValue name = {0};
    engine.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

void name_destroy(EngineValue *name)
{
    engine.variant_get_ptr_destructor(VARIANT_STRING_NAME)(name);
}

static Variant wrap(VariantType type, const void *value)
{
    Variant variant = {0};
    engine.get_variant_from_type_constructor(type)(&variant, value);
    return variant;
}

static Variant wrap_and_destroy(VariantType type, EngineValue *value)
{
    Variant variant = wrap(type, value);
    engine.variant_get_ptr_destructor(type)(value);
    return variant;
}

Variant from_bool(bool value)
{
    return wrap(VARIANT_BOOL, &value);
}

Variant from_int(int64_t value)
{
    return wrap(VARIANT_INT, &value);
}

Variant from_float(double value)
{
    return wrap(VARIANT_FLOAT, &value);
}

Variant from_text(const char *text)
{
    EngineValue string = {0};
    engine.string_new_with_utf8_chars(&string, text ? text : "");
    return wrap_and_destroy(VARIANT_STRING, &string);
}

static Variant call_method(const Variant *object, const char *method, const Variant *argument)
{
    EngineValue name = name_create(method);
    Variant result = {0};
    engine.variant_call(object, &name, &argument, argument != NULL, &result, &(CallError){0});
    name_destroy(&name);
    return result;
}

Variant call_with_count(const Variant *object, const char *method, size_t count)
{
    Variant argument = from_int((int64_t)count);
    return call_method(object, method, &argument);
}

Variant item_at(const Variant *list, size_t index)
{
    Variant item = {0};
    engine.variant_get_indexed(list, (int64_t)index, &item, &(bool){0}, &(bool){0});
    return item;
}

static size_t item_size(VariantType type)
{
    return type == VARIANT_BYTES      ? 1
           : type == VARIANT_VECTOR2S ? 8
           : type == VARIANT_COLORS   ? 16
                                      : 4;
}

static void *first_item(VariantType type, EngineValue *array)
{
    switch (type) {
    case VARIANT_BYTES:
        return engine.packed_byte_array_operator_index(array, 0);
    case VARIANT_INT32S:
        return engine.packed_int32_array_operator_index(array, 0);
    case VARIANT_FLOAT32S:
        return engine.packed_float32_array_operator_index(array, 0);
    case VARIANT_VECTOR2S:
        return engine.packed_vector2_array_operator_index(array, 0);
    default:
        return engine.packed_color_array_operator_index(array, 0);
    }
}

Variant packed_create(VariantType type, size_t count, void **items)
{
    Variant sized = {0};
    EngineValue array = {0};
    engine.variant_construct(type, &sized, NULL, 0, &(CallError){0});
    call_with_count(&sized, "resize", count);
    engine.get_variant_to_type_constructor(type)(&array, &sized);
    /* While it has two owners, asking for its items would copy them. */
    engine.variant_destroy(&sized);
    *items = count ? first_item(type, &array) : NULL;
    return wrap_and_destroy(type, &array);
}

Variant from_items(VariantType type, const void *items, size_t count)
{
    void *copy;
    Variant array = packed_create(type, items ? count : 0, &copy);
    if (copy && items) {
        memcpy(copy, items, count * item_size(type));
    }
    return array;
}

void set_property(const Variant *object, const char *name, Variant value)
{
    EngineValue key = name_create(name);
    engine.variant_set_named(object, &key, &value, &(bool){0});
    name_destroy(&key);
    engine.variant_destroy(&value);
}

const Variant *next_argument(ArgumentReader *reader)
{
    static const Variant NIL;
    reader->failed |= reader->next >= reader->count;
    return reader->failed ? &NIL : reader->arguments[reader->next++];
}

const Variant *get_property(ArgumentReader *reader, const Variant *object, const char *name)
{
    EngineValue key = name_create(name);
    engine.variant_destroy(&reader->property);
    engine.variant_get_named(object, &key, &reader->property, &(bool){0});
    name_destroy(&key);
    return &reader->property;
}

static bool unwrap(ArgumentReader *reader, const Variant *value, VariantType type, void *into)
{
    reader->failed |= engine.variant_get_type(value) != type;
    if (!reader->failed) {
        engine.get_variant_to_type_constructor(type)(into, value);
    }
    return !reader->failed;
}

int64_t to_int(ArgumentReader *reader, const Variant *value)
{
    if (engine.variant_get_type(value) == VARIANT_BOOL) {
        bool truth = false;
        unwrap(reader, value, VARIANT_BOOL, &truth);
        return truth;
    }
    int64_t number = 0;
    unwrap(reader, value, VARIANT_INT, &number);
    return number;
}

double to_float(ArgumentReader *reader, const Variant *value)
{
    if (engine.variant_get_type(value) == VARIANT_INT) {
        return (double)to_int(reader, value);
    }
    double number = 0;
    unwrap(reader, value, VARIANT_FLOAT, &number);
    return number;
}

static void *borrow(ArgumentReader *reader, size_t size)
{
    void *memory = reader->borrowed_count < MAX_BORROWED ? calloc(size, 1) : NULL;
    if (memory) {
        reader->borrowed[reader->borrowed_count++] = memory;
    }
    reader->failed |= !memory;
    return memory;
}

const char *to_text(ArgumentReader *reader, const Variant *value)
{
    EngineValue string = {0};
    if (!unwrap(reader, value, VARIANT_STRING, &string)) {
        return NULL;
    }
    int64_t size = engine.string_to_utf8_chars(&string, NULL, 0);
    char *text = size ? borrow(reader, (size_t)size + 1) : NULL;
    engine.string_to_utf8_chars(&string, text, size);
    engine.variant_get_ptr_destructor(VARIANT_STRING)(&string);
    return text;
}

const void *to_items(ArgumentReader *reader, const Variant *value, VariantType type,
                     uint32_t *count)
{
    EngineValue array = {0};
    if (!unwrap(reader, value, type, &array)) {
        return NULL;
    }
    Variant length = call_method(value, "size", NULL);
    *count = (uint32_t)to_int(reader, &length);
    void *items = *count ? borrow(reader, *count * item_size(type)) : NULL;
    if (items) {
        memcpy(items, first_item(type, &array), *count * item_size(type));
    }
    engine.variant_get_ptr_destructor(type)(&array);
    return items;
}

void reader_finish(ArgumentReader *reader)
{
    while (reader->borrowed_count > 0) {
        free(reader->borrowed[--reader->borrowed_count]);
    }
    engine.variant_destroy(&reader->property);
}
