/* The input as a packet of session messages, as a sealed packet, and as a key or token's text. */
#include "fuzz.h"
#include "proto/token.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const KeyRing keys = {.count = 1};

static void check_hello(ByteReader body)
{
    Hello hello, again;
    if (!hello_read(body, &hello)) {
        return;
    }
    Token token;
    token_open(&keys, &hello.credential, &token);

    uint8_t buffer[PACKET_MAX];
    ByteWriter out = writer_over(buffer, sizeof buffer);
    hello_write(&out, &hello);
    Message message;
    if (!message_next(&(ByteReader){.data = buffer, .left = out.size}, &message) ||
        !hello_read(message.body, &again) || strcmp(hello.player, again.player) != 0 ||
        hello.credential.size != again.credential.size) {
        abort();
    }
}

static void read_messages(ByteReader packet)
{
    for (Message message; message_next(&packet, &message);) {
        check_hello(message.body);
        challenge_read(message.body, &(Challenge){0});
        proof_read(message.body, &(Proof){0});
        welcome_read(message.body, &(Welcome){0});
        goodbye_read(message.body, &(Goodbye){0});
    }
}

/* A backend with the right key can still get the contents wrong. */
static void open_as_contents(const uint8_t *data, size_t size)
{
    enum {
        HEADER = 1 + TOKEN_KEY_ID_SIZE,
        START = HEADER + TOKEN_NONCE_SIZE,
        TAG = crypto_aead_xchacha20poly1305_ietf_ABYTES
    };
    Credential credential = {CREDENTIAL_TOKEN, START + size + TAG, {1}};
    if (credential.size <= CREDENTIAL_MAX) {
        crypto_aead_xchacha20poly1305_ietf_encrypt(credential.bytes + START, NULL, data, size,
                                                   credential.bytes, HEADER, NULL,
                                                   credential.bytes + HEADER, keys.keys[0].bytes);
        token_open(&keys, &credential, &(Token){0});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    secrets_init();
    read_messages(reader_over(data, size));
    open_as_contents(data, size);

    uint8_t *copy = calloc(size + 1, 1), *packet = copy;
    memcpy(copy, data, size);
    key_ring_parse(&(KeyRing){0}, (char *)copy, &(Error){0});
    token_read_text((char *)copy, &(Grant){0});
    if (seal_open(&(Seal){.on = true}, size % CHANNEL_COUNT, &packet, &size) != SEAL_FORGED) {
        abort();
    }
    free(copy);
    return 0;
}
