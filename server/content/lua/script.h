/* A scenario's `lua`. */
#pragma once

#include "loader/loader.h"
#include "sim/lua_defs.h"

/* Reads and compiles the files, and adds the names that they give to those that rules can use. */
void lua_files_read(Loader *loader);

/* reading.c */
extern const SimLuaReading LUA_READING;

/* mentions.c: what can be told of a script without running it. */
typedef enum MentionKind {
    MENTION_MODULE,    /* require "x" */
    MENTION_UNIT_NAME, /* name = "x", in a step that makes units */
    MENTION_SIGNAL,
    MENTION_DAMAGE_KIND,
    MENTION_ENDING /* it has a step that ends the match */
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    uint32_t line;
    char text[NAME_MAX_BYTES + 1];
} Mention;

typedef ARRAY(Mention) MentionList;

void mentions_list(const char *text, MentionList *mentions);
