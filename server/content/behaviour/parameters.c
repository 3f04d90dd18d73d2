/* A brain's named values: "$name" is what the type sets under that key, or else the default. */
#include "behaviour/compiler.h"

#include "common/integer.h"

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

void parameters_declare(BrainCompiler *compiler)
{
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_NAMES); i++) {
        names_add(&compiler->parameters, BUILT_IN_NAMES[i]);
    }
    Json *declared =
        json_limit(json_get(compiler->source, "parameters"), MAX_PARAMETERS, "parameters");
    JSON_EACH_MEMBER (parameter, declared) {
        if (names_add(&compiler->parameters, parameter->key) < BUILT_IN_PARAMETER_COUNT) {
            json_fail(parameter, "\"$%s\" is built in: set it in the type", parameter->key);
        }
        json_get(compiler->type, parameter->key);
    }
}

/* NAMES_NONE if the value is no "$name". */
static uint32_t parameter_named(const BrainCompiler *compiler, const Json *value)
{
    if (!json_is(value, JSON_TEXT) || value->text[0] != '$') {
        return NAMES_NONE;
    }
    const Names *names = &compiler->parameters;
    uint32_t index = names_find(names, value->text + 1);
    if (index == NAMES_NONE) {
        json_fail_unknown(value, "parameter", value->text + 1, names->list.items,
                          names->list.count);
    }
    return index;
}

Json *parameter_value(const BrainCompiler *compiler, Json *value)
{
    uint32_t index = parameter_named(compiler, value);
    if (index == NAMES_NONE || index < BUILT_IN_PARAMETER_COUNT) {
        return value;
    }
    const char *name = value->text + 1;
    Json *set = json_get(compiler->type, name);
    return set ? set : json_get(json_get(compiler->source, "parameters"), name);
}

double parameter_number(const BrainCompiler *compiler, Json *value, double least, double most,
                        double fallback)
{
    const SimBehaviour *behaviour = compiler->behaviour;
    const float built_in[BUILT_IN_PARAMETER_COUNT] = {
        [PARAMETER_SIGHT] = behaviour->sight,
        [PARAMETER_LOSE_SIGHT] = behaviour->lose_sight,
        [PARAMETER_RANGE] = behaviour->weapon.range,
        [PARAMETER_LEASH] = behaviour->leash,
    };
    uint32_t index = parameter_named(compiler, value);
    if (index < BUILT_IN_PARAMETER_COUNT) {
        return float_clamp(built_in[index], (float)least, (float)most);
    }
    return json_number(parameter_value(compiler, value), least, most, fallback);
}

SimTypeId parameter_type(const BrainCompiler *compiler, Json *value)
{
    return loader_type(compiler->loader, parameter_value(compiler, value), SIM_ANY_TYPE);
}
