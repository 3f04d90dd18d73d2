/* The bytes and numbers in docs/protocol-session.md are read from the page itself. */
#include "proto/token.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct Vector {
    char text[1024];
    uint8_t bytes[512];
    size_t size;
} Vector;

static char *page;

static void read_page(void)
{
    cr_assert(secrets_init());
    page = read_whole_file(MUSTER_SOURCE_DIR "/docs/protocol-session.md", NULL);
}

static void free_page(void)
{
    free(page);
}

TestSuite(vectors, .init = read_page, .fini = free_page, .timeout = 60);

static Vector vector(const char *name)
{
    char label[64];
    snprintf(label, sizeof label, "\n%s: ", name);
    const char *at = strstr(page, label);
    cr_assert_not_null(at, "no vector called %s", name);
    Vector found = {0};
    size_t length = 0;
    for (at += strlen(label); at[0] != '\n' || at[1] == ' '; at++) {
        found.text[length] = *at;
        length += !isspace((unsigned char)*at);
    }
    found.text[length] = '\0';
    for (; found.size < length / 2; found.size++) {
        const char *digits = found.text + 2 * found.size;
        found.bytes[found.size] = strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16);
    }
    return found;
}

static void expect_bytes(const char *name, const void *bytes, size_t size)
{
    Vector expected = vector(name);
    cr_assert_eq(size, expected.size, "%s", name);
    cr_expect_arr_eq(bytes, expected.bytes, size, "%s", name);
}

static void expect_written(const char *name, ByteWriter *out)
{
    expect_bytes(name, out->data, out->size);
    writer_free(out);
}

static ByteReader body_of(const Vector *packet)
{
    Message message;
    cr_assert(message_next(&(ByteReader){.data = packet->bytes, .left = packet->size}, &message));
    return message.body;
}

static void count_up(uint8_t *bytes, uint8_t first)
{
    for (int i = 0; i < RANDOM_SIZE; i++) {
        bytes[i] = first + i;
    }
}

Test(vectors, an_open_handshake)
{
    ByteWriter out = {0};
    Hello hello = {.version = PROTOCOL_VERSION, .match = "duel", .team = "blue", .player = "p1"};
    count_up(hello.random, 0);
    hello_write(&out, &hello);
    expect_written("hello", &out);

    Challenge challenge = {.wants_password = true};
    count_up(challenge.random, 0x20);
    challenge_write(&out, &challenge);
    expect_written("challenge", &out);

    Vector first = vector("hello"), second = vector("challenge");
    Proof proof = {.has_password = true};
    count_up(proof.echo, 0x20);
    password_prove("swordfish", (Transcript){body_of(&first), body_of(&second)}, proof.password);
    proof_write(&out, &proof);
    expect_written("proof", &out);

    welcome_write(&out, &(Welcome){.match = "duel",
                                   .ticket.credential = {.size = 3, .bytes = {0xaa, 0xbb, 0xcc}}});
    expect_written("welcome", &out);
    message_write(&out, MESSAGE_CONFIRM, NULL, 0);
    expect_written("confirm", &out);
    goodbye_write(&out, &(Goodbye){REASON_KICKED, "idle"});
    expect_written("goodbye", &out);
}

static KeyRing documented_keys(void)
{
    KeyRing keys;
    Error err;
    Vector key = vector("key");
    cr_assert(key_ring_parse(&keys, key.text, &err));
    return keys;
}

static Grant documented_grant(void)
{
    Grant grant;
    Vector text = vector("token_text");
    cr_assert(token_read_text(text.text, &grant));
    return grant;
}

Test(vectors, a_token)
{
    KeyRing keys = documented_keys();
    Grant grant = documented_grant();
    expect_bytes("secret", grant.secret, SECRET_SIZE);
    expect_bytes("token", grant.credential.bytes, grant.credential.size);

    Token token;
    cr_assert(token_open(&keys, &grant.credential, &token));
    expect_bytes("nonce", token.nonce, TOKEN_NONCE_SIZE);
    TokenClaims claims = {2000000000, ROLE_PLAYER, "p1", "duel", "blue", "eu-1"};
    cr_expect(token.claims.expires == claims.expires && token.claims.role == claims.role);
    cr_expect_arr_eq(token.claims.player, claims.player, 4 * NAME_SIZE);

    char text[TOKEN_TEXT_SIZE];
    Vector expected = vector("token_text");
    token_write_text(&keys.keys[0], &token, text);
    cr_expect_str_eq(text, expected.text);
}

Test(vectors, no_bit_of_a_token_can_be_changed_and_none_cut_off)
{
    KeyRing keys = documented_keys();
    Credential genuine = documented_grant().credential;
    Token token;
    for (size_t bit = 0; bit < 8 * genuine.size; bit++) {
        Credential altered = genuine;
        altered.bytes[bit / 8] ^= 1 << bit % 8;
        cr_assert_not(token_open(&keys, &altered, &token), "bit %zu", bit);
    }
    while (genuine.size-- > 0) {
        cr_assert_not(token_open(&keys, &genuine, &token));
    }
}

Test(vectors, a_sealed_handshake)
{
    Grant grant = documented_grant();
    ByteWriter out = {0};
    Hello hello = {.version = PROTOCOL_VERSION, .credential = grant.credential};
    count_up(hello.random, 0);
    hello_write(&out, &hello);
    expect_written("token_hello", &out);

    Vector first = vector("token_hello"), second = vector("token_challenge");
    Seal client, server;
    seal_start(&client, SEAL_CLIENT, grant.secret, (Transcript){body_of(&first), body_of(&second)});
    seal_start(&server, SEAL_SERVER, grant.secret, (Transcript){body_of(&first), body_of(&second)});
    expect_bytes("client_key", client.send_key, SEAL_KEY_SIZE);
    expect_bytes("server_key", server.send_key, SEAL_KEY_SIZE);

    uint8_t sealed[PACKET_MAX];
    Proof proof = {0};
    count_up(proof.echo, 0x20);
    proof_write(&out, &proof);
    seal_packet(&client, CHANNEL_RELIABLE, out.data, out.size, sealed);
    expect_bytes("sealed_proof", sealed, out.size + SEAL_OVERHEAD);
    writer_free(&out);

    for (int i = 0; i < 6; i++) {
        seal_packet(&server, CHANNEL_UNRELIABLE, "\x7f\x02\xab\xcd", 4, sealed);
    }
    expect_bytes("sealed_sixth", sealed, 4 + SEAL_OVERHEAD);
}

Test(vectors, every_reason_is_listed_under_its_number)
{
    for (uint32_t reason = 1; reason < REASON_COUNT; reason++) {
        char row[64];
        snprintf(row, sizeof row, "\n| %u | `%s` |", reason, reason_name(reason));
        const char *found = strstr(page, row);
        cr_assert_not_null(found, "%s", row);
        bool retry = strncmp(strchr(found + 1, '\n') - 5, "yes |", 5) == 0;
        cr_expect_eq(retry,
                     reason_keeps_seat(reason) || reason == REASON_SLOW_HANDSHAKE ||
                         reason == REASON_UNREACHABLE,
                     "%s", row);
    }
}
