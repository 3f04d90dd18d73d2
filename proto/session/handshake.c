#include "proto/handshake.h"

enum {
    CHALLENGE_WANTS_PASSWORD = 1
};

/* A blob that is either empty or `size` bytes long. Returns whether it was full. */
static bool read_optional(ByteReader *reader, uint8_t *out, size_t size)
{
    size_t found = read_varint(reader, size);
    reader->failed |= found != 0 && found != size;
    read_into(reader, out, found);
    return found == size;
}

static void read_credential_bytes(ByteReader *reader, Credential *credential)
{
    credential->size = read_varint(reader, CREDENTIAL_MAX);
    read_into(reader, credential->bytes, credential->size);
}

void hello_write(ByteWriter *packet, const Hello *hello)
{
    size_t begun = message_begin(packet, MESSAGE_HELLO);
    write_varint(packet, hello->version);
    write_varint(packet, hello->capabilities);
    write_bytes(packet, hello->random, RANDOM_SIZE);
    write_varint(packet, hello->role);
    write_string(packet, hello->match);
    write_string(packet, hello->team);
    write_string(packet, hello->player);
    write_varint(packet, hello->credential.kind);
    write_blob(packet, hello->credential.bytes, hello->credential.size);
    message_end(packet, begun);
}

bool hello_read(ByteReader body, Hello *hello)
{
    *hello = (Hello){.version = read_number(&body)};
    hello->capabilities = read_varint(&body, UINT64_MAX);
    read_into(&body, hello->random, RANDOM_SIZE);
    hello->role = (Role)read_varint(&body, ROLE_COUNT - 1);
    read_string(&body, hello->match, NAME_SIZE);
    read_string(&body, hello->team, NAME_SIZE);
    read_string(&body, hello->player, NAME_SIZE);
    hello->credential.kind = (CredentialKind)read_varint(&body, CREDENTIAL_KIND_COUNT - 1);
    read_credential_bytes(&body, &hello->credential);
    return !body.failed;
}

void challenge_write(ByteWriter *packet, const Challenge *challenge)
{
    size_t begun = message_begin(packet, MESSAGE_CHALLENGE);
    write_varint(packet, challenge->capabilities);
    write_bytes(packet, challenge->random, RANDOM_SIZE);
    write_varint(packet, challenge->wants_password ? CHALLENGE_WANTS_PASSWORD : 0);
    message_end(packet, begun);
}

bool challenge_read(ByteReader body, Challenge *challenge)
{
    *challenge = (Challenge){.capabilities = read_varint(&body, UINT64_MAX)};
    read_into(&body, challenge->random, RANDOM_SIZE);
    challenge->wants_password = read_varint(&body, UINT64_MAX) & CHALLENGE_WANTS_PASSWORD;
    return !body.failed;
}

void proof_write(ByteWriter *packet, const Proof *proof)
{
    size_t begun = message_begin(packet, MESSAGE_PROOF);
    write_bytes(packet, proof->echo, RANDOM_SIZE);
    write_blob(packet, proof->password, proof->has_password ? PASSWORD_PROOF_SIZE : 0);
    message_end(packet, begun);
}

bool proof_read(ByteReader body, Proof *proof)
{
    *proof = (Proof){0};
    read_into(&body, proof->echo, RANDOM_SIZE);
    proof->has_password = read_optional(&body, proof->password, PASSWORD_PROOF_SIZE);
    return !body.failed;
}

void welcome_write(ByteWriter *packet, const Welcome *welcome)
{
    const Grant *ticket = &welcome->ticket;
    size_t begun = message_begin(packet, MESSAGE_WELCOME);
    write_varint(packet, welcome->role);
    write_string(packet, welcome->match);
    write_blob(packet, ticket->credential.bytes, ticket->credential.size);
    write_blob(packet, ticket->secret, ticket->sealed ? SECRET_SIZE : 0);
    message_end(packet, begun);
}

bool welcome_read(ByteReader body, Welcome *welcome)
{
    *welcome = (Welcome){.ticket.credential.kind = CREDENTIAL_TICKET};
    welcome->role = (Role)read_varint(&body, ROLE_COUNT - 1);
    read_string(&body, welcome->match, NAME_SIZE);
    read_credential_bytes(&body, &welcome->ticket.credential);
    welcome->ticket.sealed = read_optional(&body, welcome->ticket.secret, SECRET_SIZE);
    return !body.failed;
}

void goodbye_write(ByteWriter *packet, const Goodbye *goodbye)
{
    size_t begun = message_begin(packet, MESSAGE_GOODBYE);
    write_varint(packet, goodbye->reason);
    write_string(packet, goodbye->text);
    message_end(packet, begun);
}

bool goodbye_read(ByteReader body, Goodbye *goodbye)
{
    goodbye->reason = read_number(&body);
    read_string(&body, goodbye->text, REASON_TEXT_SIZE);
    return !body.failed && goodbye->reason != REASON_NONE;
}
