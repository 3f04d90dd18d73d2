/* The life of a mind: its start, a player's stick, saving, and new definitions. */
#include "thinker.h"

enum {
    SMALL_ARMY = 480,
    LARGE_ARMY = 7680,
    SHORT_BEAT_RUN = 16,
    LONG_BEAT_RUN = 256
};

/*
 * Scans are spread over ticks by a unit's number within its team, not by its slot: so each unit of
 * two mirror-image armies looks in the same ticks as its twin, and neither side sees first.
 */
static uint32_t first_scan_beat(Brains *brains, SimSlot slot)
{
    uint32_t number = brains->born[brains->core->units[slot].team]++;
    /* The larger the army, the longer the runs of neighbours that share a beat and the cache. */
    number /= number < SMALL_ARMY ? 1 : number < LARGE_ARMY ? SHORT_BEAT_RUN : LONG_BEAT_RUN;
    return brains->core->tick + 2 + number % unit_type(brains->core, slot)->behaviour.scan_interval;
}

void brain_start(Brains *brains, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(brains->core, slot)->behaviour;
    const CellMap *map = &brains->terrain->grid.map;
    Mind *mind = &brains->minds[slot];
    mind->post = mind->last_seen = brains->crowd->bodies[slot].position;
    mind->state = behaviour->brain.start;
    mind->transition = MIND_BY_START;
    mind->entered_at = brains->core->tick;
    mind->scan_at = first_scan_beat(brains, slot);
    mind_set(mind, MIND_MUST_SCAN | MIND_NEWBORN, true);
    facing_set(mind, vec2_sub(vec2((float)map->width / 2, (float)map->height / 2), mind->post));
    brains->orders->current[slot].stance = (uint8_t)behaviour->stance;
    brains->core->wake[slot] = brains->core->tick + 1;
}

static void take_the_stick(Brains *brains, SimSlot slot)
{
    SimCommand stop = {.kind = SIM_COMMAND_STOP, .team = SIM_NO_TEAM};
    orders_give(brains->orders, &stop, &slot, 1, 0);
    Thinker self = thinker_of(brains, slot, NULL);
    self.order->fresh = false;
    if (!fighter_is_swinging(self.fighter)) {
        thinker_drop_target(&self);
    }
    mind_set(self.mind, MIND_RETURNING | MIND_RETREATING, false);
    UNITS_OPEN_TABLE(brains->core, &brains->orders->sticks);
}

SimRefusal brain_steer(Brains *brains, SimSlot slot, Vec2 direction, bool attack)
{
    if (!sim_behaviour_obeys(&unit_type(brains->core, slot)->behaviour, SIM_COMMAND_STEER)) {
        return SIM_REFUSED_UNABLE;
    }
    bool neutral = !attack && vec2_equal(direction, vec2(0, 0));
    if (!unit_stick(brains->orders, slot) || brains->orders->current[slot].fresh) {
        if (neutral) {
            return SIM_ACCEPTED;
        }
        take_the_stick(brains, slot);
    }
    Stick *stick = &brains->orders->sticks[slot];
    *stick = (Stick){direction, .held = true, .button = attack, .tapped = attack || stick->tapped};
    unit_wake(brains->core, slot);
    return SIM_ACCEPTED;
}

static bool is_sound(const Brains *brains, SimSlot slot)
{
    const SimBrain *brain = &unit_type(brains->core, slot)->behaviour.brain;
    const Mind *mind = &brains->minds[slot];
    return mind->state < brain->state_count &&
           cells_contain_point(&brains->terrain->grid.map, mind->post) &&
           (mind->transition < brain->transition_count ||
            (mind->transition >= MIND_BY_START && mind->transition <= MIND_BY_TUNING));
}

bool brains_check(const Brains *brains, Error *err)
{
    EACH_UNIT (slot, brains->core) {
        if (!is_sound(brains, slot)) {
            return FAIL(err, "the mind in slot %u does not fit its type, its route or the map",
                        slot);
        }
    }
    return true;
}

static bool keep_state(Brains *brains, const Brains *old, SimSlot slot, Error *err)
{
    const SimType *type = unit_type(brains->core, slot);
    const SimBrain *brain = &type->behaviour.brain;
    Mind *mind = &brains->minds[slot];
    const char *name = unit_type(old->core, slot)->behaviour.brain.states[mind->state].name;
    mind->transition = MIND_BY_TUNING;
    for (mind->state = 0; mind->state < brain->state_count; mind->state++) {
        if (strcmp(brain->states[mind->state].name, name) == 0) {
            return true;
        }
    }
    mind->state = brain->start;
    return brains->core->units[slot].life == LIFE_DEAD ||
           FAIL(err, "a living \"%s\" is in the state \"%s\", which its new brain does not have",
                type->name, name);
}

static void refit_mind(Brains *brains, const Brains *old, SimSlot slot)
{
    const SimBehaviour *now = &unit_type(brains->core, slot)->behaviour;
    const SimBehaviour *before = &unit_type(old->core, slot)->behaviour;
    Mind *mind = &brains->minds[slot];
    UnitOrder *order = &brains->orders->current[slot];
    if (order->stance == before->stance) {
        order->stance = (uint8_t)now->stance;
    }
    mind->scan_at = u32_min(mind->scan_at, brains->core->tick + now->scan_interval);
}

bool brains_carry_over(Brains *brains, const Brains *old, Error *err)
{
    EACH_UNIT (slot, brains->core) {
        if (!keep_state(brains, old, slot, err)) {
            return false;
        }
        refit_mind(brains, old, slot);
    }
    return true;
}

static const StateField mind_fields[] = {
    STATE_FIELD("post", Mind, post, STATE_FLOAT),
    STATE_FIELD("last_seen", Mind, last_seen, STATE_POSITION),
    STATE_FIELD("scan_at", Mind, scan_at, STATE_NUMBER),
    STATE_FIELD("entered_at", Mind, entered_at, STATE_NUMBER),
    STATE_FIELD("facing", Mind, facing, STATE_NUMBER),
    STATE_FIELD("mind_flags", Mind, flags, STATE_NUMBER),
    STATE_FIELD("state", Mind, state, STATE_NUMBER),
    STATE_FIELD("transition", Mind, transition, STATE_NUMBER),
};
static const StateField target_fields[] = {{"unit", 0, sizeof(UnitRef), STATE_UNIT}};
static const StateField born_fields[] = {
    {"count", 0, sizeof(uint32_t[SIM_MAX_TEAMS]), STATE_NUMBER}};
static const StateField lost_targets_fields[] = {{"bits", 0, sizeof(uint64_t), STATE_NUMBER}};

const StateTable brains_tables[] = {
    {STATE_TABLE("minds", STATE_PER_UNIT, Brains, minds, Mind, mind_fields)},
    {STATE_TABLE("targets", STATE_PER_UNIT, Brains, targets, UnitRef, target_fields)},
    {STATE_TABLE("born", STATE_SINGLE, Brains, born, uint32_t[SIM_MAX_TEAMS], born_fields)},
    {STATE_TABLE("bereaved", STATE_SINGLE, Brains, lost_targets, uint64_t, lost_targets_fields),
     .is_cache = true},
    {0},
};
