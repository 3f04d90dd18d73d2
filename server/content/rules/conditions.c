/* An "if": facts become two bit masks, and measures become ranges. */
#include "rules/language.h"

#include "common/integer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    FLAG_COUNT = SIM_FACT_ORDER_NONE,
    ORDER_COUNT = SIM_FACT_FIRST_STANCE - SIM_FACT_ORDER_NONE,

    /* Positions in CONDITIONS, which starts with the facts that are true or false. */
    CONDITION_ORDER = FLAG_COUNT,
    CONDITION_STANCE,
    FIRST_MEASURE,
    CONDITION_COUNT = FIRST_MEASURE + SIM_MEASURE_COUNT
};

static const char *const CONDITIONS[CONDITION_COUNT] = {
    [SIM_FACT_TARGET] = "target",
    [SIM_FACT_IN_RANGE] = "in_range",
    [SIM_FACT_READY] = "ready",
    [SIM_FACT_ARMED] = "armed",
    [SIM_FACT_HIT] = "hit",
    [SIM_FACT_DONE] = "done",
    [SIM_FACT_BLOCKED] = "blocked",
    [SIM_FACT_RETURNING] = "returning",
    [SIM_FACT_STICK] = "stick",
    [SIM_FACT_BUTTON] = "button",
    [SIM_FACT_PLAYER] = "player",
    [SIM_FACT_GATHERING] = "gathering",
    [SIM_FACT_DELIVERING] = "delivering",
    [SIM_FACT_BUILDING] = "building",
    [CONDITION_ORDER] = "order",
    [CONDITION_STANCE] = "stance",
    [FIRST_MEASURE + SIM_MEASURE_TARGET_DISTANCE] = "target_distance",
    [FIRST_MEASURE + SIM_MEASURE_POST_DISTANCE] = "post_distance",
    [FIRST_MEASURE + SIM_MEASURE_HEALTH] = "health",
    [FIRST_MEASURE + SIM_MEASURE_TARGET_HEALTH] = "target_health",
    [FIRST_MEASURE + SIM_MEASURE_TIME] = "time",
    [FIRST_MEASURE + SIM_MEASURE_TIME_SINCE_HIT] = "time_since_hit",
    [FIRST_MEASURE + SIM_MEASURE_ALLIES] = "allies",
    [FIRST_MEASURE + SIM_MEASURE_ENEMIES] = "enemies",
    [FIRST_MEASURE + SIM_MEASURE_CHANCE] = "chance",
    [FIRST_MEASURE + SIM_MEASURE_CHANCE_PER_SECOND] = "chance_per_second",
    [FIRST_MEASURE + SIM_MEASURE_VAR] = "vars",
    [FIRST_MEASURE + SIM_MEASURE_FOUND] = "count",
    [FIRST_MEASURE + SIM_MEASURE_SELF] = "self",
    [FIRST_MEASURE + SIM_MEASURE_OTHER] = "other",
    [FIRST_MEASURE + SIM_MEASURE_HEARD] = "heard",
    [FIRST_MEASURE + SIM_MEASURE_CAN_CAST] = "can_cast",
};

static const char *const ORDERS[ORDER_COUNT] = {"none",   "move",   "attack_move", "patrol",
                                                "attack", "follow", "hold"};

static const double MAX_SECONDS = 1e6;

/* A condition as it is being compiled, with its sentence for the debugging view. */
typedef struct ConditionBuilder {
    const RuleScope *scope;
    SimCondition condition;
    ARRAY(SimTest) tests;
    char *text;
} ConditionBuilder;

/* What does not fit is left out whole, so that no character is cut in two. */
PRINTF_LIKE(2, 3) static void describe(ConditionBuilder *builder, const char *format, ...)
{
    if (!builder->text) {
        return;
    }
    size_t used = strlen(builder->text), room = CONDITION_TEXT_SIZE - used;
    va_list args;
    va_start(args, format);
    if ((size_t)vsnprintf(builder->text + used, room, format, args) >= room) {
        builder->text[used] = '\0';
    }
    va_end(args);
}

static void read_flag(ConditionBuilder *builder, Json *value, SimFact fact)
{
    bool wanted = json_bool(parameter_value(builder->scope, value), true);
    *(wanted ? &builder->condition.required : &builder->condition.forbidden) |= 1u << fact;
    describe(builder, "%s%s", wanted ? "" : "not ", CONDITIONS[fact]);
}

