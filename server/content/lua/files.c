/* The script's files, which are run once here to learn its functions. */
#include "lua/script.h"

#include "common/text.h"
#include "files/file.h"
#include "inputs/sources.h"
#include "platform/files.h"
#include "rules/language.h"
#include "sandbox/sandbox.h"
#include "json/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_FILES = SIM_LUA_MAX_FILES,
    MAX_BYTES = 1 << 20
};

typedef struct LuaFiles {
    Loader *loader;
    SimLua *lua;
    SimLuaFile *files;
    const SourceFile *sources[MAX_FILES];
    size_t bytes;
} LuaFiles;

static void add_file(LuaFiles *all, const Json *at, const SourceFile *source, const char *module)
{
    Arena *arena = all->loader->arena;
    all->bytes += source->size;
    if (all->bytes > MAX_BYTES || all->lua->files.count == MAX_FILES) {
        json_fail(at, "too much Lua: the limit is %d files, with %d KiB in all", MAX_FILES,
                  MAX_BYTES >> 10);
        return;
    }
    Text text = text_decode(source->bytes, source->size);
    if (text.data[0] == LUA_SIGNATURE[0] || strlen(text.data) < text.size) {
        json_fail(at, "%s: this is not text, and compiled Lua is not taken", source->path);
    }
    all->sources[all->lua->files.count] = source;
    all->files[all->lua->files.count++] =
        (SimLuaFile){arena_copy_text(arena, module), arena_copy_text(arena, source->name),
                     arena_copy_text(arena, text.data), strlen(text.data)};
    free(text.data);
}

/* Words joined by dots or slashes cannot lead out of a folder. */
static bool is_module_name(const char *name)
{
    for (size_t length; (length = strcspn(name, "./\\:")) > 0; name += length + 1) {
        if (name[length] != '.' && name[length] != '/') {
            return !name[length];
        }
    }
    return false;
}

static void replace_all(char *text, char old, char with)
{
    while ((text = strchr(text, old))) {
        *text = with;
    }
}

/* Only a link can have led out. */
static bool is_beside(const Sources *sources, const SourceFile *file, const SourceFile *first)
{
    if (!file->owned || sources->given_count > 0) {
        return true;
    }
    ByteWriter folder = {0};
    write_format(&folder, "%.*s.", (int)platform_folder_length(first->path), first->path);
    char *real = folder.failed ? NULL : file_resolve_within(file->path, (char *)folder.data);
    bool inside = real;
    free(real);
    writer_free(&folder);
    return inside;
}

static void add_module(LuaFiles *all, const Json *name)
{
    char module[NAME_MAX_BYTES + 1], path[sizeof module + sizeof ".lua"];
    snprintf(module, sizeof module, "%s", name->text);
    size_t length = strlen(module);
    if (!is_module_name(module) || (length > 4 && strcmp(module + length - 4, ".lua") == 0)) {
        json_fail(name,
                  "cannot require \"%s\": name a file in or below the script's folder, such as "
                  "\"waves\" for waves.lua or \"ai.rush\" for ai/rush.lua",
                  module);
        return;
    }
    replace_all(module, '.', '/');
    snprintf(path, sizeof path, "%s.lua", module);
    replace_all(module, '/', '.');
    for (uint32_t i = 0; i < all->lua->files.count; i++) {
        if (strcmp(all->files[i].module, module) == 0) {
            return;
        }
    }
    Sources *sources = all->loader->sources;
    const SourceFile *source =
        sources_open(sources, all->sources[0], json_make_text(name->file, name->line, path));
    if (source && !is_beside(sources, source, all->sources[0])) {
        json_fail(name, "%s: there is no such file inside the script's folder", source->path);
    } else if (source) {
        add_file(all, name, source, module);
    }
}

static void take_mention(LuaFiles *all, const JsonFile *file, const Mention *mention)
{
    Loader *loader = all->loader;
    const Json *name = json_make_text(file, mention->line, mention->text);
    if (mention->kind == MENTION_MODULE) {
        add_module(all, name);
    } else if (mention->kind == MENTION_ENDING) {
        loader->defs->rules.has_end_step = true;
    } else if (!utf8_is_valid(name->text)) {
        /* No step takes it. */
    } else if (mention->kind == MENTION_UNIT_NAME) {
        loader_give_name(loader, name);
    } else if (mention->kind == MENTION_SIGNAL) {
        names_add(&loader->language.signals_sent, name->text);
        signal_read(loader, name, true);
    } else {
        names_add(&loader->language.kinds_dealt, name->text);
        damage_kind_read(loader, name);
    }
}

