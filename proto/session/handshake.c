#include "proto/handshake.h"

#include "layout.h"

enum {
    CHALLENGE_WANTS_PASSWORD = 1
};

/* A blob that is either empty or `size` bytes long. */
static void code_optional(Coder coder, bool *present, uint8_t *bytes, size_t size)
{
    size_t length = *present ? size : 0;
    CODE_UP_TO(coder, length, size);
    code_check(coder, length == 0 || length == size);
    CODE_BYTES(coder, bytes, length);
    CODE_SET(coder, *present, length == size);
}

static void code_credential(Coder coder, Credential *credential)
{
    CODE_UP_TO(coder, credential->size, CREDENTIAL_MAX);
    CODE_BYTES(coder, credential->bytes, credential->size);
}

HANDSHAKE_LAYOUT(MESSAGE_HELLO, Hello, hello, hello_write, hello_read)
{
    CODE_NUMBER(coder, hello->version);
    CODE_UP_TO(coder, hello->capabilities, UINT64_MAX);
    CODE_BYTES(coder, hello->random, RANDOM_SIZE);
    CODE_UP_TO(coder, hello->role, ROLE_COUNT - 1);
    CODE_TEXT(coder, hello->match);
    CODE_TEXT(coder, hello->team);
    CODE_TEXT(coder, hello->player);
    CODE_UP_TO(coder, hello->credential.kind, CREDENTIAL_KIND_COUNT - 1);
    code_credential(coder, &hello->credential);
}

HANDSHAKE_LAYOUT(MESSAGE_CHALLENGE, Challenge, challenge, challenge_write, challenge_read)
{
    CODE_UP_TO(coder, challenge->capabilities, UINT64_MAX);
    CODE_BYTES(coder, challenge->random, RANDOM_SIZE);
    uint64_t flags = challenge->wants_password ? CHALLENGE_WANTS_PASSWORD : 0;
    CODE_UP_TO(coder, flags, UINT64_MAX);
    CODE_SET(coder, challenge->wants_password, flags & CHALLENGE_WANTS_PASSWORD);
}

HANDSHAKE_LAYOUT(MESSAGE_PROOF, Proof, proof, proof_write, proof_read)
{
    CODE_BYTES(coder, proof->echo, RANDOM_SIZE);
    code_optional(coder, &proof->has_password, proof->password, PASSWORD_PROOF_SIZE);
}

HANDSHAKE_LAYOUT(MESSAGE_WELCOME, Welcome, welcome, welcome_write, welcome_read)
{
    CODE_UP_TO(coder, welcome->role, ROLE_COUNT - 1);
    CODE_TEXT(coder, welcome->match);
    CODE_SET(coder, welcome->ticket.credential.kind, CREDENTIAL_TICKET);
    code_credential(coder, &welcome->ticket.credential);
    code_optional(coder, &welcome->ticket.sealed, welcome->ticket.secret, SECRET_SIZE);
}

HANDSHAKE_LAYOUT(MESSAGE_GOODBYE, Goodbye, goodbye, goodbye_write, goodbye_read)
{
    CODE_NUMBER(coder, goodbye->reason);
    CODE_TEXT(coder, goodbye->text);
    code_check(coder, goodbye->reason != REASON_NONE);
}