/* Exactly one of such a set of facts holds, so "one of these" is "none of the others". */
static void read_one_of(ConditionBuilder *builder, Json *value, const char *what,
                        const char *const *names, uint32_t count, SimFact first)
{
    value = parameter_value(builder->scope, value);
    uint32_t allowed = 0;
    describe(builder, "%s is ", what);
    EACH_OF(item, value)
    {
        uint32_t choice = json_choice(item, what, names, count, 0);
        describe(builder, "%s%s", allowed ? " or " : "", names[choice]);
        allowed |= 1u << choice;
    }
    if (!allowed) {
        json_fail(value, "name at least one %s", what);
    }
    builder->condition.forbidden |= (((1u << count) - 1) & ~allowed) << first;
}

static void read_bounds(ConditionBuilder *builder, Json *value, SimTest *test, Scale scale)
{
    Comparison comparison = comparison_read(builder->scope, value, scale);
    test->least = comparison.least;
    test->most = comparison.most;
    test->follows = scale.most == LARGEST_DISTANCE ? comparison.follows : test->follows;
    describe(builder, "%s", comparison.text);
}

static void read_neighbours(ConditionBuilder *builder, Json *value, SimTest *test)
{
    const RuleScope *scope = builder->scope;
    Json *within = scope->behaviour ? json_get(value, "within") : json_need(value, "within");
    test->within = (float)parameter_number(scope, within, 0, LARGEST_DISTANCE,
                                           scope->behaviour ? scope->behaviour->sight : 0);
    test->follows = within ? parameter_stat(scope, within) : SIM_STAT_SIGHT;
    test->type = parameter_type(scope, json_get(value, "type"));
    if (test->type != SIM_ANY_TYPE) {
        describe(builder, " of type %s", scope->loader->defs->types[test->type].name);
    }
    describe(builder, " within %g are", test->within);
}

static void read_chance(ConditionBuilder *builder, Json *value, SimTest *test)
{
    bool per_second = test->measure == SIM_MEASURE_CHANCE_PER_SECOND;
    double ticks = per_second ? builder->scope->loader->defs->tick_rate : 1;
    double chance = parameter_number(builder->scope, value, 0, per_second ? 1000 : 1, 0);
    test->least = 0;
    test->most = nextafterf((float)(chance / ticks), -1);
    describe(builder, " %g", chance);
}

static void read_vars(ConditionBuilder *builder, Json *object)
{
    const RuleScope *scope = builder->scope;
    const Names *names = &scope->loader->language.var_names;
    JSON_EACH_MEMBER (member, json_limit(object, SIM_MAX_VARS, "vars")) {
        uint32_t var = names_find(names, member->key);
        if (var == NAMES_NONE) {
            json_fail_unknown(member, "var", member->key, names->list.items, names->list.count);
            return;
        }
        SimTest test = {.measure = SIM_MEASURE_VAR, .index = (uint16_t)var};
        Json *of = json_is(member, JSON_OBJECT) ? json_get(member, "of") : NULL;
        test.of = var_holder_read(scope, member, of, (SimVarId)var, &test.team);
        describe(builder, " %s is", member->key);
        read_bounds(builder, member, &test, (Scale){-SIM_MAX_VALUE, INT32_MAX, .whole = true});
        ARRAY_PUSH(&builder->tests, test);
    }
}

static void read_name(ConditionBuilder *builder, Json *value, SimTest *test)
{
    Loader *loader = builder->scope->loader;
    value = parameter_value(builder->scope, value);
    test->index = test->measure == SIM_MEASURE_HEARD
                      ? signal_read(loader, value, false)
                      : (uint16_t)json_lookup(value, "ability", &loader->language.abilities, 0);
    describe(builder, " %s", json_text(value, ""));
}

static void read_measure(ConditionBuilder *builder, Json *value, SimMeasure measure)
{
    SimTest test = {.measure = measure, .least = 1, .most = 1, .type = SIM_ANY_TYPE};
    Scale scale = {.most = LARGEST_DISTANCE};
    describe(builder, "%s", CONDITIONS[FIRST_MEASURE + measure]);
    switch (measure) {
    case SIM_MEASURE_VAR:
        read_vars(builder, value);
        return;
    case SIM_MEASURE_CHANCE:
    case SIM_MEASURE_CHANCE_PER_SECOND:
        read_chance(builder, value, &test);
        break;
    case SIM_MEASURE_HEARD:
    case SIM_MEASURE_CAN_CAST:
        read_name(builder, value, &test);
        break;
    case SIM_MEASURE_SELF:
    case SIM_MEASURE_OTHER: {
        SimFilter *filter = filter_read(builder->scope, value);
        filter->takes_untargetable = true; /* the unit is given, not searched for */
        test.filter = filter;
        describe(builder, " meets its filter");
        break;
    }
    case SIM_MEASURE_ALLIES:
    case SIM_MEASURE_ENEMIES:
    case SIM_MEASURE_FOUND:
        if (json_is(value, JSON_OBJECT) && measure == SIM_MEASURE_FOUND) {
            test.filter = filter_read(builder->scope, value);
        } else if (json_is(value, JSON_OBJECT)) {
            read_neighbours(builder, value, &test);
        }
        read_bounds(builder, value, &test, (Scale){.most = SIM_MAX_UNITS});
        break;
    default:
        scale.in_ticks = measure == SIM_MEASURE_TIME || measure == SIM_MEASURE_TIME_SINCE_HIT;
        scale.most = scale.in_ticks ? MAX_SECONDS
                     : measure == SIM_MEASURE_HEALTH || measure == SIM_MEASURE_TARGET_HEALTH
                         ? 1
                         : scale.most;
        describe(builder, " is");
        read_bounds(builder, value, &test, scale);
    }
    ARRAY_PUSH(&builder->tests, test);
}

