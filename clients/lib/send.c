/* What a client tells the server. */
#include "client.h"

#include "common/integer.h"

#include <stdlib.h>

enum {
    MAX_OUTGOING = 1 << 20,
    VIEW_GRAIN = 4 /* cells, so that a moving camera does not send a message every frame */
};

_Static_assert((int)MUSTER_MAX_ORDER_UNITS == (int)ORDER_MAX_UNITS &&
                   (int)MUSTER_MAX_MESSAGE == (int)CUSTOM_MAX_SIZE,
               "the header states the protocol's limits");

static bool send_packet(MusterClient *client, Channel channel, const void *packet, size_t size)
{
    const PacketSource *source = &client->source;
    return client->link ? link_send(client->link, channel, packet, size)
                        : source->send && source->send(source->context, channel, packet, size);
}

void client_send_unreliably(MusterClient *client, const ByteWriter *packet)
{
    send_packet(client, CHANNEL_UNRELIABLE, packet->data, packet->size);
}

void client_send_ack(MusterClient *client)
{
    uint8_t buffer[32];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    ack_write(&packet, &client->session.ack);
    client_send_unreliably(client, &packet);
    client->session.ack_due = false;
    client->session.unacknowledged = 0;
}

/* The size of the whole messages at the start that fit one packet. */
static size_t packet_size(const uint8_t *messages, size_t size)
{
    ByteReader rest = reader_over(messages, size);
    size_t fitting = 0;
    for (Message message; message_next(&rest, &message) && size - rest.left <= PACKET_MAX;) {
        fitting = size - rest.left;
    }
    return fitting;
}

static void send_outgoing(MusterClient *client)
{
    ByteWriter *outgoing = &client->outgoing;
    size_t sent = 0;
    while (sent < outgoing->size) {
        size_t size = packet_size(outgoing->data + sent, outgoing->size - sent);
        if (!send_packet(client, CHANNEL_RELIABLE, outgoing->data + sent, size)) {
            break;
        }
        sent += size;
    }
    if (sent > 0) {
        outgoing->size -= sent;
        memmove(outgoing->data, outgoing->data + sent, outgoing->size);
    }
    if (client->link) {
        link_flush(client->link);
    }
}

/* Only the latest of each matters, and the server forgets them with a connection. */
static void queue_settings(MusterClient *client)
{
    JoinState *session = &client->session;
    if (memcmp(&session->told_view, &client->view, sizeof client->view) != 0) {
        session->told_view = client->view;
        view_write(&client->outgoing, &client->view);
    }
    if (session->told_inspected != client->inspected) {
        session->told_inspected = client->inspected;
        number_message_write(&client->outgoing, MESSAGE_INSPECT, client->inspected);
    }
    if (!session->told_ready && session->loaded) {
        session->told_ready = true;
        number_message_write(&client->outgoing, MESSAGE_READY, client->ready);
    }
}

void client_send_due(MusterClient *client)
{
    if (client->session.ack_due) {
        client_send_ack(client);
    }
    if (client->session.set_up && client->outgoing.size < MAX_OUTGOING) {
        queue_settings(client);
    }
    if (client->outgoing.failed) {
        client_fail(client, reason_name(REASON_LOCAL_FAILURE), "out of memory");
    } else {
        send_outgoing(client);
    }
}

void muster_set_ready(MusterClient *client, int32_t ready)
{
    client->session.told_ready &= client->ready == (ready != 0);
    client->ready = ready != 0;
}

void muster_inspect(MusterClient *client, uint32_t id)
{
    client->inspected = id;
}

/* Also turns NaN into zero. */
static uint32_t to_grain(float cells, float (*round_it)(float))
{
    return (uint32_t)round_it(float_clamp(cells, 0, MAP_MAX_SIDE) / VIEW_GRAIN) * VIEW_GRAIN;
}

void muster_set_view(MusterClient *client, float x, float y, float width, float height)
{
    ViewArea view = {0};
    if (width > 0 && height > 0 && vec2_is_finite(vec2(x, y))) {
        view.x = to_grain(x, floorf);
        view.y = to_grain(y, floorf);
        view.width = u32_max(to_grain(x + width, ceilf) - view.x, 1);
        view.height = u32_max(to_grain(y + height, ceilf) - view.y, 1);
    }
    client->view = view;
}

