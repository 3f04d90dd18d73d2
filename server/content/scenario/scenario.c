#include "content/scenario.h"

#include "platform/files.h"
#include "scenario/digest.h"
#include "scenario/read.h"
#include "scenarios/built_in.h"
#include "json/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Scenario {
    SimDefs defs;
    Arena arena;
    const char *name;
    ARRAY(const char *) warnings, files;
    ByteWriter bundle;
    ScenarioDigest digest;
};

static const char *copy_without_extension(Arena *arena, const char *name)
{
    char *copy = arena_copy_text(arena, name), *dot = strrchr(copy, '.');
    if (dot && dot != copy) {
        *dot = '\0';
    }
    return copy;
}

static void keep_names_and_warnings(Scenario *scenario, const ScenarioInputs *inputs,
                                    const JsonReader *reader)
{
    Arena *arena = &scenario->arena;
    scenario->name = copy_without_extension(arena, inputs->sources.list[0]->name);
    for (uint32_t i = 0; i < reader->warnings.count; i++) {
        ARRAY_PUSH(&scenario->warnings, arena_copy_text(arena, reader->warnings.items[i]));
    }
    for (uint32_t i = 0; i < inputs->sources.count; i++) {
        const SourceFile *source = inputs->sources.list[i];
        if (source->owned) {
            ARRAY_PUSH(&scenario->files, arena_copy_text(arena, source->path));
        }
    }
}

/* Frees the inputs. `ready` is false if gathering them failed, and `err` says why already. */
static Scenario *make(ScenarioInputs *inputs, bool ready, Error *err)
{
    Scenario *scenario = memory_alloc(1, sizeof *scenario);
    JsonReader *reader = json_reader_create();
    Json *root = ready ? scenario_read(inputs, reader, &scenario->defs, &scenario->arena) : NULL;
    bool ok = ready && json_reader_check(reader, err);
    if (ok) {
        keep_names_and_warnings(scenario, inputs, reader);
        scenario->digest = digest_make(inputs, root);
    }
    size_t value_count = reader->value_count;
    json_reader_destroy(reader);
    if (ok) {
        inputs_pack(inputs, &scenario->bundle);
    }
    inputs_free(inputs);
    if (value_count > 10000) {
        memory_return_unused(); /* its JSON took many times the memory of its units */
    }
    if (!ok) {
        scenario_free(scenario);
        return NULL;
    }
    return scenario;
}

static ScenarioInputs inputs_with_our_types(void)
{
    return (ScenarioInputs){.types = reader_over(BUILT_IN_TYPES.bytes, BUILT_IN_TYPES.size)};
}

static bool take_options(ScenarioInputs *inputs, const ScenarioOptions *options, Error *err)
{
    inputs->sources.folder = options->folder;
    inputs->sources.given = options->files;
    inputs->sources.given_count = options->file_count;
    inputs->allow_bare_map = options->allow_bare_map;
    inputs->has_seed = options->seed != NULL;
    inputs->seed = options->seed ? *options->seed : 0;
    for (size_t i = 0; i < options->override_count; i++) {
        if (i == INPUTS_MAX_OVERRIDES || strlen(options->overrides[i]) >= INPUTS_OVERRIDE_SIZE) {
            return FAIL(err, "the limit is %d overrides of %d bytes each", INPUTS_MAX_OVERRIDES,
                        INPUTS_OVERRIDE_SIZE - 1);
        }
        ARRAY_PUSH(&inputs->overrides, options->overrides[i]);
    }
    return true;
}

static void add_demo(Sources *sources, const BuiltInFile *demo)
{
    sources_add(sources, demo->name, demo->bytes, demo->size);
    char name[64];
    snprintf(name, sizeof name, "%s.lua", demo->name);
    for (const BuiltInFile *script = BUILT_IN_SCRIPTS; script->name; script++) {
        if (strcmp(script->name, name) == 0) {
            sources_add(sources, name, script->bytes, script->size);
        }
    }
}

