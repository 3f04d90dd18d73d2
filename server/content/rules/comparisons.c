/* {"at_least": 2, "below": 5} as a range. */
#include "rules/language.h"

#include "common/integer.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *key, *words;
    bool upper, strict;
} KINDS[] = {{"above", "above", false, true},
             {"at_least", "at least", false, false},
             {"below", "below", true, true},
             {"at_most", "at most", true, false}};

/* Whole numbers are compared as they are, and the rest as the floats that they are measured in. */
static double bound_of(const RuleScope *scope, double number, Scale scale, float toward)
{
    if (scale.whole) {
        return toward > 0 ? floor(number) + 1 : toward < 0 ? ceil(number) - 1 : number;
    }
    float bound =
        (float)(scale.in_ticks ? floor(number * scope->loader->defs->tick_rate + 0.5) : number);
    return toward ? nextafterf(bound, toward) : bound;
}

Comparison comparison_read(const RuleScope *scope, Json *object, Scale scale)
{
    Comparison result = {.least = -INFINITY, .most = INFINITY};
    if (scale.whole && json_is(object, JSON_NUMBER)) {
        result.least = result.most = json_number(object, scale.least, scale.most, 0);
        snprintf(result.text, sizeof result.text, " %g", result.least);
        return result;
    }
    if (!json_is(object, JSON_OBJECT)) {
        json_fail(object, "expected a comparison, such as {\"below\": 1} or {\"at_least\": 1}");
        return result;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Json *value = json_get(object, KINDS[i].key);
        if (!value) {
            continue;
        }
        double number = parameter_number(scope, value, scale.least, scale.most, 0);
        size_t used = strlen(result.text);
        snprintf(result.text + used, sizeof result.text - used, "%s %s %g", used ? " and" : "",
                 KINDS[i].words, number);
        double bound = bound_of(scope, number, scale,
                                !KINDS[i].strict ? 0
                                : KINDS[i].upper ? -INFINITY
                                                 : INFINITY);
        result.most = KINDS[i].upper && bound < result.most ? bound : result.most;
        result.least = !KINDS[i].upper && bound > result.least ? bound : result.least;
        result.follows = parameter_stat(scope, value);
    }
    if (!result.text[0]) {
        json_fail_missing(object, "\"above\", \"at_least\", \"below\" or \"at_most\"");
    }
    return result;
}
