/* Names numbered in order of arrival, and the nearest of them to a misspelt one. */
#pragma once

#include "common/memory.h"

#include <stdbool.h>

#define NAMES_NONE UINT32_MAX

/* Zero is empty. The names are borrowed. */
typedef struct Names {
    ARRAY(const char *) list;
    uint32_t *buckets; /* an index into list plus one; zero if empty */
    uint32_t bucket_count;
} Names;

/* The name's number, which is a new one unless it was there already. */
uint32_t names_add(Names *names, const char *name);
/* NAMES_NONE if it is not there. */
uint32_t names_find(const Names *names, const char *name);
void names_free(Names *names);

/* Slips of the finger between two names, ignoring case; NAMES_NONE if they are not alike. */
uint32_t name_distance(const char *written, const char *meant);
/* The candidate that `written` is most likely a misspelling of, or NULL. */
const char *name_nearest(const char *written, const char *const *candidates, size_t count);
