#include "proto/game.h"

#include "common/cells.h"

enum {
    NUMBER_MAX_SIZE = 5,
    ORDER_QUEUE = 1,
    ORDER_DIRECTED = 2
};

void custom_write(ByteWriter *out, const Custom *custom)
{
    size_t begun = message_begin(out, MESSAGE_CUSTOM);
    write_varint(out, custom->stamp);
    write_u8(out, custom->team);
    write_u8(out, custom->seat);
    write_signed(out, custom->topic);
    write_blob(out, custom->data.data, custom->data.left);
    message_end(out, begun);
}

Custom custom_read(ByteReader *in)
{
    Custom custom = {.stamp = read_number(in)};
    custom.team = read_u8(in);
    custom.seat = read_u8(in);
    custom.topic = read_signed(in);
    custom.data = read_blob(in);
    in->failed |= custom.data.left > CUSTOM_MAX_SIZE;
    return custom;
}

void ack_write(ByteWriter *out, const Ack *ack)
{
    size_t begun = message_begin(out, MESSAGE_ACK);
    write_varint(out, ack->reliable);
    write_varint(out, ack->newest);
    write_varint(out, ack->missing);
    message_end(out, begun);
}

Ack ack_read(ByteReader *in)
{
    Ack ack = {.reliable = read_number(in)};
    ack.newest = read_number(in);
    ack.missing = read_varint(in, UINT64_MAX);
    return ack;
}

void view_write(ByteWriter *out, ViewArea view)
{
    size_t begun = message_begin(out, MESSAGE_VIEW);
    write_varint(out, view.x);
    write_varint(out, view.y);
    write_varint(out, view.width);
    write_varint(out, view.height);
    message_end(out, begun);
}

ViewArea view_read(ByteReader *in)
{
    ViewArea view = {.x = (uint32_t)read_varint(in, MAP_MAX_SIDE)};
    view.y = (uint32_t)read_varint(in, MAP_MAX_SIDE);
    view.width = (uint32_t)read_varint(in, MAP_MAX_SIDE);
    view.height = (uint32_t)read_varint(in, MAP_MAX_SIDE);
    return view;
}

void number_message_write(ByteWriter *out, uint32_t type, uint32_t number)
{
    size_t begun = message_begin(out, type);
    write_varint(out, number);
    message_end(out, begun);
}

void selection_write(ByteWriter *out, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count && !out->failed;) {
        size_t begun = message_begin(out, MESSAGE_SELECT);
        for (; i < count && out->size - begun + NUMBER_MAX_SIZE <= MESSAGE_BODY_MAX; i++) {
            write_varint(out, ids[i] - (i ? ids[i - 1] : 0));
        }
        message_end(out, begun);
    }
}

void order_write(ByteWriter *out, const Order *order)
{
    size_t begun = message_begin(out, MESSAGE_ORDER);
    write_varint(out, order->tag);
    write_varint(out, order->kind);
    write_u8(out, (order->queue ? ORDER_QUEUE : 0) | (order->directed ? ORDER_DIRECTED : 0));
    write_point(out, order->point);
    write_varint(out, order->target);
    write_signed(out, order->value);
    write_varint(out, order->type);
    if (order->directed) {
        write_point(out, order->area);
        write_u8(out, order->seat);
        write_string(out, order->team);
        write_string(out, order->against);
        write_string(out, order->route);
        write_string(out, order->name);
        write_string(out, order->target_name);
    }
    message_end(out, begun);
}

Order order_read(ByteReader *in)
{
    Order order = {.tag = read_number(in)};
    order.kind = read_number(in);
    uint8_t flags = read_u8(in);
    order.queue = flags & ORDER_QUEUE;
    order.directed = flags & ORDER_DIRECTED;
    order.point = read_point(in);
    order.target = read_number(in);
    order.value = read_signed(in);
    order.type = (uint32_t)read_varint(in, UINT16_MAX);
    if (order.directed) {
        order.area = read_point(in);
        order.seat = read_u8(in);
        read_string(in, order.team, sizeof order.team);
        read_string(in, order.against, sizeof order.against);
        read_string(in, order.route, sizeof order.route);
        read_string(in, order.name, sizeof order.name);
        read_string(in, order.target_name, sizeof order.target_name);
    }
    return order;
}

Vec2 steer_direction(Steer steer)
{
    Vec2 direction = vec2((float)steer.x / STEER_FULL, (float)steer.y / STEER_FULL);
    return vec2_length(direction) > 1 ? vec2_direction(direction, direction) : direction;
}

void input_write(ByteWriter *out, const Input *input)
{
    size_t begun = message_begin(out, MESSAGE_INPUT);
    write_varint(out, input->unit);
    write_varint(out, input->newest);
    write_varint(out, input->count);
    for (uint32_t i = 0; i < input->count; i++) {
        write_u8(out, (uint8_t)input->steers[i].x);
        write_u8(out, (uint8_t)input->steers[i].y);
        write_u8(out, input->steers[i].buttons);
    }
    message_end(out, begun);
}

Input input_read(ByteReader *in)
{
    Input input = {.unit = read_number(in)};
    input.newest = read_number(in);
    input.count = (uint32_t)read_varint(in, INPUT_MAX_REPEATS);
    in->failed |= input.count > input.newest;
    for (uint32_t i = 0; i < input.count; i++) {
        input.steers[i].x = (int8_t)read_u8(in);
        input.steers[i].y = (int8_t)read_u8(in);
        input.steers[i].buttons = read_u8(in);
    }
    return input;
}
