/*
 * Steps and filters that Lua gives during a match. A table becomes the JSON that a scenario would
 * have for it, and goes through the same readers, so the two cannot come to differ.
 */
#include "lua/script.h"

#include "common/text.h"
#include "rules/language.h"
#include "sandbox/sandbox.h"
#include "json/internal.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NESTING = 8,
    MAX_VALUES = 200000,
    VALUE_WORK = 2,
    TABLE_WORK = 16,
    CELLS_A_UNIT_OF_WORK = 4
};

typedef struct LuaReader {
    Loader loader;
    SimDefs defs; /* a copy, since readers note things there and other threads have the real one */
    JsonFile file;
    Arena arena;

    /* Of the table that is being converted. */
    lua_State *lua;
    const char *verb;
    bool quick; /* without looking for what a missing key may be misspelt as */
    uint32_t values;
    int64_t work;
} LuaReader;

/* Every row of the definitions' tables begins with its name. */
static void add_names(Names *names, const void *rows, size_t row_size, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const char *name;
        memcpy(&name, (const char *)rows + i * row_size, sizeof name);
        names_add(names, name ? name : "");
    }
}

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the rows may be the names themselves */
#define ADD_NAMES(names, rows, count) add_names(names, rows, sizeof *(rows), count)

static void *create(const SimDefs *defs)
{
    LuaReader *reader = memory_alloc(1, sizeof *reader);
    Loader *loader = &reader->loader;
    const SimLanguage *language = &defs->language;
    LanguageTables *tables = &loader->language;
    reader->defs = *defs;
    *loader = (Loader){json_reader_create(), .defs = &reader->defs, .arena = &reader->arena,
                       .in_match = true};
    reader->file.reader = loader->reader;
    ADD_NAMES(&loader->team_names, defs->teams, defs->team_count);
    ADD_NAMES(&loader->type_names, defs->types, defs->type_count);
    ADD_NAMES(&loader->route_names, defs->routes, defs->route_count);
    ADD_NAMES(&loader->unit_names, defs->names, defs->name_count);
    ADD_NAMES(&tables->tags, language->tags.items, language->tags.count);
    ADD_NAMES(&tables->damage_kinds, language->damage_kinds.items, language->damage_kinds.count);
    ADD_NAMES(&tables->signals, language->signals.items, language->signals.count);
    ADD_NAMES(&tables->signals_sent, language->signals.items, language->signals.count);
    ADD_NAMES(&tables->var_names, language->vars.items, language->declared_vars);
    ADD_NAMES(&tables->statuses, language->statuses.items, language->statuses.count);
    ADD_NAMES(&tables->abilities, language->abilities.items, language->abilities.count);
    ADD_NAMES(&tables->functions, language->lua->functions.items, language->lua->functions.count);
    for (uint32_t i = 0; i < language->declared_vars; i++) {
        ARRAY_PUSH(&tables->vars, language->vars.items[i]);
    }
    return reader;
}

static void forget(void *data)
{
    LuaReader *reader = data;
    JsonReader *json = reader->loader.reader;
    arena_free(&reader->arena);
    arena_free(&json->arena);
    json->hints.count = json->warnings.count = 0;
}

static void destroy(void *data)
{
    LuaReader *reader = data;
    arena_free(&reader->arena);
    json_reader_destroy(reader->loader.reader);
    loader_release(&reader->loader);
    free(reader);
}

static _Noreturn void refuse(const LuaReader *reader, const char *key, const char *problem)
{
    sandbox_fail(reader->lua, "%s: %.80s%s%s", reader->verb, key ? key : "", key ? ": " : "",
                 problem);
}

static Json *convert(LuaReader *reader, const char *key, uint32_t depth);

/* In order of key, so that neither a mistake nor a condition's work depends on Lua's order. */
static void insert_member(Json *object, const char *key, Json *member)
{
    Json **link = &object->first;
    while (*link && strcmp((*link)->key, key) < 0) {
        link = &(*link)->next;
    }
    member->key = key;
    member->parent = object;
    member->next = *link;
    *link = member;
    object->count++;
}

static Json *convert_object(LuaReader *reader, const char *key, uint32_t depth)
{
    lua_State *lua = reader->lua;
    Json *object = json_make(&reader->file, 0, JSON_OBJECT);
    object->opaque = reader->quick;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || object->count == SIM_MAX_VARS) {
            refuse(reader, key, "expected a list, or a table of a few named values");
        }
        const char *name = lua_tostring(lua, -2);
        insert_member(object, name, convert(reader, name, depth + 1));
    }
    return object;
}

