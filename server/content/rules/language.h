/* Compiles the rule language. docs/effects.md describes the keys. */
#pragma once

#include "loader/loader.h"

/* The longest distance that a type, a brain or a rule may name. */
#define LARGEST_DISTANCE (2.0 * MAP_MAX_SIDE)

/* What the words that begin with $ can stand for, besides parameters. */
enum {
    HAS_SELF = 1 << SIM_SELF,
    HAS_OTHER = 1 << SIM_OTHER,
    HAS_POINT = 1 << SIM_POINT,
    HAS_SEAT = 1 << SIM_SEAT,
    HAS_AMOUNT = HAS_SEAT << 1,
    HAS_UNIT = HAS_SELF | HAS_POINT
};

/* Where a rule is written. A brain or a hook is compiled anew for each type that has it. */
typedef struct RuleScope {
    Loader *loader;
    uint32_t has;
    const char *where; /* for messages: "a \"spawn\" hook" */
    const char *label; /* of the rule, for traces: "types.frost.on[0]" */
    uint32_t nesting, delays;
    uint32_t tag; /* for its commands */

    const SimBehaviour *behaviour; /* what the built-in parameters stand for; may be NULL */
    Json *brain;                   /* declares parameters; may be NULL */
    Json *type;                    /* sets them; NULL to take their defaults */
    Names parameters;
} RuleScope;

/* parameters.c */
void parameters_declare(RuleScope *scope);
/* What a declared "$name" stands for. Any other value is itself. */
Json *parameter_value(const RuleScope *scope, Json *value);
/* A number, or a parameter of either kind. */
double parameter_number(const RuleScope *scope, Json *value, double least, double most,
                        double fallback);
/* SIM_STAT_SIGHT or SIM_STAT_RANGE if the value stands for that. Otherwise zero. */
SimStat parameter_stat(const RuleScope *scope, const Json *value);
uint32_t parameter_ticks(const RuleScope *scope, Json *value, double fallback_seconds);
SimTypeId parameter_type(const RuleScope *scope, Json *value);
/* The role that "$self" and the like name, or SIM_STATED. `allowed` has a HAS_ bit for each. */
SimRole role_read(const RuleScope *scope, Json *value, uint32_t allowed);

/* For a loop over a list, or over one value that stands for a list of itself. */
#define EACH_OF(item, value)                                                                    \
    for (Json * (item) = json_is(value, JSON_ARRAY) ? json_first_item(value) : (value); (item); \
         (item) = json_is(value, JSON_ARRAY) ? (item)->next : NULL)

/* filters.c */
SimPlace place_read(const RuleScope *scope, Json *value);
/* Returns the corner of [x, y, width, height]. */
Vec2 area_read(Json *value, Vec2 *size);
SimFilter *filter_read(const RuleScope *scope, Json *object);
/* Only the keys that say what a unit is. */
const SimFilter *filter_read_kind(const RuleScope *scope, Json *object);
SimTags tags_read(const RuleScope *scope, Json *value);

/* comparisons.c */
typedef struct Comparison {
    double least, most;
    SimStat follows;
    char text[96]; /* " at least 2 and below 5" */
} Comparison;

typedef struct Scale {
    double least, most;
    bool in_ticks; /* the bounds are given in seconds */
    bool whole;    /* a bare number means exactly that */
} Scale;

Comparison comparison_read(const RuleScope *scope, Json *object, Scale scale);

/* conditions.c. With `text`, it is a transition's, and its sentence is appended there. */
enum {
    CONDITION_TEXT_SIZE = 256
};
SimCondition condition_read(const RuleScope *scope, Json *object, char *text);
/* Whether it could come to hold in a tick when nothing wakes the unit. */
bool condition_needs_polling(const Loader *loader, const SimCondition *condition);

/* steps.c */
SimStep step_read(RuleScope *scope, Json *entry);
/* For an entry that has no "do". */
SimStep step_read_as(RuleScope *scope, Json *entry, SimCommandKind verb);
/* `first`, if any, comes before those of the list. */
SimSteps steps_read(RuleScope *scope, Json *list, const SimStep *first);

/* arguments.c: fills in the command, and those of the operands that are its arguments. */
void arguments_read(RuleScope *scope, Json *entry, SimCommand *command, SimOperands *operands);

/* hooks.c. `owner` says what they are on: "types.frost", or "" for the scenario. `type` may be
 * NULL. */
SimHooks hooks_read(Loader *loader, Json *list, const char *owner, const SimType *type);

/* vars.c */
void vars_read(Loader *loader);
SimVarId var_read_name(const RuleScope *scope, Json *value);
/* An unknown one is a mistake at `at`. */
SimVarId var_named(const Loader *loader, const Json *at, const char *name);
/* Whose var a value means, by its optional "of". A stated team goes in `team`. */
SimRole var_holder_read(const RuleScope *scope, const Json *at, Json *of, SimVarId id,
                        SimTeamId *team);
/* Adds a var of the engine's own, unless there is one of that name. */
SimVarId var_add_internal(Loader *loader, const Json *at, const char *name, SimScope scope);
/* A number, which is gold, or an object by var. Only with `of_units` may it name units' vars. */
SimVarValues price_read(Loader *loader, Json *value, int32_t most, bool of_units);
/* The starting values of a type's or a team's `vars`. */
SimVarValues starting_values_read(Loader *loader, Json *value, bool of_units);

/* tables.c */
/* Adds a rule whose label is made like printf's text. */
PRINTF_LIKE(3, 4) SimRuleId rule_add(Loader *loader, const Json *at, const char *format, ...);
const char *rule_label(const Loader *loader, SimRuleId rule);
/* A kind of damage that is dealt, which makes it known. */
uint8_t damage_kind_read(Loader *loader, const Json *value);
/* Each is a mistake if it is nearly the name of one that is in use, and else a warning. */
uint8_t resisted_kind(Loader *loader, const Json *at, const char *name);
uint16_t signal_read(Loader *loader, const Json *value, bool sent);
