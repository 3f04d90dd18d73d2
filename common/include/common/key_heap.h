/* A binary heap of 64-bit keys, with the least first. Zero is an empty one. */
#pragma once

#include "common/memory.h"

typedef ARRAY(uint64_t) KeyHeap;

static inline void key_heap_push(KeyHeap *heap, uint64_t key)
{
    ARRAY_RESERVE(heap, heap->count + 1);
    uint64_t *keys = heap->items;
    uint32_t hole = heap->count++;
    for (; hole > 0 && keys[(hole - 1) / 2] > key; hole = (hole - 1) / 2) {
        keys[hole] = keys[(hole - 1) / 2];
    }
    keys[hole] = key;
}

static inline void key_heap_replace_first(KeyHeap *heap, uint64_t key)
{
    uint64_t *keys = heap->items;
    uint32_t hole = 0, count = heap->count;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += keys[child + (child + 1 < count)] < keys[child];
        if (keys[child] >= key) {
            break;
        }
        keys[hole] = keys[child];
        hole = child;
    }
    keys[hole] = key;
}

static inline uint64_t key_heap_pop(KeyHeap *heap)
{
    uint64_t first = heap->items[0];
    key_heap_replace_first(heap, heap->items[--heap->count]);
    return first;
}
