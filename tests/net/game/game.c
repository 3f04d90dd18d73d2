#include "game.h"

#include "content/scenario.h"
#include "sim/standing.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Testbed testbed;
HostConfig game_config;

static ReceivedEvents logs[TESTBED_MAX_CLIENTS];
static char texts[TESTBED_MAX_CLIENTS][MUSTER_MAX_MESSAGE + 1];

void game_start(void)
{
    game_config = host_default_config();
}

void game_end(void)
{
    testbed_close(&testbed);
    for (uint32_t i = 0; i < TESTBED_MAX_CLIENTS; i++) {
        free(logs[i].items);
    }
}

Scenario *game_parse(const char *text)
{
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Error err;
    Scenario *scenario = scenario_parse(json, &err);
    free(json);
    cr_assert(scenario, "%s", err.text);
    return scenario;
}

void game_open(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    cr_assert(vasprintf(&text, format, args) > 0);
    va_end(args);
    Error err;
    cr_assert(testbed_open(&testbed, game_parse(text), &game_config, &err), "%s", err.text);
    free(text);
}

MusterClient *game_join_as(MusterOptions options, SimnetPath path)
{
    options.connect_timeout_ms = 60000;
    MusterClient *client = testbed_connect(&testbed, options, path);
    RUN_UNTIL(match_of(client).flags & MUSTER_MATCH_LOADED ||
                  status_of(client).state == MUSTER_CLOSED,
              90);
    return client;
}

MusterClient *game_join(const char *team, SimnetPath path)
{
    MusterClient *client = game_join_as((MusterOptions){.team = team}, path);
    cr_assert_eq(status_of(client).state, MUSTER_JOINED, "%s", status_of(client).reason_text);
    return client;
}

void game_step(void)
{
    testbed_step(&testbed, TESTBED_STEP_MS);
    for (uint32_t i = 0; i < testbed.client_count; i++) {
        MusterEvent event = {.size = sizeof event};
        while (testbed.clients[i] && muster_next_event(testbed.clients[i], &event)) {
            if (event.data_size > 0) {
                memcpy(texts[i], event.data, event.data_size + 1);
            }
            event.data = NULL;
            ARRAY_PUSH(&logs[i], event);
        }
    }
}

void game_run(double seconds)
{
    for (long steps = lround(seconds * 1000 / TESTBED_STEP_MS); steps > 0; steps--) {
        game_step();
    }
}

static uint32_t index_of(const MusterClient *client)
{
    uint32_t index = 0;
    while (testbed.clients[index] != client) {
        index++;
    }
    return index;
}

const ReceivedEvents *events_of(const MusterClient *client)
{
    return &logs[index_of(client)];
}

const char *last_text(const MusterClient *client)
{
    return texts[index_of(client)];
}

uint32_t count_events(const MusterClient *client, uint32_t kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < events_of(client)->count; i++) {
        count += events_of(client)->items[i].kind == kind;
    }
    return count;
}

MusterStatus status_of(const MusterClient *client)
{
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    return status;
}

MusterMatch match_of(const MusterClient *client)
{
    MusterMatch match = {.size = sizeof match};
    muster_match(client, &match);
    return match;
}

MusterTeam team_of(const MusterClient *client, uint32_t team)
{
    MusterTeam found = {.size = sizeof found};
    cr_assert(muster_team(client, team, &found));
    return found;
}

uint32_t type_named(const MusterClient *client, const char *name)
{
    uint32_t index = 0;
    for (MusterType type = {.size = sizeof type};; index++) {
        cr_assert(muster_type(client, index, &type), "no type %s", name);
        if (strcmp(type.name, name) == 0) {
            return index;
        }
    }
}

uint32_t unit_count(MusterClient *client)
{
    return muster_units(client, NULL, 0, sizeof(MusterUnit));
}

bool knows(MusterClient *client, uint32_t id)
{
    return muster_unit(client, id, NULL, 0);
}

MusterUnit shown(MusterClient *client, uint32_t id)
{
    MusterUnit unit = {0};
    if (!muster_unit(client, id, &unit, sizeof unit)) {
        cr_assert_fail("the client lacks unit %u at tick %u", id,
                       sim_tick(testbed_world(&testbed)));
    }
    return unit;
}

