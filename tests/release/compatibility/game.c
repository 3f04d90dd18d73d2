/* Plays duel.json through whichever header and library it is given, using only the released API. */
#include <muster.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MusterClient *client;
static int damage_seen, refusal_seen;

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void update(void)
{
    muster_wait(client, 10);
    muster_update(client, muster_now());
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
        damage_seen += event.kind == MUSTER_EVENT_HIT ? event.amount : 0;
        refusal_seen = event.kind == MUSTER_EVENT_REFUSED ? event.amount : refusal_seen;
    }
}

#define REQUIRE(condition) require(condition, #condition)
#define AWAIT(condition)                                                \
    for (double deadline = muster_now() + 30; !(condition); update()) { \
        require(muster_now() < deadline, #condition);                   \
    }

static uint32_t type_named(const char *name)
{
    MusterType type = {.size = sizeof type};
    for (uint32_t i = 0;; i++) {
        REQUIRE(muster_type(client, i, &type));
        if (strcmp(type.name, name) == 0) {
            return i;
        }
    }
}

static void send_order(MusterOrder order, const MusterUnit *unit)
{
    order.size = sizeof order;
    order.units = unit ? &unit->id : NULL;
    order.unit_count = unit ? 1 : 0;
    REQUIRE(muster_order(client, &order) != 0);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    client = muster_connect(&(MusterOptions){.size = sizeof(MusterOptions), .address = argv[1]});
    MusterUnit units[2];
    AWAIT(muster_units(client, units, 2, sizeof *units) == 2);
    MusterUnit soldier = units[units[0].team], post = units[1 - units[0].team];
    REQUIRE(soldier.type == type_named("soldier") && soldier.hp == 100 && post.hp == 30);
    REQUIRE((soldier.flags & MUSTER_UNIT_MINE) && !(post.flags & MUSTER_UNIT_MINE));

    send_order((MusterOrder){.kind = MUSTER_MOVE, .x = 10.5f, .y = 2.5f}, &soldier);
    AWAIT(muster_unit(client, soldier.id, &soldier, sizeof soldier) &&
          hypotf(soldier.x - 10.5f, soldier.y - 2.5f) < 0.6f);
    send_order((MusterOrder){.kind = MUSTER_MOVE, .x = 1, .y = 1}, &post);
    AWAIT(refusal_seen == MUSTER_REFUSED_NO_UNITS);
    send_order((MusterOrder){.kind = MUSTER_ATTACK, .target = post.id}, &soldier);
    AWAIT(!muster_unit(client, post.id, &post, sizeof post));
    REQUIRE(damage_seen == 30);

    MusterOrder build = {.kind = MUSTER_BUILD, .type = type_named("tower"), .x = 5.5f, .y = 9.5f};
    send_order(build, NULL);
    MusterTeam team = {.size = sizeof team};
    AWAIT(muster_team(client, 0, &team) && team.gold == 50);
    AWAIT((muster_cells(client)[9 * 40 + 5] & 7) == MUSTER_BUILDING);
    muster_close(client);
    return EXIT_SUCCESS;
}
