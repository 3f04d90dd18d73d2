/* What only the kernel's own sockets show. */
#include "net/udp.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <poll.h>
#include <unistd.h>

Test(socket, empty_datagrams_do_not_hold_up_those_behind_them)
{
    Error err;
    NetLimits limits = net_default_limits();
    Net *net = net_create(&limits, &(NetHandler){0});
    UdpSocket udp;
    cr_assert(udp_listen(net, "127.0.0.1", 0, &udp, &err), "%s", err.text);
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons(udp.port),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    for (int left = 20; left >= 0; left--) {
        ssize_t size = left == 0;
        cr_assert_eq(sendto(sender, "x", (size_t)size, 0, (struct sockaddr *)&to, sizeof to), size);
    }
    cr_assert_eq(poll(&(struct pollfd){udp.descriptor, POLLIN, 0}, 1, 5000), 1);
    net_service(net, 1);
    cr_assert_eq(net_counters(net)->datagrams_received, 1);
    close(sender);
    net_destroy(net);
}
