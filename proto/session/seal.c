#include "proto/seal.h"

#include <sodium.h>
#include <string.h>

enum {
    COUNTER_SIZE = 8,
    NONCE_SIZE = crypto_aead_chacha20poly1305_IETF_NPUBBYTES
};

_Static_assert(SEAL_OVERHEAD == COUNTER_SIZE + crypto_aead_chacha20poly1305_IETF_ABYTES, "");

bool secrets_init(void)
{
    return sodium_init() >= 0;
}

void secrets_random(void *out, size_t size)
{
    randombytes_buf(out, size);
}

bool secrets_equal(const void *a, const void *b, size_t size)
{
    return sodium_memcmp(a, b, size) == 0;
}

void secrets_wipe(void *secret, size_t size)
{
    sodium_memzero(secret, size);
}

void secrets_derive(const uint8_t key[SECRET_SIZE], const void *data, size_t size, uint8_t *out,
                    size_t out_size)
{
    crypto_generichash(out, out_size, data, size, key, SECRET_SIZE);
}

void password_prove(const char *password, Transcript transcript, uint8_t out[PASSWORD_PROOF_SIZE])
{
    static const uint8_t label[] = "muster password";
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)password, strlen(password));
    crypto_auth_hmacsha256_update(&state, label, sizeof label - 1);
    crypto_auth_hmacsha256_update(&state, transcript.hello.data, transcript.hello.left);
    crypto_auth_hmacsha256_update(&state, transcript.challenge.data, transcript.challenge.left);
    crypto_auth_hmacsha256_final(&state, out);
    sodium_memzero(&state, sizeof state);
}

/* Hashing whole bodies covers both random values and the version, and the client's wishes too. */
void seal_start(Seal *seal, SealSide side, const uint8_t secret[SECRET_SIZE], Transcript transcript)
{
    static const uint8_t label[] = "muster keys";
    uint8_t keys[2][SEAL_KEY_SIZE]; /* by the side that sends with it */
    crypto_generichash_state state;
    crypto_generichash_init(&state, secret, SECRET_SIZE, sizeof keys);
    crypto_generichash_update(&state, label, sizeof label - 1);
    crypto_generichash_update(&state, transcript.hello.data, transcript.hello.left);
    crypto_generichash_update(&state, transcript.challenge.data, transcript.challenge.left);
    crypto_generichash_final(&state, (uint8_t *)keys, sizeof keys);

    *seal = (Seal){.on = true};
    memcpy(seal->send_key, keys[side], SEAL_KEY_SIZE);
    memcpy(seal->receive_key, keys[!side], SEAL_KEY_SIZE);
    sodium_memzero(keys, sizeof keys);
    sodium_memzero(&state, sizeof state);
}

static void make_nonce(uint8_t nonce[NONCE_SIZE], Channel channel, uint64_t counter)
{
    ByteWriter writer = writer_over(nonce, NONCE_SIZE);
    write_u32(&writer, channel);
    write_u64(&writer, counter);
}

void seal_packet(Seal *seal, Channel channel, const void *packet, size_t size, uint8_t *out)
{
    if (!seal->on) {
        memcpy(out, packet, size);
        return;
    }
    uint8_t nonce[NONCE_SIZE];
    make_nonce(nonce, channel, seal->sent[channel]++);
    memcpy(out, nonce + NONCE_SIZE - COUNTER_SIZE, COUNTER_SIZE);
    crypto_aead_chacha20poly1305_ietf_encrypt(out + COUNTER_SIZE, NULL, packet, size, NULL, 0, NULL,
                                              nonce, seal->send_key);
}

static bool window_admits(Seal *seal, uint64_t counter)
{
    uint64_t *expected = &seal->expected[CHANNEL_UNRELIABLE];
    if (counter >= *expected) {
        uint64_t passed = counter - *expected;
        for (uint64_t i = 0; i <= passed && i < SEAL_WINDOW; i++) {
            uint64_t place = (counter - i) % SEAL_WINDOW;
            seal->seen[place / 64] &= ~((uint64_t)1 << place % 64);
        }
        *expected = counter + 1;
    }
    uint64_t *word = &seal->seen[counter % SEAL_WINDOW / 64], bit = (uint64_t)1 << counter % 64;
    if (*expected - counter > SEAL_WINDOW || *word & bit) {
        return false;
    }
    *word |= bit;
    return true;
}

/* ENet delivers reliable packets in order, so their window is one packet wide. */
static bool sequence_admits(Seal *seal, uint64_t counter)
{
    bool next = counter == seal->expected[CHANNEL_RELIABLE];
    seal->expected[CHANNEL_RELIABLE] += next;
    return next;
}

SealVerdict seal_open(Seal *seal, Channel channel, uint8_t **packet, size_t *size)
{
    if (!seal->on) {
        return SEAL_OPENED;
    }
    if (*size < SEAL_OVERHEAD) {
        return SEAL_FORGED;
    }
    ByteReader reader = reader_over(*packet, *size);
    uint64_t counter = read_u64(&reader);
    uint8_t nonce[NONCE_SIZE], *text = *packet + COUNTER_SIZE;
    make_nonce(nonce, channel, counter);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(text, NULL, NULL, text, reader.left, NULL, 0,
                                                  nonce, seal->receive_key) != 0) {
        return SEAL_FORGED;
    }
    *packet = text;
    *size -= SEAL_OVERHEAD;
    bool fresh =
        channel == CHANNEL_RELIABLE ? sequence_admits(seal, counter) : window_admits(seal, counter);
    return fresh ? SEAL_OPENED : SEAL_REPLAYED;
}
