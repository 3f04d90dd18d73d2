/* Words that begin with $. A parameter is what the type sets under its key, or else the default. */
#include "rules/language.h"

#include "common/integer.h"

#include <string.h>

enum {
    MAX_PARAMETERS = 64
};

typedef enum BuiltInParameter {
    PARAMETER_SIGHT,
    PARAMETER_LOSE_SIGHT,
    PARAMETER_RANGE,
    PARAMETER_LEASH,
    BUILT_IN_PARAMETER_COUNT
} BuiltInParameter;

static const char *const BUILT_IN_NAMES[BUILT_IN_PARAMETER_COUNT] = {"sight", "lose_sight", "range",
                                                                     "leash"};
/* In the order of SimRole, from SIM_SELF. */
static const char *const ROLE_NAMES[] = {"self", "other", "point", "seat", "amount"};

static uint32_t index_in(const char *const *names, uint32_t count, const Json *value)
{
    uint32_t index = json_is(value, JSON_TEXT) && value->text[0] == '$' ? 0 : count;
    while (index < count && strcmp(value->text + 1, names[index]) != 0) {
        index++;
    }
    return index;
}

void parameters_declare(RuleScope *scope)
{
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_NAMES); i++) {
        names_add(&scope->parameters, BUILT_IN_NAMES[i]);
    }
    Json *declared = json_limit(json_get(scope->brain, "parameters"), MAX_PARAMETERS, "parameters");
    JSON_EACH_MEMBER (parameter, declared) {
        if (names_add(&scope->parameters, parameter->key) < BUILT_IN_PARAMETER_COUNT) {
            json_fail(parameter, "\"$%s\" is built in: set it in the type", parameter->key);
        }
        json_get(scope->type, parameter->key);
    }
}

Json *parameter_value(const RuleScope *scope, Json *value)
{
    if (!json_is(value, JSON_TEXT) || value->text[0] != '$') {
        return value;
    }
    const char *name = value->text + 1;
    const Names *names = &scope->parameters;
    uint32_t index = names_find(names, name);
    if (index == NAMES_NONE && scope->brain &&
        index_in(ROLE_NAMES, COUNT_OF(ROLE_NAMES), value) == COUNT_OF(ROLE_NAMES)) {
        json_fail_unknown(value, "parameter", name, names->list.items, names->list.count);
    }
    if (index == NAMES_NONE || index < BUILT_IN_PARAMETER_COUNT) {
        return value;
    }
    Json *set = json_get(scope->type, name);
    return set ? set : json_get(json_get(scope->brain, "parameters"), name);
}

double parameter_number(const RuleScope *scope, Json *value, double least, double most,
                        double fallback)
{
    const SimBehaviour *behaviour = scope->behaviour;
    uint32_t index = index_in(BUILT_IN_NAMES, BUILT_IN_PARAMETER_COUNT, value);
    if (!behaviour || index == BUILT_IN_PARAMETER_COUNT) {
        return json_number(parameter_value(scope, value), least, most, fallback);
    }
    const float built_in[BUILT_IN_PARAMETER_COUNT] = {
        [PARAMETER_SIGHT] = behaviour->sight,
        [PARAMETER_LOSE_SIGHT] = behaviour->lose_sight,
        [PARAMETER_RANGE] = behaviour->weapon.range,
        [PARAMETER_LEASH] = behaviour->leash,
    };
    return float_clamp(built_in[index], (float)least, (float)most);
}

SimStat parameter_stat(const RuleScope *scope, const Json *value)
{
    uint32_t index = scope->behaviour ? index_in(BUILT_IN_NAMES, BUILT_IN_PARAMETER_COUNT, value)
                                      : PARAMETER_LEASH;
    return index <= PARAMETER_LOSE_SIGHT ? SIM_STAT_SIGHT
           : index == PARAMETER_RANGE    ? SIM_STAT_RANGE
                                         : 0;
}

uint32_t parameter_ticks(const RuleScope *scope, Json *value, double fallback_seconds)
{
    return loader_ticks(scope->loader, parameter_value(scope, value), fallback_seconds);
}

SimTypeId parameter_type(const RuleScope *scope, Json *value)
{
    return loader_type(scope->loader, parameter_value(scope, value), SIM_ANY_TYPE);
}

SimRole role_read(const RuleScope *scope, Json *value, uint32_t allowed)
{
    value = parameter_value(scope, value);
    uint32_t index = index_in(ROLE_NAMES, COUNT_OF(ROLE_NAMES), value), bit = HAS_SELF << index;
    if (index == COUNT_OF(ROLE_NAMES)) {
        return SIM_STATED;
    }
    if (!(allowed & bit)) {
        json_fail(value, "\"%s\" cannot stand here", value->text);
    } else if (!(scope->has & bit)) {
        json_fail(value, "there is no \"%s\" in %s", value->text, scope->where);
    }
    return (SimRole)(SIM_SELF + index);
}
