/* Statuses and abilities, and the keys by which types take part in the rules. */
#include "rules/internal.h"

#include "json/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_BUTTON = 7,
    MAX_SHOWN = 44 /* a type's vars and abilities, which clients get as columns */
};

static const char *const STATS[SIM_STAT_RESIST] = {
    [SIM_STAT_HP] = "hp",         [SIM_STAT_SPEED] = "speed",       [SIM_STAT_SIGHT] = "sight",
    [SIM_STAT_DETECT] = "detect", [SIM_STAT_ARMOR] = "armor",       [SIM_STAT_DAMAGE] = "damage",
    [SIM_STAT_RANGE] = "range",   [SIM_STAT_COOLDOWN] = "cooldown",
};

static void give_tags(Loader *loader, Json *list, SimTags *tags)
{
    EACH_OF(item, list)
    {
        sim_tags_add(tags, loader_tag(loader, json_text(item, "?"), item));
    }
    sim_tags_join(&loader->defs->language.tags_in_use, tags);
}

static void name_statuses(Loader *loader)
{
    Json *table = json_limit(json_get(loader->root, "statuses"), SIM_MAX_TAGS, "statuses");
    SimStatus *status = arena_alloc(loader->arena, json_count(table), sizeof *status);
    loader->defs->language.statuses.items = status;
    loader->defs->language.statuses.count = json_count(table);
    JSON_EACH_MEMBER (entry, table) {
        status->name = loader_copy_name(loader, entry, entry->key);
        names_add(&loader->language.statuses, status->name);
        sim_tags_add(&status->tags, loader_tag(loader, status->name, entry));
        give_tags(loader, json_get(entry, "tags"), &status++->tags);
    }
}

static void name_abilities(Loader *loader)
{
    Json *table = json_limit(json_get(loader->root, "abilities"), SIM_MAX_ABILITIES, "abilities");
    SimAbility *ability = arena_alloc(loader->arena, json_count(table), sizeof *ability);
    loader->defs->language.abilities.items = ability;
    loader->defs->language.abilities.count = json_count(table);
    JSON_EACH_MEMBER (entry, table) {
        Json *target = json_get(entry, "target");
        bool at_point = json_is(target, JSON_TEXT) && strcmp(target->text, "point") == 0;
        if (target && !at_point && !json_is(target, JSON_OBJECT) && !json_is(target, JSON_NULL)) {
            json_fail(target, "expected \"point\", or a filter such as {\"side\": \"enemy\"}");
        }
        ability->aim = at_point                       ? SIM_AIM_POINT
                       : json_is(target, JSON_OBJECT) ? SIM_AIM_UNIT
                                                      : SIM_AIM_NONE;
        ability->name = loader_copy_name(loader, entry, entry->key);
        names_add(&loader->language.abilities, ability++->name);
    }
}

void effects_read_names(Loader *loader)
{
    for (uint32_t moves = 0; moves < loader->defs->class_count; moves++) {
        loader_tag(loader, loader->defs->classes[moves].name, loader->root);
    }
    name_statuses(loader);
    name_abilities(loader);
    for (uint32_t id = 0; id < loader->defs->type_count; id++) {
        SimType *type = &loader->defs->types[id];
        sim_tags_add(
            &type->tags,
            loader_tag(loader, sim_class_of(loader->defs, (SimTypeId)id)->name, loader->types[id]));
        if (loader_type_is_building(loader, (SimTypeId)id)) {
            sim_tags_add(&type->tags, SIM_TAG_BUILDING);
        }
        sim_tags_add(&type->tags, loader_tag(loader, loader->defs->classes[type->moves].name,
                                             loader->types[id]));
        give_tags(loader, loader_type_key(loader, (SimTypeId)id, "tags"), &type->tags);
    }
}

static SimModifier read_modifier(Loader *loader, Json *entry, SimStat stat)
{
    Json *plus = json_get(entry, "plus"), *times = json_get(entry, "times");
    double rate = loader->defs->tick_rate, scale = stat == SIM_STAT_SPEED      ? 1 / rate
                                                   : stat == SIM_STAT_COOLDOWN ? rate
                                                                               : 1;
    if (!plus && !times) {
        json_fail_missing(entry, "\"plus\" or \"times\"");
    }
    return (SimModifier){stat, scale * json_number(plus, -SIM_MAX_VALUE, SIM_MAX_VALUE, 0),
                         json_number(times, 0, 1e6, 1)};
}

static SimStat stat_named(Loader *loader, const Json *entry)
{
    static const char RESIST[] = "resist.";
    if (strncmp(entry->key, RESIST, strlen(RESIST)) == 0) {
        return SIM_STAT_RESIST + resisted_kind(loader, entry, entry->key + strlen(RESIST));
    }
    for (SimStat stat = 0; stat < SIM_STAT_RESIST; stat++) {
        if (strcmp(entry->key, STATS[stat]) == 0) {
            return stat;
        }
    }
    json_fail_unknown(entry, "stat", entry->key, STATS, SIM_STAT_RESIST);
    return 0;
}

