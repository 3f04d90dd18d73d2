/* Resume tickets, and the tokens that have been used. */
#include "internal.h"

enum {
    TICKET_TAG_SIZE = 16
};

void tickets_open(TicketSeries *series, bool sealed)
{
    *series = (TicketSeries){.oldest = 1, .sealed = sealed};
    secrets_random(series->key, sizeof series->key);
}

/* The member, the ticket's number and a tag. The tag and the secret are one keyed hash of those. */
static Grant make_ticket(const HostSession *session, uint32_t number)
{
    Grant grant = {.credential.kind = CREDENTIAL_TICKET, .sealed = session->tickets.sealed};
    ByteWriter out = writer_over(grant.credential.bytes, CREDENTIAL_MAX);
    write_u32(&out, session->member);
    write_u32(&out, number);

    uint8_t hash[TICKET_TAG_SIZE + SECRET_SIZE];
    secrets_derive(session->tickets.key, out.data, out.size, hash, sizeof hash);
    write_bytes(&out, hash, TICKET_TAG_SIZE);
    grant.credential.size = out.size;
    memcpy(grant.secret, hash + TICKET_TAG_SIZE, SECRET_SIZE);
    secrets_wipe(hash, sizeof hash);
    return grant;
}

Grant ticket_issue(HostSession *session)
{
    return make_ticket(session, ++session->tickets.newest);
}

HostSession *ticket_check(const HostedMatch *hosted, const Credential *credential, Grant *grant,
                          uint32_t *number)
{
    ByteReader in = reader_over(credential->bytes, credential->size);
    HostSession *session = session_find(hosted, read_u32(&in));
    *number = read_u32(&in);
    if (!session || session->change == SESSION_LEFT || *number < session->tickets.oldest) {
        return NULL;
    }
    *grant = make_ticket(session, *number);
    bool genuine = credential->size == grant->credential.size &&
                   secrets_equal(credential->bytes, grant->credential.bytes, credential->size);
    return genuine ? session : NULL;
}

SpentToken *spent_find(const SpentTokens *spent, const uint8_t nonce[TOKEN_NONCE_SIZE])
{
    for (uint32_t i = 0; i < spent->count; i++) {
        if (memcmp(spent->items[i].nonce, nonce, TOKEN_NONCE_SIZE) == 0) {
            return &spent->items[i];
        }
    }
    return NULL;
}

/* They are kept a little longer than they last, in case the wall clock is set back. */
void spent_prune(SpentTokens *spent, uint64_t unix_time)
{
    for (uint32_t i = spent->count; i-- > 0;) {
        if (spent->items[i].expires + TOKEN_CLOCK_SKEW_SECONDS < unix_time) {
            spent->items[i] = spent->items[--spent->count];
        }
    }
}
