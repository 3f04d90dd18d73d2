/* The tables that grow as rules are read: rules themselves, kinds of damage and signals. */
#include "rules/language.h"

#include "json/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

SimRuleId rule_add(Loader *loader, const Json *at, const char *format, ...)
{
    char label[512];
    va_list args;
    va_start(args, format);
    vsnprintf(label, sizeof label, format, args);
    va_end(args);
    if (loader->language.rules.count == UINT16_MAX - 1) {
        json_fail(at, "too many hooks, abilities and delayed steps: the limit is %d",
                  UINT16_MAX - 2);
        return 0;
    }
    ARRAY_PUSH(&loader->language.rules, (SimRule){.name = arena_copy_text(loader->arena, label)});
    return (SimRuleId)(loader->language.rules.count - 1);
}

const char *rule_label(const Loader *loader, SimRuleId rule)
{
    return loader->language.rules.items[rule].name;
}

/* An included file or a director may bring what this scenario lacks, so only a slip is a mistake.
 */
static void check_it_occurs(const Json *at, const char *what, const char *name, const Names *made,
                            const char *problem)
{
    if (names_find(made, name) != NAMES_NONE) {
        return;
    }
    if (name_nearest(name, made->list.items, made->list.count)) {
        json_fail_unknown(at, what, name, made->list.items, made->list.count);
    } else if (!at->opaque) {
        json_warn(at, "unknown %s \"%s\": %s", what, name, problem);
    }
}

uint8_t damage_kind_read(Loader *loader, const Json *value)
{
    return (uint8_t)loader_add_name(loader, &loader->language.damage_kinds, value,
                                    json_text(value, "physical"), SIM_MAX_DAMAGE_KINDS,
                                    "kinds of damage");
}

uint8_t resisted_kind(Loader *loader, const Json *at, const char *name)
{
    check_it_occurs(at, "damage kind", name, &loader->language.kinds_dealt,
                    "no weapon or step deals it");
    return (uint8_t)loader_add_name(loader, &loader->language.damage_kinds, at, name,
                                    SIM_MAX_DAMAGE_KINDS, "kinds of damage");
}

uint16_t signal_read(Loader *loader, const Json *value, bool sent)
{
    const char *name = json_text(value, NULL);
    if (name && !sent) {
        check_it_occurs(value, "signal", name, &loader->language.signals_sent, "no step sends it");
    }
    return name ? (uint16_t)loader_add_name(loader, &loader->language.signals, value, name,
                                            SIM_MAX_SIGNALS, "signals")
                : 0;
}
