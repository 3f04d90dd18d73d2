/* A bot that joins its match, plays for a while, leaves or drops, and comes again. */
#pragma once

#include "bot.h"
#include "server.h"

typedef enum Presence {
    OUTSIDE,
    PLAYING,
    DROPPED, /* silent for longer than the server's timeout, but within its hold */
    VANISHED /* silent until its seat has been given up */
} Presence;

typedef struct Visitor {
    Bot bot;
    uint32_t match;
    Presence presence;
    double until;
} Visitor;

typedef struct VisitCounts {
    uint32_t leaves, drops, vanishings;
    uint32_t faults; /* ends and refusals that nothing here explains */
} VisitCounts;

Visitor visitor_make(uint32_t index, uint32_t match, double now);
void visitor_update(Visitor *visitor, ServerProcess *server, VisitCounts *counts, double now);
void visitor_free(Visitor *visitor);