/* A word with no slash or dot that names no file was probably meant for a demo. */
static bool open_demo(Sources *sources, const char *name, Error *err)
{
    char names[256];
    ByteWriter list = writer_over(names, sizeof names);
    for (const BuiltInFile *demo = BUILT_IN_DEMOS; demo->name; demo++) {
        if (strcmp(demo->name, name) == 0) {
            add_demo(sources, demo);
            return true;
        }
        write_format(&list, "%s%s", list.size ? ", " : "", demo->name);
    }
    return FAIL(err, "%s: no such file or demo (the demos: %s)", name, names);
}

static bool open_file_or_demo(Sources *sources, const char *name, Error *err)
{
    const char *folder = sources->folder && !platform_path_is_absolute(name) ? sources->folder : "";
    char *path = arena_alloc(&sources->arena, strlen(folder) + strlen(name) + 2, 1);
    sprintf(path, "%s%s%s", folder, *folder ? "/" : "", name);
    bool exists = sources->given_count > 0
                      ? scenario_find_file(sources->given, sources->given_count, path) != NULL
                      : platform_file_kind(path, NULL) == FILE_KIND_REGULAR;
    if (!strpbrk(name, "/.") && !exists) {
        return open_demo(sources, name, err);
    }
    return sources_open_first(sources, path, err) != NULL;
}

Scenario *scenario_load(const char *path, const ScenarioOptions *options, Error *err)
{
    ScenarioInputs inputs = inputs_with_our_types();
    bool ready = (!options || take_options(&inputs, options, err)) &&
                 open_file_or_demo(&inputs.sources, path, err);
    return make(&inputs, ready, err);
}

Scenario *scenario_parse(const char *text, Error *err)
{
    ScenarioInputs inputs = inputs_with_our_types();
    const SourceFile *source = sources_add(&inputs.sources, "scenario", text, strlen(text));
    bool ready = source->size <= SOURCE_MAX_BYTES ||
                 FAIL(err, "scenario: too large: the limit is %d MiB", SOURCE_MAX_BYTES >> 20);
    return make(&inputs, ready, err);
}

Scenario *scenario_read_bundle(ByteReader *in, Error *err)
{
    ScenarioInputs inputs = {0};
    return make(&inputs, inputs_unpack(&inputs, in, err), err);
}

void scenario_write_bundle(const Scenario *scenario, ByteWriter *out)
{
    out->failed |= scenario->bundle.failed;
    write_bytes(out, scenario->bundle.data, scenario->bundle.size);
}

void scenario_free(Scenario *scenario)
{
    if (!scenario) {
        return;
    }
    arena_free(&scenario->arena);
    free(scenario->warnings.items);
    free(scenario->files.items);
    free(scenario->digest.steps.items);
    writer_free(&scenario->bundle);
    free(scenario);
}

const SimDefs *scenario_defs(const Scenario *scenario)
{
    return &scenario->defs;
}

const char *scenario_name(const Scenario *scenario)
{
    return scenario->name;
}

const char *const *scenario_warnings(const Scenario *scenario, size_t *count)
{
    *count = scenario->warnings.count;
    return scenario->warnings.items;
}

const char *const *scenario_files(const Scenario *scenario, size_t *count)
{
    *count = scenario->files.count;
    return scenario->files.items;
}

bool scenario_same_files(const Scenario *a, const Scenario *b)
{
    return a->digest.files == b->digest.files;
}

static uint64_t hash_past_steps(const Scenario *scenario, uint32_t tick)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < scenario->digest.steps.count; i++) {
        const StepDigest *step = &scenario->digest.steps.items[i];
        hash += step->seconds * scenario->defs.tick_rate < tick + 0.5 ? step->hash : 0;
    }
    return hash;
}

const char *scenario_past_difference(const Scenario *a, const Scenario *b, uint32_t tick)
{
    for (size_t i = 0; i < START_KEY_COUNT; i++) {
        if (a->digest.start[i] != b->digest.start[i]) {
            return START_KEYS[i];
        }
    }
    return hash_past_steps(a, tick) != hash_past_steps(b, tick) ? "script" : NULL;
}

const char *scenario_demo_name(size_t index)
{
    const BuiltInFile *demo = BUILT_IN_DEMOS;
    for (; demo->name && index > 0; index--) {
        demo++;
    }
    return demo->name;
}
