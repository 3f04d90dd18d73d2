/* Loading files for tests. In every text here, single quotes stand for double ones. */
#pragma once

#include "content/scenario.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <string.h>

#define ONE_TEAM "'teams': [{'name': 'red'}]"
#define FIELD "'map': {'size': [8, 8]}, " ONE_TEAM
#define SMALL_MAP "type octile\nheight 2\nwidth 3\nmap\n.@G\nTSW\n"
#define USING_MAP "{'map': {'file': '%s'}, " ONE_TEAM "}"

/* Lives until the test ends. */
PRINTF_LIKE(1, 2) const char *quoted(const char *format, ...);
/* Writes a temporary file and returns its path. */
#define PUT(name, ...) temp_file(name, quoted(__VA_ARGS__))

/* A scenario or a bare map that must load. It lives until the test ends. */
const Scenario *load(const char *path);
const Scenario *load_with(const char *path, ScenarioOptions options);
#define LOAD(...) load(PUT("game.json", __VA_ARGS__))

/* Why a file that must not load was refused, with the temporary folder left out. */
const char *refusal(const char *path);
const char *refusal_with(const char *path, ScenarioOptions options);
#define REFUSAL(...) refusal(PUT("game.json", __VA_ARGS__))

/* The rows, each followed by a space. */
const char *grid_of(const Scenario *scenario);
/* One a line, with the temporary folder left out. */
const char *warnings_of(const Scenario *scenario);
const SimType *type_named(const Scenario *scenario, const char *name);

void expect_same(const char *text, const char *wanted, int line);
void expect_part(const char *text, const char *part, int line);
#define EXPECT_TEXT(text, wanted) expect_same(text, quoted("%s", wanted), __LINE__)
#define EXPECT_PART(text, part) expect_part(text, quoted("%s", part), __LINE__)
#define EXPECT_GRID(scenario, rows) EXPECT_TEXT(grid_of(scenario), rows " ")
