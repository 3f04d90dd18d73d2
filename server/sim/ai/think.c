/*
 * The thinking phase. Units think in parallel over fixed blocks of slots, each with its own buffer.
 * Those whose choice depends on their allies' choices in the same tick (spreading fire, avoiding
 * overkill, claiming cells) wait, and take turns afterwards.
 */
#include "search.h"

enum {
    BLOCK_SLOTS = 1024,
    PREFETCH_DISTANCE = 2,
    DUE_STRIDE = 16
};

/* One that queues further than this from being in range has others before it. */
static const float DEEP_IN_THE_RANKS = 1;

/* In a large match, whole ranks may queue for one enemy. They can wait for their next review. */
static bool is_deep_in_a_queue(const Brains *brains, SimSlot slot)
{
    const Body *body = &brains->crowd->bodies[slot];
    float near = unit_stats(brains->stats, slot)->weapon.range + DEEP_IN_THE_RANKS;
    return match_is_large(brains) && body->mode == BODY_WAITING &&
           vec2_distance_squared(body->position, brains->minds[slot].last_seen) > near * near;
}

/* Wakes those whose target is gone, or may now be in range sooner than they reckoned. */
static void wake_for_targets(Brains *brains, SimSlot first, SimSlot end)
{
    uint64_t hastened = brains->stats->hastened, changed = brains->lost_targets | hastened;
    for (SimSlot slot = first; changed && slot < end; slot++) {
        UnitRef target = brains->targets[slot];
        uint64_t bit = slot_run_bit(ref_slot(target));
        if ((changed & bit) && target &&
            (unit_if_alive(brains->core, target) ? hastened & bit
                                                 : !is_deep_in_a_queue(brains, slot))) {
            unit_wake(brains->core, slot);
        }
    }
}

