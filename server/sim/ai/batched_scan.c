/*
 * What makes an idle army cheap. A unit that wakes only to look for enemies joins a batch of its
 * neighbours in the list, and if one search finds no enemy near the whole batch, none of them
 * thinks.
 */
#include "thinker.h"

enum {
    BATCH_SIZE = 16
};

/* The width and height of a batch, beyond which one search would cost more than it saves. */
static const float BATCH_SPAN = 24;

/* One that sees further than this is better served by a shared search. */
static const float LONGEST_SIGHT = 48;

typedef struct ScanBatch {
    const Brains *brains;
    Vec2 low, high; /* the box round its members */
    float sight;
    SimTeamMask enemies;
    bool found;
} ScanBatch;

static bool only_looks(const Brains *brains, SimSlot slot)
{
    const Mind *mind = &brains->minds[slot];
    return mind_is(mind, MIND_ONLY_LOOKING) && brains->core->wake[slot] == mind->scan_at &&
           !brains->orders->current[slot].fresh &&
           unit_stats(brains->stats, slot)->sight <= LONGEST_SIGHT;
}

static bool join(ScanBatch *batch, SimSlot slot)
{
    const Brains *brains = batch->brains;
    Vec2 at = brains->crowd->bodies[slot].position;
    Vec2 low = vec2(float_min(batch->low.x, at.x), float_min(batch->low.y, at.y));
    Vec2 high = vec2(float_max(batch->high.x, at.x), float_max(batch->high.y, at.y));
    if (!only_looks(brains, slot) || high.x - low.x > BATCH_SPAN || high.y - low.y > BATCH_SPAN) {
        return false;
    }
    batch->low = low;
    batch->high = high;
    const UnitStats *stats = unit_stats(brains->stats, slot);
    bool keen = unit_type(brains->core, slot)->behaviour.scan_interval < brains->poll_interval;
    float sight = keen ? alert_distance(brains, stats->sight, stats->speed) : stats->sight;
    batch->sight = float_max(batch->sight, sight + widest_edge(brains->crowd) + 0.01f);
    batch->enemies |= team_enemies(brains->core, brains->core->units[slot].team);
    return true;
}

static float notice(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    ScanBatch *batch = context;
    Vec2 at = batch->brains->crowd->bodies[slot].position;
    Vec2 nearest = vec2(float_clamp(at.x, batch->low.x, batch->high.x),
                        float_clamp(at.y, batch->low.y, batch->high.y));
    batch->found |= vec2_distance_squared(at, nearest) <= batch->sight * batch->sight;
    return batch->found ? -1 : limit;
}

static bool sees_nobody(ScanBatch *batch)
{
    Vec2 half = vec2_scale(vec2_sub(batch->high, batch->low), 0.5f);
    CrowdSearch search = {vec2_add(batch->low, half), vec2_length(half) + batch->sight,
                          batch->enemies};
    crowd_search(batch->brains->crowd, search, notice, batch);
    return !batch->found;
}

static void sleep_until_next_scan(Brains *brains, SimSlot slot)
{
    brains->core->wake[slot] = brains->minds[slot].scan_at =
        brains->core->tick +
        u32_max(unit_type(brains->core, slot)->behaviour.scan_interval, brains->poll_interval);
}

BatchResult scan_in_batch(Brains *brains, const SimSlot *due, uint32_t count)
{
    if (!only_looks(brains, due[0])) {
        return (BatchResult){.count = 1};
    }
    Vec2 first = brains->crowd->bodies[due[0]].position;
    ScanBatch batch = {.brains = brains, .low = first, .high = first};
    BatchResult result = {0};
    while (result.count < u32_min(count, BATCH_SIZE) && join(&batch, due[result.count])) {
        result.count++;
    }
    result.skipped = sees_nobody(&batch);
    for (uint32_t i = 0; result.skipped && i < result.count; i++) {
        sleep_until_next_scan(brains, due[i]);
    }
    return result;
}
