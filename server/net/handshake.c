/* Hello, challenge and proof, and then each packet of a seated client. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

enum {
    TURN_PATIENCE_MS = 10000 /* within the time for which clients wait */
};

typedef struct Handshake {
    Hello hello;
    Proof expected, given;
} Handshake;

static Reason check_capacity(const Connection *connection)
{
    const Net *net = connection->net;
    if (net->counters.clients >= net->limits.clients) {
        return REASON_SERVER_FULL;
    }
    uint32_t neighbours = 0;
    for (uint32_t i = 0; i < net->connections.count; i++) {
        const Connection *other = net->connections.items[i];
        neighbours += other->address_key == connection->address_key && connection_is_client(other);
    }
    return neighbours >= net->limits.clients_per_address ? REASON_ADDRESS_FULL : REASON_NONE;
}

static void send_challenge(Connection *connection, const Hello *hello, ByteReader hello_body,
                           const NetTerms *terms)
{
    Challenge challenge = {.wants_password = terms->password != NULL};
    secrets_random(challenge.random, RANDOM_SIZE);
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    challenge_write(&packet, &challenge);
    connection_send(connection, CHANNEL_RELIABLE, packet.data, packet.size);

    Message sent;
    message_next(&(ByteReader){.data = packet.data, .left = packet.size}, &sent);
    Transcript transcript = {hello_body, sent.body};
    if (terms->sealed) {
        seal_start(&connection->seal, SEAL_SERVER, terms->secret, transcript);
    }
    Handshake *handshake = memory_alloc(1, sizeof *handshake);
    handshake->hello = *hello;
    memcpy(handshake->expected.echo, challenge.random, RANDOM_SIZE);
    if (terms->password) {
        handshake->expected.has_password = true;
        password_prove(terms->password, transcript, handshake->expected.password);
    }
    connection->handshake = handshake;
    connection_set_stage(connection, STAGE_AWAITING_PROOF);
}

static void take_hello(Connection *connection, ByteReader body)
{
    Hello hello;
    bool readable = hello_read(body, &hello);
    if (hello.version != PROTOCOL_VERSION) {
        char text[REASON_TEXT_SIZE];
        snprintf(text, sizeof text, "the server speaks protocol version %d, and the client %u",
                 PROTOCOL_VERSION, hello.version);
        connection_fail(connection, REASON_VERSION, text);
        return;
    }
    const NetHandler *handler = &connection->net->handler;
    NetTerms terms = {0};
    Reason refusal =
        readable ? handler->check_hello(handler->context, &hello, &terms) : REASON_MALFORMED;
    if (refusal == REASON_NONE) {
        send_challenge(connection, &hello, body, &terms);
    } else {
        connection_fail(connection, refusal, NULL);
    }
    secrets_wipe(&terms, sizeof terms);
}

static void judge_proof(Connection *connection)
{
    const Proof *expected = &connection->handshake->expected,
                *given = &connection->handshake->given;
    Reason refusal = check_capacity(connection);
    if (expected->has_password &&
        !secrets_equal(given->password, expected->password, PASSWORD_PROOF_SIZE)) {
        if (given->has_password) {
            guesses_note_wrong(connection->net, connection->address_key);
        }
        refusal = REASON_PASSWORD;
    }
    if (refusal != REASON_NONE) {
        connection_fail(connection, refusal, NULL);
        return;
    }
    Hello hello = connection->handshake->hello;
    connection_set_stage(connection, STAGE_ARRIVED);
    const NetHandler *handler = &connection->net->handler;
    handler->arrived(handler->context, connection, &hello);
}

static bool is_first_in_line(const Connection *connection)
{
    const Net *net = connection->net;
    for (uint32_t i = 0; i < net->connections.count; i++) {
        const Connection *other = net->connections.items[i];
        if (other->stage == STAGE_AWAITING_TURN && other->address_key == connection->address_key &&
            other->since_ms < connection->since_ms) {
            return false;
        }
    }
    return true;
}

/* Right and wrong wait alike, or the time taken would tell them apart. */
void handshake_take_turn(Connection *connection)
{
    const Net *net = connection->net;
    if (!guesses_are_spent(net, connection->address_key) && is_first_in_line(connection)) {
        judge_proof(connection);
    } else if (net->now_ms - connection->since_ms >= TURN_PATIENCE_MS) {
        connection_fail(connection, REASON_PASSWORD,
                        "too many wrong passwords from this address: try again in a minute");
    }
}

static void take_proof(Connection *connection, ByteReader body)
{
    Handshake *handshake = connection->handshake;
    if (!proof_read(body, &handshake->given) ||
        !secrets_equal(handshake->given.echo, handshake->expected.echo, RANDOM_SIZE)) {
        connection_fail(connection, REASON_MALFORMED, NULL);
    } else if (handshake->expected.has_password) {
        connection_set_stage(connection, STAGE_AWAITING_TURN);
        handshake_take_turn(connection);
    } else {
        judge_proof(connection);
    }
}

/* Anything but the awaited message is skipped: a later client may know more than we do. */
static void continue_handshake(Connection *connection, ByteReader packet)
{
    for (Message message; message_next(&packet, &message);) {
        if (connection->stage == STAGE_AWAITING_HELLO && message.type == MESSAGE_HELLO) {
            take_hello(connection, message.body);
            return;
        }
        if (connection->stage == STAGE_AWAITING_PROOF && message.type == MESSAGE_PROOF) {
            take_proof(connection, message.body);
            return;
        }
    }
}

static void refuse_unopened(Connection *connection, Channel channel, SealVerdict verdict)
{
    connection->net->counters.drops[verdict == SEAL_FORGED ? NET_DROP_FORGED : NET_DROP_REPLAYED]++;
    if (channel == CHANNEL_RELIABLE) {
        /* It took the place of a genuine packet, which will now never be delivered. */
        bool proving = connection->stage == STAGE_AWAITING_PROOF;
        connection_fail(connection, proving ? REASON_TOKEN_INVALID : REASON_TAMPERED, NULL);
    }
}

void connection_receive(Connection *connection, Channel channel, uint8_t *packet, size_t size)
{
    Net *net = connection->net;
    if (connection->stage == STAGE_CLOSING || connection->ending != REASON_NONE) {
        return;
    }
    SealVerdict verdict = seal_open(&connection->seal, channel, &packet, &size);
    if (verdict != SEAL_OPENED) {
        refuse_unopened(connection, channel, verdict);
    } else if (!packet_is_well_framed(packet, size)) {
        net->counters.drops[NET_DROP_MALFORMED]++;
        if (!connection_is_client(connection)) {
            connection_fail(connection, REASON_MALFORMED, NULL);
        }
    } else if (connection->stage == STAGE_WELCOMED) {
        net->handler.received(connection->owner, channel, packet, size);
    } else if (channel == CHANNEL_RELIABLE) {
        continue_handshake(connection, reader_over(packet, size));
    }
}
