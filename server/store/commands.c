#include "commands.h"

#include <stdlib.h>
#include <string.h>

static void write_point(ByteWriter *out, Vec2 point)
{
    write_f32(out, point.x);
    write_f32(out, point.y);
}

/* Unlike read_f32, it lets NaN through: the world refused it then, and must again. */
static Vec2 read_point(ByteReader *in)
{
    uint32_t bits[2];
    bits[0] = read_u32(in);
    bits[1] = read_u32(in);
    Vec2 point;
    memcpy(&point, bits, sizeof point);
    return point;
}

static void write_command(ByteWriter *out, const SimCommand *command)
{
    write_varint(out, (uint32_t)command->kind);
    write_u8(out, command->team);
    write_u8(out, command->seat);
    write_u8(out, command->queue);
    write_varint(out, command->tag);
    write_varint(out, command->name);
    write_varint(out, command->target);
    write_varint(out, command->target_name);
    write_point(out, command->point);
    write_point(out, command->area);
    write_varint(out, (uint32_t)command->value);
    write_varint(out, command->type);
    write_varint(out, command->route);
    write_u8(out, command->subject_team);
    write_u8(out, command->subject_seat);
    write_u8(out, command->against);
    write_varint(out, command->unit_count);
    for (uint32_t i = 0; i < command->unit_count; i++) {
        write_varint(out, command->units[i]);
    }
}

void commands_write(ByteWriter *out, const SimCommand *commands, size_t count)
{
    write_varint(out, count);
    for (size_t i = 0; i < count; i++) {
        write_command(out, &commands[i]);
    }
}

static uint32_t read_number(ByteReader *in)
{
    return (uint32_t)read_varint(in, UINT32_MAX);
}

static void read_command(ByteReader *in, CommandList *list)
{
    SimCommand command = {.kind = (SimCommandKind)read_varint(in, INT32_MAX)};
    command.team = read_u8(in);
    command.seat = read_u8(in);
    command.queue = read_u8(in) != 0;
    command.tag = read_number(in);
    command.name = read_number(in);
    command.target = read_number(in);
    command.target_name = read_number(in);
    command.point = read_point(in);
    command.area = read_point(in);
    command.value = (int32_t)read_number(in);
    command.type = (SimTypeId)read_varint(in, UINT16_MAX);
    command.route = (SimRouteId)read_varint(in, UINT16_MAX);
    command.subject_team = read_u8(in);
    command.subject_seat = read_u8(in);
    command.against = read_u8(in);
    command.unit_count = (uint32_t)read_varint(in, in->left);
    for (uint32_t i = 0; i < command.unit_count; i++) {
        ARRAY_PUSH(&list->units, read_number(in));
    }
    ARRAY_PUSH(&list->commands, command);
}

bool commands_read(ByteReader *in, CommandList *list)
{
    list->commands.count = list->units.count = 0;
    for (uint32_t left = read_number(in); left > 0 && !in->failed; left--) {
        read_command(in, list);
    }
    /* Only now has the array of units stopped moving. */
    size_t used = 0;
    for (uint32_t i = 0; i < list->commands.count; i++) {
        SimCommand *command = &list->commands.items[i];
        command->units = command->unit_count > 0 ? &list->units.items[used] : NULL;
        used += command->unit_count;
    }
    return !in->failed;
}

void commands_release(CommandList *list)
{
    free(list->commands.items);
    free(list->units.items);
    *list = (CommandList){0};
}
