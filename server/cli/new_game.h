/* The files of a new game, made in memory. */
#pragma once

#include "common/bytes.h"
#include "common/error.h"
#include "common/memory.h"

#define NEW_GAME_SCENARIO "game.json"

typedef struct GameFile {
    const char *name;
    ByteWriter bytes;
} GameFile;

typedef ARRAY(GameFile) GameFiles;

/* From a demo, or from the starter game for NULL. Free the files even after a failure. */
bool new_game_make(GameFiles *files, const char *demo, Error *err);
void new_game_free(GameFiles *files);
