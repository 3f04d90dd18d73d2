/* Whether a client is joined or has failed, and copying the caller's size-prefixed structs. */
#include "client.h"

static size_t shared_size(const void *theirs, size_t our_size)
{
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    return size < sizeof size ? sizeof size : size < our_size ? size : our_size;
}

bool copy_out(void *theirs, const void *ours, size_t our_size)
{
    const size_t skipped = sizeof(uint32_t);
    if (theirs && ours) {
        memcpy((char *)theirs + skipped, (const char *)ours + skipped,
               shared_size(theirs, our_size) - skipped);
    }
    return ours != NULL;
}

void copy_in(void *ours, size_t our_size, const void *theirs)
{
    memset(ours, 0, our_size);
    if (theirs) {
        memcpy(ours, theirs, shared_size(theirs, our_size));
    }
}

void client_fail(MusterClient *client, const char *reason_name, const char *reason_text)
{
    if (!client->failed) {
        client->failed = true;
        copy_clipped(client->reason_name, sizeof client->reason_name, reason_name);
        copy_clipped(client->reason_text, sizeof client->reason_text, reason_text);
    }
}

bool client_is_joined(const MusterClient *client)
{
    return !client->failed && client->session.defined &&
           (!client->link || client->last_status.state == LINK_JOINED);
}

void muster_status(const MusterClient *client, MusterStatus *status)
{
    const LinkStatus *link = &client->last_status;
    MusterStatus ours = {.state =
                             client->definitions_revision ? MUSTER_REJOINING : MUSTER_CONNECTING,
                         .reason_name = "",
                         .reason_text = "",
                         .bytes_sent = link->bytes_sent,
                         .bytes_received = link->bytes_received,
                         .round_trip_ms = link->round_trip_ms};
    if (client->failed) {
        ours.state = MUSTER_CLOSED;
        ours.reason_name = client->reason_name;
        ours.reason_text = client->reason_text;
    } else if (client_is_joined(client)) {
        double delay = fmax(client->timeline.tick - client->timeline.shown, 0);
        ours.state = MUSTER_JOINED;
        ours.delay_ms = (uint32_t)fmin(1000 * delay / client->setup.tick_rate, UINT32_MAX);
    } else if (link->reason != REASON_NONE) {
        ours.state = link->state == LINK_CLOSED ? MUSTER_CLOSED : ours.state;
        ours.reason_name = reason_name(link->reason);
        ours.reason_text = link->text;
    }
    copy_out(status, &ours, sizeof ours);
}
