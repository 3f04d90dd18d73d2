/* One match over the simulated network. Each test is its own process, so there is one testbed. */
#pragma once

#include "common/memory.h"
#include "sim/fog.h"
#include "testbed/testbed.h"

#include <criterion/criterion.h>

extern Testbed testbed;
/* Change it before game_open. */
extern HostConfig game_config;

#define PERFECT ((SimnetPath){.delay_ms = 10})
/* A round trip of 300 ms and more. */
#define DREADFUL ((SimnetPath){.loss = 0.2, .duplication = 0.1, .delay_ms = 150, .jitter_ms = 80})

void game_start(void);
void game_end(void);
#define GAME_SUITE(name) TestSuite(name, .init = game_start, .fini = game_end, .timeout = 400)

/* Single quotes stand for double ones. */
PRINTF_LIKE(1, 2) void game_open(const char *format, ...);
struct Scenario *game_parse(const char *text);

/* These return once it has the whole map. */
MusterClient *game_join_as(MusterOptions options, SimnetPath path);
MusterClient *game_join(const char *team, SimnetPath path);

/* Steps the testbed, and logs each client's events. */
void game_step(void);
void game_run(double seconds);

#define RUN_UNTIL(condition, seconds)                                                    \
    for (uint64_t until = simnet_now_ms() + 1000 * (uint64_t)(seconds); !(condition);) { \
        cr_assert(simnet_now_ms() < until, "never came true: " #condition);              \
        game_step();                                                                     \
    }

typedef ARRAY(MusterEvent) ReceivedEvents;
/* Without their data. */
const ReceivedEvents *events_of(const MusterClient *client);
uint32_t count_events(const MusterClient *client, uint32_t kind);
/* The text of the last event that had any. */
const char *last_text(const MusterClient *client);

MusterStatus status_of(const MusterClient *client);
MusterMatch match_of(const MusterClient *client);
MusterTeam team_of(const MusterClient *client, uint32_t team);
uint32_t type_named(const MusterClient *client, const char *name);
uint32_t unit_count(MusterClient *client);
bool knows(MusterClient *client, uint32_t id);
MusterUnit shown(MusterClient *client, uint32_t id);

/* On the server: the first of that name, which must exist, or all of them. */
SimUnitView real_unit(const char *name);
uint32_t real_ids(const char *name, uint32_t *ids, uint32_t capacity);

uint32_t order(MusterClient *client, MusterOrder order);
uint32_t order_move(MusterClient *client, uint32_t unit, float x, float y);
/* Runs until an order is answered, and gives the code. */
uint32_t refusal_of(MusterClient *client, uint32_t tag);

/* The client has exactly the units, cells, gold and lives that its team sees on the server. */
void assert_copy_is_exact(MusterClient *client);
