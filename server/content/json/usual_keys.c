#include "json/usual_keys.h"

#include "common/integer.h"

#include <ctype.h>
#include <string.h>

/* A section is the key of the object, or of the list or table that it is an entry of. */
static const struct {
    const char *sections, *written, *meant;
} USUAL[] = {
    {"types obstacles", "health hitpoints life maxhp maxhealth", "hp"},
    {"types", "damage dmg attack attackdamage", "weapon.damage"},
    {"types", "range attackrange", "weapon.range"},
    {"types", "cooldown attackspeed attackrate firerate reload", "weapon.cooldown"},
    {"types", "splash aoe", "weapon.splash"},
    {"types", "windup", "weapon.windup"},
    {"types", "projectilespeed", "weapon.projectile_speed"},
    {"types", "minrange", "weapon.min_range"},
    {"types", "whilemoving", "weapon.while_moving"},
    {"types", "friendlyfire", "weapon.friendly_fire"},
    {"types", "targets", "weapon.targets"},
    {"types", "extends inherits parent type", "base"},
    {"types", "movespeed velocity", "speed"},
    {"types", "vision sightrange viewdistance", "sight"},
    {"types", "size", "radius"},
    {"types", "defense defence", "armor"},
    {"types", "ai behavior behaviour", "brain"},
    {"types", "reward gold", "bounty"},
    {"types abilities", "price", "cost"},
    {"types", "sprite model color colour", "user"},
    {"types statuses top", "hooks events triggers", "on"},
    {"weapon weapons", "dmg power attack", "damage"},
    {"weapon weapons", "rate firerate attackspeed reload interval", "cooldown"},
    {"weapon weapons", "speed", "projectile_speed"},
    {"weapon weapons", "aoe radius area", "splash"},
    {"units spawners", "position pos location x y", "at"},
    {"units spawners", "amount number", "count"},
    {"units spawners", "side faction", "team"},
    {"units spawners", "unit kind", "type"},
    {"units spawners", "path", "route"},
    {"units spawners", "hp health", "types.NAME.hp"},
    {"units spawners", "speed", "types.NAME.speed"},
    {"units spawners", "damage", "types.NAME.weapon.damage"},
    {"spawners", "every rate period", "interval"},
    {"spawners", "time delay", "start"},
    {"waves", "units enemies", "spawners"},
    {"waves", "start at", "time"},
    {"teams", "players", "seats"},
    {"teams", "money", "gold"},
    {"teams", "hp health", "lives"},
    {"teams", "ai", "commander"},
    {"statuses", "time seconds", "duration"},
    {"statuses", "modifiers stats", "modify"},
    {"statuses", "speed", "modify.speed"},
    {"statuses", "damage", "modify.damage"},
    {"statuses", "armor", "modify.armor"},
    {"statuses", "hp health", "modify.hp"},
    {"abilities on", "do effects actions", "steps"},
    {"on", "when trigger", "event"},
    {"on steps script transitions", "condition", "if"},
    {"steps script", "action", "do"},
    {"steps script", "value damage", "amount"},
    {"steps script", "message", "text"},
    {"endings", "if type condition", "when"},
    {"vars", "scope", "of"},
    {"vars", "value initial default", "start"},
    {"map", "width height", "size"},
    {"top", "name title", "description"},
    {"top", "effects buffs", "statuses"},
    {"top", "variables resources", "vars"},
    {"top", "victory win", "endings"},
};

/* Without regard to case or underscores, so that "maxHp" and "max_hp" are one. */
static bool is_word(const char *word, size_t length, const char *text)
{
    size_t matched = 0;
    for (; *text; text++) {
        if (*text != '_' && (matched == length || word[matched++] != tolower((uint8_t)*text))) {
            return false;
        }
    }
    return matched == length;
}

static bool has_word(const char *words, const char *text)
{
    for (size_t length; text && *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (is_word(words, length, text)) {
            return true;
        }
    }
    return false;
}

static const char *section_of(const Json *object)
{
    const Json *holder = object->parent;
    if (!holder) {
        return "top";
    }
    bool is_top_level_table = holder->parent && !holder->parent->parent;
    return holder->kind == JSON_ARRAY || is_top_level_table ? holder->key : object->key;
}

const char *usual_key_for(const Json *member)
{
    const char *section = section_of(member->parent);
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        if (has_word(USUAL[i].sections, section) && has_word(USUAL[i].written, member->key)) {
            return USUAL[i].meant;
        }
    }
    return NULL;
}
