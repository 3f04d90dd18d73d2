/* The "if" of a transition: facts become two bit masks, and measures become ranges. */
#include "behaviour/compiler.h"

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
};

static const char *const ORDERS[ORDER_COUNT] = {"none",   "move",   "attack_move", "patrol",
                                                "attack", "follow", "hold"};

static const double MAX_SECONDS = 1e6;

/* A transition as it is being compiled, with its sentence for the debugging view. */
typedef struct TransitionBuilder {
    const BrainCompiler *compiler;
    SimTransition transition;
    SimTest *tests;
    char text[256];
} TransitionBuilder;

/* What does not fit is left out whole, so that no character is cut in two. */
PRINTF_LIKE(2, 3) static void describe(TransitionBuilder *builder, const char *format, ...)
{
    size_t used = strlen(builder->text), room = sizeof builder->text - used;
    va_list args;
    va_start(args, format);
    if ((size_t)vsnprintf(builder->text + used, room, format, args) >= room) {
        builder->text[used] = '\0';
    }
    va_end(args);
}

static void read_flag(TransitionBuilder *builder, Json *value, SimFact fact)
{
    bool wanted = json_bool(parameter_value(builder->compiler, value), true);
    *(wanted ? &builder->transition.required : &builder->transition.forbidden) |= 1u << fact;
    describe(builder, "%s%s", wanted ? "" : "not ", CONDITIONS[fact]);
}

/* Exactly one of such a set of facts holds, so "one of these" is "none of the others". */
static void read_one_of(TransitionBuilder *builder, Json *value, const char *what,
                        const char *const *names, uint32_t count, SimFact first)
{
    value = parameter_value(builder->compiler, value);
    bool is_list = json_is(value, JSON_ARRAY);
    uint32_t allowed = 0;
    describe(builder, "%s is ", what);
    for (Json *item = is_list ? json_first_item(value) : value; item;
         item = is_list ? item->next : NULL) {
        uint32_t choice = json_choice(item, what, names, count, 0);
        describe(builder, "%s%s", allowed ? " or " : "", names[choice]);
        allowed |= 1u << choice;
    }
    if (!allowed) {
        json_fail(value, "name at least one %s", what);
    }
    builder->transition.forbidden |= (((1u << count) - 1) & ~allowed) << first;
}

static bool is_a_time(SimMeasure measure)
{
    return measure == SIM_MEASURE_TIME || measure == SIM_MEASURE_TIME_SINCE_HIT;
}

static bool is_a_count(SimMeasure measure)
{
    return measure == SIM_MEASURE_ALLIES || measure == SIM_MEASURE_ENEMIES;
}

static double largest_bound(SimMeasure measure)
{
    if (measure == SIM_MEASURE_HEALTH || measure == SIM_MEASURE_TARGET_HEALTH) {
        return 1;
    }
    return is_a_time(measure)    ? MAX_SECONDS
           : is_a_count(measure) ? SIM_MAX_UNITS
                                 : BEHAVIOUR_MAX_DISTANCE;
}

static void read_bounds(TransitionBuilder *builder, Json *bounds, SimTest *test)
{
    static const struct {
        const char *key, *names;
        bool upper, strict;
    } kinds[] = {{"above", "above", false, true},
                 {"at_least", "at least", false, false},
                 {"below", "below", true, true},
                 {"at_most", "at most", true, false}};
    const BrainCompiler *compiler = builder->compiler;
    bool bounded = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Json *value = json_get(bounds, kinds[i].key);
        if (!value) {
            continue;
        }
        double number = parameter_number(compiler, value, 0, largest_bound(test->measure), 0);
        describe(builder, "%s %s %g", bounded ? " and" : "", kinds[i].names, number);
        float bound = (float)(is_a_time(test->measure)
                                  ? floor(number * compiler->loader->defs->tick_rate + 0.5)
                                  : number);
        if (kinds[i].upper) {
            test->most = float_min(test->most, kinds[i].strict ? nextafterf(bound, -1) : bound);
        } else {
            test->least =
                float_max(test->least, kinds[i].strict ? nextafterf(bound, INFINITY) : bound);
        }
        bounded = true;
    }
    if (!bounded) {
        json_fail_missing(bounds, "\"above\", \"at_least\", \"below\" or \"at_most\"");
    }
}

