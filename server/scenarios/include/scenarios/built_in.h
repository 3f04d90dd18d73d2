/* The files of this folder, compiled into the program. */
#pragma once

#include <stddef.h>

typedef struct BuiltInFile {
    const char *name; /* without folder or extension */
    const unsigned char *bytes;
    size_t size;
} BuiltInFile;

extern const BuiltInFile BUILT_IN_TYPES;
/* In alphabetical order, ending with one that has no name. */
extern const BuiltInFile BUILT_IN_DEMOS[];
/* Likewise, the Lua of those demos that have any: "brawl.lua" is that of "brawl". */
extern const BuiltInFile BUILT_IN_SCRIPTS[];
/* What `muster new` starts from, named with their extensions and ending in the same way. */
extern const BuiltInFile STARTER_FILES[];
