#include "link_internal.h"

#include <stdarg.h>
#include <stdio.h>

bool link_give_up(Link *link, uint32_t reason, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(link->status.text, sizeof link->status.text, format, args);
    va_end(args);
    link->status.reason = reason;
    link->status.state = LINK_CLOSED;
    return false;
}

void attempt_end(Attempt *attempt, uint32_t reason, const char *text)
{
    if (attempt->end.reason == REASON_NONE) {
        attempt->end.reason = reason;
        snprintf(attempt->end.text, REASON_TEXT_SIZE, "%s",
                 text && *text ? text : reason_text(reason));
    }
}
