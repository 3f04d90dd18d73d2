/* Tokens: what a backend says about a player, sealed with a key that it shares with the server. */
#pragma once

#include "proto/seal.h"

enum {
    TOKEN_KEY_SIZE = 32,
    TOKEN_KEY_ID_SIZE = 4,
    TOKEN_NONCE_SIZE = 24,
    TOKEN_MAX_KEYS = 16,
    TOKEN_MAX_SECONDS = 7 * 24 * 3600, /* the server remembers a spent token until it expires */
    TOKEN_CLOCK_SKEW_SECONDS = 300,
    TOKEN_KEY_TEXT_SIZE = 2 * TOKEN_KEY_SIZE + 1,
    TOKEN_TEXT_SIZE = 768
};

typedef struct TokenKey {
    uint8_t id[TOKEN_KEY_ID_SIZE];
    uint8_t bytes[TOKEN_KEY_SIZE];
} TokenKey;

/* The first key issues tokens, and any of them opens one. Zero is empty. */
typedef struct KeyRing {
    TokenKey keys[TOKEN_MAX_KEYS];
    size_t count;
} KeyRing;

void token_key_generate(char text[TOKEN_KEY_TEXT_SIZE]);

/* Keys of 64 hex digits between commas or white space; # starts a comment. `err` quotes nothing. */
bool key_ring_parse(KeyRing *ring, const char *text, Error *err);

typedef struct TokenClaims {
    uint64_t expires; /* Unix time in seconds */
    Role role;
    char player[NAME_SIZE];
    char match[NAME_SIZE];
    char team[NAME_SIZE];   /* empty leaves the choice open */
    char server[NAME_SIZE]; /* must equal the server's name */
} TokenClaims;

typedef struct Token {
    TokenClaims claims;
    uint8_t secret[SECRET_SIZE];
    uint8_t nonce[TOKEN_NONCE_SIZE]; /* random, so it also tells tokens apart */
} Token;

/* The text to give to the player, with a fresh secret and nonce. */
void token_issue(const TokenKey *key, const TokenClaims *claims, char text[TOKEN_TEXT_SIZE]);
void token_write_text(const TokenKey *key, const Token *token, char text[TOKEN_TEXT_SIZE]);

/* The client's side: splits the text into the secret and the bytes for the hello. */
bool token_read_text(const char *text, Grant *grant);

/* The server's side. It checks that the token is genuine, but none of its claims. */
bool token_open(const KeyRing *ring, const Credential *credential, Token *token);
