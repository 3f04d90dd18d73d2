/*
 * The thinking phase. Units think in parallel over fixed blocks of slots, each with its own buffer.
 * Those whose choice depends on their allies' choices in the same tick (spreading fire, avoiding
 * overkill, claiming cells) wait, and think one at a time afterwards.
 */
#include "thinker.h"

enum {
    BLOCK_SLOTS = 1024,
    ORDERS_IN_A_TICK = 4,
    PREFETCH_DISTANCE = 2,
    DUE_STRIDE = 16,
    FIRST_BLOCK_BUFFER = SERIAL_BUFFER + 1
};

static void release_stick(Thinker *self)
{
    if (self->stick) {
        *self->stick = (Stick){0};
        self->stick = NULL;
    }
    self->mind->post = self->position;
}

static void take_up_order(Thinker *self)
{
    self->order->fresh = false;
    thinker_drop_target(self);
    thinker_drop_cast(self);
    mind_set(self->mind,
             MIND_RETURNING | MIND_RETREATING | MIND_DONE | MIND_BLOCKED | MIND_SAW_LEADER |
                 MIND_PASSED_OVER | MIND_GAVE_UP,
             false);
    release_stick(self);
    if (self->behaviour->gait != SIM_GAIT_WALK) {
        self->brains->travel->hops[self->slot].came_from = 0;
    }
}

static bool is_casting(Thinker *self)
{
    return self->brains->casts &&
           (self->type->abilities.count || self->order->kind == ORDER(CAST)) && thinker_cast(self);
}

/* A finished order gives way to the next in the same tick, so that a queue has no pauses. */
static void deliberate(Thinker *self)
{
    if (self->stick && !thinker_has_button(self) &&
        vec2_equal(self->stick->direction, vec2(0, 0))) {
        release_stick(self);
    }
    for (int round = 0; round < ORDERS_IN_A_TICK; round++) {
        if (self->brains->orders->jobs) {
            job_drop_if_stale(self);
        }
        if (self->order->fresh) {
            take_up_order(self);
        }
        self->order_ended = false;
        thinker_look(self);
        if (!self->order_ended && !is_casting(self)) {
            thinker_decide(self);
            thinker_act(self);
        }
        if (!self->order_ended) {
            break;
        }
    }
    thinker_watch_range(self);
    if (mind_is(self->mind, MIND_RETREATING) && !self->going_home) {
        /* Its brain does not take it home, so it must not wait for that to look again. */
        mind_set(self->mind, MIND_RETREATING, false);
        wake_later(self);
    }
    if (self->stick && self->stick->tapped) {
        self->stick->tapped = false;
        wake_within(self, 1);
    } else if (self->order_ended) {
        wake_within(self, 1);
    }
    self->fighter->was_hit = false;
    if (self->brains->senses) {
        self->brains->senses[self->slot].heard = 0;
    }
}

/* Death outranks a stagger, that a swing or a hop, and those the brain. */
static void think(Thinker *self)
{
    if (self->unit->life == LIFE_DEAD) {
        thinker_wait_for_removal(self);
    } else if (self->fighter->activity == FIGHTER_STAGGERED) {
        thinker_stagger(self);
    } else if (!self->stats->is_site) {
        if (fighter_is_swinging(self->fighter)) {
            swing_continue(self);
        } else if (self->behaviour->gait != SIM_GAIT_WALK &&
                   hop_is_under_way(self->brains->travel, self->slot)) {
            gait_continue_hop(self);
        } else {
            deliberate(self);
        }
        if (self->behaviour->fires_by_itself) {
            thinker_fire_weapons(self);
        }
        if (self->behaviour->turn_share > 0) {
            facing_turn(self);
        }
    }
    mind_set(self->mind, MIND_ONLY_LOOKING,
             self->scans && self->wake == UINT32_MAX && !self->target.exists);
    if (self->scans) {
        wake_by(self, self->mind->scan_at);
    }
    self->core->wake[self->slot] = self->wake;
}

static bool uses_claims(const SimBehaviour *behaviour)
{
    return behaviour->spread > 0 || behaviour->avoids_overkill;
}

static bool must_think_alone(const Brains *brains, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(brains->core, slot)->behaviour;
    if (behaviour->gait != SIM_GAIT_WALK) {
        return !hop_is_in_the_air(brains->travel, slot) ||
               fighter_is_swinging(&brains->combat->fighters[slot]);
    }
    return uses_claims(behaviour) || behaviour->targeting == SIM_TARGETING_FIRST;
}

