/* For both ends of a connection. It is inline so that `proto` itself need not link ENet. */
#pragma once

#include <enet/enet.h>
#include <enet/time.h>

/*
 * ENet doubles its wait after each loss, without limit. On a bad link a few losses in a row then
 * stall the reliable channel, pings included, for so long that a live peer is taken for dead.
 */
static inline void backoff_limit(ENetPeer *peer)
{
    enet_uint32 most = 2 * (peer->roundTripTime + peer->roundTripTimeVariance);
    most = most > 750 ? most : 750;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = node->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        if (command->roundTripTimeout > most) {
            command->roundTripTimeout = most;
        }
        enet_uint32 due = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due, peer->nextTimeout)) {
            peer->nextTimeout = due;
        }
    }
}
