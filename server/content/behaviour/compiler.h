/* Turns a brain's JSON into tables. A brain is compiled anew for each type that has it. */
#pragma once

#include "rules/language.h"

/*
 * `type` sets the parameters, or is NULL to check a brain by itself, with its defaults. `behaviour`
 * has all that the built-in ones stand for. With `warn` it also reports what can never happen.
 */
SimBrain brain_compile(Loader *loader, Json *source, Json *type, const SimBehaviour *behaviour,
                       bool warn);
