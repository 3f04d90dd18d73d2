/*
 * How many bytes a client's link is thought to carry. A queue that builds up, or heavy loss, cuts
 * the rate to below what was getting through; otherwise it climbs. Light loss does not count, since
 * a radio link has that at any rate. Times are beats, tick_rate of them to a second.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
} Budget;

Budget budget_start(uint32_t most, uint32_t tick_rate, uint32_t now);

void budget_note_arrival(Budget *budget, uint32_t bytes, uint32_t round_trip);
void budget_note_loss(Budget *budget);

/* Before each snapshot, `interval` after the last. */
void budget_refill(Budget *budget, uint32_t now, uint32_t interval);
