/*
 * The thinking phase. Units think in parallel over fixed blocks of slots, each with its own outbox.
 * Those whose choice depends on their allies' choices in the same tick (spreading fire, avoiding
 * overkill, claiming cells) wait, and think one at a time afterwards.
 */
#include "brain/mind.h"

enum {
    BLOCK_SLOTS = 1024,
    ORDERS_IN_A_TICK = 4,
    PREFETCH_DISTANCE = 2,
    DUE_STRIDE = 16,
    /* The outboxes before the blocks' own. */
    SERIAL_OUTBOX = 0,
    FIRST_BLOCK_OUTBOX = 1
};

bool brain_coin(const SimWorld *world, uint32_t purpose)
{
    return world_dice(world, 0, purpose) & 1;
}

Thinker thinker_of(SimWorld *world, SimSlot slot, Outbox *outbox)
{
    const SimType *type = unit_type(world, slot);
    return (Thinker){
        .world = world,
        .outbox = outbox,
        .slot = slot,
        .tick = world->tick,
        .unit = &world->units[slot],
        .type = type,
        .behaviour = &type->behaviour,
        .mind = &world->brains.minds[slot],
        .target = &world->brains.targets[slot],
        .order = &world->orders.current[slot],
        .position = world->bodies[slot].position,
        .wake = UINT32_MAX,
    };
}

void thinker_finish_order(Thinker *self)
{
    order_finish(self->world, self->slot);
    self->order->fresh = true;
    self->order_ended = true;
}

static void take_up_order(Thinker *self)
{
    self->order->fresh = false;
    thinker_drop_target(self);
    mind_set(self->mind,
             MIND_RETURNING | MIND_RETREATING | MIND_STEERED | MIND_BUTTON | MIND_TAPPED |
                 MIND_DONE | MIND_BLOCKED | MIND_SAW_LEADER,
             false);
    self->mind->post = self->position;
    self->mind->came_from = 0;
}

static void let_go_of_neutral_stick(Thinker *self)
{
    Mind *mind = self->mind;
    if (mind_is(mind, MIND_STEERED) && !mind_is(mind, MIND_BUTTON | MIND_TAPPED) &&
        vec2_equal(mind->stick, vec2(0, 0))) {
        mind_set(mind, MIND_STEERED, false);
        mind->post = self->position;
    }
}

