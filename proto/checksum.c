#include "proto/checksum.h"

#include "common/bytes.h"

#include <sodium.h>

uint64_t checksum(const void *data, size_t size)
{
    static const uint8_t key[crypto_shorthash_siphash24_KEYBYTES] = {0};
    uint8_t sum[crypto_shorthash_siphash24_BYTES];
    crypto_shorthash_siphash24(sum, data, size, key);
    ByteReader reader = reader_over(sum, sizeof sum);
    return read_u64(&reader);
}
