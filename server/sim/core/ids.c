/*
 * The ids that the outside sees. A UnitRef would show how many units were made before it, hidden
 * ones included, so under fog it goes through a keyed shuffle: a Feistel network over 32 bits,
 * repeated until the result is a valid id again.
 */
#include "core/core.h"

enum {
    SHUFFLE_ROUNDS = 6
};

static uint32_t round_bits(uint64_t secret, unsigned round, uint32_t half)
{
    return (uint32_t)hash_mix(secret, (uint64_t)round << 16 | half) & 0xffff;
}

/* The network undoes itself when its rounds run backward. */
static uint32_t feistel(uint64_t secret, uint32_t value, bool backward)
{
    uint32_t left = value >> 16, right = value & 0xffff;
    for (unsigned i = 0; i < SHUFFLE_ROUNDS; i++) {
        uint32_t mixed = left ^ round_bits(secret, backward ? SHUFFLE_ROUNDS - 1 - i : i, right);
        left = right;
        right = mixed;
    }
    return right << 16 | left;
}

static bool is_id(uint32_t value)
{
    return value > 0 && value <= INT32_MAX;
}

static uint32_t shuffle(const Core *core, uint32_t value, bool backward)
{
    if (!core->defs->fog || !is_id(value)) {
        return value;
    }
    do {
        value = feistel(core->id_secret, value, backward);
    } while (!is_id(value));
    return value;
}

SimUnitId unit_id(const Core *core, UnitRef ref)
{
    return shuffle(core, ref, false);
}

UnitRef unit_ref(const Core *core, SimUnitId id)
{
    return shuffle(core, id, true);
}

SimSlot unit_slot(const Core *core, SimUnitId id)
{
    UnitRef ref = unit_ref(core, id);
    SimSlot slot = ref_slot(ref);
    bool there = slot < core->slot_end && core->units[slot].life != LIFE_NONE;
    return there && core->units[slot].ref == ref ? slot : 0;
}
