/* A server with a key. */
#include "fixture.h"
#include "link_internal.h"
#include "proto/datagram.h"

#include <enet/enet.h>
#include <string.h>
#include <time.h>

static void begin(void)
{
    fixture_begin();
    fixture.config.keys = key_ring("12");
    fixture.config.name = "eu-1";
    host_duel("m");
}

TestSuite(tokens, .init = begin, .fini = fixture_end, .timeout = 120);

static const char *token(TokenClaims claims)
{
    strcpy(claims.server, "eu-1");
    return token_for(&fixture.config.keys, claims);
}

static Client *try_token(const char *text)
{
    return try_join((LinkConfig){.token = text});
}

Test(tokens, the_token_says_who_and_where_and_nothing_is_sent_in_the_clear)
{
    host_duel("other");
    const uint32_t *team_names = overhear("crimson");
    const char *text = token((TokenClaims){.player = "p7", .match = "other", .team = "crimson"});
    Client *client = join((LinkConfig){.token = text, .role = ROLE_DIRECTOR, .team = "blue"});
    run_ms(500);
    cr_expect(client->status->sealed);
    cr_expect_str_eq(client->status->match, "other");
    cr_expect_eq(client->status->role, ROLE_PLAYER);
    cr_expect_eq(client->team, 1);
    cr_expect_str_eq(host_player_at(host(), 1, 0).name, "p7");
    cr_expect_gt(client->snapshots, 0);
    cr_expect_eq(*team_names, 0);
}

Test(tokens, without_one_nobody_gets_in)
{
    expect_closed(try_join((LinkConfig){0}), REASON_TOKEN_REQUIRED);
}

Test(tokens, an_expired_one_is_refused_and_so_is_one_that_lasts_too_long)
{
    uint64_t now = (uint64_t)time(NULL);
    expect_closed(try_token(token((TokenClaims){.expires = now - 1})), REASON_TOKEN_EXPIRED);
    expect_closed(try_token(token((TokenClaims){.expires = UINT64_MAX})), REASON_TOKEN_INVALID);
}

Test(tokens, one_cannot_be_used_twice_even_at_the_same_moment_or_after_leaving)
{
    LinkConfig config = {.token = token((TokenClaims){0})};
    Client *first = dial(config), *second = dial(config);
    run_ms(200);
    cr_assert_eq(first->status->state, LINK_JOINED);
    expect_closed(second, REASON_TOKEN_SPENT);
    leave(first);
    expect_closed(try_join(config), REASON_TOKEN_SPENT);
}

Test(tokens, a_forged_one_is_refused)
{
    KeyRing other = key_ring("9");
    expect_closed(try_token(token_for(&other, (TokenClaims){.server = "eu-1"})),
                  REASON_TOKEN_INVALID);
    memcpy(other.keys[0].id, fixture.config.keys.keys[0].id, TOKEN_KEY_ID_SIZE);
    expect_closed(try_token(token_for(&other, (TokenClaims){.server = "eu-1"})),
                  REASON_TOKEN_INVALID);
}

Test(tokens, one_for_another_match_or_server_is_refused)
{
    host_duel("other");
    const char *text = token((TokenClaims){.match = "m"});
    expect_closed(try_join((LinkConfig){.token = text, .match = "other"}), REASON_WRONG_MATCH);
    expect_closed(try_token(token((TokenClaims){.match = "gone"})), REASON_NO_SUCH_MATCH);
    expect_closed(try_token(token_for(&fixture.config.keys, (TokenClaims){.server = "us-1"})),
                  REASON_WRONG_SERVER);
}

Test(tokens, an_overheard_one_is_useless_without_its_secret_and_stays_good)
{
    const char *text = token((TokenClaims){0});
    Client *thief = dial((LinkConfig){.token = text});
    thief->link->grant.secret[0] ^= 1;
    run_ms(200);
    expect_closed(thief, REASON_TOKEN_INVALID);
    cr_expect_lt(simnet_machine(thief->machine)->received.bytes, 400);
    join((LinkConfig){.token = text});
}

Test(tokens, one_that_found_no_seat_can_be_used_when_there_is_one)
{
    Client *holder = join((LinkConfig){.token = token((TokenClaims){.team = "crimson"})});
    const char *text = token((TokenClaims){.team = "crimson"});
    expect_closed(try_token(text), REASON_MATCH_FULL);
    leave(holder);
    join((LinkConfig){.token = text});
}

Test(tokens, a_new_one_for_the_same_player_retakes_the_seat)
{
    join((LinkConfig){.token = token((TokenClaims){.player = "p1", .team = "blue"})});
    Client *old = join((LinkConfig){.token = token((TokenClaims){.player = "p2", .team = "blue"})});
    Client *fresh = join((LinkConfig){.token = token((TokenClaims){.player = "p2"})});
    expect_closed(old, REASON_REPLACED);
    cr_expect(fresh->team == 0 && fresh->seat == 2);
    cr_expect_eq(host_player_count(host(), 0), 2);
}

