#include "budget.h"

#include "common/integer.h"
#include "replicate/replicator.h"

#define NO_TRIP UINT32_MAX

enum {
    CAP_VERDICT = 100,  /* datagrams, from which to judge lighter loss */
    CAP_LOSS = 10,      /* percent above the usual, at which a cap is tried */
    LEAST_VERDICT = 8,  /* datagrams, from which to judge loss */
    MAX_FUTILE_CUTS = 3 /* and those made before the first could be felt */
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
static bool is_queueing(Budget *budget)
{
    uint32_t trip = budget->least_trip;
    if (budget->arrived == 0 || trip <= budget->base_trip + u32_max(budget->tick_rate / 10, 1)) {
        budget->futile_cuts = 0;
        return false;
    }
    /* A delay that no cut changes is not of our making: the path is longer than it was. */
    uint32_t change = u32_max(trip, budget->first_cut_trip) - u32_min(trip, budget->first_cut_trip);
    if (budget->futile_cuts++ == 0 || change > u32_max(budget->tick_rate / 15, 1)) {
        budget->futile_cuts = 1;
        budget->first_cut_trip = trip;
    } else if (budget->futile_cuts > MAX_FUTILE_CUTS + 2 * trip / budget->tick_rate) {
        budget->base_trip = trip;
        return false;
    }
    return true;
}

/* A long queue is drained faster. A trickle says little about what the link could carry. */
static uint32_t rate_after_cut(const Budget *budget, uint32_t delivered)
{
    bool long_queue =
        budget->arrived > 0 && budget->least_trip > budget->base_trip + budget->tick_rate / 3;
    if (delivered < REPLICATOR_MIN_BUDGET / 2) {
        return budget->rate / 2;
    }
    return u32_min(budget->rate, long_queue ? delivered / 2 : delivered / 5 * 4);
}

/* Gently at first, since the link's limit is probably still near. */
static void raise_cap(LossCap *cap, uint32_t most)
{
    uint64_t raised = cap->rate + ((uint64_t)cap->rate << cap->rises++) / 32;
    cap->rate = raised < most ? (uint32_t)raised : 0;
}

static void judge_cap(LossCap *cap, uint32_t loss, uint32_t delivered, uint32_t most)
{
    uint32_t trial_loss = cap->trial_loss;
    cap->trial_loss = 0;
    if (trial_loss && 2 * loss > trial_loss + cap->usual_loss) {
        cap->usual_loss = (loss + trial_loss) / 2;
        cap->rate = 0;
    } else if (loss > cap->usual_loss + CAP_LOSS && delivered > REPLICATOR_MIN_BUDGET) {
        cap->trial_loss = loss;
        cap->rate = delivered / 10 * 9;
        cap->rises = 0;
        cap->settling = true;
    } else {
        if (cap->rate && loss <= cap->usual_loss + CAP_LOSS / 3) {
            raise_cap(cap, most);
        }
        cap->usual_loss = (3 * cap->usual_loss + loss + 1) / 4;
    }
}

static void review_cap(Budget *budget, uint32_t period)
{
    LossCap *cap = &budget->cap;
    if (cap->settling) {
        cap->settling = false;
        return;
    }
    cap->ticks += period;
    cap->arrived += budget->arrived;
    cap->lost += budget->lost;
    cap->arrived_bytes += budget->arrived_bytes;
    uint32_t all = cap->arrived + cap->lost;
    if (all >= CAP_VERDICT) {
        uint32_t delivered = (uint32_t)(cap->arrived_bytes * budget->tick_rate / cap->ticks);
        judge_cap(cap, 100 * cap->lost / all, delivered, budget->most);
        cap->ticks = cap->arrived = cap->lost = 0;
        cap->arrived_bytes = 0;
    }
}

static void judge(Budget *budget, uint32_t period)
{
    uint32_t delivered = (uint32_t)(budget->arrived_bytes * budget->tick_rate / period);
    uint32_t all = budget->arrived + budget->lost;
    bool losing = all >= LEAST_VERDICT && 5 * budget->lost > 2 * all + LEAST_VERDICT;
    if (is_queueing(budget) || losing) {
        budget->rate = rate_after_cut(budget, delivered);
    } else if (budget->arrived > 0) {
        budget->rate += budget->rate / 6 + REPLICATOR_MIN_BUDGET / 8;
    }
    review_cap(budget, period);
    uint32_t most = u32_min(budget->cap.rate ? budget->cap.rate : UINT32_MAX, budget->most);
    budget->rate = u32_max(u32_min(budget->rate, most), REPLICATOR_MIN_BUDGET);
}

void budget_refill(Budget *budget, uint32_t now, uint32_t interval)
{
    uint32_t period = now - budget->started;
    if (2 * period >= budget->tick_rate) {
        judge(budget, period);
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
