#include "budget.h"

#include "common/integer.h"
#include "replicate/replicator.h"

#define NO_TRIP UINT32_MAX

enum {
    LEAST_VERDICT = 12, /* datagrams, from which to judge loss */
    MAX_FUTILE_CUTS = 2
};

Budget budget_start(uint32_t most, uint32_t tick_rate, uint32_t now)
{
    return (Budget){.rate = u32_max(most / 2, REPLICATOR_MIN_BUDGET),
                    .most = most,
                    .tick_rate = tick_rate,
                    .base_trip = NO_TRIP,
                    .started = now,
                    .least_trip = NO_TRIP};
}

void budget_note_arrival(Budget *budget, uint32_t bytes, uint32_t round_trip)
{
    budget->arrived++;
    budget->arrived_bytes += bytes;
    budget->least_trip = u32_min(budget->least_trip, round_trip);
    budget->base_trip = u32_min(budget->base_trip, round_trip);
}

void budget_note_loss(Budget *budget)
{
    budget->lost++;
}

/* The least trip of a period shows a standing queue, and hides jitter. */
static bool is_queueing(Budget *budget, uint32_t delivered)
{
    uint32_t tolerance = u32_max(budget->tick_rate / 10, 1);
    if (budget->arrived == 0 || budget->least_trip <= budget->base_trip + tolerance) {
        budget->futile_cuts = 0;
        return false;
    }
    /* A delay that stays although all that we send gets through is not ours: the path has changed.
     */
    bool futile = budget->least_trip >= budget->previous_trip && delivered >= budget->rate / 8 * 7;
    bool idle = budget->least_trip == budget->previous_trip && delivered < budget->rate / 2;
    budget->futile_cuts = futile || idle ? budget->futile_cuts + 1 : 0;
    if (budget->futile_cuts >= MAX_FUTILE_CUTS) {
        budget->base_trip = budget->least_trip;
        return false;
    }
    return true;
}

static void judge(Budget *budget, uint32_t period)
{
    uint32_t delivered = (uint32_t)(budget->arrived_bytes * budget->tick_rate / period);
    uint32_t all = budget->arrived + budget->lost;
    bool losing = all >= LEAST_VERDICT && 5 * budget->lost > 2 * all;
    if (is_queueing(budget, delivered) || losing) {
        budget->rate = u32_min(budget->rate, u32_max(delivered / 5 * 4, budget->rate / 4));
    } else if (budget->arrived > 0) {
        budget->rate += budget->rate / 6 + REPLICATOR_MIN_BUDGET / 8;
    }
    budget->rate = u32_max(u32_min(budget->rate, budget->most), REPLICATOR_MIN_BUDGET);
}

void budget_refill(Budget *budget, uint32_t now, uint32_t interval)
{
    uint32_t period = now - budget->started;
    uint32_t trip = budget->arrived ? budget->least_trip : 0;
    bool enough =
        budget->arrived + budget->lost >= LEAST_VERDICT || period >= 2 * budget->tick_rate;
    if (enough && period > u32_max(budget->tick_rate / 2, trip)) {
        judge(budget, period);
        budget->previous_trip = budget->least_trip;
        budget->started = now;
        budget->arrived = budget->lost = 0;
        budget->arrived_bytes = 0;
        budget->least_trip = NO_TRIP;
    }
    /* Some is saved up, so that a burst of events or a new view is not held back. */
    int64_t share = (int64_t)budget->rate * interval / budget->tick_rate;
    int64_t allowance = budget->allowance + share;
    budget->allowance = allowance > 2 * share    ? 2 * share
                        : allowance < -8 * share ? -8 * share
                                                 : allowance;
}
