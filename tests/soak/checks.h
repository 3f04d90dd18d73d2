/* Each check starts the server, prints its verdicts, and returns whether all of them passed. */
#pragma once

#include "server.h"

#include <stdio.h>

/* `seconds` is for the checks that can run for any time. False with `err` set if it could not run.
 */
typedef bool SoakCheck(ServerProcess *server, double seconds, Error *err);

SoakCheck check_steady, check_heavy, check_thousand, check_kills;

/* Ends a line that says what was measured. */
static inline bool verdict(bool passed)
{
    puts(passed ? ": ok" : ": FAILED");
    fflush(stdout);
    return passed;
}

static inline MusterStatus client_update(MusterClient *client)
{
    while (muster_update(client, muster_now())) {
    }
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
    }
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    return status;
}

#define SMALL_SCENARIO                                                  \
    "{'map': {'size': [16, 16]}, 'teams': [{'name': 'a', 'seats': 4}]," \
    " 'units': [{'type': 'soldier', 'team': 'a', 'count': 4, 'at': [8, 8]}]}"
