/* Which layers, tiles and objects close cells. The standard markings are rules like any other. */
#include "tiled/internal.h"

#include "common/integer.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_OWN_RULES = 59
};

/* The standard rules take its plural too. */
static const char COLLISION[] = "collision";

static const CollisionRule STANDARD_RULES[] = {
    {.layer = COLLISION, .tile = -1, .cell = CELL_WALL},
    {.class_name = COLLISION, .tile = -1, .cell = CELL_WALL},
    {.class_name = "collision-line", .tile = -1, .cell = CELL_WALL},
    {.property = "collides", .tile = -1, .cell = CELL_WALL}};

_Static_assert(COUNT_OF(STANDARD_RULES) + MAX_OWN_RULES <= TILED_MAX_RULES, "each needs a bit");

/* In any letter case, with "*" for any run of characters. NULL matches any name. */
static bool name_matches(TiledMap *map, const char *pattern, const char *name)
{
    if (!pattern || (pattern == COLLISION && strcasecmp(name, "collisions") == 0)) {
        return true;
    }
    const char *after_star = NULL, *retry = NULL;
    while ((*name || *pattern == '*') && (!after_star || tiled_count_work(map, map->root, 1))) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !*pattern && !*name;
}

static RuleSet rule_bit(uint32_t index)
{
    return (RuleSet)1 << index;
}

static CollisionRule read_rule(const TiledMap *map, Json *entry)
{
    CollisionRule rule = {.origin = entry};
    rule.layer = json_text(json_get(entry, "layer"), NULL);
    rule.class_name = json_text(json_get(entry, "class"), NULL);
    rule.property = json_text(json_get(entry, "property"), NULL);
    rule.tileset = json_text(json_get(entry, "tileset"), NULL);
    rule.name = json_text(json_get(entry, "name"), NULL);
    rule.tile = json_int(json_get(entry, "tile"), 0, TILED_GID_MASK, -1);
    rule.shapes = json_bool(json_get(entry, "shapes"), false);
    rule.cell = loader_letter(map->loader, json_get(entry, "as"), CELL_WALL);
    if (rule.tile >= 0 && !rule.tileset) {
        json_fail_missing(entry, "\"tileset\"");
    }
    if (!rule.layer && !rule.class_name && !rule.property && !rule.tileset && !rule.name &&
        !rule.shapes) {
        json_fail_missing(
            entry, "\"layer\", \"class\", \"name\", \"property\", \"tileset\" or \"shapes\"");
    }
    return rule;
}

void collision_read_rules(TiledMap *map, Json *rules)
{
    memcpy(map->rules, STANDARD_RULES, sizeof STANDARD_RULES);
    map->rule_count = COUNT_OF(STANDARD_RULES);
    JSON_EACH_ITEM (entry, json_limit(rules, MAX_OWN_RULES, "rules")) {
        map->rules[map->rule_count++] = read_rule(map, entry);
    }
}

/* Designers often leave a property's type as text, and write "true" or "1" in it. */
static bool is_set(const Json *value)
{
    if (json_is(value, JSON_TEXT)) {
        return value->text[0] && strcmp(value->text, "0") != 0 &&
               strcasecmp(value->text, "false") != 0;
    }
    return json_is(value, JSON_BOOL) ? value->truth
                                     : json_is(value, JSON_NUMBER) && value->number != 0;
}

static bool has_property(TiledMap *map, const TiledItem *item, const char *name)
{
    PropertyCursor cursor = {0};
    TiledProperty property;
    while (item_next_property(item, &cursor, &property) && tiled_count_work(map, map->root, 1)) {
        if (strcasecmp(property.name, name) == 0) {
            return is_set(property.value);
        }
    }
    return false;
}

static bool meets(TiledMap *map, const CollisionRule *rule, const TiledItem *item,
                  const char *class_name)
{
    const Tileset *tileset = item->tileset;
    bool is_object = item->own && !item->is_layer;
    return name_matches(map, rule->class_name, class_name) &&
           (!rule->name ||
            (is_object && name_matches(map, rule->name, json_text(item_get(item, "name"), "")))) &&
           (!rule->tileset || (tileset && name_matches(map, rule->tileset, tileset->name))) &&
           (rule->tile < 0 || rule->tile == item->tile_id) &&
           (!rule->shapes ||
            json_count(json_find(json_find(item->tile, "objectgroup"), "objects")) > 0) &&
           (!rule->property || has_property(map, item, rule->property));
}

RuleSet collision_match(TiledMap *map, const TiledItem *item)
{
    if (!tiled_count_work(map, map->root, map->rule_count)) {
        return 0;
    }
    const char *class_name = item_class(item);
    RuleSet met = 0;
    for (uint32_t i = 0; i < map->rule_count; i++) {
        met |= meets(map, &map->rules[i], item, class_name) ? rule_bit(i) : 0;
    }
    return met;
}

void collision_match_layer(TiledMap *map, TiledLayer *layer, const TiledLayer *group)
{
    layer->met = collision_match(map, &(TiledItem){.own = layer->json, .is_layer = true}) |
                 (group ? group->met : 0);
    layer->within = group ? group->within : 0;
    for (uint32_t i = 0; i < map->rule_count; i++) {
        layer->within |= name_matches(map, map->rules[i].layer, layer->name) ? rule_bit(i) : 0;
    }
    /* A collision layer that is still empty has been found all the same. */
    map->rules_used |= layer->kind == LAYER_IMAGE ? 0 : layer->within & layer->met;
}

const CollisionRule *collision_rule(TiledMap *map, const TiledLayer *layer, RuleSet met)
{
    RuleSet applying = layer->within & (layer->met | met);
    map->rules_used |= applying;
    return applying ? &map->rules[TILED_MAX_RULES - 1 - __builtin_clzll(applying)] : NULL;
}

void collision_report_unused(const TiledMap *map)
{
    Names layers = {0};
    RuleSet layer_found = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        names_add(&layers, map->layers.items[i].name);
        layer_found |= map->layers.items[i].within;
    }
    for (uint32_t i = COUNT_OF(STANDARD_RULES); i < map->rule_count; i++) {
        const CollisionRule *rule = &map->rules[i];
        if (rule->layer && !(layer_found & rule_bit(i))) {
            json_fail_unknown(json_find(rule->origin, "layer"), "layer", rule->layer,
                              layers.list.items, layers.list.count);
        } else if (!(map->rules_used & rule_bit(i))) {
            json_warn(rule->origin, "nothing in the map meets this rule");
        }
    }
    if (!map->rules_used) {
        ByteWriter list = {0};
        json_list_names(&list, layers.list.items, layers.list.count);
        json_warn(map->root,
                  "no collision found, so every cell is floor; name a layer \"collision\", or give "
                  "the scenario's map a \"collision\" rule (the layers: %s)",
                  (const char *)list.data);
        writer_free(&list);
    }
    names_free(&layers);
}