uint32_t real_ids(const char *name, uint32_t *ids, uint32_t capacity)
{
    const SimWorld *world = testbed_world(&testbed);
    uint32_t count = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(world) && count < capacity; slot++) {
        SimUnitView unit;
        if (sim_unit_view(world, slot, &unit) && !strcmp(sim_defs(world)->names[unit.name], name)) {
            ids[count++] = unit.id;
        }
    }
    return count;
}

SimUnitView real_unit(const char *name)
{
    uint32_t id = 0;
    SimUnitView unit;
    real_ids(name, &id, 1);
    if (!sim_unit_view(testbed_world(&testbed), sim_unit_slot(testbed_world(&testbed), id),
                       &unit)) {
        cr_assert_fail("there is no %s", name);
    }
    return unit;
}

uint32_t order(MusterClient *client, MusterOrder order)
{
    order.size = sizeof order;
    uint32_t tag = muster_order(client, &order);
    if (!tag) {
        cr_assert_fail("the order was not sent");
    }
    return tag;
}

uint32_t order_move(MusterClient *client, uint32_t unit, float x, float y)
{
    return order(client, (MusterOrder){.units = &unit, .unit_count = 1, .x = x, .y = y});
}

static uint32_t find_refusal(const MusterClient *client, uint32_t tag)
{
    for (uint32_t i = 0; i < events_of(client)->count; i++) {
        const MusterEvent *event = &events_of(client)->items[i];
        if (event->kind == MUSTER_EVENT_REFUSED && event->other == tag) {
            return (uint32_t)event->amount;
        }
    }
    return MUSTER_ACCEPTED;
}

uint32_t refusal_of(MusterClient *client, uint32_t tag)
{
    /* An accepted order gets no answer, but refusals keep their order: wait for a certain one. */
    uint32_t marker = order(client, (MusterOrder){.kind = MUSTER_STOP});
    RUN_UNTIL(find_refusal(client, marker), 30);
    game_run(0.1);
    return find_refusal(client, tag);
}

static bool is_exact(MusterUnit unit, SimUnitView real)
{
    double turn = remainder(unit.facing - atan2f(real.facing.y, real.facing.x), 2 * M_PI);
    return fabsf(unit.x - real.position.x) <= 1.0f / 16 &&
           fabsf(unit.y - real.position.y) <= 1.0f / 16 && fabs(turn) < 0.11 &&
           unit.hp == real.hp && unit.type == real.type && unit.team == real.team &&
           unit.owner == real.owner && unit.state == real.state &&
           (unit.flags & (MUSTER_UNIT_DEAD | MUSTER_UNIT_COARSE)) == real.dead;
}

void assert_copy_is_exact(MusterClient *client)
{
    const SimWorld *world = testbed_world(&testbed);
    SimTeamId team = (SimTeamId)match_of(client).team;
    uint32_t seen = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        SimUnitView real;
        if (sim_unit_view(world, slot, &real) && sim_team_sees_unit(world, team, slot)) {
            MusterUnit unit = shown(client, real.id);
            if (!is_exact(unit, real)) {
                cr_assert_fail(
                    "unit %u is at %g, %g with %d, but shown at %g, %g with %d, flags %u", real.id,
                    real.position.x, real.position.y, real.hp, unit.x, unit.y, unit.hp, unit.flags);
            }
            seen++;
        }
    }
    cr_assert_eq(unit_count(client), seen);
    const CellMap *map = sim_cells(world);
    for (int y = 0; y < map->height; y++) {
        Cell row[MAP_MAX_SIDE];
        sim_team_cells(world, team, 0, y, map->width, row);
        cr_assert(memcmp(muster_cells(client) + y * map->width, row, (size_t)map->width) == 0);
    }
    if (team != SIM_NO_TEAM) {
        cr_assert_eq(team_of(client, team).gold, sim_team_view(world, team).gold);
        cr_assert_eq(team_of(client, team).lives, sim_team_view(world, team).lives);
    }
}
