/*
 * Allocation for the server, which checks sizes against its limits first and so treats running out
 * as fatal, to the process or to the scope (memory_scope.h). Clients call malloc, and check.
 */
#pragma once

#include "common/memory_scope.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A scope has to see every block go. The test `frees` finds any file that gets round this. */
#define free(block) memory_free(block)

/* Zeroed. Release with free. */
void *memory_alloc(size_t count, size_t size);
char *memory_copy_text(const char *text);

/* Like realloc: the added part is not zeroed, so it costs no pages until it is used. */
void *memory_resize(void *block, size_t count, size_t size);

/* Gives freed pages back to the system, which glibc does not by itself. It takes milliseconds. */
void memory_return_unused(void);

/* A growable array. Zero is empty; release with free(array.items). */
#define ARRAY(Item)               \
    struct {                      \
        Item *items;              \
        uint32_t count, capacity; \
    }

/* Returns `items`, moved if need be so that it has room for `wanted`. */
void *memory_grow(void *items, uint32_t *capacity, size_t wanted, size_t size);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may well be pointers */
/* These evaluate `array`, a pointer, more than once. */
#define ARRAY_RESERVE(array, wanted)                                                       \
    ((wanted) > (array)->capacity                                                          \
         ? (void)((array)->items = memory_grow((array)->items, &(array)->capacity, wanted, \
                                               sizeof *(array)->items))                    \
         : (void)0)

#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array)->count + 1), (array)->items[(array)->count++] = (__VA_ARGS__))

/* Empties it and gives its memory back. */
#define ARRAY_CLEAR(array) (free((array)->items), memset(array, 0, sizeof *(array)))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Many allocations with one lifetime. Zero is empty. */
typedef struct Arena {
    struct ArenaBlock *blocks;
} Arena;

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
char *arena_copy_text(Arena *arena, const char *text);
void arena_free(Arena *arena);

/* gcc drops calls to a function that only prefetches, and the empty statement stops it. */
static inline void memory_prefetch(const void *address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
    __asm__ volatile("");
#else
    (void)address;
#endif
}
