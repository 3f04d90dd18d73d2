/*
 * A server's packets into a client's link. Each is a byte that says how it comes, and then a blob:
 * on one of the channels, or as a raw datagram through the link's filter and ENet.
 */
#include "fuzz.h"
#include "link_internal.h"
#include "simnet/simnet.h"

#include <enet/enet.h>
#include <string.h>

enum {
    AS_DATAGRAM = 2
};

static void serve(ENetHost *server, Link *link)
{
    simnet_advance_us(1000);
    for (ENetEvent event; enet_host_service(server, &event, 0) > 0;) {
        enet_packet_destroy(event.packet);
    }
    link_poll(link, simnet_now_ms());
    Channel channel;
    for (Message message; link_receive(link, &message, &channel);) {
        if (channel >= CHANNEL_COUNT || message.body.failed || link_status(link)->joins == 0) {
            abort();
        }
    }
}

static void deliver(ENetHost *server, uint8_t how, ByteReader bytes)
{
    if (how & AS_DATAGRAM) {
        simnet_inject(&(SimnetDatagram){0, simnet_machine(0)->port, DEFAULT_PORT, false,
                                        (uint8_t *)bytes.data, bytes.left});
        return;
    }
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.left, ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(&server->peers[0], how % CHANNEL_COUNT, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    simnet_start(1);
    ENetHost *server = enet_host_create(&(ENetAddress){0, DEFAULT_PORT}, 1, CHANNEL_COUNT, 0, 0);
    Link *link = link_open(&(LinkConfig){.password = "secret"});
    for (int i = 0; i < 3; i++) {
        serve(server, link);
    }
    for (ByteReader in = reader_over(data, size); in.left > 0;) {
        uint8_t how = read_u8(&in);
        deliver(server, how, read_blob(&in));
        serve(server, link);
    }
    const LinkStatus *status = link_status(link);
    if (status->state == LINK_CLOSED && (status->reason == REASON_NONE || !status->text[0])) {
        abort();
    }
    link_close(link);
    enet_host_destroy(server);
    simnet_stop();
    return 0;
}
