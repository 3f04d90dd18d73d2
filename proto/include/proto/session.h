/* Who a client is to a match, and why a connection ends. The numbers are part of the protocol. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    NAME_SIZE = 64,        /* of a match, team, player or server, with the terminator */
    REASON_TEXT_SIZE = 256 /* with the terminator */
};

typedef enum Role {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_DIRECTOR,
    ROLE_COUNT
} Role;

const char *role_name(Role role);
bool role_from_name(const char *name, Role *role);

typedef enum Reason {
    REASON_NONE = 0,
    /* Ends of a connection that was in order. */
    REASON_LEFT = 1,
    REASON_TIMED_OUT = 2,
    REASON_MATCH_OVER = 3,
    REASON_KICKED = 4,
    REASON_REPLACED = 5,
    REASON_SHUTDOWN = 6,
    REASON_RESTARTING = 7,
    /* The client broke the protocol or a limit. */
    REASON_VERSION = 8,
    REASON_CHANNELS = 9,
    REASON_MTU = 10,
    REASON_MALFORMED = 11,
    REASON_SLOW_HANDSHAKE = 12,
    REASON_FLOODING = 13,
    REASON_BACKLOG = 14,
    /* There is no place for it. */
    REASON_SERVER_FULL = 15,
    REASON_ADDRESS_FULL = 16,
    REASON_NO_SUCH_MATCH = 17,
    REASON_NO_SUCH_TEAM = 18,
    REASON_MATCH_FULL = 19,
    REASON_ROLE_FORBIDDEN = 20,
    /* Its credentials do not let it in. */
    REASON_PASSWORD = 21,
    REASON_TOKEN_REQUIRED = 22,
    REASON_TOKEN_INVALID = 23,
    REASON_TOKEN_EXPIRED = 24,
    REASON_TOKEN_SPENT = 25,
    REASON_WRONG_MATCH = 26,
    REASON_WRONG_SERVER = 27,
    REASON_TICKET_INVALID = 28,
    REASON_NOT_SEALED = 29,
    /* Found by the client itself. */
    REASON_BAD_ADDRESS = 30,
    REASON_UNREACHABLE = 31,
    REASON_LOCAL_FAILURE = 32,
    /* A reliable packet could not be accepted, so nothing after it can be. */
    REASON_TOO_LARGE = 33,
    REASON_TAMPERED = 34,
    REASON_COUNT
} Reason;

/* A word for logs and metrics, such as "match_full". Any number is safe. */
const char *reason_name(uint32_t reason);
/* A sentence for a player. Any number is safe. */
const char *reason_text(uint32_t reason);
/* Whether the seat is kept after such an end, so that it is worth connecting again. */
bool reason_keeps_seat(uint32_t reason);