/* A finished order gives way to the next in the same tick, so that a queue has no pauses. */
static void deliberate(Thinker *self)
{
    let_go_of_neutral_stick(self);
    for (int round = 0; round < ORDERS_IN_A_TICK; round++) {
        if (self->order->fresh) {
            take_up_order(self);
        }
        self->order_ended = false;
        thinker_look(self);
        if (!self->order_ended) {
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
    if (self->order_ended || mind_is(self->mind, MIND_TAPPED)) {
        wake_within(self, 1);
    }
    mind_set(self->mind, MIND_HIT | MIND_TAPPED, false);
}

/* Death outranks a stagger, that a swing or a hop, and those the brain. */
static void think(Thinker *self)
{
    if (self->unit->life == LIFE_DEAD) {
        thinker_lie_dead(self);
    } else if (mind_is(self->mind, MIND_STAGGERED)) {
        thinker_reel(self);
    } else {
        if (mind_is(self->mind, MIND_SWINGING)) {
            swing_continue(self);
        } else if (self->behaviour->gait != SIM_GAIT_WALK && hop_is_under_way(self)) {
            hop_continue(self);
        } else {
            deliberate(self);
        }
        if (self->behaviour->turn_share > 0) {
            facing_turn(self);
        }
    }
    mind_set(self->mind, MIND_ONLY_LOOKING,
             self->scans && self->wake == UINT32_MAX && !self->quarry.exists);
    if (self->scans) {
        wake_by(self, self->mind->scan_at);
    }
    self->world->wake[self->slot] = self->wake;
}

static bool uses_claims(const SimBehaviour *behaviour)
{
    return behaviour->spread > 0 || behaviour->avoids_overkill;
}

static bool must_think_alone(const SimWorld *world, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(world, slot)->behaviour;
    if (behaviour->gait != SIM_GAIT_WALK) {
        return !hop_is_in_the_air(world, slot);
    }
    return uses_claims(behaviour) || behaviour->targeting == SIM_TARGETING_FIRST;
}

static void wake_the_bereaved(SimWorld *world, SimSlot first, SimSlot end)
{
    uint64_t losses = world->brains.bereaved;
    for (SimSlot slot = first; slot < end; slot++) {
        UnitRef target = world->brains.targets[slot];
        if ((losses & brain_loss_bit(ref_slot(target))) && target &&
            !unit_if_alive(world, target)) {
            unit_wake(world, slot);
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
static uint32_t list_due(const SimWorld *world, SimSlot first, SimSlot end, SimSlot *due)
{
    const uint32_t *wake = world->wake;
    uint32_t count = 0, tick = world->tick;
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

void brain_prefetch(const SimWorld *world, SimSlot slot)
{
    memory_prefetch(&world->brains.minds[slot].flags);
    memory_prefetch(&world->brains.minds[slot].state);
}

/* Few units are due, and each has rows in several tables: waiting for those is most of the cost. */
static void prefetch_thinker(const SimWorld *world, SimSlot slot)
{
    memory_prefetch(&world->units[slot]);
    memory_prefetch(&world->bodies[slot]);
    memory_prefetch(&world->brains.targets[slot]);
    brain_prefetch(world, slot);
    memory_prefetch(&world->orders.current[slot].kind);
    travel_prefetch(world, slot);
}

/* What can be found only once the thinker's own rows have come. */
static void prefetch_surroundings(const SimWorld *world, SimSlot slot)
{
    SimSlot target = ref_slot(world->brains.targets[slot]);
    memory_prefetch(&world->units[target]);
    memory_prefetch(&world->bodies[target]);
    memory_prefetch(grid_clearance_at(&world->grid, world->bodies[slot].position));
}

static void prefetch_ahead(const SimWorld *world, const SimSlot *due, uint32_t count)
{
    if (count > 2 * PREFETCH_DISTANCE) {
        prefetch_thinker(world, due[2 * PREFETCH_DISTANCE]);
    }
    if (count > PREFETCH_DISTANCE) {
        prefetch_surroundings(world, due[PREFETCH_DISTANCE]);
    }
}

static void think_or_wait(SimWorld *world, SimSlot slot, Outbox *outbox)
{
    if (world->units[slot].life == LIFE_NONE) {
        world->wake[slot] = UINT32_MAX;
    } else if (must_think_alone(world, slot)) {
        ARRAY_PUSH(&outbox->waiting, slot);
    } else {
        Thinker self = thinker_of(world, slot, outbox);
        think(&self);
    }
}

static void think_block(void *argument, uint32_t block, uint32_t worker)
{
    (void)worker;
    SimWorld *world = argument;
    Outbox *outbox = &world->combat.outboxes.items[FIRST_BLOCK_OUTBOX + block];
    SimSlot first = u32_max(block * BLOCK_SLOTS, 1);
    SimSlot end = u32_min((block + 1) * BLOCK_SLOTS, world->roster.end);
    if (world->brains.bereaved) {
        wake_the_bereaved(world, first, end);
    }
    SimSlot due[BLOCK_SLOTS];
    uint32_t count = list_due(world, first, end, due);
    for (uint32_t i = 0; i < u32_min(count, 2 * PREFETCH_DISTANCE); i++) {
        prefetch_thinker(world, due[i]);
    }
    for (uint32_t next = 0; next < count;) {
        Lookout lookout = lookout_keep(world, due + next, count - next);
        for (uint32_t i = next; !lookout.excused && i < next + lookout.count; i++) {
            prefetch_ahead(world, due + i, count - i);
            think_or_wait(world, due[i], outbox);
        }
        next += lookout.count;
    }
}

static void think_alone(SimWorld *world, SimSlot slot, bool *tallied)
{
    Outbox *outbox = &world->combat.outboxes.items[SERIAL_OUTBOX];
    Thinker self = thinker_of(world, slot, outbox);
    if (!*tallied && uses_claims(self.behaviour)) {
        claims_tally(world, self.unit->team);
        *tallied = true;
    }
    uint32_t first_hit = outbox->hits.count;
    if (*tallied) {
        claims_count_unit(world, slot, -1);
    }
    think(&self);
    if (*tallied) {
        claims_count_unit(world, slot, 1);
        claims_count_outbox(world, outbox, first_hit, sim_team_bit(self.unit->team));
    }
    combat_collect(world, outbox);
}

/* Whoever goes first gets a contested cell, so a coin decides from which end they go. */
static void think_one_at_a_time(SimWorld *world, SimTeamMask teams)
{
    const Outbox *serial = &world->combat.outboxes.items[SERIAL_OUTBOX];
    uint32_t count = serial->waiting.count, team_count = world->defs->team_count;
    bool backward = brain_coin(world, BRAIN_DICE_THINK_ORDER);
    hopping_begin_pass(world);
    for (uint32_t t = 0; t < team_count; t++) {
        SimTeamId team = (SimTeamId)(backward ? team_count - 1 - t : t);
        bool tallied = false;
        for (uint32_t i = 0; i < count && (teams & sim_team_bit(team)); i++) {
            SimSlot slot = serial->waiting.items[backward ? count - 1 - i : i];
            /* One that another has traded places with has had its turn. */
            if (world->units[slot].team == team && world->wake[slot] <= world->tick) {
                think_alone(world, slot, &tallied);
            }
        }
    }
}

/* Returns the teams of the units that are waiting. */
static SimTeamMask collect_blocks(SimWorld *world, uint32_t blocks)
{
    Outbox *serial = &world->combat.outboxes.items[SERIAL_OUTBOX];
    SimTeamMask teams = 0;
    serial->waiting.count = 0;
    combat_collect(world, serial);
    for (uint32_t block = 0; block < blocks; block++) {
        Outbox *outbox = &world->combat.outboxes.items[FIRST_BLOCK_OUTBOX + block];
        combat_collect(world, outbox);
        for (uint32_t i = 0; i < outbox->waiting.count; i++) {
            ARRAY_PUSH(&serial->waiting, outbox->waiting.items[i]);
            teams |= sim_team_bit(world->units[outbox->waiting.items[i]].team);
        }
        outbox->waiting.count = 0;
    }
    return teams;
}

static bool anything_was_removed(const SimWorld *world)
{
    for (uint32_t i = 0; i < world->events.count; i++) {
        if (world->events.items[i].kind == SIM_EVENT_REMOVE) {
            return true;
        }
    }
    return false;
}

void brains_think(SimWorld *world)
{
    uint32_t blocks = (world->roster.end + BLOCK_SLOTS - 1) / BLOCK_SLOTS;
    combat_prepare_outboxes(world, FIRST_BLOCK_OUTBOX + blocks);
    combat_land_shots(world, &world->combat.outboxes.items[SERIAL_OUTBOX]);

    world->brains.bereaved |= anything_was_removed(world) ? UINT64_MAX : 0;
    executor_run(world->executor, think_block, world, blocks);
    world->brains.bereaved = 0;

    SimTeamMask waiting = collect_blocks(world, blocks);
    if (waiting) {
        think_one_at_a_time(world, waiting);
    }
}
