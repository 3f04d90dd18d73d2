/*
 * How many bytes a client's link is thought to carry. A queue that builds up, or heavy loss, cuts
 * the rate to below what was getting through; otherwise it climbs. Lighter loss may be a full
 * link's or a radio's, which has it at any rate, so a cap is tried and kept only if the loss falls.
 * Times are ticks of the replicator's clock, which runs while the world is paused too.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* For a link that drops what it cannot carry, and so shows no queue. Losses are percentages. */
typedef struct LossCap {
    uint32_t rate;       /* zero for none */
    uint32_t rises;      /* in a row */
    uint32_t usual_loss; /* what the link loses at any rate */
    uint32_t trial_loss; /* what led to the latest cut, until that has been judged */

    /* Periods are added up until there are enough datagrams to tell loss from luck. */
    uint32_t ticks, arrived, lost;
    uint64_t arrived_bytes;
    bool settling; /* the next period's losses are from before the cut */
} LossCap;

typedef struct Budget {
    uint32_t rate, most; /* bytes a second */
    int64_t allowance;   /* bytes that may be sent now; negative after an overrun */
    uint32_t tick_rate;
    uint32_t base_trip; /* the round trip of the empty link */

    /* The period that is being judged. */
    uint32_t started;
    uint32_t arrived, lost; /* datagrams */
    uint64_t arrived_bytes;
    uint32_t least_trip;

    uint32_t futile_cuts; /* in a row, that left the round trip as it was */
    uint32_t first_cut_trip;
    LossCap cap;
} Budget;

Budget budget_start(uint32_t most, uint32_t tick_rate, uint32_t now);

void budget_note_arrival(Budget *budget, uint32_t bytes, uint32_t round_trip);
void budget_note_loss(Budget *budget);

/* Before each snapshot, `interval` after the last. */
void budget_refill(Budget *budget, uint32_t now, uint32_t interval);