/* Wakes those whose target is gone, or may now be in range sooner than they reckoned. */
static void wake_for_targets(Brains *brains, SimSlot first, SimSlot end)
{
    uint64_t hastened = brains->stats->hastened, changed = brains->lost_targets | hastened;
    for (SimSlot slot = first; changed && slot < end; slot++) {
        UnitRef target = brains->targets[slot];
        uint64_t bit = slot_run_bit(ref_slot(target));
        if ((changed & bit) && target && (hastened & bit || !unit_if_alive(brains->core, target))) {
            unit_wake(brains->core, slot);
        }
    }
}

static bool any_is_due(const uint32_t *wake, uint32_t tick)
{
    uint32_t any = 0;
    for (int i = 0; i < DUE_STRIDE; i++) {
        any |= wake[i] <= tick;
    }
    return any;
}

/* Sleepers are passed over a vector at a time, and the rest are listed without a branch. */
static uint32_t list_due(const Brains *brains, SimSlot first, SimSlot end, SimSlot *due)
{
    const uint32_t *wake = brains->core->wake;
    uint32_t count = 0, tick = brains->core->tick;
    for (; first < end; first += DUE_STRIDE) {
        SimSlot stop = u32_min(first + DUE_STRIDE, end);
        if (stop - first == DUE_STRIDE && !any_is_due(&wake[first], tick)) {
            continue;
        }
        for (SimSlot slot = first; slot < stop; slot++) {
            due[count] = slot;
            count += wake[slot] <= tick;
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
    } else if (must_think_alone(brains, slot)) {
        ARRAY_PUSH(&buffer->waiting, slot);
    } else {
        Thinker self = thinker_of(brains, slot, buffer);
        self.worker = worker;
        think(&self);
    }
}

static void think_block(void *argument, uint32_t block, uint32_t worker)
{
    Brains *brains = argument;
    IntentBuffer *buffer = &brains->core->buffers.items[FIRST_BLOCK_BUFFER + block];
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
            think_or_wait(brains, due[i], buffer, worker);
        }
        next += result.count;
    }
}

static void think_alone(Brains *brains, SimSlot slot, bool *tallied)
{
    IntentBuffer *buffer = &brains->core->buffers.items[SERIAL_BUFFER];
    Thinker self = thinker_of(brains, slot, buffer);
    if (!*tallied && uses_claims(self.behaviour)) {
        claims_tally(brains, self.unit->team);
        *tallied = true;
    }
    uint32_t first_hit = buffer->hits.count;
    if (*tallied) {
        claims_count_unit(brains, slot, -1);
    }
    think(&self);
    if (*tallied) {
        claims_count_unit(brains, slot, 1);
        claims_count_buffer(brains, buffer, first_hit, sim_team_bit(self.unit->team));
    }
    combat_collect(brains->combat, buffer);
}

/* Whoever goes first gets a contested cell, so a coin decides from which end they go. */
static void think_one_at_a_time(Brains *brains, SimTeamMask teams)
{
    const IntentBuffer *serial = &brains->core->buffers.items[SERIAL_BUFFER];
    uint32_t count = serial->waiting.count, team_count = brains->defs->team_count;
    bool backward = random_coin(brains->core, RANDOM_THINK_ORDER);
    hops_begin_pass(brains->travel);
    for (uint32_t t = 0; t < team_count; t++) {
        SimTeamId team = (SimTeamId)(backward ? team_count - 1 - t : t);
        bool tallied = false;
        for (uint32_t i = 0; i < count && (teams & sim_team_bit(team)); i++) {
            SimSlot slot = serial->waiting.items[backward ? count - 1 - i : i];
            /* One that another has traded places with has had its turn. */
            if (brains->core->units[slot].team == team &&
                brains->core->wake[slot] <= brains->core->tick) {
                think_alone(brains, slot, &tallied);
            }
        }
    }
}

/* Returns the teams of the units that are waiting. */
static SimTeamMask collect_blocks(Brains *brains, uint32_t blocks)
{
    IntentBuffer *serial = &brains->core->buffers.items[SERIAL_BUFFER];
    SimTeamMask teams = 0;
    serial->waiting.count = 0;
    for (uint32_t block = 0; block < blocks; block++) {
        IntentBuffer *buffer = &brains->core->buffers.items[FIRST_BLOCK_BUFFER + block];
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
    intents_prepare(brains->core, FIRST_BLOCK_BUFFER + blocks);

    travel_prepare_workers(brains->travel);
    executor_run(brains->core->executor, think_block, brains, blocks);
    brains->lost_targets = brains->stats->hastened = 0;

    SimTeamMask waiting = collect_blocks(brains, blocks);
    if (waiting) {
        think_one_at_a_time(brains, waiting);
    }
}
