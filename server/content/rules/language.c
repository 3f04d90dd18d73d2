/* The names that rules refer to. All are collected first, so that a rule may use any of them. */
#include "rules/internal.h"

#include "json/internal.h"

#include <string.h>

static bool is_text(const Json *value, const char *text)
{
    return json_is(value, JSON_TEXT) && strcmp(value->text, text) == 0;
}

static void note_name(Names *names, const Json *value)
{
    if (value && value->kind == JSON_TEXT) {
        names_add(names, value->text);
    }
}

static void give_name(Loader *loader, const Json *entry)
{
    const Json *name = json_find(entry, "name");
    if (json_is(name, JSON_TEXT)) {
        loader_give_name(loader, name);
    }
}

/* A place that is not written as numbers is left out, and its mistakes are found later. */
static void note_opened_area(Loader *loader, const Json *step)
{
    const Json *to = json_find(step, "to"), *cell = json_find(step, "cell");
    const Json *place = cell ? cell : json_find(step, "area");
    if (is_text(to, "wall") || is_text(to, "void") || !json_is(place, JSON_ARRAY)) {
        return;
    }
    float box[] = {0, 0, 1, 1};
    const Json *item = place->first;
    for (size_t i = 0; i < COUNT_OF(box) && json_is(item, JSON_NUMBER); i++, item = item->next) {
        box[i] = (float)floor(fmin(fmax(item->number, 0), MAP_MAX_SIDE));
    }
    ARRAY_PUSH(&loader->opened,
               (OpenedArea){vec2(box[0], box[1]), vec2(box[0] + box[2], box[1] + box[3])});
}

/* Goes through every object below `value`, without asking for any key. */
static void collect_names(Loader *loader, const Json *value)
{
    const Json *verb = json_find(value, "do");
    if (is_text(verb, "spawn") || is_text(verb, "build")) {
        give_name(loader, value);
    }
    if (is_text(verb, "set_cell")) {
        note_opened_area(loader, value);
    }
    if (is_text(verb, "signal")) {
        note_name(&loader->language.signals_sent, json_find(value, "name"));
    }
    note_name(&loader->language.kinds_dealt, json_find(value, "kind"));
    for (const Json *child = json_count(value) ? value->first : NULL; child; child = child->next) {
        if (!child->key || strcmp(child->key, "user") != 0) {
            collect_names(loader, child);
        }
    }
}

static void give_names(Loader *loader, const Json *list)
{
    for (const Json *entry = json_is(list, JSON_ARRAY) ? list->first : NULL; entry;
         entry = entry->next) {
        give_name(loader, entry);
        give_names(loader, json_find(entry, "spawners"));
    }
}

void language_read_names(Loader *loader)
{
    static const char *const PLACED[] = {"units", "spawners", "waves"};
    static const char *const WITH_STEPS[] = {"script", "on",       "types",
                                             "brains", "statuses", "abilities"};
    LanguageTables *tables = &loader->language;
    names_add(&tables->damage_kinds, "physical");
    names_add(&tables->kinds_dealt, "physical");
    ARRAY_PUSH(&tables->rules, (SimRule){.name = ""});
    for (size_t i = 0; i < COUNT_OF(PLACED); i++) {
        give_names(loader, json_find(loader->root, PLACED[i]));
    }
    for (size_t i = 0; i < COUNT_OF(WITH_STEPS); i++) {
        collect_names(loader, json_find(loader->root, WITH_STEPS[i]));
    }
    vars_read(loader);
    effects_read_names(loader);
}

void language_publish(Loader *loader)
{
    LanguageTables *tables = &loader->language;
    SimLanguage *language = &loader->defs->language;
    language->tags = loader_keep_names(loader, &tables->tags);
    language->damage_kinds = loader_keep_names(loader, &tables->damage_kinds);
    language->signals = loader_keep_names(loader, &tables->signals);
    language->vars.count = tables->vars.count;
    language->vars.items =
        loader_keep(loader, tables->vars.items, tables->vars.count, sizeof(SimVar));
    language->rules.count = tables->rules.count;
    language->rules.items =
        loader_keep(loader, tables->rules.items, tables->rules.count, sizeof(SimRule));
}