/* A bit for each of `count` slots. With a table in place of a shift, any vector unit can do it. */
static inline uint32_t due_among(const uint32_t *wake, uint32_t count, uint32_t tick)
{
    static const uint32_t bits[DUE_STRIDE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                              256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint32_t due = 0;
    for (uint32_t i = 0; i < count; i++) {
        due |= bits[i] & -(uint32_t)(wake[i] <= tick);
    }
    return due;
}

static uint32_t list_due(const Brains *brains, SimSlot first, SimSlot end, SimSlot *due)
{
    const uint32_t *wake = brains->core->wake;
    uint32_t count = 0, tick = brains->core->tick;
    for (; first < end; first += DUE_STRIDE) {
        uint32_t bits = end - first >= DUE_STRIDE ? due_among(&wake[first], DUE_STRIDE, tick)
                                                  : due_among(&wake[first], end - first, tick);
        for (; bits; bits &= bits - 1) {
            due[count++] = first + (uint32_t)__builtin_ctz(bits);
        }
    }
    return count;
}

/* Few units are due, and each has rows in several tables: waiting for those is most of the cost. */
static void prefetch_thinker(const Brains *brains, SimSlot slot)
{
    memory_prefetch(&brains->core->units[slot]);
    memory_prefetch(&brains->crowd->bodies[slot]);
    memory_prefetch(&brains->targets[slot]);
    memory_prefetch(&brains->minds[slot]);
    memory_prefetch(&brains->combat->fighters[slot]);
    memory_prefetch(&brains->orders->current[slot].kind);
    travel_prefetch(brains->travel, slot);
}

/* What can be found only once the thinker's own rows have come. */
static void prefetch_surroundings(const Brains *brains, SimSlot slot)
{
    SimSlot target = ref_slot(brains->targets[slot]);
    memory_prefetch(&brains->core->units[target]);
    memory_prefetch(&brains->crowd->bodies[target]);
    memory_prefetch(
        grid_clearance_at(&brains->terrain->grid, brains->crowd->bodies[slot].position));
}

static void prefetch_ahead(const Brains *brains, const SimSlot *due, uint32_t count)
{
    if (count > 2 * PREFETCH_DISTANCE) {
        prefetch_thinker(brains, due[2 * PREFETCH_DISTANCE]);
    }
    if (count > PREFETCH_DISTANCE) {
        prefetch_surroundings(brains, due[PREFETCH_DISTANCE]);
    }
}

static void think_or_wait(Brains *brains, SimSlot slot, IntentBuffer *buffer, uint32_t worker)
{
    if (brains->core->units[slot].life == LIFE_NONE) {
        brains->core->wake[slot] = UINT32_MAX;
    } else if (must_take_a_turn(brains, slot)) {
        ARRAY_PUSH(&buffer->waiting, slot);
    } else {
        Thinker self;
        thinker_init(&self, brains, slot, buffer);
        self.worker = worker;
        thinker_think(&self);
    }
}

static void think_block(void *argument, uint32_t block, uint32_t worker)
{
    Brains *brains = argument;
    IntentBuffer *buffer = &brains->core->buffers.items[FIRST_TASK_BUFFER + block];
    SimSlot first = u32_max(block * BLOCK_SLOTS, 1);
    SimSlot end = u32_min((block + 1) * BLOCK_SLOTS, brains->core->slot_end);
    wake_for_targets(brains, first, end);
    SimSlot due[BLOCK_SLOTS];
    uint32_t count = list_due(brains, first, end, due);
    for (uint32_t i = 0; i < u32_min(count, 2 * PREFETCH_DISTANCE); i++) {
        prefetch_thinker(brains, due[i]);
    }
    for (uint32_t next = 0; next < count;) {
        BatchResult result = scan_in_batch(brains, due + next, count - next);
        for (uint32_t i = next; !result.skipped && i < next + result.count; i++) {
            prefetch_ahead(brains, due + i, count - i);
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a batch ends within `count`
            think_or_wait(brains, due[i], buffer, worker);
        }
        next += result.count;
    }
}

/* Returns the teams of the units that are waiting. */
static SimTeamMask collect_blocks(Brains *brains, uint32_t blocks)
{
    IntentBuffer *serial = &brains->core->buffers.items[SERIAL_BUFFER];
    SimTeamMask teams = 0;
    serial->waiting.count = 0;
    for (uint32_t block = 0; block < blocks; block++) {
        IntentBuffer *buffer = &brains->core->buffers.items[FIRST_TASK_BUFFER + block];
        combat_collect(brains->combat, buffer);
        for (uint32_t i = 0; i < buffer->waiting.count; i++) {
            ARRAY_PUSH(&serial->waiting, buffer->waiting.items[i]);
            teams |= sim_team_bit(brains->core->units[buffer->waiting.items[i]].team);
        }
        buffer->waiting.count = 0;
    }
    return teams;
}

void brains_think(Brains *brains)
{
    uint32_t blocks = (brains->core->slot_end + BLOCK_SLOTS - 1) / BLOCK_SLOTS;
    intents_prepare(brains->core, FIRST_TASK_BUFFER + blocks);

    travel_prepare_workers(brains->travel);
    while (brains->workers.count < executor_workers(brains->core->executor)) {
        ARRAY_PUSH(&brains->workers, (ThinkWorker){0});
    }
    pacing_update(brains);
    executor_run(brains->core->executor, think_block, brains, blocks);
    brains->lost_targets = brains->stats->hastened = 0;

    SimTeamMask waiting = collect_blocks(brains, blocks);
    if (waiting) {
        think_in_turns(brains, waiting);
    }
}

void brains_release(Brains *brains)
{
    for (uint32_t i = 0; i < brains->workers.count; i++) {
        search_cache_destroy(brains->workers.items[i].searches);
        free(brains->workers.items[i].claims.items);
        free(brains->workers.items[i].claim_changes.items);
    }
    free(brains->workers.items);
    free(brains->claims.items);
    free(brains->turns.items);
    free(brains->task_ends.items);
}
