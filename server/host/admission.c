/* Who gets in, and to which match. */
#include "internal.h"

#include "common/text.h"

#include <time.h>

/* What a hello's credential entitles it to. */
typedef struct Admission {
    NetTerms terms;
    Token token;
    HostSession *returning; /* by ticket */
    uint32_t ticket_number;
} Admission;

/* No name means the first standing match: a created one is for those who were told its name. */
static HostedMatch *match_named(const Host *host, const char *name)
{
    for (uint32_t i = 0; !name[0] && i < host->matches.count; i++) {
        if (host->matches.items[i]->standing) {
            return host->matches.items[i];
        }
    }
    return hosted_find(host, name);
}

/* Its tickets and spent tokens may still be on their way from the disk. */
static bool is_resuming(const HostedMatch *hosted)
{
    return hosted && hosted->stage == HOSTED_LOADING && hosted->host->config.state_folder;
}

static Reason check_token(const Host *host, const Hello *hello, Admission *admission)
{
    if (host->config.keys.count == 0) {
        return REASON_NOT_SEALED;
    }
    const TokenClaims *claims = &admission->token.claims;
    uint64_t now = (uint64_t)time(NULL);
    if (!token_open(&host->config.keys, &hello->credential, &admission->token) ||
        claims->expires > now + TOKEN_MAX_SECONDS + TOKEN_CLOCK_SKEW_SECONDS) {
        return REASON_TOKEN_INVALID;
    }
    if (claims->expires <= now) {
        return REASON_TOKEN_EXPIRED;
    }
    if (strcmp(claims->server, host->config.name) != 0) {
        return REASON_WRONG_SERVER;
    }
    if (hello->match[0] && match_named(host, hello->match) != match_named(host, claims->match)) {
        return REASON_WRONG_MATCH;
    }
    if (is_resuming(match_named(host, claims->match))) {
        return REASON_RESTARTING;
    }
    admission->terms.sealed = true;
    memcpy(admission->terms.secret, admission->token.secret, SECRET_SIZE);
    return spent_find(&host->spent, admission->token.nonce) ? REASON_TOKEN_SPENT : REASON_NONE;
}

static const char *password_for(const HostConfig *config, Role role)
{
    return role == ROLE_DIRECTOR && config->director_password ? config->director_password
                                                              : config->password;
}

static Reason check_role(const HostConfig *config, Role role)
{
    return role == ROLE_DIRECTOR && !config->directors ? REASON_ROLE_FORBIDDEN : REASON_NONE;
}

static Reason check_ticket(const Host *host, const Hello *hello, Admission *admission)
{
    const HostedMatch *hosted = hosted_find(host, hello->match);
    if (is_resuming(hosted)) {
        return REASON_RESTARTING;
    }
    Grant grant;
    HostSession *session =
        hosted ? ticket_check(hosted, &hello->credential, &grant, &admission->ticket_number) : NULL;
    if (!session || grant.sealed != (host->config.keys.count > 0)) {
        return REASON_TICKET_INVALID;
    }
    admission->returning = session;
    admission->terms.sealed = grant.sealed;
    memcpy(admission->terms.secret, grant.secret, SECRET_SIZE);
    if (grant.sealed) {
        return REASON_NONE;
    }
    /* An unsealed ticket could have been overheard. */
    admission->terms.password = password_for(&host->config, session->role);
    return check_role(&host->config, session->role);
}

static Reason check_hello(const Host *host, const Hello *hello, Admission *admission)
{
    *admission = (Admission){0};
    if (host->stopping) {
        return host->config.state_folder ? REASON_RESTARTING : REASON_SHUTDOWN;
    }
    if (hello->credential.kind == CREDENTIAL_TOKEN) {
        return check_token(host, hello, admission);
    }
    if (hello->credential.kind == CREDENTIAL_TICKET) {
        return check_ticket(host, hello, admission);
    }
    if (host->config.keys.count > 0) {
        return REASON_TOKEN_REQUIRED;
    }
    admission->terms.password = password_for(&host->config, hello->role);
    return utf8_is_valid(hello->player) ? check_role(&host->config, hello->role) : REASON_MALFORMED;
}

