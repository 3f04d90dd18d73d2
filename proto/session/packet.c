#include "proto/packet.h"

#include <string.h>

void message_write(ByteWriter *packet, uint32_t type, const void *body, size_t size)
{
    write_varint(packet, type);
    write_blob(packet, body, size);
}

size_t message_begin(ByteWriter *packet, uint32_t type)
{
    write_varint(packet, type);
    write_u8(packet, 0);
    return packet->size;
}

void message_end(ByteWriter *packet, size_t begun)
{
    size_t size = packet->size - begun;
    uint8_t buffer[10];
    ByteWriter length = writer_over(buffer, sizeof buffer);
    write_varint(&length, size);

    /* message_begin left room for one byte of length. */
    if (write_space(packet, length.size - 1)) {
        uint8_t *body = packet->data + begun;
        memmove(body + length.size - 1, body, size);
        memcpy(body - 1, buffer, length.size);
    }
}

bool message_next(ByteReader *packet, Message *message)
{
    if (packet->left == 0) {
        return false;
    }
    message->type = (uint32_t)read_varint(packet, UINT32_MAX);
    message->body = read_blob(packet);
    return !packet->failed;
}

bool packet_is_well_framed(const void *data, size_t size)
{
    ByteReader packet = reader_over(data, size);
    Message message;
    while (message_next(&packet, &message)) {
    }
    return size > 0 && !packet.failed;
}
