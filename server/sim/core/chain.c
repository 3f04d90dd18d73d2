#include "core/chain.h"

static uint32_t *link_of(Chains chains, uint32_t node)
{
    return (uint32_t *)((char *)chains.nodes + node * chains.node_size);
}

static uint32_t *root_of(Chains chains, uint32_t root)
{
    return (uint32_t *)((char *)chains.roots + root * chains.root_stride);
}

void chains_sweep(Chains chains)
{
    uint32_t *moved_to = memory_alloc(*chains.count, sizeof *moved_to);
    for (uint32_t root = 0; root < chains.root_count; root++) {
        for (uint32_t at = *root_of(chains, root); at && !moved_to[at]; at = *link_of(chains, at)) {
            moved_to[at] = at;
        }
    }
    uint32_t kept = 1;
    for (uint32_t node = 1; node < *chains.count; node++) {
        if (moved_to[node]) {
            memmove(link_of(chains, kept), link_of(chains, node), chains.node_size);
            moved_to[node] = kept++;
        }
    }
    for (uint32_t node = 1; node < kept; node++) {
        *link_of(chains, node) = moved_to[*link_of(chains, node)];
    }
    for (uint32_t root = 0; root < chains.root_count; root++) {
        *root_of(chains, root) = moved_to[*root_of(chains, root)];
    }
    *chains.count = kept;
    free(moved_to);
}

bool chains_are_sound(Chains chains, bool links_point_up)
{
    for (uint32_t root = 0; root < chains.root_count; root++) {
        if (*root_of(chains, root) && *root_of(chains, root) >= *chains.count) {
            return false;
        }
    }
    for (uint32_t node = 0; node < *chains.count; node++) {
        uint32_t next = *link_of(chains, node);
        if (next &&
            (!node || next >= *chains.count || (links_point_up ? next <= node : next >= node))) {
            return false;
        }
    }
    return true;
}
