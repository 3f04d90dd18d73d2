/* Enough of ENet's datagram format to look at its commands before ENet does. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct DatagramCommand {
    int kind; /* an ENetProtocolCommand */
    size_t header_size, payload_size;
    bool carries_data, is_fragment;
} DatagramCommand;

/* Where the commands start. Zero if there are none, or if they are compressed. */
size_t datagram_first_command(const uint8_t *data, size_t size);

/* The command at the start of `data`. False if it is unknown or cut short. */
bool datagram_read_command(const uint8_t *data, size_t size, DatagramCommand *command);
