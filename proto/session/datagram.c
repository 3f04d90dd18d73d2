#include "proto/datagram.h"

#include "common/integer.h"

enum {
    FLAG_SENT_TIME = 0x80,
    FLAG_COMPRESSED = 0x40,
    KIND_MASK = 0x0f
};

static const struct {
    uint8_t size;
    uint8_t length_at; /* where its payload's length is; zero if it has none */
    bool is_fragment;
} layouts[] = {
    {0, 0, false},  /* none */
    {8, 0, false},  /* acknowledge */
    {48, 0, false}, /* connect */
    {44, 0, false}, /* verify connect */
    {8, 0, false},  /* disconnect */
    {4, 0, false},  /* ping */
    {6, 4, false},  /* reliable */
    {8, 6, false},  /* unreliable */
    {24, 6, true},  /* fragment */
    {8, 6, false},  /* unsequenced */
    {12, 0, false}, /* bandwidth limit */
    {16, 0, false}, /* throttle */
    {24, 6, true},  /* unreliable fragment */
};

size_t datagram_first_command(const uint8_t *data, size_t size)
{
    if (size == 0 || data[0] & FLAG_COMPRESSED) {
        return 0;
    }
    size_t start = data[0] & FLAG_SENT_TIME ? 4 : 2;
    return start < size ? start : 0;
}

bool datagram_read_command(const uint8_t *data, size_t size, DatagramCommand *command)
{
    size_t kind = size > 0 ? data[0] & KIND_MASK : 0;
    if (kind == 0 || kind >= COUNT_OF(layouts) || layouts[kind].size > size) {
        return false;
    }
    size_t length_at = layouts[kind].length_at;
    *command = (DatagramCommand){
        .kind = (int)kind,
        .header_size = layouts[kind].size,
        .payload_size = length_at ? (size_t)data[length_at] << 8 | data[length_at + 1] : 0,
        .carries_data = length_at != 0,
        .is_fragment = layouts[kind].is_fragment};
    return command->payload_size <= size - command->header_size;
}
