#include "sim/state.h"

#include "rows.h"

enum {
    LANES = 4
};

/* A recording hashes every tick, so long runs go through lanes whose multiplications overlap. */
static uint64_t hash_run(uint64_t hash, const uint8_t *bytes, size_t size)
{
    uint64_t lanes[LANES] = {1, 2, 3, 4};
    size_t done = 0;
    for (; size - done >= sizeof lanes; done += sizeof lanes) {
        uint64_t words[LANES];
        memcpy(words, bytes + done, sizeof words);
#pragma GCC unroll 4
        for (int lane = 0; lane < LANES; lane++) {
            uint64_t mixed = (lanes[lane] ^ words[lane]) * 0xbf58476d1ce4e5b9u;
            lanes[lane] = (mixed ^ (mixed >> 29)) * 0x94d049bb133111ebu + 1;
        }
    }
    for (int lane = 0; lane < LANES; lane++) {
        hash = hash_mix(hash, lanes[lane]);
    }
    hash = hash_mix(hash, size);
    return done < size ? hash_bytes(hash, bytes + done, size - done) : hash;
}

/* So that a new table changes no hash of a match that does not use it. */
static bool is_empty(const StateTable *table, StateRows rows)
{
    size_t size = rows.count * table->row_size;
    return size == 0 || (table->shape != STATE_LIST && !rows.bytes[0] &&
                         memcmp(rows.bytes, rows.bytes + 1, size - 1) == 0);
}

uint64_t sim_world_hash(const SimWorld *world)
{
    const CellMap *map = &world->terrain.grid.map;
    uint64_t hash =
        hash_mix(hash_mix(hash_mix(0, world->defs->seed), world->core.tick), world->core.slot_end);
    hash = hash_run(hash, map->cells, (size_t)map->width * map->height);

    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        StateRows rows = state_rows(world, table);
        if (!is_empty(table, rows)) {
            hash = hash_bytes(hash, table->name, strlen(table->name));
            hash = hash_run(hash, rows.bytes, rows.count * table->row_size);
        }
    }
    return hash;
}
