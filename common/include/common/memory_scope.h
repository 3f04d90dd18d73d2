/*
 * Lets the server's code run inside somebody's game, which it must not end. Within a scope, running
 * out of memory abandons the work instead of aborting. What that work was building may be half
 * made, so it cannot be destroyed as usual: the scope lists its blocks, and frees them all at once.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zero is empty. */
typedef struct MemoryScope {
    void **blocks; /* open addressing */
    size_t count, capacity;
    bool exhausted;
    void *escape;
} MemoryScope;

/*
 * False if memory ran out, whether `work` was cut short or went on without. A block that is
 * allocated in a scope must be resized and freed in it too. Scopes do not nest.
 */
bool memory_scope_run(MemoryScope *scope, void (*work)(void *argument), void *argument);

/* Frees the blocks that are left. */
void memory_scope_free(MemoryScope *scope);

/* calloc, realloc and free, that keep the list of the thread's scope, if it is in one. */
void *memory_try_alloc(size_t size);
void *memory_try_resize(void *block, size_t size);
void memory_free(void *block); // NOLINT(readability-inconsistent-*): malloc.h declares it as `free`

/* Abandons the scope's work. Outside a scope it aborts. */
_Noreturn void memory_give_up(void);