/* An empty table is a list, so that the result of a search that found nobody is not a filter. */
static Json *convert_table(LuaReader *reader, const char *key, uint32_t depth)
{
    lua_State *lua = reader->lua;
    if (depth == MAX_NESTING) {
        refuse(reader, key, "these tables are nested too deeply");
    }
    if (lua_getmetatable(lua, -1)) {
        refuse(reader, key, "this cannot stand here: of a unit, give its id or its at");
    }
    sandbox_need_stack(lua, 4);
    reader->work += TABLE_WORK;
    if (depth == 0 || lua_rawlen(lua, -1) == 0) {
        Json *object = convert_object(reader, key, depth);
        object->kind = depth == 0 || object->count ? JSON_OBJECT : JSON_ARRAY;
        return object;
    }
    JsonTail list = {.parent = json_make(&reader->file, 0, JSON_ARRAY)};
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        json_append(&list, NULL, convert(reader, key, depth + 1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return list.parent;
}

static Json *convert_text(LuaReader *reader, const char *key)
{
    size_t size;
    Json *value = json_make(&reader->file, 0, JSON_TEXT);
    value->text = lua_tolstring(reader->lua, -1, &size);
    reader->work += (int64_t)size / 8;
    if (strlen(value->text) < size || !utf8_is_valid(value->text)) {
        refuse(reader, key, "this is not text in UTF-8");
    }
    return value;
}

/* The value on top of the stack, which stays there. Its keys and texts are borrowed. */
static Json *convert(LuaReader *reader, const char *key, uint32_t depth)
{
    lua_State *lua = reader->lua;
    int type = lua_type(lua, -1);
    reader->work += VALUE_WORK;
    if (++reader->values > MAX_VALUES || reader->work > 8 * MAX_VALUES) {
        refuse(reader, NULL, "this has too many values for one step");
    }
    if (type == LUA_TTABLE) {
        return convert_table(reader, key, depth);
    }
    if (type == LUA_TSTRING) {
        return convert_text(reader, key);
    }
    Json *value = json_make(&reader->file, 0, type == LUA_TNUMBER ? JSON_NUMBER : JSON_BOOL);
    if (type == LUA_TBOOLEAN) {
        value->truth = lua_toboolean(lua, -1);
        /* A table cannot hold nil, and only `say` tells a team of null from none. */
        value->kind = !value->truth && key && strcmp(key, "team") == 0 ? JSON_NULL : JSON_BOOL;
    } else if (type != LUA_TNUMBER) {
        refuse(reader, key, "a function cannot stand here");
    } else if (!isfinite(value->number = lua_tonumber(lua, -1))) {
        refuse(reader, key, "this is not a finite number");
    }
    return value;
}

static bool all_keys_are_known(const Json *value)
{
    for (const Json *child = json_count(value) ? value->first : NULL; child; child = child->next) {
        if ((child->key && !child->asked) || !all_keys_are_known(child)) {
            return false;
        }
    }
    return true;
}

typedef void TableReader(RuleScope *scope, Json *table, void *result);

/* Reads it quickly, and after a mistake again, for the best message. */
static void read_table(LuaReader *reader, RuleScope scope, TableReader *read, void *result)
{
    Loader *loader = scope.loader = &reader->loader;
    scope.where = "this call";
    reader->file.name = reader->verb;
    for (reader->quick = true;; reader->quick = false) {
        loader->reader->failed = false;
        loader->cells_searched = reader->values = 0;
        reader->work = 0;
        Json *table = convert(reader, NULL, 0);
        read(&scope, table, result);
        sandbox_charge(reader->lua,
                       reader->work + (int64_t)loader->cells_searched / CELLS_A_UNIT_OF_WORK);
        if (!json_failed(table) && all_keys_are_known(table)) {
            return;
        }
        if (!reader->quick) {
            json_refuse_unknown_keys(table);
            sandbox_fail(reader->lua, "%s", loader->reader->error.text);
        }
    }
}

typedef struct GivenStep {
    SimCommandKind verb;
    SimStep step;
} GivenStep;

static void read_step(RuleScope *scope, Json *table, void *result)
{
    GivenStep *given = result;
    given->step = step_read_as(scope, table, given->verb);
}

static SimStep step_from_lua(void *data, lua_State *lua, SimCommandKind verb, uint32_t roles)
{
    LuaReader *reader = data;
    reader->lua = lua;
    reader->verb = sim_verb_name(verb);
    GivenStep given = {.verb = verb};
    read_table(reader, (RuleScope){.has = roles}, read_step, &given);
    return given.step;
}

static void read_filter(RuleScope *scope, Json *table, void *filter)
{
    *(const SimFilter **)filter = filter_read(scope, table);
}

static const SimFilter *filter_from_lua(void *data, lua_State *lua, uint32_t roles)
{
    LuaReader *reader = data;
    reader->lua = lua;
    reader->verb = "the filter";
    const SimFilter *filter;
    read_table(reader, (RuleScope){.has = roles}, read_filter, (void *)&filter);
    return filter;
}

static uint32_t name_from_lua(void *data, lua_State *lua, SimLuaName kind)
{
    const Loader *loader = &((LuaReader *)data)->loader;
    const struct {
        const char *what;
        const Names *names;
    } TABLES[] = {[SIM_LUA_TEAM] = {"team", &loader->team_names},
                  [SIM_LUA_TYPE] = {"type", &loader->type_names},
                  [SIM_LUA_UNIT] = {"unit name", &loader->unit_names},
                  [SIM_LUA_VAR] = {"var", &loader->language.var_names}};
    const Names *names = TABLES[kind].names;
    const char *name = lua_tostring(lua, -1);
    uint32_t row = *name ? names_find(names, name) : NAMES_NONE;
    if (row != NAMES_NONE) {
        return row;
    }
    const char *nearest = name_nearest(name, names->list.items, names->list.count);
    sandbox_fail(lua, "unknown %s \"%.80s\"%s%s%s", TABLES[kind].what, name,
                 nearest ? "; did you mean \"" : "", nearest ? nearest : "", nearest ? "\"?" : "");
}

const SimLuaReading LUA_READING = {create,        destroy,         forget,
                                   step_from_lua, filter_from_lua, name_from_lua};
