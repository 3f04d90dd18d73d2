/* What only the kernel's own sockets show. */
#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <muster.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static uint64_t update(MusterClient *client)
{
    MusterStatus status = {.size = sizeof status};
    muster_update(client, 0);
    muster_status(client, &status);
    return status.bytes_received;
}

Test(socket, empty_datagrams_do_not_hold_up_those_behind_them, .timeout = 60)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *named = (struct sockaddr *)&place;
    socklen_t length = sizeof place;
    int server = socket(AF_INET, SOCK_DGRAM, 0);
    cr_assert(bind(server, named, length) == 0 && getsockname(server, named, &length) == 0);

    char text[32];
    snprintf(text, sizeof text, "127.0.0.1:%d", ntohs(place.sin_port));
    MusterClient *client =
        muster_connect(&(MusterOptions){.size = sizeof(MusterOptions), .address = text});
    do {
        cr_assert_eq(update(client), 0);
    } while (poll(&(struct pollfd){server, POLLIN, 0}, 1, 100) == 0);
    cr_assert_gt(recvfrom(server, text, sizeof text, 0, named, &length), 0);

    for (int left = 20; left >= 0; left--) {
        ssize_t size = left == 0;
        cr_assert_eq(sendto(server, "x", (size_t)size, 0, named, length), size);
    }
    muster_wait(client, 5000);
    cr_assert_eq(update(client), 1);
    muster_close(client);
    close(server);
}
