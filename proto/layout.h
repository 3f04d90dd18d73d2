/* Macros that define a message's writer and reader from the block that follows: its layout. */
#pragma once

#include "common/coder.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type */
#define MESSAGE_WRITER(type, Type, name, write)            \
    static void code_##name(Coder coder, Type *name);      \
    void write(ByteWriter *packet, const Type *name)       \
    {                                                      \
        size_t begun = message_begin(packet, type);        \
        code_##name((Coder){.out = packet}, (Type *)name); \
        message_end(packet, begun);                        \
    }

#define MESSAGE_LAYOUT(type, Type, name, write, read) \
    MESSAGE_WRITER(type, Type, name, write)           \
    Type read(ByteReader *in)                         \
    {                                                 \
        Type name = {0};                              \
        code_##name((Coder){.in = in}, &name);        \
        return name;                                  \
    }                                                 \
    static void code_##name(Coder coder, Type *name)

#define HANDSHAKE_LAYOUT(type, Type, name, write, read) \
    MESSAGE_WRITER(type, Type, name, write)             \
    bool read(ByteReader body, Type *name)              \
    {                                                   \
        *name = (Type){0};                              \
        code_##name((Coder){.in = &body}, name);        \
        return !body.failed;                            \
    }                                                   \
    static void code_##name(Coder coder, Type *name)
/* NOLINTEND(bugprone-macro-parentheses) */
