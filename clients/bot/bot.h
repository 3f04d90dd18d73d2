/* One headless player. It uses the library as any game would, through muster.h alone. */
#pragma once

#include "common/bytes.h"
#include "common/memory.h"

#include <muster.h>
#include <stdio.h>

typedef struct Bot {
    MusterClient *client;
    bool joined, closed;
    bool looks_around; /* rather than at the whole map */
    double next_turn;
    uint64_t dice;
    uint32_t orders, refusals;
    ARRAY(MusterUnit) units;
    ARRAY(uint32_t) selection;
} Bot;

/* Brings bot->units up to date. */
void bot_read_units(Bot *bot);

/* Gives some orders if it is time to. */
void bot_play(Bot *bot, double now);

/* JSON Lines: one for each tick that anything was received for. */
typedef struct BotTrace {
    FILE *file;
    ByteWriter events, line;
} BotTrace;

void trace_add_event(BotTrace *trace, const Bot *bot, const MusterEvent *event);
/* The units as the bot now knows them, and the events since the last line. */
void trace_write_line(BotTrace *trace, Bot *bot);
/* False if any of it could not be written. */
bool trace_close(BotTrace *trace);
