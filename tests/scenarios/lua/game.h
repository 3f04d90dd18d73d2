/* A small match with a script, and what that printed and warned of. */
#pragma once

#include "support/player.h"

typedef struct Game {
    Scene scene;
    ByteWriter printed, warned; /* a line for each event */
    struct Game *next;
} Game;

/* Calls f once, in the first tick, and g in every tick. */
#define CALL_F "'script': [{'do': 'call', 'function': 'f'}]"
#define EVERY_G \
    "'on': [{'event': 'every', 'interval': 0, 'steps': [{'do': 'call', 'function': 'g'}]}]"

/*
 * A field with the dummies "a" and "b" of blue and "r" of red, and the match's var `score`. `keys`
 * are added to it, with single quotes for double ones. `files` are names and texts up to a NULL,
 * and the first is the scenario's `lua`.
 */
Scenario *game_load(const char *keys, const char *const *files, Error *err);
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* It lasts until the test ends. */
Game *game_start(Scenario *scenario, uint64_t id_secret);
Game *game_open(const char *keys, const char *lua);
void game_run(Game *game, uint32_t ticks);

const char *printed(Game *game);
const char *warned(Game *game);
uint32_t count_lines(const char *text);
int32_t score(const Game *game);

/* Runs it as the body of a function that is called once, which must print that and not fail. */
void expect_printed(const char *body, const char *expected);

#define expect_words(text, words) cr_assert(strstr(text, words), "no \"%s\" in \"%s\"", words, text)
