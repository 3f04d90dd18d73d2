/* A connection's keys, and the sealing of its packets with ChaCha20-Poly1305. */
#pragma once

#include "proto/handshake.h"

enum {
    SEAL_KEY_SIZE = 32,
    SEAL_WINDOW = 1024 /* how far an unreliable packet may be overtaken */
};

/* Call it before anything else here or in token.h. It may be called again, from any thread. */
bool secrets_init(void);
void secrets_random(void *out, size_t size);
/* Takes the same time wherever they differ. */
bool secrets_equal(const void *a, const void *b, size_t size);
void secrets_wipe(void *secret, size_t size);
/* A keyed hash of 16 to 64 bytes. */
void secrets_derive(const uint8_t key[SECRET_SIZE], const void *data, size_t size, uint8_t *out,
                    size_t out_size);

/* The bodies of a connection's hello and challenge, as they were sent. */
typedef struct Transcript {
    ByteReader hello, challenge;
} Transcript;

void password_prove(const char *password, Transcript transcript, uint8_t out[PASSWORD_PROOF_SIZE]);

typedef enum SealSide {
    SEAL_CLIENT,
    SEAL_SERVER
} SealSide;

/* Zero seals nothing: packets pass as they are. */
typedef struct Seal {
    bool on;
    uint8_t send_key[SEAL_KEY_SIZE], receive_key[SEAL_KEY_SIZE];
    uint64_t sent[CHANNEL_COUNT];
    uint64_t expected[CHANNEL_COUNT]; /* one past the highest counter opened */
    uint64_t seen[SEAL_WINDOW / 64];  /* unreliable counters, modulo the window */
} Seal;

void seal_start(Seal *seal, SealSide side, const uint8_t secret[SECRET_SIZE],
                Transcript transcript);

static inline size_t seal_overhead(const Seal *seal)
{
    return seal->on ? SEAL_OVERHEAD : 0;
}

/* Writes size + seal_overhead bytes. */
void seal_packet(Seal *seal, Channel channel, const void *packet, size_t size, uint8_t *out);

typedef enum SealVerdict {
    SEAL_OPENED,
    SEAL_FORGED,
    SEAL_REPLAYED /* genuine, but seen before or out of its place */
} SealVerdict;

/* Opens `packet` in place, and narrows it to the messages. */
SealVerdict seal_open(Seal *seal, Channel channel, uint8_t **packet, size_t *size);
