/*
 * Lists that live in one array and are linked by index. A node starts with the index of the next,
 * and node zero stands for none. Units drop nodes while thinking in parallel and routes share their
 * tails, so nodes are never freed one by one: the array is swept when it has doubled.
 */
#pragma once

#include "common/memory.h"

#include <stdbool.h>

typedef struct Chains {
    void *nodes;
    size_t node_size;
    uint32_t *count;
    /* Where the lists start: an index every `root_stride` bytes. */
    void *roots;
    size_t root_stride;
    uint32_t root_count;
} Chains;

/* Drops the nodes that no root leads to, keeping the order of the rest. */
void chains_sweep(Chains chains);

/* `kept` is the count after the last sweep. */
static inline bool chains_need_sweeping(Chains chains, uint32_t kept)
{
    return *chains.count > 2 * (uint64_t)kept + chains.root_count / 4 + 256;
}

/* Whether every index is in range, and every link points the one way, so that no list loops. */
bool chains_are_sound(Chains chains, bool links_point_up);
