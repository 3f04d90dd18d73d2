#include "proto/token.h"

#include <criterion/criterion.h>
#include <string.h>

#define KEY "00112233445566778899aabbccddeeff00112233445566778899AABBCCDDEEFF"

static Seal client, server;

static void start_seals(void)
{
    cr_assert(secrets_init());
    Transcript transcript = {reader_over("hello", 5), reader_over("challenge", 9)};
    seal_start(&client, SEAL_CLIENT, (uint8_t[SECRET_SIZE]){1}, transcript);
    seal_start(&server, SEAL_SERVER, (uint8_t[SECRET_SIZE]){1}, transcript);
}

TestSuite(packets, .init = start_seals, .timeout = 60);

Test(packets, a_body_written_in_place_is_framed_like_any_other)
{
    static const uint8_t body[20000] = {1, 2, 3};
    const size_t sizes[] = {0, 127, 128, MESSAGE_BODY_MAX, sizeof body};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        ByteWriter whole = {0}, in_place = {0};
        message_write(&whole, 300, body, sizes[i]);
        size_t begun = message_begin(&in_place, 300);
        write_bytes(&in_place, body, sizes[i]);
        message_end(&in_place, begun);
        cr_assert_eq(in_place.size, whole.size);
        cr_expect_arr_eq(in_place.data, whole.data, whole.size);
        cr_expect(packet_is_well_framed(whole.data, whole.size));
        cr_expect_not(packet_is_well_framed(whole.data, whole.size - 1));
        writer_free(&whole);
        writer_free(&in_place);
    }
}

Test(packets, a_longer_hello_is_read_and_a_shorter_one_is_not)
{
    ByteWriter out = {0};
    hello_write(&out, &(Hello){.version = 1, .capabilities = UINT64_MAX, .team = "blue"});
    write_string(&out, "a later field");
    Message message;
    cr_assert(message_next(&(ByteReader){.data = out.data, .left = out.size}, &message));
    Hello hello;
    cr_expect(hello_read(reader_over(message.body.data, message.body.left + 14), &hello));
    cr_expect_str_eq(hello.team, "blue");
    while (message.body.left-- > 0) {
        cr_expect_not(hello_read(message.body, &hello));
    }
    writer_free(&out);
}

/* The client's packet with that counter, as the server takes it. */
static SealVerdict deliver(Channel sent_on, uint64_t counter, Channel read_on)
{
    uint8_t sealed[2 + SEAL_OVERHEAD], *packet = sealed;
    size_t size = sizeof sealed;
    client.sent[sent_on] = counter;
    seal_packet(&client, sent_on, "hi", 2, sealed);
    SealVerdict verdict = seal_open(&server, read_on, &packet, &size);
    cr_assert(verdict != SEAL_OPENED || (size == 2 && memcmp(packet, "hi", 2) == 0));
    return verdict;
}

static bool takes(Channel channel, uint64_t counter)
{
    return deliver(channel, counter, channel) == SEAL_OPENED;
}

Test(packets, an_unreliable_packet_is_taken_once_within_the_window)
{
    static bool taken[20000];
    uint64_t highest = 0, random = 1;
    cr_assert(takes(CHANNEL_UNRELIABLE, 0));
    for (taken[0] = true; highest < 18000;) {
        random = random * 6364136223846793005u + 1;
        int64_t counter = (int64_t)highest - 1100 + (int64_t)((random >> 33) % 1110);
        counter += (random >> 50) % 4000 == 0 ? 1500 : 0;
        if (counter >= 0) {
            bool fresh = !taken[counter] && counter + SEAL_WINDOW > (int64_t)highest;
            cr_assert_eq(takes(CHANNEL_UNRELIABLE, counter), fresh);
            taken[counter] = true;
            highest = (uint64_t)counter > highest ? (uint64_t)counter : highest;
        }
    }
}

Test(packets, reliable_packets_are_taken_in_order_however_far_the_other_channel_is)
{
    cr_expect(takes(CHANNEL_UNRELIABLE, 50000));
    cr_expect_not(takes(CHANNEL_RELIABLE, 1));
    cr_expect(takes(CHANNEL_RELIABLE, 0));
    cr_expect_not(takes(CHANNEL_RELIABLE, 0));
    cr_expect(takes(CHANNEL_RELIABLE, 1));
}

Test(packets, a_packet_cannot_be_moved_to_another_channel_or_sent_back)
{
    cr_expect_eq(deliver(CHANNEL_UNRELIABLE, 5000, CHANNEL_RELIABLE), SEAL_FORGED);
    cr_expect_eq(deliver(CHANNEL_RELIABLE, 5000, CHANNEL_UNRELIABLE), SEAL_FORGED);
    cr_expect(takes(CHANNEL_UNRELIABLE, 0), "a forgery must not move the window");
    server = client;
    cr_expect_eq(deliver(CHANNEL_RELIABLE, 0, CHANNEL_RELIABLE), SEAL_FORGED);
}

Test(packets, the_largest_token_fits_a_hello)
{
    TokenClaims claims = {.expires = UINT64_MAX};
    Hello hello = {.version = UINT32_MAX, .capabilities = UINT64_MAX};
    char *names[] = {claims.player, claims.match, claims.team, claims.server,
                     hello.match,   hello.team,   hello.player};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        memset(names[i], 'x', NAME_SIZE - 1);
    }
    KeyRing keys;
    Error err;
    char text[TOKEN_TEXT_SIZE];
    Grant grant;
    Token token;
    cr_assert(key_ring_parse(&keys, KEY, &err));
    token_issue(&keys.keys[0], &claims, text);
    cr_assert(token_read_text(text, &grant) && token_open(&keys, &grant.credential, &token));
    cr_expect_str_eq(token.claims.server, claims.server);

    ByteWriter out = writer_over((uint8_t[PACKET_MAX]){0}, PACKET_MAX);
    hello.credential.size = CREDENTIAL_MAX;
    hello_write(&out, &hello);
    cr_expect_not(out.failed);
}

Test(packets, keys_are_read_as_people_write_them_and_never_quoted)
{
    KeyRing keys;
    Error err;
    cr_assert(key_ring_parse(&keys, "# new\r\n" KEY " # since May\r\n\r\n" KEY "," KEY, &err));
    cr_expect_eq(keys.count, 3);
    const char *bad[] = {"", "# none", (KEY "0"), (KEY "\nabcdef"), ("zz" KEY)};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        cr_expect_not(key_ring_parse(&keys, bad[i], &err));
        cr_expect(!strstr(err.text, "0011") && !strstr(err.text, "abcdef"), "%s", err.text);
    }
}
