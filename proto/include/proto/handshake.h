/*
 * The session's messages: hello, challenge, proof, welcome and goodbye. Writers append a whole
 * message to a packet; readers take a message's body and return whether it is well formed.
 */
#pragma once

#include "proto/packet.h"
#include "proto/session.h"

enum {
    RANDOM_SIZE = 32,
    SECRET_SIZE = 32,
    PASSWORD_PROOF_SIZE = 32,
    CREDENTIAL_MAX = 512
};

typedef enum CredentialKind {
    CREDENTIAL_NONE,
    CREDENTIAL_TOKEN,
    CREDENTIAL_TICKET,
    CREDENTIAL_KIND_COUNT
} CredentialKind;

/* A client only carries the bytes; the server gives them meaning. */
typedef struct Credential {
    CredentialKind kind;
    size_t size;
    uint8_t bytes[CREDENTIAL_MAX];
} Credential;

/* A credential as its holder keeps it. The secret is never sent with it. */
typedef struct Grant {
    Credential credential;
    bool sealed; /* there is a secret, and connections made with it are sealed */
    uint8_t secret[SECRET_SIZE];
} Grant;

typedef struct Hello {
    uint32_t version;
    uint64_t capabilities;
    uint8_t random[RANDOM_SIZE];
    Role role;
    char match[NAME_SIZE], team[NAME_SIZE], player[NAME_SIZE];
    Credential credential;
} Hello;

void hello_write(ByteWriter *packet, const Hello *hello);
/* The version comes first, and is filled in even if the rest is in a form that we cannot read. */
bool hello_read(ByteReader body, Hello *hello);

typedef struct Challenge {
    uint64_t capabilities;
    uint8_t random[RANDOM_SIZE];
    bool wants_password;
} Challenge;

void challenge_write(ByteWriter *packet, const Challenge *challenge);
bool challenge_read(ByteReader body, Challenge *challenge);

typedef struct Proof {
    uint8_t echo[RANDOM_SIZE]; /* the challenge's random value */
    bool has_password;
    uint8_t password[PASSWORD_PROOF_SIZE];
} Proof;

void proof_write(ByteWriter *packet, const Proof *proof);
bool proof_read(ByteReader body, Proof *proof);

typedef struct Welcome {
    Role role;
    char match[NAME_SIZE];
    Grant ticket;
} Welcome;

void welcome_write(ByteWriter *packet, const Welcome *welcome);
bool welcome_read(ByteReader body, Welcome *welcome);

typedef struct Goodbye {
    uint32_t reason;
    char text[REASON_TEXT_SIZE];
} Goodbye;

void goodbye_write(ByteWriter *packet, const Goodbye *goodbye);
bool goodbye_read(ByteReader body, Goodbye *goodbye);
