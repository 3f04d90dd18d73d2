#include "common/memory_scope.h"

#include "common/escape.h"
#include "common/hash.h"

#include <stdlib.h>

static _Thread_local MemoryScope *current;

static size_t home_of(const MemoryScope *scope, const void *block)
{
    return (size_t)hash_mix(0, (uintptr_t)block) & (scope->capacity - 1);
}

/* Where it is, or would go. */
static size_t place_of(const MemoryScope *scope, const void *block)
{
    size_t place = home_of(scope, block);
    while (scope->blocks[place] && scope->blocks[place] != block) {
        place = (place + 1) & (scope->capacity - 1);
    }
    return place;
}

static void remember(MemoryScope *scope, void *block)
{
    scope->blocks[place_of(scope, block)] = block;
    scope->count++;
}

/* Moves later entries back into the hole, so that no search stops short. */
static void forget(MemoryScope *scope, const void *block)
{
    size_t mask = scope->capacity - 1, hole = place_of(scope, block);
    if (!scope->blocks[hole]) {
        return;
    }
    scope->count--;
    for (size_t place = (hole + 1) & mask; scope->blocks[place]; place = (place + 1) & mask) {
        if (((place - home_of(scope, scope->blocks[place])) & mask) >= ((place - hole) & mask)) {
            scope->blocks[hole] = scope->blocks[place];
            hole = place;
        }
    }
    scope->blocks[hole] = NULL;
}

static bool make_room(MemoryScope *scope)
{
    if (2 * scope->count < scope->capacity) {
        return true;
    }
    MemoryScope larger = {.capacity = scope->capacity ? 2 * scope->capacity : 256};
    larger.blocks = calloc(larger.capacity, sizeof(void *));
    if (!larger.blocks) {
        return false;
    }
    for (size_t i = 0; i < scope->capacity; i++) {
        if (scope->blocks[i]) {
            remember(&larger, scope->blocks[i]);
        }
    }
    free(scope->blocks);
    scope->blocks = larger.blocks;
    scope->capacity = larger.capacity;
    return true;
}

static void *allocate(void *block, size_t size, bool zeroed)
{
    MemoryScope *scope = current;
    if (!scope) {
        return zeroed ? calloc(1, size) : realloc(block, size);
    }
    void *fresh = NULL;
    if (make_room(scope)) {
        forget(scope, block);
        fresh = zeroed ? calloc(1, size) : realloc(block, size);
        if (fresh || block) {
            remember(scope, fresh ? fresh : block);
        }
    }
    scope->exhausted |= !fresh;
    return fresh;
}

void *memory_try_alloc(size_t size)
{
    return allocate(NULL, size, true);
}

void *memory_try_resize(void *block, size_t size)
{
    return allocate(block, size, false);
}

void memory_free(void *block)
{
    if (block && current && current->count > 0) {
        forget(current, block);
    }
    free(block);
}

void memory_scope_free(MemoryScope *scope)
{
    for (size_t i = 0; i < scope->capacity; i++) {
        free(scope->blocks[i]);
    }
    free(scope->blocks);
    *scope = (MemoryScope){0};
}

_Noreturn void memory_give_up(void)
{
    if (!current) {
        abort();
    }
    current->exhausted = true;
    ESCAPE_THROW((Escape *)current->escape);
}

bool memory_scope_run(MemoryScope *scope, void (*work)(void *argument), void *argument)
{
    Escape escape;
    scope->escape = &escape;
    scope->exhausted = false;
    current = scope;
    ESCAPE_TRY(&escape, work, argument);
    current = NULL;
    scope->escape = NULL;
    return !scope->exhausted;
}
