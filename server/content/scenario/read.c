/* The order in which a scenario is read. */
#include "scenario/read.h"

#include "behaviour/behaviour.h"
#include "common/integer.h"
#include "lua/script.h"
#include "rules/rules.h"
#include "scenario/overrides.h"
#include "sections/sections.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1,
    DEFAULT_TICK_RATE = 30,
    MAX_TICK_RATE = 1000
};

typedef void SectionReader(Loader *loader);

/* A JSON number cannot hold every 64-bit value, so text is taken too. */
static uint64_t read_seed(const Json *value)
{
    if (!json_is(value, JSON_TEXT)) {
        return (uint64_t)json_int(value, 0, ((int64_t)1 << 53) - 1, 0);
    }
    errno = 0;
    uint64_t seed = strtoull(value->text, NULL, 10);
    if (errno || !value->text[0] || value->text[strspn(value->text, "0123456789")]) {
        json_fail(value, "expected a whole number below 2^64, not \"%.80s\"", value->text);
    }
    return seed;
}

static void read_settings(Loader *loader)
{
    Json *root = loader->root, *format = json_get(root, "format");
    if (json_int(format, 1, INT32_MAX, FORMAT) > FORMAT) {
        json_fail(format, "this file needs a newer release: this one reads format %d", FORMAT);
    }
    json_text(json_get(root, "$schema"), NULL);
    loader->defs->description =
        arena_copy_text(loader->arena, json_text(json_get(root, "description"), ""));
    loader->defs->tick_rate =
        (uint32_t)json_int(json_get(root, "tick_rate"), 1, MAX_TICK_RATE, DEFAULT_TICK_RATE);
    loader->defs->seed = read_seed(json_get(root, "seed"));
    loader->defs->fog = json_bool(json_get(root, "fog"), false);
}

static void publish_names(Loader *loader)
{
    SimDefs *defs = loader->defs;
    defs->name_count = loader->unit_names.list.count;
    defs->names = arena_alloc(loader->arena, defs->name_count, sizeof *defs->names);
    memcpy(defs->names, loader->unit_names.list.items, defs->name_count * sizeof *defs->names);
}

static void run_readers(Loader *loader, SectionReader *const *readers, size_t count)
{
    for (size_t i = 0; i < count && !json_reader_failed(loader->reader); i++) {
        readers[i](loader);
    }
}

/* Some sections are whole only once the map's objects have joined them. */
static bool waits_for_map(const char *override)
{
    static const char *const sections[] = {"routes.", "spawners.", "units."};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (strncmp(override, sections[i], strlen(sections[i])) == 0) {
            return true;
        }
    }
    return false;
}

static void apply_overrides(Loader *loader, const ScenarioInputs *inputs, bool after_map)
{
    for (uint32_t i = 0; i < inputs->overrides.count && !json_reader_failed(loader->reader); i++) {
        if (waits_for_map(inputs->overrides.items[i]) == after_map) {
            override_apply(loader, inputs->overrides.items[i]);
        }
    }
}

static void read_sections(Loader *loader, const ScenarioInputs *inputs)
{
    static SectionReader *const up_to_map[] = {read_settings, teams_read,           terrain_read,
                                               types_read,    rules_read_obstacles, map_read};
    static SectionReader *const after_map[] = {routes_read,    language_read_names, lua_files_read,
                                               behaviour_read, rules_read_economy,  units_read,
                                               effects_read,   rules_read,          windups_check};
    loader->reader->reads_scenario = true;
    loader->built_in =
        json_parse(loader->reader, "built-in types", inputs->types.data, inputs->types.left);
    includes_read(loader);
    apply_overrides(loader, inputs, false);
    run_readers(loader, up_to_map, COUNT_OF(up_to_map));
    apply_overrides(loader, inputs, true);
    run_readers(loader, after_map, COUNT_OF(after_map));
    json_blame_misspelt_key(loader->root);
    json_refuse_unknown_keys(loader->root);
    json_refuse_unknown_keys(loader->built_in);
    if (inputs->has_seed) {
        loader->defs->seed = inputs->seed;
    }
}

static void read_first_source(Loader *loader, const ScenarioInputs *inputs)
{
    Document document = document_read(loader->reader, loader->source);
    if (json_reader_failed(loader->reader)) {
        /* The document has said why. */
    } else if (!document_is_map(&document)) {
        loader->root = document.root;
        read_sections(loader, inputs);
    } else if (inputs->allow_bare_map) {
        loader->defs->tick_rate = DEFAULT_TICK_RATE;
        map_read_document(loader, &document, NULL);
    } else {
        json_fail_line(document.file, 0,
                       "this is a map, not a scenario; name it in one, as "
                       "{\"map\": {\"file\": \"%s\"}, \"teams\": [...]}",
                       loader->source->name);
    }
    document_free(&document);
}

Json *scenario_read(ScenarioInputs *inputs, JsonReader *reader, SimDefs *defs, Arena *arena)
{
    Loader loader = {.reader = reader,
                     .sources = &inputs->sources,
                     .source = inputs->sources.list[0],
                     .defs = defs,
                     .arena = arena};
    names_add(&loader.unit_names, "");
    names_add(&loader.route_names, "");
    map_set_standard_legend(loader.legend);
    terrain_set_standard(defs);
    read_first_source(&loader, inputs);
    publish_names(&loader);
    language_publish(&loader);
    loader_release(&loader);
    return loader.root;
}
