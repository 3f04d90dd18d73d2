/* A tick's commands as a replay stores them: exactly, whatever a client put in them. */
#pragma once

#include "common/bytes.h"
#include "common/memory.h"
#include "sim/command.h"

void commands_write(ByteWriter *out, const SimCommand *commands, size_t count);

/* Zero is empty. */
typedef struct CommandList {
    ARRAY(SimCommand) commands;
    ARRAY(SimUnitId) units; /* that they point into */
} CommandList;

/* Replaces the list. Texts point into the bytes. False if the bytes are malformed. */
bool commands_read(ByteReader *in, CommandList *list);
void commands_release(CommandList *list);