Test(tokens, keys_are_rotated_without_dropping_anybody)
{
    KeyRing second = key_ring("2"), third = key_ring("3"), rotated = key_ring("31");
    TokenClaims claims = {.server = "eu-1"};
    Client *early = join((LinkConfig){.token = token_for(&second, claims)});
    expect_closed(try_token(token_for(&third, claims)), REASON_TOKEN_INVALID);

    host_set_keys(host(), &rotated);
    join((LinkConfig){.token = token_for(&third, claims)});
    expect_closed(try_token(token_for(&second, claims)), REASON_TOKEN_INVALID);
    link_drop(early->link);
    run_ms(1000);
    cr_expect_eq(early->status->joins, 2);
}

Test(tokens, the_host_issues_them_for_its_own_matches)
{
    char text[TOKEN_TEXT_SIZE];
    Error err;
    TokenClaims claims = {.match = "m", .role = ROLE_DIRECTOR};
    cr_assert_eq(host_issue_token(host(), &claims, 60, text, &err), HOST_DONE);
    cr_expect_eq(join((LinkConfig){.token = text})->status->role, ROLE_DIRECTOR);
    cr_expect_eq(host_issue_token(host(), &(TokenClaims){.match = "x"}, 60, text, &err),
                 HOST_MISSING);
}

/* Someone on the path, who changes the payload of the next packet of one kind. */
typedef struct Meddler {
    bool to_server;
    int kind;
    bool replays; /* with the previous such payload; otherwise it flips a bit */
    uint8_t previous[DATAGRAM_MAX];
    size_t previous_size;
    bool done;
} Meddler;

static void meddle_with(Meddler *meddler, uint8_t *payload, size_t size)
{
    if (!meddler->replays) {
        payload[size / 2] ^= 1;
        meddler->done = true;
    } else if (meddler->previous_size == size) {
        memcpy(payload, meddler->previous, size);
        meddler->done = true;
    } else {
        memcpy(meddler->previous, payload, meddler->previous_size = size);
    }
}

static bool meddle(void *context, const SimnetDatagram *datagram)
{
    Meddler *meddler = context;
    size_t at = datagram_first_command(datagram->data, datagram->size);
    for (DatagramCommand command;
         !meddler->done && datagram->to_server == meddler->to_server &&
         datagram_read_command(datagram->data + at, datagram->size - at, &command);
         at += command.header_size + command.payload_size) {
        if (command.kind == meddler->kind) {
            meddle_with(meddler, datagram->data + at + command.header_size, command.payload_size);
        }
    }
    return true;
}

static Client *send_two_past(Meddler meddler, Channel channel)
{
    Client *client = join((LinkConfig){.token = token((TokenClaims){0})});
    simnet_tap(meddle, &meddler);
    for (int i = 0; i < 2; i++) {
        cr_assert(link_send(client->link, channel, "\x7f\x01?", 3));
        run_ms(5);
    }
    run_ms(1000);
    simnet_tap(NULL, NULL);
    cr_assert(meddler.done);
    cr_expect_eq(client->status->state, LINK_JOINED);
    return client;
}

Test(tokens, a_tampered_or_replayed_unreliable_packet_is_dropped_and_counted)
{
    Meddler meddler = {.to_server = true, .kind = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED};
    cr_expect_eq(send_two_past(meddler, CHANNEL_UNRELIABLE)->status->joins, 1);
    meddler.replays = true;
    cr_expect_eq(send_two_past(meddler, CHANNEL_UNRELIABLE)->status->joins, 1);
    NetCounters net = host_counters(host()).net;
    cr_expect_eq(net.drops[NET_DROP_FORGED], 1);
    cr_expect_eq(net.drops[NET_DROP_REPLAYED], 1);
}

Test(tokens, a_tampered_or_replayed_reliable_packet_makes_the_client_rejoin)
{
    Meddler meddler = {.to_server = true, .kind = ENET_PROTOCOL_COMMAND_SEND_RELIABLE};
    cr_expect_eq(send_two_past(meddler, CHANNEL_RELIABLE)->status->joins, 2);
    meddler.replays = true;
    cr_expect_eq(send_two_past(meddler, CHANNEL_RELIABLE)->status->joins, 2);
    cr_expect_eq(host_counters(host()).net.ends[REASON_TAMPERED], 2);
}

Test(tokens, the_client_believes_no_tampered_packet_from_the_server)
{
    Client *client = join((LinkConfig){.token = token((TokenClaims){0})});
    Meddler meddler = {.kind = ENET_PROTOCOL_COMMAND_SEND_RELIABLE};
    simnet_tap(meddle, &meddler);
    Error err;
    host_kick(host(), "m", host_player_at(host(), 0, 0).id, "goodbye", (HostReply){0}, &err);
    run_ms(10);
    cr_expect(meddler.done);
    cr_expect_eq(client->status->reason, REASON_TAMPERED);
    simnet_tap(NULL, NULL);
}
