/*
 * A director that adds one rule to any match: every 30 seconds a team may call for three more of
 * one of its units. A player asks with muster_send on topic 1, giving that unit's id as text, and
 * is answered on the same topic.
 *
 *     muster serve --director &
 *     reinforcements 127.0.0.1:7777
 */
#include <muster.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOPIC = 1,
    SQUAD = 3,
    WAIT_SECONDS = 30,
    MAX_TEAMS = 32
};

/* `next_call` is the tick from which that team may call again. Returns the answer. */
static const char *consider(MusterClient *client, const MusterEvent *request, uint32_t *next_call)
{
    MusterMatch match = {.size = sizeof match};
    MusterTeam team = {.size = sizeof team};
    MusterUnit unit;
    muster_match(client, &match);
    muster_team(client, request->team, &team);

    /* A director sees through fog, so its answers must not tell of an enemy. */
    uint32_t id = (uint32_t)strtoul(request->data, NULL, 10);
    if (!muster_unit(client, id, &unit, sizeof unit) || unit.team != request->team) {
        return "that is not one of your units";
    }
    if (request->tick < *next_call) {
        return "not yet";
    }
    *next_call = request->tick + WAIT_SECONDS * match.tick_rate;
    muster_order(client, &(MusterOrder){.size = sizeof(MusterOrder),
                                        .kind = MUSTER_SPAWN,
                                        .team = team.name,
                                        .type = unit.type,
                                        .value = SQUAD,
                                        .x = unit.x,
                                        .y = unit.y});
    return "they are on their way";
}

int main(int argc, char **argv)
{
    MusterClient *client = muster_connect(&(MusterOptions){.size = sizeof(MusterOptions),
                                                           .flags = MUSTER_RAW,
                                                           .address = argc > 1 ? argv[1] : NULL,
                                                           .role = MUSTER_DIRECTOR,
                                                           .password = getenv("MUSTER_PASSWORD"),
                                                           .token = getenv("MUSTER_TOKEN")});
    if (!client) {
        return EXIT_FAILURE;
    }
    uint32_t next_calls[MAX_TEAMS] = {0};
    MusterStatus status = {.size = sizeof status};
    while (status.state != MUSTER_CLOSED) {
        muster_wait(client, 50);
        muster_update(client, muster_now());
        for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
            if (event.kind == MUSTER_EVENT_MESSAGE && event.amount == TOPIC &&
                event.team < MAX_TEAMS) {
                const char *answer = consider(client, &event, &next_calls[event.team]);
                muster_send(client, event.team, event.seat, TOPIC, answer,
                            (uint32_t)strlen(answer));
            }
        }
        muster_status(client, &status);
    }
    fprintf(stderr, "reinforcements: %s\n", status.reason_text);
    muster_close(client);
    return EXIT_SUCCESS;
}
