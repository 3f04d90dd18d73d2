#include "visitor.h"

#include "checks.h"
#include "common/hash.h"
#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAULTS_SHOWN = 10,
    ENDLESS_EVERY = 5 /* matches */
};

static double between(Visitor *visitor, double low, double high)
{
    visitor->bot.dice = hash_mix(visitor->bot.dice, 1);
    return low + (high - low) * (double)(visitor->bot.dice >> 32) / 0x1p32;
}

static void become(Visitor *visitor, Presence presence, double until)
{
    if (presence == OUTSIDE) {
        muster_close(visitor->bot.client);
        visitor->bot.client = NULL;
    }
    visitor->presence = presence;
    visitor->until = until;
}

static void count_fault(VisitCounts *counts, const Visitor *visitor, const char *text)
{
    if (counts->faults++ < FAULTS_SHOWN) {
        printf("fault in match m%u: %.*s\n", visitor->match, (int)strcspn(text, "\n"), text);
    }
}

static void enter(Visitor *visitor, ServerProcess *server, VisitCounts *counts, double now)
{
    int status;
    visitor->bot.client = server_connect(server, visitor->match, "", &status);
    if (status == 404) { /* the last match of its name has ended */
        status = server_create_match(server, visitor->match,
                                     visitor->match % ENDLESS_EVERY == 0 ? "siege.json"
                                                                         : "skirmish.json");
        visitor->bot.client =
            status == 201 ? server_connect(server, visitor->match, "", &status) : NULL;
    }
    if (!visitor->bot.client) {
        if (status != 409 && status != 503) { /* the match is ending, or the server is overloaded */
            count_fault(counts, visitor, status ? server->answer : "the admin port did not answer");
        }
        become(visitor, OUTSIDE, now + 1);
        return;
    }
    become(visitor, PLAYING, now + between(visitor, 10, 50));
}

static void break_off(Visitor *visitor, VisitCounts *counts, double now)
{
    double luck = between(visitor, 0, 1);
    if (luck < 0.6) {
        counts->leaves++;
        become(visitor, OUTSIDE, now + between(visitor, 0.2, 1));
    } else if (luck < 0.85) {
        counts->drops++;
        become(visitor, DROPPED, now + 3.5);
    } else {
        counts->vanishings++;
        become(visitor, VANISHED, now + 7);
    }
}

/* A match may end, or a hold run out, while a bot is on its way. */
static bool is_to_be_expected(const char *reason)
{
    const char *const reasons[] = {"match_over", "no_such_match", "ticket_invalid"};
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (strcmp(reason, reasons[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void play(Visitor *visitor, VisitCounts *counts, double now)
{
    MusterStatus status = client_update(visitor->bot.client);
    if (status.state == MUSTER_CLOSED) {
        if (!is_to_be_expected(status.reason_name)) {
            count_fault(counts, visitor, status.reason_text);
        }
        become(visitor, OUTSIDE, now + between(visitor, 0.2, 1));
    } else if (status.state == MUSTER_JOINED && now >= visitor->until) {
        break_off(visitor, counts, now);
    } else if (status.state == MUSTER_JOINED) {
        bot_play(&visitor->bot, now);
    }
}

Visitor visitor_make(uint32_t index, uint32_t match, double now)
{
    Visitor visitor = {.bot = {.dice = hash_mix(0, index), .looks_around = true}, .match = match};
    visitor.until = now + 0.1 * match;
    return visitor;
}

void visitor_update(Visitor *visitor, ServerProcess *server, VisitCounts *counts, double now)
{
    if (visitor->presence == PLAYING) {
        play(visitor, counts, now);
    } else if (now < visitor->until) {
        return;
    } else if (visitor->presence == OUTSIDE) {
        enter(visitor, server, counts, now);
    } else if (visitor->presence == DROPPED) {
        become(visitor, PLAYING, now + between(visitor, 10, 50));
    } else {
        become(visitor, OUTSIDE, now);
    }
}

void visitor_free(Visitor *visitor)
{
    muster_close(visitor->bot.client);
    free(visitor->bot.units.items);
    free(visitor->bot.selection.items);
}