static Reason preview_hello(void *context, const Hello *hello, NetTerms *terms)
{
    Admission admission;
    Reason refusal = check_hello(context, hello, &admission);
    *terms = admission.terms;
    secrets_wipe(&admission, sizeof admission);
    return refusal;
}

static Reason choose_match(const Host *host, const char *name, HostedMatch **hosted)
{
    *hosted = match_named(host, name);
    if (!*hosted) {
        return REASON_NO_SUCH_MATCH;
    }
    return (*hosted)->stage == HOSTED_ENDING ? REASON_MATCH_OVER : REASON_NONE;
}

/* A player whose game crashed has lost the ticket, but the backend can issue another token. */
static HostSession *find_same_player(const HostedMatch *hosted, const TokenClaims *claims)
{
    for (uint32_t i = 0; claims->player[0] && i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (session->tickets.sealed && session->change != SESSION_LEFT &&
            session->role == claims->role && strcmp(session->name, claims->player) == 0 &&
            (!claims->team[0] || strcmp(session->team, claims->team) == 0)) {
            return session;
        }
    }
    return NULL;
}

static HostSession *add_newcomer(HostedMatch *hosted, Role role, const char *name, const char *team)
{
    HostSession *session = session_add(hosted);
    session->role = role;
    copy_name(session->name, name, NAME_SIZE);
    copy_name(session->team, team, NAME_SIZE);
    return session;
}

static HostSession *redeem_token(HostedMatch *hosted, const Hello *hello, const Token *token)
{
    const TokenClaims *claims = &token->claims;
    SpentToken spent = {.expires = claims->expires};
    memcpy(spent.nonce, token->nonce, TOKEN_NONCE_SIZE);
    memcpy(spent.match, hosted->name, NAME_SIZE);
    ARRAY_PUSH(&hosted->host->spent, spent);

    HostSession *session = find_same_player(hosted, claims);
    if (!session) {
        session = add_newcomer(hosted, claims->role, claims->player,
                               claims->team[0] ? claims->team : hello->team);
    }
    memcpy(session->token_nonce, token->nonce, TOKEN_NONCE_SIZE);
    tickets_open(&session->tickets, true);
    return session;
}

static HostSession *session_for(HostedMatch *hosted, const Hello *hello, const Admission *admission)
{
    if (admission->returning) {
        TicketSeries *series = &admission->returning->tickets;
        series->oldest = admission->ticket_number;
        series->newest = series->newest > series->oldest ? series->newest : series->oldest;
        return admission->returning;
    }
    if (admission->terms.sealed) {
        return redeem_token(hosted, hello, &admission->token);
    }
    HostSession *session = add_newcomer(hosted, hello->role, hello->player, hello->team);
    tickets_open(&session->tickets, false);
    return session;
}

static void log_refusal(void *context, const char *address, Reason reason)
{
    const Host *host = context;
    log_write(host->log, LOG_INFO, NULL, "refused %s: %s", address, reason_text(reason));
}

/* It checks the hello again: another connection may have used the credential since. */
static void arrived(void *context, Connection *connection, const Hello *hello)
{
    Host *host = context;
    Admission admission;
    HostedMatch *hosted = NULL;
    Reason refusal = check_hello(host, hello, &admission);
    if (refusal == REASON_NONE) {
        bool by_token = hello->credential.kind == CREDENTIAL_TOKEN;
        refusal =
            choose_match(host, by_token ? admission.token.claims.match : hello->match, &hosted);
    }
    if (refusal == REASON_NONE) {
        HostSession *session = session_for(hosted, hello, &admission);
        if (!admission.returning && host->config.state_folder) {
            session->save = SEAT_UNSAVED;
        }
        session_connect(session, connection);
    } else {
        log_refusal(host, net_peer_info(connection).address, refusal);
        net_close(connection, refusal, NULL);
    }
    secrets_wipe(&admission, sizeof admission);
}

NetHandler admission_handler(Host *host)
{
    return (NetHandler){host, preview_hello, arrived, session_received, session_lost, log_refusal};
}
