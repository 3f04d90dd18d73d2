/*
 * Lua's memory. A call makes and drops a dozen small blocks, and the collector frees them by the
 * hundred, which is more than malloc keeps at hand. So some are kept here, in a list for each size.
 */
#include "internal.h"

enum {
#ifdef __SANITIZE_ADDRESS__
    MOST_KEPT = 0 /* so that a use after free is seen */
#else
    MOST_KEPT = 1024 /* of each size */
#endif
};

/* NULL for a size that has none. */
static SpareBlocks *spares_of(Sandbox *sandbox, size_t size)
{
    bool is_small = size >= sizeof(void *) && size <= LARGEST_SPARE_BLOCK;
    return is_small && size % sizeof(void *) == 0 ? &sandbox->spares[size / sizeof(void *)] : NULL;
}

static void *take(SpareBlocks *spares)
{
    void **block = spares->first;
    spares->first = *block;
    spares->count--;
    return (void *)block;
}

void *block_resize(Sandbox *sandbox, void *block, size_t size)
{
    SpareBlocks *spares = block ? NULL : spares_of(sandbox, size);
    return spares && spares->first ? take(spares) : memory_try_resize(block, size);
}

void block_free(Sandbox *sandbox, void *block, size_t size)
{
    SpareBlocks *spares = spares_of(sandbox, size);
    if (!spares || spares->count == MOST_KEPT) {
        free(block);
        return;
    }
    *(void **)block = spares->first;
    spares->first = block;
    spares->count++;
}

void blocks_free_spares(Sandbox *sandbox)
{
    for (size_t i = 0; i < COUNT_OF(sandbox->spares); i++) {
        while (sandbox->spares[i].first) {
            free(take(&sandbox->spares[i]));
        }
    }
}
