#include "common/commands.h"
#include "common/events.h"
#include "common/integer.h"

#include <stddef.h>

#define ROW(kind, ...) {__VA_ARGS__},

const CommandInfo *command_info(uint32_t kind)
{
    static const CommandInfo commands[] = {COMMAND_TABLE(ROW)};
    return kind < COUNT_OF(commands) ? &commands[kind] : NULL;
}

const EventInfo *event_info(uint32_t kind)
{
    static const EventInfo events[] = {EVENT_TABLE(ROW)}, unknown = {.name = "unknown"};
    return kind < COUNT_OF(events) ? &events[kind] : &unknown;
}
