/*
 * Every datagram passes here before ENet parses it. ENet's own limits count only payload bytes, so
 * a peer could fill the heap with fragment bitmaps, empty packets or packets that wait for one that
 * never comes; and it lets a peer turn the throttle back on. None of that gets past this file.
 *
 * A datagram is cut at its first unwelcome command rather than dropped whole: acknowledgements come
 * first, and the peer needs those heard in order to learn why it is being disconnected.
 */
#include "udp_internal.h"

#include "proto/datagram.h"

#include <string.h>

enum {
    RELIABLE_AHEAD_MAX = 1024 /* packets that may wait for a missing one; more are resent later */
};

typedef struct UdpCommand {
    DatagramCommand shape;
    ENetProtocol fields;
} UdpCommand;

static size_t drop(Net *net, NetDrop cause)
{
    net->counters.drops[cause]++;
    return 0;
}

static bool read_command(const uint8_t *data, size_t size, UdpCommand *command)
{
    if (!datagram_read_command(data, size, &command->shape)) {
        return false;
    }
    memcpy(&command->fields, data, command->shape.header_size);
    return true;
}

/* Clears the figures with which a peer could make ENet discard what we send it. */
static void disarm(UdpCommand *command, uint8_t *data)
{
    ENetProtocol *fields = &command->fields;
    if (command->shape.kind == ENET_PROTOCOL_COMMAND_CONNECT) {
        fields->connect.incomingBandwidth = fields->connect.outgoingBandwidth = 0;
    } else if (command->shape.kind == ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT) {
        fields->bandwidthLimit.incomingBandwidth = fields->bandwidthLimit.outgoingBandwidth = 0;
    } else if (command->shape.kind == ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE) {
        fields->throttleConfigure.packetThrottleDeceleration = 0;
    }
    memcpy(data, fields, command->shape.header_size);
}

static bool is_far_ahead(const ENetPeer *peer, const UdpCommand *command)
{
    const ENetProtocolCommandHeader *header = &command->fields.header;
    if (command->shape.kind == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED ||
        header->channelID >= peer->channelCount) {
        return false;
    }
    uint16_t ahead = ENET_NET_TO_HOST_16(header->reliableSequenceNumber) -
                     peer->channels[header->channelID].incomingReliableSequenceNumber;
    uint16_t most = 0;
    if (command->shape.kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
        /* The missing packet itself must always find room, or the peer is stuck for good. */
        most = peer->totalWaitingData < WAITING_BYTES_HIGH ? RELIABLE_AHEAD_MAX : 1;
    }
    return ahead > most && ahead <= UINT16_MAX / 2;
}

/* The sender of a reliable command would retry it until it timed out, so it is told instead. */
static bool refuse(Connection *connection, const UdpCommand *command, NetDrop cause, Reason reason)
{
    if (command->fields.header.command & ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE) {
        connection_fail_later(connection, reason);
    }
    return drop(connection->net, cause);
}

static bool admits_payload(Connection *connection, const UdpCommand *command)
{
    if (command->shape.is_fragment ||
        command->shape.payload_size > PACKET_MAX + seal_overhead(&connection->seal)) {
        return refuse(connection, command, NET_DROP_OVERSIZED, REASON_TOO_LARGE);
    }
    if (command->shape.payload_size == 0) {
        return refuse(connection, command, NET_DROP_EMPTY, REASON_MALFORMED);
    }
    return !is_far_ahead(((UdpSlot *)connection)->peer, command) ||
           drop(connection->net, NET_DROP_FAR_AHEAD);
}

static bool admits(Connection *connection, const UdpCommand *command)
{
    if (command->shape.kind == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) {
        return true;
    }
    return connection_charge(connection, command->shape.payload_size) &&
           (!command->shape.carries_data || admits_payload(connection, command));
}

static size_t filter_commands(Connection *connection, uint8_t *data, size_t start, size_t size)
{
    size_t at = start;
    for (UdpCommand command; at < size;
         at += command.shape.header_size + command.shape.payload_size) {
        if (!read_command(data + at, size - at, &command)) {
            return drop(connection->net, NET_DROP_MALFORMED);
        }
        if (!admits(connection, &command)) {
            break;
        }
        disarm(&command, data + at);
    }
    connection->heard_ms = connection->net->now_ms;
    return at > start ? at : 0;
}

/* Only the connect command is kept: ENet would let others ride along, to the new peer. */
static size_t filter_connect(Udp *udp, uint8_t *data, size_t start, size_t size)
{
    UdpCommand command;
    if (!read_command(data + start, size - start, &command) ||
        command.shape.kind != ENET_PROTOCOL_COMMAND_CONNECT) {
        return drop(udp->net, NET_DROP_MALFORMED);
    }
    disarm(&command, data + start);
    udp_slots_make_room(udp);
    return start + command.shape.header_size;
}

static Connection *find_sender(Udp *udp, const ENetAddress *from, uint16_t header)
{
    size_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot >= udp->enet->peerCount) {
        return NULL;
    }
    ENetPeer *peer = &udp->enet->peers[slot];
    int session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    if (peer->state == ENET_PEER_STATE_DISCONNECTED || peer->address.host != from->host ||
        peer->address.port != from->port || session != peer->incomingSessionID) {
        return NULL;
    }
    return &udp_slot_notice(udp, slot)->connection;
}

size_t udp_filter(Udp *udp, const ENetAddress *from, uint8_t *data, size_t size)
{
    size_t start = datagram_first_command(data, size);
    bool answerable = from->port != 0 && from->host != ENET_HOST_BROADCAST;
    if (start == 0 || !answerable) {
        return drop(udp->net, NET_DROP_MALFORMED);
    }
    uint16_t header = data[0] << 8 | data[1];
    if ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return filter_connect(udp, data, start, size);
    }
    Connection *connection = find_sender(udp, from, header);
    return connection ? filter_commands(connection, data, start, size)
                      : drop(udp->net, NET_DROP_STRANGER);
}
