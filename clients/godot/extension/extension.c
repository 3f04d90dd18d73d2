/* Registers MusterNative with Godot. */
#include "bulk.h"
#include "generated.h"

#include <stdlib.h>

#ifdef _WIN32
#define ENTRY_POINT __declspec(dllexport)
#else
#define ENTRY_POINT MUSTER_API
#endif

static EngineValue class_name, parent_name;

static void *create(void *class_data)
{
    (void)class_data;
    NativeClient *self = calloc(1, sizeof *self);
    void *object = self ? engine.classdb_construct_object(&parent_name) : NULL;
    if (self) {
        engine.object_set_instance(object, &class_name, self);
    }
    return object;
}

static void destroy(void *class_data, void *instance)
{
    (void)class_data;
    NativeClient *self = instance;
    muster_close(self->client);
    free(self->units);
    free(self);
}

static void call(const void *data, void *instance, const Variant *const *arguments, int64_t count,
                 Variant *result, CallError *error)
{
    const NativeMethod *method = data;
    NativeClient *self = instance;
    ArgumentReader in = {.arguments = arguments, .count = count};
    if (self->client || !method->needs_client) {
        *result = method->call(self, &in);
    }
    reader_finish(&in);
    if (in.failed) {
        *error = (CallError){ENGINE_INVALID_ARGUMENT, in.next ? (int32_t)in.next - 1 : 0, 0};
    }
}

static void register_methods(void *library, const NativeMethod *methods)
{
    EngineValue empty = {0};
    EngineProperty result = {.name = &empty,
                             .class_name = &empty,
                             .hint_text = &empty,
                             .usage = ENGINE_USAGE_ANY_VARIANT};
    for (const NativeMethod *method = methods; method->name; method++) {
        EngineValue name = name_create(method->name);
        EngineMethod info = {&name,
                             method,
                             call,
                             .flags = ENGINE_METHOD_VARARG,
                             .has_result = true,
                             .result = &result};
        engine.classdb_register_extension_class_method(library, &class_name, &info);
        name_destroy(&name);
    }
}

static void start(void *library, uint32_t level)
{
    if (level == ENGINE_LEVEL_SCENE) {
        class_name = name_create("MusterNative");
        parent_name = name_create("RefCounted");
        EngineClass info = {.is_exposed = true, .create = create, .destroy = destroy};
        engine.classdb_register_extension_class2(library, &class_name, &parent_name, &info);
        register_methods(library, GENERATED_METHODS);
        register_methods(library, BULK_METHODS);
    }
}

static void stop(void *library, uint32_t level)
{
    if (level == ENGINE_LEVEL_SCENE) {
        engine.classdb_unregister_extension_class(library, &class_name);
        name_destroy(&class_name);
        name_destroy(&parent_name);
    }
}

ENTRY_POINT bool muster_godot_init(EngineFunction (*find)(const char *), void *library,
                                   EngineHooks *hooks);

bool muster_godot_init(EngineFunction (*find)(const char *), void *library, EngineHooks *hooks)
{
    *hooks = (EngineHooks){ENGINE_LEVEL_SCENE, library, start, stop};
    return engine_load(find);
}
