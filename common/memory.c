#include "common/memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    ARENA_BLOCK_SIZE = 16384
};

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    _Alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

/* Never zero, for which allocators may return NULL. */
static size_t total_size(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        memory_give_up();
    }
    size_t total = count * size;
    return total ? total : 1;
}

static void *or_give_up(void *block)
{
    if (!block) {
        memory_give_up();
    }
    return block;
}

void *memory_alloc(size_t count, size_t size)
{
    return or_give_up(memory_try_alloc(total_size(count, size)));
}

char *memory_copy_text(const char *text)
{
    return memcpy(memory_alloc(strlen(text) + 1, 1), text, strlen(text) + 1);
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return or_give_up(memory_try_resize(block, total_size(count, size)));
}

void *memory_grow(void *items, uint32_t *capacity, size_t wanted, size_t size)
{
    if (wanted > UINT32_MAX / 2) {
        memory_give_up();
    }
    size_t grown = (size_t)*capacity + *capacity / 2 + 16;
    *capacity = (uint32_t)(wanted > grown ? wanted : grown);
    return memory_resize(items, *capacity, size);
}

void memory_return_unused(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t alignment = _Alignof(max_align_t);
    size_t wanted = (total_size(count, size) + alignment - 1) / alignment * alignment;
    ArenaBlock *block = arena->blocks;
    if (!block || block->size - block->used < wanted) {
        size_t room = wanted > ARENA_BLOCK_SIZE ? wanted : ARENA_BLOCK_SIZE;
        block = memory_alloc(1, sizeof *block + room);
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
    }
    block->used += wanted;
    return block->bytes + block->used - wanted;
}

char *arena_copy_text(Arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_alloc(arena, size, 1), text, size);
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
