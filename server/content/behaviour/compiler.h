/* Turns a brain's JSON into tables. A brain is compiled anew for each type that has it. */
#pragma once

#include "loader/loader.h"

typedef struct BrainCompiler {
    Loader *loader;
    Json *source;
    Json *type; /* sets the parameters; NULL to check a brain by itself, with its defaults */
    const SimBehaviour *behaviour; /* has all that the built-in parameters stand for */
    Names parameters, states;
} BrainCompiler;

/* The longest distance that a type or a brain may name. */
#define BEHAVIOUR_MAX_DISTANCE (2.0 * MAP_MAX_SIDE)

/* brain.c. With `warn` it also reports what can never happen. */
SimBrain brain_compile(BrainCompiler *compiler, bool warn);

/* parameters.c */
void parameters_declare(BrainCompiler *compiler);
/* What a "$name" stands for; any other value is itself. Not for the built-in parameters. */
Json *parameter_value(const BrainCompiler *compiler, Json *value);
/* A number, or a parameter of either kind. */
double parameter_number(const BrainCompiler *compiler, Json *value, double least, double most,
                        double fallback);
SimTypeId parameter_type(const BrainCompiler *compiler, Json *value);

/* conditions.c: all of a transition but its destination. `from` is NULL for any state. */
SimTransition conditions_compile(const BrainCompiler *compiler, Json *conditions, const char *from);
/* Whether it could come to hold in a tick when nothing wakes the unit. */
bool conditions_need_polling(const SimTransition *transition);
