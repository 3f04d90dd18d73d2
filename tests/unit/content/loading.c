#include "loading.h"

#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>

/* Keeps things reachable, so that only what the loader loses counts as a leak. */
static ARRAY(void *) kept;

static void *keep(void *block)
{
    cr_assert_not_null(block);
    ARRAY_PUSH(&kept, block);
    return block;
}

const char *quoted(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    cr_assert_geq(length, 0);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return keep(text);
}

const Scenario *load_with(const char *path, ScenarioOptions options)
{
    Error err;
    Scenario *scenario = scenario_load(path, &options, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    return keep(scenario);
}

const Scenario *load(const char *path)
{
    return load_with(path, (ScenarioOptions){.allow_bare_map = true});
}

static const char *without_folder(const char *text)
{
    char *copy = keep(strdup(text));
    const char *folder = temp_path("");
    for (char *at = copy; (at = strstr(at, folder));) {
        memmove(at, at + strlen(folder), strlen(at + strlen(folder)) + 1);
    }
    return copy;
}

const char *refusal_with(const char *path, ScenarioOptions options)
{
    Error err = {"it loaded"};
    scenario_free(scenario_load(path, &options, &err));
    return without_folder(err.text);
}

const char *refusal(const char *path)
{
    return refusal_with(path, (ScenarioOptions){.allow_bare_map = true});
}

const char *grid_of(const Scenario *scenario)
{
    const CellMap *map = &scenario_defs(scenario)->map;
    char *rows = keep(memory_alloc((size_t)(map->width + 1) * map->height + 1, 1)), *at = rows;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            *at++ = ".#_oB"[cell_kind(cells_at(map, x, y))];
        }
        *at++ = ' ';
    }
    return rows;
}

const char *warnings_of(const Scenario *scenario)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    ByteWriter all = {0};
    write_format(&all, "%s", "");
    for (size_t i = 0; i < count; i++) {
        write_format(&all, "%s%s", i ? "\n" : "", warnings[i]);
    }
    return without_folder(keep(all.data));
}

const SimType *type_named(const Scenario *scenario, const char *name)
{
    const SimDefs *defs = scenario_defs(scenario);
    uint32_t id = 0;
    while (id < defs->type_count && strcmp(defs->types[id].name, name) != 0) {
        id++;
    }
    cr_assert_lt(id, defs->type_count, "no type %s", name);
    return &defs->types[id];
}

void expect_same(const char *text, const char *wanted, int line)
{
    cr_expect(strcmp(text, wanted) == 0, "line %d:\n   got %s\nwanted %s", line, text, wanted);
}

void expect_part(const char *text, const char *part, int line)
{
    cr_expect(strstr(text, part), "line %d:\n   got %s\nwanted %s in it", line, text, part);
}
