#pragma once

#include <stdint.h>

/*
 * ENet takes an empty datagram, or word of a closed port, to mean that there is no more to read, so
 * a stream of them would have it read one for each service call. This has the system discard those
 * that it can.
 */
void platform_quiet_udp_socket(intptr_t socket);

/* Why the last call on a socket failed, as a value of errno. */
int platform_socket_error(void);
