/* Tables of names that grow as a scenario is read, and what the definitions keep of them. */
#include "loader/loader.h"

#include "common/integer.h"

#include <string.h>

enum {
    MAX_USER_BYTES = 4096
};

void *loader_keep(Loader *loader, const void *items, size_t count, size_t size)
{
    return count ? memcpy(arena_alloc(loader->arena, count, size), items, count * size) : NULL;
}

SimNameList loader_keep_names(Loader *loader, const Names *names)
{
    return (SimNameList){loader_keep(loader, names->list.items, names->list.count, sizeof(char *)),
                         names->list.count};
}

uint32_t loader_add_name(Loader *loader, Names *names, const Json *at, const char *name,
                         uint32_t most, const char *what)
{
    uint32_t index = names_find(names, name);
    if (index == NAMES_NONE && loader->in_match) {
        loader_fail_unwritten(at, name);
        return 0;
    }
    if (index == NAMES_NONE && names->list.count == most) {
        json_fail(at, "too many %s: the limit is %u", what, most);
        return 0;
    }
    return index == NAMES_NONE ? names_add(names, loader_copy_name(loader, at, name)) : index;
}

uint32_t loader_tag(Loader *loader, const char *name, const Json *at)
{
    static const char *const BUILT_IN[] = {
        [SIM_TAG_UNTARGETABLE] = "untargetable",   [SIM_TAG_GHOST] = "ghost",
        [SIM_TAG_UNCOMMANDABLE] = "uncommandable", [SIM_TAG_HIDDEN] = "hidden",
        [SIM_TAG_BUILDING] = "building",           [SIM_TAG_SITE] = "site"};
    for (size_t i = loader->language.tags.list.count; i < COUNT_OF(BUILT_IN); i++) {
        names_add(&loader->language.tags, BUILT_IN[i]);
    }
    return loader_add_name(loader, &loader->language.tags, at, name, SIM_MAX_TAGS,
                           "tags and statuses");
}

SimIdList loader_list(Loader *loader, Json *list, const char *what, const Names *names)
{
    list = json_limit(list, SIM_MAX_TAGS, "names");
    uint32_t *ids = arena_alloc(loader->arena, json_count(list), sizeof *ids), count = 0;
    JSON_EACH_ITEM (item, list) {
        ids[count++] = json_lookup(item, what, names, 0);
    }
    return (SimIdList){ids, count};
}

const char *loader_user_text(Loader *loader, Json *value)
{
    ByteWriter text = {0};
    json_print(value, &text);
    if (text.size > MAX_USER_BYTES) {
        json_fail(value, "this is %zu bytes as compact JSON, and the limit is %d", text.size,
                  MAX_USER_BYTES);
    }
    write_u8(&text, '\0');
    const char *user = arena_copy_text(loader->arena, text.failed ? "" : (const char *)text.data);
    writer_free(&text);
    return user;
}

void loader_release(Loader *loader)
{
    LanguageTables *tables = &loader->language;
    Names *names[] = {&loader->team_names,    &loader->type_names,  &loader->route_names,
                      &loader->unit_names,    &tables->tags,        &tables->damage_kinds,
                      &tables->signals,       &tables->kinds_dealt, &tables->signals_sent,
                      &tables->internal_vars, &tables->var_names,   &tables->statuses,
                      &tables->abilities,     &tables->functions};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names_free(names[i]);
    }
    free(tables->vars.items);
    free(tables->rules.items);
    free(loader->creeps.items);
    free(loader->opened.items);
}