static void read_status(Loader *loader, Json *entry, SimStatus *status)
{
    static const char *const DISABLED[] = {"move", "attack", "cast"};
    char owner[NAME_MAX_BYTES + 16];
    Json *duration = json_get(entry, "duration"), *disable = json_get(entry, "disable");
    Json *modify = json_limit(json_get(entry, "modify"), SIM_STAT_COUNT, "stats");
    status->duration = duration && !json_is(duration, JSON_NULL)
                           ? u32_max(loader_ticks(loader, duration, 0), 1)
                           : 0;
    status->stacks = (uint32_t)json_int(json_get(entry, "stacks"), 1, SIM_MAX_STACKS, 1);
    status->user = loader_user_text(loader, json_get(entry, "user"));
    EACH_OF(item, disable)
    {
        status->disables |=
            1 << json_choice(item, "thing to disable", DISABLED, COUNT_OF(DISABLED), 0);
    }
    SimModifier *modifiers = arena_alloc(loader->arena, json_count(modify), sizeof *modifiers);
    status->modifiers.items = modifiers;
    JSON_EACH_MEMBER (member, modify) {
        modifiers[status->modifiers.count++] =
            read_modifier(loader, member, stat_named(loader, member));
    }
    status->affects =
        filter_read_kind(&(RuleScope){loader, .where = "\"affects\""}, json_get(entry, "affects"));
    snprintf(owner, sizeof owner, "statuses.%s", status->name);
    status->hooks = hooks_read(loader, json_get(entry, "on"), owner, NULL);
}

static void read_ability(Loader *loader, Json *entry, SimAbility *ability)
{
    RuleScope scope = {loader, HAS_UNIT, .where = "the \"target\" of an ability"};
    ability->targets =
        ability->aim == SIM_AIM_UNIT ? filter_read(&scope, json_get(entry, "target")) : NULL;
    ability->range = (float)json_number(json_get(entry, "range"), 0, LARGEST_DISTANCE, INFINITY);
    ability->cast_time = loader_ticks(loader, json_get(entry, "cast_time"), 0);
    ability->cooldown = loader_ticks(loader, json_get(entry, "cooldown"), 0);
    ability->cost = price_read(loader, json_get(entry, "cost"), SIM_MAX_VALUE, true);
    ability->requirements = requirements_read(loader, json_get(entry, "requires"));
    ability->button = (uint8_t)json_int(json_get(entry, "button"), 1, MAX_BUTTON, 0);
    ability->automatic = json_bool(json_get(entry, "auto"), false);
    ability->description =
        arena_copy_text(loader->arena, json_text(json_get(entry, "description"), ""));
    ability->user = loader_user_text(loader, json_get(entry, "user"));
    ability->rule = rule_add(loader, entry, "abilities.%s", ability->name);
    scope.label = rule_label(loader, ability->rule);
    ability->ready_at = var_add_internal(loader, entry, scope.label, SIM_OF_UNIT);

    scope.has |= HAS_SEAT | (ability->aim == SIM_AIM_UNIT ? HAS_OTHER : 0);
    scope.where =
        ability->aim == SIM_AIM_UNIT ? "an ability" : "an ability whose \"target\" is not a filter";
    Json *condition = json_get(entry, "if");
    ability->condition = condition_read(&scope, condition, NULL);
    json_fail(json_find(condition, "can_cast"),
              "an ability cannot depend on whether one can be cast");
    ability->steps = steps_read(&scope, json_need(entry, "steps"), NULL);
}

static void read_type(Loader *loader, SimTypeId id)
{
    SimType *type = &loader->defs->types[id];
    char owner[NAME_MAX_BYTES + 16];
    Json *abilities = loader_type_key(loader, id, "abilities"),
         *vars = loader_type_key(loader, id, "vars");
    type->vars = starting_values_read(loader, vars, true);
    type->statuses = loader_list(loader, loader_type_key(loader, id, "statuses"), "status",
                                 &loader->language.statuses);
    type->abilities = loader_list(loader, abilities, "ability", &loader->language.abilities);
    const SimEconomy *economy = &type->economy;
    uint32_t goods = economy->gathers.count + economy->yields.count + economy->is_constructed;
    if (type->vars.count + type->abilities.count + goods > MAX_SHOWN) {
        json_fail(abilities ? abilities : vars,
                  "too many vars and abilities: a type may have %u in all", MAX_SHOWN - goods);
    }
    type->armor =
        (float)json_number(loader_type_key(loader, id, "armor"), -SIM_MAX_VALUE, SIM_MAX_VALUE, 0);
    type->detect =
        (float)json_number(loader_type_key(loader, id, "detect"), 0, LARGEST_DISTANCE, 0);
    JSON_EACH_MEMBER (member, loader_type_key(loader, id, "resist")) {
        type->resist[resisted_kind(loader, member, member->key)] =
            (float)json_number(member, -100, 1, 0);
    }
    snprintf(owner, sizeof owner, "types.%s", type->name);
    type->hooks = hooks_read(loader, loader_type_key(loader, id, "on"), owner, type);
}

void effects_read(Loader *loader)
{
    SimLanguage *language = &loader->defs->language;
    SimStatus *status = (SimStatus *)language->statuses.items;
    SimAbility *ability = (SimAbility *)language->abilities.items;
    JSON_EACH_MEMBER (entry, json_get(loader->root, "statuses")) {
        read_status(loader, entry, status++);
    }
    JSON_EACH_MEMBER (entry, json_get(loader->root, "abilities")) {
        read_ability(loader, entry, ability++);
    }
    for (uint32_t id = 0; id < loader->defs->type_count && !json_failed(loader->root); id++) {
        read_type(loader, (SimTypeId)id);
    }
    language->hooks = hooks_read(loader, json_get(loader->root, "on"), "", NULL);
}