static void check_it_can_be_asked(const ConditionBuilder *builder, const Json *value,
                                  uint32_t index)
{
    const RuleScope *scope = builder->scope;
    uint32_t measure = index - FIRST_MEASURE;
    bool needs_a_state = index == SIM_FACT_DONE || index == SIM_FACT_BLOCKED ||
                         measure == SIM_MEASURE_TIME || measure == SIM_MEASURE_CHANCE_PER_SECOND;
    bool needs_no_unit =
        measure == SIM_MEASURE_CHANCE || measure == SIM_MEASURE_VAR || measure == SIM_MEASURE_FOUND;
    uint32_t needs = measure == SIM_MEASURE_OTHER ? HAS_OTHER : needs_no_unit ? 0 : HAS_SELF;
    if (needs_a_state && !builder->text) {
        json_fail(value, "only a brain's transition can test \"%s\"", value->key);
    } else if (needs & ~scope->has) {
        json_fail(value, "there is no \"%s\" in %s to test this of",
                  needs == HAS_SELF ? "$self" : "$other", scope->where);
    }
}

static void read_condition(ConditionBuilder *builder, Json *value)
{
    uint32_t index = 0;
    while (index < CONDITION_COUNT && strcmp(value->key, CONDITIONS[index]) != 0) {
        index++;
    }
    if (index == CONDITION_COUNT) {
        json_fail_unknown(value, "condition", value->key, CONDITIONS, CONDITION_COUNT);
        return;
    }
    check_it_can_be_asked(builder, value, index);
    if (index < FLAG_COUNT) {
        read_flag(builder, value, (SimFact)index);
    } else if (index == CONDITION_ORDER) {
        read_one_of(builder, value, "order", ORDERS, ORDER_COUNT, SIM_FACT_ORDER_NONE);
    } else if (index == CONDITION_STANCE) {
        read_one_of(builder, value, "stance", STANCE_NAMES, SIM_STANCE_COUNT,
                    SIM_FACT_FIRST_STANCE);
    } else {
        read_measure(builder, value, (SimMeasure)(index - FIRST_MEASURE));
    }
}

SimCondition condition_read(const RuleScope *scope, Json *object, char *text)
{
    ConditionBuilder builder = {.scope = scope};
    const char *joint = ", when ";
    builder.text = text;
    JSON_EACH_MEMBER (condition, object) {
        if (json_failed(condition)) {
            break;
        }
        describe(&builder, "%s", joint);
        read_condition(&builder, condition);
        joint = " and ";
    }
    if (json_count(object) == 0) {
        describe(&builder, ", when nothing else applies");
    }
    builder.condition.tests.count = builder.tests.count;
    builder.condition.tests.items =
        loader_keep(scope->loader, builder.tests.items, builder.tests.count, sizeof(SimTest));
    free(builder.tests.items);
    return builder.condition;
}

static bool needs_polling(const Loader *loader, const SimTest *test)
{
    const SimFilter *filter = test->filter;
    const SimVar *var =
        test->measure == SIM_MEASURE_VAR ? &loader->language.vars.items[test->index] : NULL;
    switch (test->measure) {
    case SIM_MEASURE_HEALTH:
    case SIM_MEASURE_CHANCE:
    case SIM_MEASURE_HEARD:
        return false;
    case SIM_MEASURE_VAR:
        return var->scope != SIM_OF_UNIT || var->rate != 0 || test->of != SIM_SELF;
    case SIM_MEASURE_SELF:
        return filter->has_within || filter->has_area || filter->has_view;
    default:
        return true;
    }
}

bool condition_needs_polling(const Loader *loader, const SimCondition *condition)
{
    for (uint32_t i = 0; i < condition->tests.count; i++) {
        if (needs_polling(loader, &condition->tests.items[i])) {
            return true;
        }
    }
    return condition->forbidden >> SIM_FACT_HIT & 1;
}
