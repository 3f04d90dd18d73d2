/* Who gets in, and to which match. */
#include "internal.h"

#include "common/text.h"

#include <string.h>
#include <time.h>

/* What a hello's credential entitles it to. */
typedef struct Entry {
    NetTerms terms;
    Token token;
    Guest *returning; /* by ticket */
    uint32_t ticket_number;
} Entry;

/* No name means the first standing match: a created one is for those who were told its name. */
static Room *room_called(const Hall *hall, const char *name)
{
    for (uint32_t i = 0; !name[0] && i < hall->rooms.count; i++) {
        if (hall->rooms.items[i]->standing) {
            return hall->rooms.items[i];
        }
    }
    return hall_find_room(hall, name);
}

/* Its tickets and spent tokens may still be on their way from the disk. */
static bool is_resuming(const Room *room)
{
    return room && room->stage == ROOM_LOADING && room->hall->config.state_folder;
}

static Reason check_token(const Hall *hall, const Hello *hello, Entry *entry)
{
    if (hall->config.keys.count == 0) {
        return REASON_NOT_SEALED;
    }
    const TokenClaims *claims = &entry->token.claims;
    uint64_t now = (uint64_t)time(NULL);
    if (!token_open(&hall->config.keys, &hello->credential, &entry->token) ||
        claims->expires > now + TOKEN_MAX_SECONDS + TOKEN_CLOCK_SKEW_SECONDS) {
        return REASON_TOKEN_INVALID;
    }
    if (claims->expires <= now) {
        return REASON_TOKEN_EXPIRED;
    }
    if (strcmp(claims->server, hall->config.name) != 0) {
        return REASON_WRONG_SERVER;
    }
    if (hello->match[0] && room_called(hall, hello->match) != room_called(hall, claims->match)) {
        return REASON_WRONG_MATCH;
    }
    if (is_resuming(room_called(hall, claims->match))) {
        return REASON_RESTARTING;
    }
    entry->terms.sealed = true;
    memcpy(entry->terms.secret, entry->token.secret, SECRET_SIZE);
    return spent_holds(&hall->spent, entry->token.nonce) ? REASON_TOKEN_SPENT : REASON_NONE;
}

static const char *password_for(const HallConfig *config, Role role)
{
    return role == ROLE_DIRECTOR && config->director_password ? config->director_password
                                                              : config->password;
}

static Reason check_role(const HallConfig *config, Role role)
{
    return role == ROLE_DIRECTOR && !config->directors ? REASON_ROLE_FORBIDDEN : REASON_NONE;
}

static Reason check_ticket(const Hall *hall, const Hello *hello, Entry *entry)
{
    const Room *room = hall_find_room(hall, hello->match);
    if (is_resuming(room)) {
        return REASON_RESTARTING;
    }
    Grant grant;
    Guest *guest =
        room ? ticket_check(room, &hello->credential, &grant, &entry->ticket_number) : NULL;
    if (!guest || grant.sealed != (hall->config.keys.count > 0)) {
        return REASON_TICKET_INVALID;
    }
    entry->returning = guest;
    entry->terms.sealed = grant.sealed;
    memcpy(entry->terms.secret, grant.secret, SECRET_SIZE);
    if (grant.sealed) {
        return REASON_NONE;
    }
    /* An unsealed ticket could have been overheard. */
    entry->terms.password = password_for(&hall->config, guest->role);
    return check_role(&hall->config, guest->role);
}

static Reason check_hello(const Hall *hall, const Hello *hello, Entry *entry)
{
    *entry = (Entry){0};
    if (hall->stopping) {
        return hall->config.state_folder ? REASON_RESTARTING : REASON_SHUTDOWN;
    }
    if (hello->credential.kind == CREDENTIAL_TOKEN) {
        return check_token(hall, hello, entry);
    }
    if (hello->credential.kind == CREDENTIAL_TICKET) {
        return check_ticket(hall, hello, entry);
    }
    if (hall->config.keys.count > 0) {
        return REASON_TOKEN_REQUIRED;
    }
    entry->terms.password = password_for(&hall->config, hello->role);
    return utf8_is_valid(hello->player) ? check_role(&hall->config, hello->role) : REASON_MALFORMED;
}