static void take_mentions(LuaFiles *all, uint32_t index)
{
    JsonReader *reader = all->loader->reader;
    const JsonFile *file = json_file_create(reader, all->sources[index]->path);
    MentionList mentions = {0};
    mentions_list(all->files[index].text, &mentions);
    for (uint32_t i = 0; i < mentions.count && !json_reader_failed(reader); i++) {
        take_mention(all, file, &mentions.items[i]);
    }
    free(mentions.items);
}

static int refuse_at_top(lua_State *lua)
{
    sandbox_host_in_function(lua);
    return 0;
}

static int push_stand_in(lua_State *lua)
{
    lua_pushcfunction(lua, refuse_at_top);
    return 1;
}

/* The top of a file may put a function of `muster` in a variable, but not call it. */
static int push_api(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, push_stand_in);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    return 1;
}

static void print_nothing(void *data, const char *text, bool in_function)
{
    (void)data, (void)text, (void)in_function;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static int list_functions(lua_State *lua)
{
    Loader *loader = sandbox_host_data(lua);
    Names found = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_isfunction(lua, -1) && lua_type(lua, -2) == LUA_TSTRING) {
            names_add(&found, arena_copy_text(loader->arena, lua_tostring(lua, -2)));
        }
    }
    if (found.list.count > 1) {
        qsort(found.list.items, found.list.count, sizeof(char *), compare_names);
    }
    for (uint32_t i = 0; i < found.list.count; i++) {
        names_add(&loader->language.functions, found.list.items[i]);
    }
    names_free(&found);
    return 0;
}

static void run_top(const LuaFiles *all, const SourceFile *first)
{
    Loader *loader = all->loader;
    Error err;
    Sandbox *sandbox =
        sandbox_create(all->lua, (SandboxHost){loader, push_api, .print = print_nothing}, &err);
    if (!sandbox || !sandbox_call(sandbox, &(SandboxCall){.limit = SANDBOX_CALL_WORK}, &err) ||
        !sandbox_protect(sandbox, list_functions, &err)) {
        /* Lua's messages have the file's name, and the others of a scenario have its path. */
        sandbox_name_file(all->lua, &err);
        ByteWriter text = {0};
        write_format(&text, "%.*s", (int)(strlen(first->path) - strlen(first->name)), first->path);
        write_plain_text(&text, err.text);
        error_set(&loader->reader->error, "%.*s", (int)text.size, (const char *)text.data);
        loader->reader->failed = true;
        writer_free(&text);
    }
    sandbox_destroy(sandbox);
    all->lua->functions = loader_keep_names(loader, &loader->language.functions);
}

/* Its step stands for whichever is due. */
static SimRuleId add_delay_rule(Loader *loader, const Json *at)
{
    static const SimCall NEXT_DUE = {0};
    static const SimOperands OPERANDS = {.call = &NEXT_DUE};
    SimStep step = {sim_command(SIM_COMMAND_STOP), &OPERANDS};
    SimRuleId rule = rule_add(loader, at, "lua.delay");
    loader->language.rules.items[rule].delayed = loader_keep(loader, &step, 1, sizeof step);
    return rule;
}

void lua_files_read(Loader *loader)
{
    const Json *key = json_get(loader->root, "lua");
    const SourceFile *source =
        json_is(key, JSON_NULL) ? NULL : sources_open(loader->sources, loader->source, key);
    if (!source) {
        return;
    }
    LuaFiles all = {loader, arena_alloc(loader->arena, 1, sizeof(SimLua)),
                    .files = arena_alloc(loader->arena, MAX_FILES, sizeof(SimLuaFile))};
    *all.lua = (SimLua){.files.items = all.files,
                        .delay_rule = add_delay_rule(loader, key),
                        .reading = &LUA_READING};
    loader->defs->language.lua = all.lua;
    add_file(&all, key, source, "");
    for (uint32_t i = 0; i < all.lua->files.count && !json_failed(key); i++) {
        take_mentions(&all, i);
    }
    if (!json_failed(key)) {
        run_top(&all, source);
    }
}
