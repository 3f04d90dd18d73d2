/*
 * Units whose choice depends on others' choices in the same tick take turns, a team at a time.
 * When many wait, the map is cut into tiles of four colours, so that two tiles of one colour are
 * too far apart for their units to see the same enemy. Those of one colour then think in parallel.
 * Hoppers claim cells and creeps are read by `first`, so those two always go one at a time.
 */
#include "thinker.h"

#include "common/sort.h"

enum {
    UNITS_A_TASK = 64,
    FEWEST_FOR_TILES = 4 * UNITS_A_TASK,
    /* A turn is its pass, its tile and its place in the serial buffer, from the top bits down. */
    TILE_SHIFT = 32,
    PASS_SHIFT = 56
};

static const float LEAST_TILE_SIDE = 32;

static bool uses_claims(const SimBehaviour *behaviour)
{
    return behaviour->spread > 0 || behaviour->avoids_overkill;
}

bool must_take_a_turn(const Brains *brains, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(brains->core, slot)->behaviour;
    if (behaviour->gait != SIM_GAIT_WALK) {
        return !hop_is_in_the_air(brains->travel, slot) ||
               fighter_is_swinging(&brains->combat->fighters[slot]);
    }
    return uses_claims(behaviour) || behaviour->targeting == SIM_TARGETING_FIRST;
}

typedef struct Turns {
    Brains *brains;
    SimTeamId team;
    bool backward;
    bool has_claims;
    uint32_t first; /* of the current pass */
} Turns;

static SimSlot slot_of(const Turns *turns, uint64_t turn)
{
    const IntentBuffer *serial = &turns->brains->core->buffers.items[SERIAL_BUFFER];
    uint32_t place = sort_key_index(turn);
    return serial->waiting.items[turns->backward ? serial->waiting.count - 1 - place : place];
}

static void take_turn(const Turns *turns, SimSlot slot, IntentBuffer *buffer, uint32_t worker)
{
    Brains *brains = turns->brains;
    ThinkWorker *scratch = &brains->workers.items[worker];
    Thinker self;
    thinker_init(&self, brains, slot, buffer);
    self.worker = worker;
    BufferMark mark = {buffer->shots.count, buffer->hits.count};
    if (turns->has_claims) {
        claims_count_unit(brains, scratch, slot, -1);
    }
    thinker_think(&self);
    if (turns->has_claims) {
        claims_count_unit(brains, scratch, slot, 1);
        claims_count_buffer(brains, scratch, buffer, mark, sim_team_bit(turns->team));
    }
}

/* The one task of the first pass has the serial buffer. */
static IntentBuffer *buffer_of(const Turns *turns, uint32_t task)
{
    bool tiled = turns->brains->turns.items[turns->first] >> PASS_SHIFT;
    return &turns->brains->core->buffers.items[tiled ? FIRST_TASK_BUFFER + task : SERIAL_BUFFER];
}

static void run_task(void *argument, uint32_t task, uint32_t worker)
{
    const Turns *turns = argument;
    Brains *brains = turns->brains;
    const uint32_t *ends = brains->task_ends.items;
    for (uint32_t i = task ? ends[task - 1] : turns->first; i < ends[task]; i++) {
        SimSlot slot = slot_of(turns, brains->turns.items[i]);
        /* One that another has traded places with has had its turn. */
        if (brains->core->wake[slot] <= brains->core->tick) {
            take_turn(turns, slot, buffer_of(turns, task), worker);
        }
    }
    claims_end_task(&brains->workers.items[worker]);
}

/* Cuts the pass into tasks of whole tiles, and returns its end. */
static uint32_t cut_tasks(const Turns *turns)
{
    Brains *brains = turns->brains;
    const uint64_t *list = brains->turns.items;
    brains->task_ends.count = 0;
    for (uint32_t start = turns->first, end = start + 1;; end++) {
        bool is_last =
            end == brains->turns.count || list[end] >> PASS_SHIFT != list[start] >> PASS_SHIFT;
        if (is_last || (end - start >= UNITS_A_TASK &&
                        list[end] >> TILE_SHIFT != list[end - 1] >> TILE_SHIFT)) {
            ARRAY_PUSH(&brains->task_ends, end);
            start = end;
        }
        if (is_last) {
            return end;
        }
    }
}

static void run_pass(Turns *turns)
{
    Brains *brains = turns->brains;
    uint32_t end = cut_tasks(turns);
    intents_prepare(brains->core, FIRST_TASK_BUFFER + brains->task_ends.count);
    executor_run(brains->core->executor, run_task, turns, brains->task_ends.count);
    for (uint32_t task = 0; task < brains->task_ends.count; task++) {
        combat_collect(brains->combat, buffer_of(turns, task));
    }
    claims_end_pass(brains);
    turns->first = end;
}

static void sort_into_tiles(const Turns *turns, float side)
{
    Brains *brains = turns->brains;
    uint32_t count = brains->turns.count;
    ARRAY_RESERVE(&brains->turns, 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        SimSlot slot = slot_of(turns, brains->turns.items[i]);
        const SimBehaviour *behaviour = &unit_type(brains->core, slot)->behaviour;
        if (behaviour->gait == SIM_GAIT_WALK && !sim_behaviour_is_creep(behaviour)) {
            Vec2 at = brains->crowd->bodies[slot].position;
            uint64_t x = (uint64_t)(at.x / side), y = (uint64_t)(at.y / side);
            uint64_t pass = 1 + x % 2 + y % 2 * 2;
            brains->turns.items[i] |= pass << PASS_SHIFT | (y << 8 | x) << TILE_SHIFT;
        }
    }
    sort_keys(brains->turns.items, brains->turns.items + count, count);
}

static void list_turns(Turns *turns)
{
    Brains *brains = turns->brains;
    float side = LEAST_TILE_SIDE;
    brains->turns.count = 0;
    for (uint32_t i = 0; i < brains->core->buffers.items[SERIAL_BUFFER].waiting.count; i++) {
        SimSlot slot = slot_of(turns, i);
        if (brains->core->units[slot].team == turns->team) {
            ARRAY_PUSH(&brains->turns, i);
            turns->has_claims |= uses_claims(&unit_type(brains->core, slot)->behaviour);
            side = float_max(side, 2 * unit_stats(brains->stats, slot)->lose_sight);
        }
    }
    if (brains->turns.count >= FEWEST_FOR_TILES) {
        sort_into_tiles(turns, side);
    }
}

/* Whoever goes first gets a contested cell, so a coin decides from which end they go. */
void think_in_turns(Brains *brains, SimTeamMask teams)
{
    uint32_t team_count = brains->defs->team_count;
    bool backward = random_coin(brains->core, RANDOM_THINK_ORDER);
    hops_begin_pass(brains->travel);
    for (uint32_t t = 0; t < team_count; t++) {
        Turns turns = {brains, (SimTeamId)(backward ? team_count - 1 - t : t),
                       .backward = backward};
        if (!(teams & sim_team_bit(turns.team))) {
            continue;
        }
        list_turns(&turns);
        if (turns.has_claims) {
            claims_tally(brains, turns.team);
        }
        while (turns.first < brains->turns.count) {
            run_pass(&turns);
        }
    }
}
