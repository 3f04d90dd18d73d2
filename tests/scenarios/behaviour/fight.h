/* Small fights between the teams blue and red. */
#pragma once

#include "common/integer.h"
#include "sim/brains.h"
#include "support/units.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

/* Pieces of a scenario, each without its brackets. The map is an open 60 by 40 unless given. */
typedef struct Fight {
    const char *rows, *types, *routes, *units, *script;
    const char *more; /* other top-level keys */
    unsigned seed;
} Fight;

Scene *fight_open(Fight fight);
#define FIGHT(...) fight_open((Fight){__VA_ARGS__})

#define PLACE(team, name, type, x, y, rest) \
    "{'name':'" #name "','type':'" #type "','team':'" team "','at':[" #x "," #y "]," rest "},"
#define BLUE(name, type, x, y) PLACE("blue", name, type, x, y, "")
#define RED(name, type, x, y) PLACE("red", name, type, x, y, "")
#define RED_ON(route, name, type, x, y) \
    PLACE("red", name, type, x, y, "'against':'blue','route':'" #route "'")

/* Every fight has these types: targets that take a long time to kill. */
#define FIGHT_TYPES                                  \
    "'post':{'base':'dummy','hp':100000,'speed':0}," \
    "'runner':{'base':'dummy','hp':100000},"
