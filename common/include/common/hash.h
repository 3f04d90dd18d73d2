/* Fast hashing for state, tables and random numbers. Not for secrets. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Folds one value into a running hash. Every input bit reaches every output bit. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t mixed = (hash ^ value) + 0x9e3779b97f4a7c15u + (hash << 7);
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

/* A number in [0, 1) from a hash. */
static inline float hash_fraction(uint64_t hash)
{
    return (float)(hash >> 40) / 16777216.0f;
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);