static bool can_send(const MusterClient *client)
{
    return (client->link || client->source.send) && client_is_joined(client) &&
           client->outgoing.size < MAX_OUTGOING;
}

static uint32_t next_tag(MusterClient *client)
{
    client->last_tag = client->last_tag % INT32_MAX + 1;
    return client->last_tag;
}

static uint32_t send_at_once(MusterClient *client)
{
    client_send_due(client);
    return client->failed ? 0 : client->last_tag;
}

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool queue_selection(MusterClient *client, const uint32_t *units, uint32_t count)
{
    if (count == 0) {
        return true;
    }
    uint32_t *ids = units ? malloc(count * sizeof *ids) : NULL;
    if (!ids) {
        return false;
    }
    memcpy(ids, units, count * sizeof *ids);
    qsort(ids, count, sizeof *ids, compare_ids);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] != (distinct ? ids[distinct - 1] : 0)) {
            ids[distinct++] = ids[i];
        }
    }
    selection_write(&client->outgoing, ids, distinct);
    free(ids);
    return true;
}

static bool copy_label(char out[LABEL_SIZE], const char *label)
{
    copy_clipped(out, LABEL_SIZE, label ? label : "");
    return !label || strlen(label) < LABEL_SIZE;
}

static bool add_director_fields(OrderMessage *wire, const MusterOrder *order)
{
    wire->directed = true;
    wire->area = vec2(order->width, order->height);
    wire->seat = (uint8_t)order->seat;
    return order->seat <= UINT8_MAX && copy_label(wire->team, order->team) &&
           copy_label(wire->against, order->against) && copy_label(wire->route, order->route) &&
           copy_label(wire->name, order->name) && copy_label(wire->target_name, order->target_name);
}

uint32_t muster_order(MusterClient *client, const MusterOrder *order)
{
    MusterOrder given;
    copy_in(&given, sizeof given, order);
    OrderMessage wire = {.kind = given.kind,
                         .queue = given.queue != 0,
                         .point = vec2(given.x, given.y),
                         .target = given.target,
                         .value = given.value,
                         .type = given.type,
                         .index = given.index,
                         .distance = given.distance};
    copy_clipped(wire.text, sizeof wire.text, given.text ? given.text : "");
    bool named = given.name || given.target_name;
    bool directed = named || client->setup.role == ROLE_DIRECTOR;
    if (!can_send(client) || given.size < offsetof(MusterOrder, x) ||
        given.unit_count > ORDER_MAX_UNITS || (directed && !add_director_fields(&wire, &given))) {
        return 0;
    }
    uint8_t buffer[PACKET_MAX];
    ByteWriter message = writer_over(buffer, sizeof buffer);
    wire.tag = next_tag(client);
    order_write(&message, &wire);
    if (message.failed || (given.text && strlen(given.text) >= sizeof wire.text)) {
        return 0;
    }
    /* Or an order given right after muster_set_ready would get there before it. */
    queue_settings(client);
    if (!queue_selection(client, given.units, given.unit_count)) {
        return 0;
    }
    write_bytes(&client->outgoing, message.data, message.size);
    return send_at_once(client);
}

int32_t muster_restart(MusterClient *client)
{
    if (!can_send(client) || !client_may_restart(client)) {
        return 0;
    }
    message_end(&client->outgoing, message_begin(&client->outgoing, MESSAGE_RESTART));
    client_send_due(client);
    return !client->failed;
}

uint32_t muster_send(MusterClient *client, uint32_t team, uint32_t seat, int32_t topic,
                     const void *data, uint32_t data_size)
{
    if (!can_send(client) || data_size > CUSTOM_MAX_SIZE || team > UINT8_MAX || seat > UINT8_MAX) {
        return 0;
    }
    custom_write(&client->outgoing,
                 &(Custom){next_tag(client), (uint8_t)team, (uint8_t)seat, topic, data, data_size});
    return send_at_once(client);
}
