/*
 * The little of Godot's extension interface that we use, as it is from Godot 4.3 on. Declaring it
 * here lets the extension build without Godot; the release check runs it in a real one.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum VariantType {
    VARIANT_NIL,
    VARIANT_BOOL,
    VARIANT_INT,
    VARIANT_FLOAT,
    VARIANT_STRING,
    VARIANT_OBJECT = 24,
    VARIANT_BYTES = 29,
    VARIANT_INT32S = 30,
    VARIANT_FLOAT32S = 32,
    VARIANT_VECTOR2S = 35,
    VARIANT_COLORS = 37
} VariantType;

/* These are opaque, and may be moved as bytes. Zero is nil, or empty. */
typedef struct Variant {
    uint64_t bytes[3];
} Variant;
typedef struct EngineValue {
    void *bytes[2]; /* a String, a StringName or a packed array */
} EngineValue;

typedef struct CallError {
    int32_t error, argument, expected;
} CallError;

typedef struct EngineClass {
    bool is_virtual, is_abstract, is_exposed;
    void *unused_before[11];
    void *(*create)(void *class_data);
    void (*destroy)(void *class_data, void *instance);
    void *unused_after[6];
} EngineClass;

typedef struct EngineProperty {
    uint32_t type;
    EngineValue *name, *class_name;
    uint32_t hint;
    EngineValue *hint_text;
    uint32_t usage;
} EngineProperty;

typedef struct EngineMethod {
    EngineValue *name;
    const void *data;
    void (*call)(const void *data, void *instance, const Variant *const *arguments, int64_t count,
                 Variant *result, CallError *error);
    void *call_with_pointers;
    uint32_t flags;
    bool has_result;
    EngineProperty *result;
    uint32_t result_metadata, argument_count;
    void *arguments, *argument_metadata;
    uint32_t default_count;
    void *defaults;
} EngineMethod;

typedef struct EngineHooks {
    uint32_t least_level;
    void *data;
    void (*start)(void *data, uint32_t level);
    void (*stop)(void *data, uint32_t level);
} EngineHooks;

enum {
    ENGINE_LEVEL_SCENE = 2,
    ENGINE_METHOD_VARARG = 1 | 16,
    ENGINE_USAGE_ANY_VARIANT = 1 << 17,
    ENGINE_INVALID_ARGUMENT = 2
};

typedef void (*EngineFunction)(void);
typedef void (*EngineConverter)(void *to, const void *from);
typedef void (*EngineDestructor)(void *value);

/* clang-format off */
#define ENGINE_FUNCTIONS(X) \
    X(void, variant_destroy, Variant *) \
    X(VariantType, variant_get_type, const Variant *) \
    X(void, variant_construct, VariantType, Variant *, const Variant *const *, int32_t, CallError *) \
    X(void, variant_call, const Variant *, const EngineValue *, const Variant *const *, int64_t, \
      Variant *, CallError *) \
    X(void, variant_get_named, const Variant *, const EngineValue *, Variant *, bool *) \
    X(void, variant_set_named, const Variant *, const EngineValue *, const Variant *, bool *) \
    X(void, variant_get_indexed, const Variant *, int64_t, Variant *, bool *, bool *) \
    X(EngineConverter, get_variant_from_type_constructor, VariantType) \
    X(EngineConverter, get_variant_to_type_constructor, VariantType) \
    X(EngineDestructor, variant_get_ptr_destructor, uint32_t) \
    X(void, string_new_with_utf8_chars, EngineValue *, const char *) \
    X(int64_t, string_to_utf8_chars, const EngineValue *, char *, int64_t) \
    X(void, string_name_new_with_latin1_chars, EngineValue *, const char *, bool) \
    X(void *, packed_byte_array_operator_index, EngineValue *, int64_t) \
    X(void *, packed_int32_array_operator_index, EngineValue *, int64_t) \
    X(void *, packed_float32_array_operator_index, EngineValue *, int64_t) \
    X(void *, packed_vector2_array_operator_index, EngineValue *, int64_t) \
    X(void *, packed_color_array_operator_index, EngineValue *, int64_t) \
    X(void *, classdb_construct_object, const EngineValue *) \
    X(void, object_set_instance, void *, const EngineValue *, void *) \
    X(void, classdb_register_extension_class2, void *, const EngineValue *, const EngineValue *, \
      const EngineClass *) \
    X(void, classdb_register_extension_class_method, void *, const EngineValue *, \
      const EngineMethod *) \
    X(void, classdb_unregister_extension_class, void *, const EngineValue *)
/* clang-format on */

typedef struct EngineInterface {
#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
} EngineInterface;