static Reason vet(void *context, const Hello *hello, NetTerms *terms)
{
    Entry entry;
    Reason refusal = check_hello(context, hello, &entry);
    *terms = entry.terms;
    secrets_wipe(&entry, sizeof entry);
    return refusal;
}

static Reason choose_room(const Hall *hall, const char *name, Room **room)
{
    *room = room_called(hall, name);
    if (!*room) {
        return REASON_NO_SUCH_MATCH;
    }
    return (*room)->stage == ROOM_ENDING ? REASON_MATCH_OVER : REASON_NONE;
}

/* A player whose game crashed has lost the ticket, but the backend can issue another token. */
static Guest *find_same_player(const Room *room, const TokenClaims *claims)
{
    for (uint32_t i = 0; claims->player[0] && i < room->guests.count; i++) {
        Guest *guest = room->guests.items[i];
        if (guest->tickets.sealed && guest->change != GUEST_LEFT && guest->role == claims->role &&
            strcmp(guest->name, claims->player) == 0 &&
            (!claims->team[0] || strcmp(guest->team, claims->team) == 0)) {
            return guest;
        }
    }
    return NULL;
}

static Guest *add_newcomer(Room *room, Role role, const char *name, const char *team)
{
    Guest *guest = guest_add(room);
    guest->role = role;
    copy_name(guest->name, name, NAME_SIZE);
    copy_name(guest->team, team, NAME_SIZE);
    return guest;
}

static Guest *redeem_token(Room *room, const Hello *hello, const Token *token)
{
    const TokenClaims *claims = &token->claims;
    SpentToken spent = {.expires = claims->expires};
    memcpy(spent.nonce, token->nonce, TOKEN_NONCE_SIZE);
    memcpy(spent.match, room->name, NAME_SIZE);
    ARRAY_PUSH(&room->hall->spent, spent);

    Guest *guest = find_same_player(room, claims);
    if (!guest) {
        guest = add_newcomer(room, claims->role, claims->player,
                             claims->team[0] ? claims->team : hello->team);
    }
    memcpy(guest->token_nonce, token->nonce, TOKEN_NONCE_SIZE);
    tickets_open(&guest->tickets, true);
    return guest;
}

static Guest *guest_for(Room *room, const Hello *hello, const Entry *entry)
{
    if (entry->returning) {
        TicketBook *book = &entry->returning->tickets;
        book->oldest = entry->ticket_number;
        book->newest = book->newest > book->oldest ? book->newest : book->oldest;
        return entry->returning;
    }
    if (entry->terms.sealed) {
        return redeem_token(room, hello, &entry->token);
    }
    Guest *guest = add_newcomer(room, hello->role, hello->player, hello->team);
    tickets_open(&guest->tickets, false);
    return guest;
}

static void log_refusal(void *context, const char *address, Reason reason)
{
    const Hall *hall = context;
    log_write(hall->log, LOG_INFO, NULL, "refused %s: %s", address, reason_text(reason));
}

/* It checks the hello again: another connection may have used the credential since. */
static void arrived(void *context, Connection *connection, const Hello *hello)
{
    Hall *hall = context;
    Entry entry;
    Room *room = NULL;
    Reason refusal = check_hello(hall, hello, &entry);
    if (refusal == REASON_NONE) {
        bool by_token = hello->credential.kind == CREDENTIAL_TOKEN;
        refusal = choose_room(hall, by_token ? entry.token.claims.match : hello->match, &room);
    }
    if (refusal == REASON_NONE) {
        guest_connect(guest_for(room, hello, &entry), connection);
    } else {
        log_refusal(hall, net_peer_info(connection).address, refusal);
        net_close(connection, refusal, NULL);
    }
    secrets_wipe(&entry, sizeof entry);
}

NetHandler door_handler(Hall *hall)
{
    return (NetHandler){hall, vet, arrived, guest_received, guest_lost, log_refusal};
}
