#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * ENet takes an empty datagram, or word of a closed port, to mean that there is no more to read, so
 * a stream of them would have it read one for each service call. This has the system discard those
 * that it can.
 */
void platform_quiet_udp_socket(intptr_t socket);

/* Why the last call on a socket failed, as a value of errno. */
int platform_socket_error(void);
/* The same in the system's own numbers, for uv_translate_sys_error. */
int platform_socket_code(void);

/* Whether a listener needs SO_REUSEADDR to restart. On Windows it would take a port in use. */
extern const bool PLATFORM_REUSES_ADDRESSES;

/* Whether a pipe can be polled as a socket is. */
extern const bool PLATFORM_POLLS_PIPES;

/* How many more files can be opened, judging by the number that a new socket was given. */
int64_t platform_files_left_after(intptr_t socket);
