#include "platform/sockets.h"

#include <errno.h>
#include <winsock2.h>

#include <mswsock.h>

void platform_quiet_udp_socket(intptr_t socket)
{
    BOOL report = FALSE;
    DWORD returned;
    WSAIoctl((SOCKET)socket, SIO_UDP_CONNRESET, &report, sizeof report, NULL, 0, &returned, 0, 0);
}

int platform_socket_error(void)
{
    switch (WSAGetLastError()) {
    case WSAEADDRINUSE:
        return EADDRINUSE;
    case WSAEADDRNOTAVAIL:
        return EADDRNOTAVAIL;
    case WSAEACCES:
        return EACCES;
    case WSAEMFILE:
        return EMFILE;
    default:
        return EIO;
    }
}

int platform_socket_code(void)
{
    return WSAGetLastError();
}

const bool PLATFORM_REUSES_ADDRESSES = false;
const bool PLATFORM_POLLS_PIPES = false;

/* Sockets do not count against files. */
int64_t platform_files_left_after(intptr_t socket)
{
    (void)socket;
    return INT64_MAX;
}
