#include "proto/session.h"

#include <string.h>

static const char *const role_names[ROLE_COUNT] = {"player", "spectator", "director"};

static const struct {
    const char *name, *text;
} reasons[REASON_COUNT] = {
    [REASON_NONE] = {"none", ""},
    [REASON_LEFT] = {"left", "the player left"},
    [REASON_TIMED_OUT] = {"timed_out", "the connection timed out"},
    [REASON_MATCH_OVER] = {"match_over", "the match is over"},
    [REASON_KICKED] = {"kicked", "removed by the server's operator"},
    [REASON_REPLACED] = {"replaced", "the seat was retaken from another connection"},
    [REASON_SHUTDOWN] = {"shutdown", "the server has shut down"},
    [REASON_RESTARTING] = {"restarting", "the server is restarting"},
    [REASON_VERSION] = {"version", "the client and the server speak different protocol versions"},
    [REASON_CHANNELS] = {"channels", "the client must open 2 ENet channels"},
    [REASON_MTU] = {"mtu", "the client must offer an MTU of at least 1200 bytes"},
    [REASON_MALFORMED] = {"malformed", "a message was malformed or out of turn"},
    [REASON_SLOW_HANDSHAKE] = {"slow_handshake", "the handshake was not finished in time"},
    [REASON_FLOODING] = {"flooding", "the client sent too much"},
    [REASON_BACKLOG] = {"backlog", "the client fell too far behind"},
    [REASON_SERVER_FULL] = {"server_full", "the server is full"},
    [REASON_ADDRESS_FULL] = {"address_full", "there are too many connections from this address"},
    [REASON_NO_SUCH_MATCH] = {"no_such_match", "there is no such match"},
    [REASON_NO_SUCH_TEAM] = {"no_such_team", "the match has no such team for players"},
    [REASON_MATCH_FULL] = {"match_full", "there is no free seat"},
    [REASON_ROLE_FORBIDDEN] = {"role_forbidden", "the match does not allow that role"},
    [REASON_PASSWORD] = {"password", "the password is missing or wrong"},
    [REASON_TOKEN_REQUIRED] = {"token_required", "the server admits only holders of a token"},
    [REASON_TOKEN_INVALID] = {"token_invalid", "the token is not valid"},
    [REASON_TOKEN_EXPIRED] = {"token_expired", "the token has expired"},
    [REASON_TOKEN_SPENT] = {"token_spent", "the token has been used already"},
    [REASON_WRONG_MATCH] = {"wrong_match", "the token is for another match"},
    [REASON_WRONG_SERVER] = {"wrong_server", "the token is for another server"},
    [REASON_TICKET_INVALID] = {"ticket_invalid", "the seat is no longer held"},
    [REASON_NOT_SEALED] = {"not_sealed", "the server has no key, so it takes no tokens"},
    [REASON_BAD_ADDRESS] = {"bad_address", "the server's address is not valid"},
    [REASON_UNREACHABLE] = {"unreachable", "the server does not answer"},
    [REASON_LOCAL_FAILURE] = {"local_failure", "out of memory or sockets"},
    [REASON_TOO_LARGE] = {"too_large", "a packet may hold at most 1148 bytes of messages"},
    [REASON_TAMPERED] = {"tampered", "a packet was altered or replayed on its way"},
};

const char *role_name(Role role)
{
    return role_names[role];
}

bool role_from_name(const char *name, Role *role)
{
    for (Role each = 0; each < ROLE_COUNT; each++) {
        if (strcmp(name, role_names[each]) == 0) {
            *role = each;
            return true;
        }
    }
    return false;
}

const char *reason_name(uint32_t reason)
{
    return reason < REASON_COUNT ? reasons[reason].name : "unknown";
}

const char *reason_text(uint32_t reason)
{
    return reason < REASON_COUNT ? reasons[reason].text : "the server closed the connection";
}

bool reason_keeps_seat(uint32_t reason)
{
    return reason == REASON_TIMED_OUT || reason == REASON_RESTARTING || reason == REASON_BACKLOG ||
           reason == REASON_TAMPERED;
}
