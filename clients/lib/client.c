/* A client's life: opening, each frame's update, and closing. */
#include "client.h"
#include "link_system.h"

#include "common/integer.h"

#include <stdlib.h>

enum {
    ACK_EVERY = ACK_WINDOW / 2, /* datagrams, when very many come at once */
    MAX_SECONDS_PER_UPDATE = 60
};

const char *muster_version(void)
{
    return MUSTER_VERSION;
}

double muster_now(void)
{
    return (double)link_clock_us() / 1e6;
}

static MusterClient *client_create(uint32_t flags)
{
    MusterClient *client = calloc(1, sizeof *client);
    if (client) {
        client->flags = flags;
        client->players.item_size = sizeof(PlayerMessage);
        client->remembered.item_size = sizeof(RememberedMessage);
        client->values.item_size = sizeof(int32_t);
        client->trainings.item_size = sizeof(Training);
        client->ready = !(flags & MUSTER_MANUAL_READY);
        client->tracks.depth = flags & MUSTER_RAW ? 1 : TRACKS_SMOOTH_DEPTH;
    }
    return client;
}

MusterClient *client_from_link(const LinkConfig *config, uint32_t flags)
{
    MusterClient *client = client_create(flags);
    if (!client) {
        return NULL;
    }
    client->link = link_open(config);
    if (!client->link) {
        free(client);
        return NULL;
    }
    client->last_status = *link_status(client->link);
    return client;
}

void muster_close(MusterClient *client)
{
    if (!client) {
        return;
    }
    if (client->source.close) {
        client->source.close(client->source.context);
    }
    link_close(client->link);
    client_forget(client);
    client_map_free(client);
    definitions_free(&client->definitions);
    writer_free(&client->arriving_definitions);
    keyed_clear(&client->players);
    keyed_clear(&client->trainings);
    keyed_clear(&client->values);
    keyed_clear(&client->remembered);
    for (size_t i = 0; i < DETAIL_LISTS; i++) {
        writer_free(&client->detail_lists[i]);
    }
    writer_free(&client->outgoing);
    free(client);
}

static void begin_session(MusterClient *client)
{
    client->session = (JoinState){0};
    client->outgoing.size = 0;
    client->hero = (HeroPrediction){.unit = client->hero.unit, .held = client->hero.held};
}

static bool starts_newer_tick(const MusterClient *client, Message message)
{
    return message.type == MESSAGE_SNAPSHOT && client->session.defined &&
           snapshot_read_header(&message.body).tick > client->timeline.tick;
}

static void handle_message(MusterClient *client, Message *message, Channel channel)
{
    if (message->type == MESSAGE_WELCOME) {
        begin_session(client);
        return;
    }
    if (channel == CHANNEL_RELIABLE) {
        client->session.ack.reliable++;
        client->session.ack_due = true;
    }
    /* A datagram can be done without; a reliable message cannot. */
    if (!client_receive(client, message) && channel == CHANNEL_RELIABLE) {
        client_fail(client, reason_name(REASON_MALFORMED), "the server sent something unreadable");
    }
    if (client->session.unacknowledged >= ACK_EVERY) {
        client_send_ack(client);
    }
}

static void receive_messages(MusterClient *client)
{
    /* A held message lives in the link until the next poll. */
    if (client->holding) {
        client->holding = false;
        handle_message(client, &client->held, CHANNEL_UNRELIABLE);
    } else {
        link_poll(client->link, (uint64_t)(client->now * 1000));
    }
    Message message;
    Channel channel;
    while (!client->failed && link_receive(client->link, &message, &channel)) {
        if (client->flags & MUSTER_RAW && channel == CHANNEL_UNRELIABLE &&
            starts_newer_tick(client, message)) {
            client->held = message;
            client->holding = true;
            return;
        }
        handle_message(client, &message, channel);
    }
    client->last_status = *link_status(client->link);
}

static void move_time_on(MusterClient *client, double seconds)
{
    const Setup *setup = &client->setup;
    if (client->flags & MUSTER_RAW) {
        client->timeline.shown = client->timeline.tick;
    } else {
        timeline_advance(&client->timeline, setup, client->now * setup->tick_rate,
                         seconds * setup->tick_rate, client->session.ack.missing != 0);
    }
    client_show_tick(client, client->timeline.shown);
    hero_advance(client, seconds * setup->tick_rate);
}

/* Our own clock starts at zero, so the caller's may start anywhere. It ignores nonsense. */
static double advance_clock(MusterClient *client, double now)
{
    if (!isfinite(now)) {
        return 0;
    }
    double elapsed =
        client->has_time ? fmin(fmax(now - client->their_time, 0), MAX_SECONDS_PER_UPDATE) : 0;
    client->has_time = true;
    client->their_time = now;
    client->now += elapsed;
    return elapsed;
}

int32_t muster_update(MusterClient *client, double now)
{
    if (client->source.update && !client->failed) {
        return client->source.update(client->source.context, client, now);
    }
    if (!client->link) {
        return 0;
    }
    double elapsed = advance_clock(client, now);
    receive_messages(client);
    if (client->failed) {
        link_close(client->link);
        client->link = NULL;
        return 0;
    }
    move_time_on(client, elapsed);
    client_send_due(client);
    return client->holding;
}

void muster_wait(MusterClient *client, uint32_t timeout_ms)
{
    if (client->source.idle_ms && !client->failed) {
        system_sleep_ms(u32_min(timeout_ms, client->source.idle_ms(client->source.context)));
    } else if (!client->link) {
        system_sleep_ms(timeout_ms);
    } else if (!client->holding) {
        link_wait(client->link, timeout_ms);
    }
}

/* Other sources */

MusterClient *client_from_source(const PacketSource *source, uint32_t flags)
{
    MusterClient *client = client_create(flags);
    if (client) {
        client->source = *source;
    }
    return client;
}

MusterClient *client_closed(const char *reason_name, const char *reason_text)
{
    MusterClient *client = client_create(0);
    if (client) {
        client_fail(client, reason_name, reason_text);
    }
    return client;
}

bool client_feed(MusterClient *client, const void *packet, size_t size)
{
    ByteReader messages = reader_over(packet, size);
    for (Message message; message_next(&messages, &message);) {
        if (client->failed || !client_receive(client, &message)) {
            return false;
        }
    }
    return !messages.failed;
}

void client_skip_events(MusterClient *client)
{
    events_free(&client->unit_events);
    events_free(&client->other_events);
}

void client_forget(MusterClient *client)
{
    blocks_free(&client->blocks);
    tracks_free(&client->tracks);
    client_skip_events(client);
    client->timeline = (Timeline){0};
    client->said = (SayMessage){0};
}

void client_show_tick(MusterClient *client, double tick)
{
    client->timeline.shown = tick;
    tracks_sweep(&client->tracks, tick);
}
