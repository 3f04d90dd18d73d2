#include "proto/token.h"

#include "common/coder.h"

#include <sodium.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING
#define SPACE " \t\r\n"

/* A prefix keeps the text from starting with a dash, and lets secret scanners recognise it. */
static const char prefix[] = "muster_";

enum {
    TOKEN_FORMAT = 1,
    HEADER_SIZE = 1 + TOKEN_KEY_ID_SIZE,
    TAG_SIZE = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    PREFIX_LENGTH = sizeof prefix - 1
};

_Static_assert(PREFIX_LENGTH + sodium_base64_ENCODED_LEN(SECRET_SIZE + CREDENTIAL_MAX, BASE64) <=
                   TOKEN_TEXT_SIZE,
               "");

void token_key_generate(char text[TOKEN_KEY_TEXT_SIZE])
{
    uint8_t key[TOKEN_KEY_SIZE];
    randombytes_buf(key, sizeof key);
    sodium_bin2hex(text, TOKEN_KEY_TEXT_SIZE, key, sizeof key);
    sodium_memzero(key, sizeof key);
}

static bool add_key(KeyRing *ring, const char *word, size_t length, Error *err)
{
    if (ring->count == TOKEN_MAX_KEYS) {
        return FAIL(err, "there are more than %d keys", TOKEN_MAX_KEYS);
    }
    TokenKey *key = &ring->keys[ring->count++];
    if (length != TOKEN_KEY_TEXT_SIZE - 1 ||
        sodium_hex2bin(key->bytes, TOKEN_KEY_SIZE, word, length, NULL, NULL, NULL) != 0) {
        return FAIL(err, "key %zu is not 64 hex digits; `muster token --new-key` makes one",
                    ring->count);
    }
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, key->bytes, TOKEN_KEY_SIZE);
    memcpy(key->id, digest, TOKEN_KEY_ID_SIZE);
    return true;
}

bool key_ring_parse(KeyRing *ring, const char *text, Error *err)
{
    ring->count = 0;
    for (text += strspn(text, SPACE ","); *text; text += strspn(text, SPACE ",")) {
        size_t length = strcspn(text, *text == '#' ? "\r\n" : SPACE ",#");
        if (*text != '#' && !add_key(ring, text, length, err)) {
            return false;
        }
        text += length;
    }
    return ring->count > 0 || FAIL(err, "there is no key; `muster token --new-key` makes one");
}

static void code_contents(Coder coder, Token *token)
{
    CODE_BYTES(coder, token->secret, SECRET_SIZE);
    CODE_AS(coder, token->claims.expires, write_u64, read_u64(coder.in));
    CODE_UP_TO(coder, token->claims.role, ROLE_COUNT - 1);
    CODE_TEXT(coder, token->claims.player);
    CODE_TEXT(coder, token->claims.match);
    CODE_TEXT(coder, token->claims.team);
    CODE_TEXT(coder, token->claims.server);
}

void token_write_text(const TokenKey *key, const Token *token, char text[TOKEN_TEXT_SIZE])
{
    uint8_t bytes[SECRET_SIZE + CREDENTIAL_MAX];
    ByteWriter out = writer_over(bytes, sizeof bytes);
    write_bytes(&out, token->secret, SECRET_SIZE);
    write_u8(&out, TOKEN_FORMAT);
    write_bytes(&out, key->id, TOKEN_KEY_ID_SIZE);
    write_bytes(&out, token->nonce, TOKEN_NONCE_SIZE);

    size_t start = out.size;
    code_contents((Coder){.out = &out}, (Token *)token);
    crypto_aead_xchacha20poly1305_ietf_encrypt(bytes + start, NULL, bytes + start, out.size - start,
                                               bytes + SECRET_SIZE, HEADER_SIZE, NULL, token->nonce,
                                               key->bytes);
    memcpy(text, prefix, sizeof prefix);
    sodium_bin2base64(text + PREFIX_LENGTH, TOKEN_TEXT_SIZE - PREFIX_LENGTH, bytes,
                      out.size + TAG_SIZE, BASE64);
    sodium_memzero(bytes, sizeof bytes);
}

void token_issue(const TokenKey *key, const TokenClaims *claims, char text[TOKEN_TEXT_SIZE])
{
    Token token = {.claims = *claims};
    randombytes_buf(token.secret, SECRET_SIZE);
    randombytes_buf(token.nonce, TOKEN_NONCE_SIZE);
    token_write_text(key, &token, text);
    sodium_memzero(&token, sizeof token);
}

bool token_read_text(const char *text, Grant *grant)
{
    text += strspn(text, SPACE);
    if (strncmp(text, prefix, PREFIX_LENGTH) != 0) {
        return false;
    }
    text += PREFIX_LENGTH;
    uint8_t bytes[SECRET_SIZE + CREDENTIAL_MAX];
    size_t size = 0;
    bool decoded = sodium_base642bin(bytes, sizeof bytes, text, strlen(text), SPACE "=", &size,
                                     NULL, BASE64) == 0 &&
                   size > SECRET_SIZE;
    if (decoded) {
        *grant = (Grant){.credential = {CREDENTIAL_TOKEN, size - SECRET_SIZE, {0}}, .sealed = true};
        memcpy(grant->secret, bytes, SECRET_SIZE);
        memcpy(grant->credential.bytes, bytes + SECRET_SIZE, size - SECRET_SIZE);
    }
    sodium_memzero(bytes, sizeof bytes);
    return decoded;
}

bool token_open(const KeyRing *ring, const Credential *credential, Token *token)
{
    ByteReader in = reader_over(credential->bytes, credential->size);
    uint8_t format = read_u8(&in);
    const uint8_t *key_id = read_bytes(&in, TOKEN_KEY_ID_SIZE);
    const uint8_t *nonce = read_bytes(&in, TOKEN_NONCE_SIZE);
    if (in.failed || format != TOKEN_FORMAT || in.left < TAG_SIZE) {
        return false;
    }
    *token = (Token){0};
    memcpy(token->nonce, nonce, TOKEN_NONCE_SIZE);

    uint8_t contents[CREDENTIAL_MAX];
    bool opened = false;
    for (size_t i = 0; i < ring->count && !opened; i++) {
        opened = memcmp(ring->keys[i].id, key_id, TOKEN_KEY_ID_SIZE) == 0 &&
                 crypto_aead_xchacha20poly1305_ietf_decrypt(contents, NULL, NULL, in.data, in.left,
                                                            credential->bytes, HEADER_SIZE, nonce,
                                                            ring->keys[i].bytes) == 0;
    }
    ByteReader plain = reader_over(contents, opened ? in.left - TAG_SIZE : 0);
    code_contents((Coder){.in = &plain}, token);
    sodium_memzero(contents, sizeof contents);
    return !plain.failed;
}
