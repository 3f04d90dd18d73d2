#include "commands.h"

#include "common/coder.h"

#include <string.h>

enum {
    FLAG_QUEUE = 1,
    FLAG_MORE = 2, /* an index and a distance follow, which the first release did not have */
    FLAG_TEXT = 4
};

static uint8_t flags_of(const SimCommand *command)
{
    return (command->queue ? FLAG_QUEUE : 0) |
           (command->index || command->distance != 0 ? FLAG_MORE : 0) |
           (command->text ? FLAG_TEXT : 0);
}

/* Returns its flags. Points are stored as their bits. The world refused a NaN then, and must again.
 */
static uint8_t code_command(Coder coder, SimCommand *command)
{
    uint8_t flags = flags_of(command);
    CODE_UP_TO(coder, command->kind, INT32_MAX);
    CODE_U8(coder, command->team);
    CODE_U8(coder, command->seat);
    CODE_U8(coder, flags);
    command->queue = flags & FLAG_QUEUE;
    CODE_NUMBER(coder, command->tag);
    CODE_NUMBER(coder, command->name);
    CODE_NUMBER(coder, command->target);
    CODE_NUMBER(coder, command->target_name);
    CODE_BYTES(coder, &command->point, sizeof(Vec2));
    CODE_BYTES(coder, &command->area, sizeof(Vec2));
    CODE_NUMBER(coder, *(uint32_t *)&command->value);
    CODE_UP_TO(coder, command->type, UINT16_MAX);
    CODE_UP_TO(coder, command->route, UINT16_MAX);
    CODE_U8(coder, command->subject_team);
    CODE_U8(coder, command->subject_seat);
    CODE_U8(coder, command->against);
    if (flags & FLAG_MORE) {
        CODE_UP_TO(coder, command->index, UINT16_MAX);
        CODE_BYTES(coder, &command->distance, sizeof(float));
    }
    CODE_UP_TO(coder, command->unit_count, coder.in->left);
    return flags;
}

void commands_write(ByteWriter *out, const SimCommand *commands, size_t count)
{
    write_varint(out, count);
    for (size_t i = 0; i < count; i++) {
        SimCommand command = commands[i];
        if (code_command((Coder){.out = out}, &command) & FLAG_TEXT) {
            write_blob(out, command.text, strlen(command.text) + 1);
        }
        for (uint32_t unit = 0; unit < command.unit_count; unit++) {
            write_varint(out, command.units[unit]);
        }
    }
}

bool commands_read(ByteReader *in, CommandList *list)
{
    list->commands.count = list->units.count = 0;
    for (uint32_t left = read_number(in); left > 0 && !in->failed; left--) {
        SimCommand command = {0};
        if (code_command((Coder){.in = in}, &command) & FLAG_TEXT) {
            ByteReader text = read_blob(in);
            in->failed |= text.left == 0 || text.data[text.left - 1] != '\0';
            command.text = (const char *)text.data;
        }
        for (uint32_t unit = 0; unit < command.unit_count; unit++) {
            ARRAY_PUSH(&list->units, read_number(in));
        }
        ARRAY_PUSH(&list->commands, command);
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
    ARRAY_CLEAR(&list->commands);
    ARRAY_CLEAR(&list->units);
}
