#include "common/hash.h"

#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    size_t done = 0;
    for (; size - done >= sizeof(uint64_t); done += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes + done, sizeof word);
        hash = hash_mix(hash, word);
    }
    uint64_t tail = 0;
    for (; done < size; done++) {
        tail = tail << 8 | bytes[done];
    }
    return hash_mix(hash_mix(hash, tail), size);
}