static void read_neighbour_filter(TransitionBuilder *builder, Json *value, SimTest *test)
{
    const BrainCompiler *compiler = builder->compiler;
    test->within = (float)parameter_number(compiler, json_get(value, "within"), 0,
                                           BEHAVIOUR_MAX_DISTANCE, compiler->behaviour->sight);
    test->type = parameter_type(compiler, json_get(value, "type"));
    if (test->type != SIM_ANY_TYPE) {
        describe(builder, " of type %s", compiler->loader->defs->types[test->type].name);
    }
    describe(builder, " within %g", test->within);
}

static void read_chance(TransitionBuilder *builder, Json *value, SimTest *test)
{
    bool per_second = test->measure == SIM_MEASURE_CHANCE_PER_SECOND;
    double ticks = per_second ? builder->compiler->loader->defs->tick_rate : 1;
    double chance = parameter_number(builder->compiler, value, 0, per_second ? 1000 : 1, 0);
    test->most = nextafterf((float)(chance / ticks), -1);
    describe(builder, " %g", chance);
}

static void read_measure(TransitionBuilder *builder, Json *value, SimMeasure measure)
{
    SimTest test = {.measure = measure, .least = 0, .most = INFINITY, .type = SIM_ANY_TYPE};
    describe(builder, "%s", CONDITIONS[FIRST_MEASURE + measure]);
    if (measure == SIM_MEASURE_CHANCE || measure == SIM_MEASURE_CHANCE_PER_SECOND) {
        read_chance(builder, value, &test);
    } else if (!json_is(value, JSON_OBJECT)) {
        json_fail(value, "expected a comparison, such as {\"below\": 1} or {\"at_least\": 1}");
    } else {
        if (is_a_count(measure)) {
            read_neighbour_filter(builder, value, &test);
        }
        describe(builder, is_a_count(measure) ? " are" : " is");
        read_bounds(builder, value, &test);
    }
    builder->tests[builder->transition.test_count++] = test;
}

static void read_condition(TransitionBuilder *builder, Json *value)
{
    uint32_t index = 0;
    while (index < CONDITION_COUNT && strcmp(value->key, CONDITIONS[index]) != 0) {
        index++;
    }
    if (index < FLAG_COUNT) {
        read_flag(builder, value, (SimFact)index);
    } else if (index == CONDITION_ORDER) {
        read_one_of(builder, value, "order", ORDERS, ORDER_COUNT, SIM_FACT_ORDER_NONE);
    } else if (index == CONDITION_STANCE) {
        read_one_of(builder, value, "stance", STANCE_NAMES, SIM_STANCE_COUNT,
                    SIM_FACT_FIRST_STANCE);
    } else if (index < CONDITION_COUNT) {
        read_measure(builder, value, (SimMeasure)(index - FIRST_MEASURE));
    } else {
        json_fail_unknown(value, "condition", value->key, CONDITIONS, CONDITION_COUNT);
    }
}

SimTransition conditions_compile(const BrainCompiler *compiler, Json *conditions, const char *from)
{
    Arena *arena = compiler->loader->arena;
    SimTest tests[SIM_MEASURE_COUNT]; /* enough, since the reader refuses a key given twice */
    TransitionBuilder builder = {.compiler = compiler, .tests = tests};
    const char *joint = ", when ";
    describe(&builder, "from %s", from ? from : "any state");
    JSON_EACH_MEMBER (condition, conditions) {
        if (json_failed(condition)) {
            break;
        }
        describe(&builder, "%s", joint);
        read_condition(&builder, condition);
        joint = " and ";
    }
    if (json_count(conditions) == 0) {
        describe(&builder, ", when nothing else applies");
    }
    if (builder.transition.test_count > 0) {
        SimTest *kept = arena_alloc(arena, builder.transition.test_count, sizeof *kept);
        builder.transition.tests =
            memcpy(kept, tests, builder.transition.test_count * sizeof *kept);
    }
    builder.transition.text = arena_copy_text(arena, builder.text);
    return builder.transition;
}

bool conditions_need_polling(const SimTransition *transition)
{
    for (unsigned i = 0; i < transition->test_count; i++) {
        SimMeasure measure = transition->tests[i].measure;
        if (measure != SIM_MEASURE_HEALTH && measure != SIM_MEASURE_CHANCE) {
            return true;
        }
    }
    return transition->forbidden >> SIM_FACT_HIT & 1;
}
