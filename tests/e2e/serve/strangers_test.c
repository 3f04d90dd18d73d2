/* Stock ENet, which knows nothing of Muster, against the real server. */
#include "harness.h"
#include "proto/handshake.h"

#include <enet/enet.h>

SERVE_SUITE(strangers);

static void read_goodbye(ENetPacket *packet, Goodbye *goodbye)
{
    Message message;
    cr_assert(
        message_next(&(ByteReader){.data = packet->data, .left = packet->dataLength}, &message));
    cr_assert(message.type == MESSAGE_GOODBYE && goodbye_read(message.body, goodbye));
    enet_packet_destroy(packet);
}

/* Connects, sends the greeting, and returns what it is told before it is disconnected. */
static Goodbye visit(Process *server, size_t channels, const char *greeting)
{
    ENetAddress address = {.port = (uint16_t)process_await_port(server)};
    enet_address_set_host(&address, "127.0.0.1");
    ENetHost *host = enet_host_create(NULL, 1, channels, 0, 0);
    ENetPeer *peer = enet_host_connect(host, &address, channels, 0);
    Goodbye goodbye = {0};
    ENetEvent event;
    do {
        cr_assert_gt(enet_host_service(host, &event, 60000), 0);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_send(
                peer, 0, enet_packet_create(greeting, strlen(greeting), ENET_PACKET_FLAG_RELIABLE));
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            read_goodbye(event.packet, &goodbye);
        }
    } while (event.type != ENET_EVENT_TYPE_DISCONNECT);
    cr_expect_eq(event.data, goodbye.reason);
    enet_host_destroy(host);
    return goodbye;
}

Test(strangers, each_is_told_why_and_the_match_goes_on)
{
    Process *server = SERVE(duel_file("duel.json", 4));
    MusterClient *player = join((MusterOptions){.address = address_of(server)});
    cr_expect_eq(visit(server, 1, "hello?").reason, REASON_CHANNELS);
    cr_expect_eq(visit(server, 2, "\x01\x01\x02").reason, REASON_VERSION);
    cr_expect_eq(visit(server, 2, "GET / HTTP/1.1").reason, REASON_MALFORMED);
    uint32_t tick = match_of(player).tick;
    AWAIT(match_of(player).tick > tick + 2);
    process_await(server, "2 ENet channels");
}
