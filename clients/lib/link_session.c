/* The client's half of the handshake, and the way of each packet into the inbox. */
#include "link_transport.h"

#include <string.h>

static void send_or_fail(Link *link, const ByteWriter *packet)
{
    if (!transport_send(link, CHANNEL_RELIABLE, packet->data, packet->size)) {
        attempt_end(&link->attempt, REASON_LOCAL_FAILURE, NULL);
    }
}

void link_say_hello(Link *link)
{
    Attempt *attempt = &link->attempt;
    Hello hello = link->hello;
    hello.credential = link->grant.credential;
    secrets_random(hello.random, RANDOM_SIZE);

    ByteWriter packet = writer_over(attempt->hello, sizeof attempt->hello);
    hello_write(&packet, &hello);
    attempt->hello_size = packet.size;
    attempt->stage = ATTEMPT_AWAITING_CHALLENGE;
    send_or_fail(link, &packet);
}

static void answer_challenge(Link *link, ByteReader body)
{
    Attempt *attempt = &link->attempt;
    Challenge challenge;
    if (!challenge_read(body, &challenge)) {
        attempt_end(attempt, REASON_MALFORMED, NULL);
        return;
    }
    Message hello;
    message_next(&(ByteReader){.data = attempt->hello, .left = attempt->hello_size}, &hello);
    Transcript transcript = {hello.body, body};

    /* With a secret we seal whatever the challenge says, so nobody can talk us out of it. */
    if (link->grant.sealed) {
        seal_start(&attempt->seal, SEAL_CLIENT, link->grant.secret, transcript);
    }
    Proof proof = {.has_password = challenge.wants_password && link->password};
    memcpy(proof.echo, challenge.random, RANDOM_SIZE);
    if (proof.has_password) {
        password_prove(link->password, transcript, proof.password);
    }
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    proof_write(&packet, &proof);
    attempt->stage = ATTEMPT_AWAITING_WELCOME;
    send_or_fail(link, &packet);
}

static void deliver(Link *link, Channel channel, uint32_t type, ByteReader body)
{
    size_t whole = link->inbox.size;
    write_u8(&link->inbox, channel);
    message_write(&link->inbox, type, body.data, body.left);
    if (link->inbox.failed) {
        link->inbox.size = whole;
        attempt_end(&link->attempt, REASON_LOCAL_FAILURE, NULL);
    }
}

static void handle_welcome(Link *link, ByteReader body)
{
    Attempt *attempt = &link->attempt;
    Welcome welcome;
    if (!welcome_read(body, &welcome) || welcome.ticket.sealed != attempt->seal.on) {
        attempt_end(attempt, REASON_MALFORMED, NULL);
        return;
    }
    attempt->stage = ATTEMPT_SEATED;
    link->grant = welcome.ticket;
    memcpy(link->hello.match, welcome.match, NAME_SIZE);

    LinkStatus *status = &link->status;
    status->state = LINK_JOINED;
    status->reason = REASON_NONE;
    status->text[0] = '\0';
    memcpy(status->match, welcome.match, NAME_SIZE);
    status->role = welcome.role;
    status->sealed = attempt->seal.on;
    status->joins++;
    secrets_wipe(&welcome, sizeof welcome);

    uint8_t buffer[MESSAGE_HEADER_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    message_write(&packet, MESSAGE_CONFIRM, NULL, 0);
    send_or_fail(link, &packet);
    deliver(link, CHANNEL_RELIABLE, MESSAGE_WELCOME, reader_over(NULL, 0));
}

static void handle_goodbye(Attempt *attempt, ByteReader body)
{
    Goodbye goodbye;
    if (goodbye_read(body, &goodbye)) {
        attempt_end(attempt, goodbye.reason, goodbye.text);
    }
}

static void handle_session_message(Link *link, const Message *message)
{
    AttemptStage stage = link->attempt.stage;
    if (message->type == MESSAGE_GOODBYE) {
        handle_goodbye(&link->attempt, message->body);
    } else if (message->type == MESSAGE_CHALLENGE && stage == ATTEMPT_AWAITING_CHALLENGE) {
        answer_challenge(link, message->body);
    } else if (message->type == MESSAGE_WELCOME && stage == ATTEMPT_AWAITING_WELCOME) {
        handle_welcome(link, message->body);
    }
}

void link_take_packet(Link *link, Channel channel, uint8_t *packet, size_t size)
{
    Attempt *attempt = &link->attempt;
    if (seal_open(&attempt->seal, channel, &packet, &size) != SEAL_OPENED) {
        /* Before the welcome, the cause is a wrong secret, and the server is about to say so. */
        if (channel == CHANNEL_RELIABLE && attempt->stage == ATTEMPT_SEATED) {
            attempt_end(attempt, REASON_TAMPERED, NULL);
        }
        return;
    }
    /* What shares a packet with the challenge came unsealed, and must not be believed. */
    bool was_sealed = attempt->seal.on;
    ByteReader reader = reader_over(packet, size);
    for (Message message; attempt->end.reason == REASON_NONE && attempt->seal.on == was_sealed &&
                          message_next(&reader, &message);) {
        if (message.type >= MESSAGE_FIRST_GAME && attempt->stage == ATTEMPT_SEATED) {
            deliver(link, channel, message.type, message.body);
        } else if (channel == CHANNEL_RELIABLE) {
            handle_session_message(link, &message);
        }
    }
}
