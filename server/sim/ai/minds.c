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

void brain_start(Brains *brains, SimSlot slot, Vec2 facing)
{
    const SimBehaviour *behaviour = &unit_type(brains->core, slot)->behaviour;
    const CellMap *map = &brains->terrain->grid.map;
    Mind *mind = &brains->minds[slot];
    mind->post = mind->last_seen = brains->crowd->bodies[slot].position;
    mind_enter(mind, &behaviour->brain, behaviour->brain.start, MIND_BY_START, brains->core->tick);
    mind->scan_at = first_scan_beat(brains, slot);
    mind_set(mind, MIND_MUST_SCAN | MIND_NEWBORN, true);
    facing_set(mind, vec2_sub(vec2((float)map->width / 2, (float)map->height / 2), mind->post));
    facing_set(mind, facing);
    if (brains->senses) {
        brains->senses[slot].post_facing = facing;
    }
    brains->orders->current[slot].stance = (uint8_t)behaviour->stance;
    /* An army that is placed at the start wakes up over a few ticks if it is huge. */
    uint32_t before = brains->core->tick ? 0 : brains->born[brains->core->units[slot].team];
    brains->core->wake[slot] = brains->core->tick + 1 + before / (ORDERS_A_TICK / 2);
}

static void take_the_stick(Brains *brains, SimSlot slot)
{
    SimCommand stop = {.kind = SIM_COMMAND_STOP, .team = SIM_NO_TEAM};
    orders_give(brains->orders, &stop, &slot, 1, 0);
    Thinker self;
    thinker_init(&self, brains, slot, NULL);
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

/* SIM_NO_STATE if it has none of that name. */
static uint8_t state_named(const SimBrain *brain, const char *name)
{
    for (uint8_t state = 0; state < brain->state_count; state++) {
        if (strcmp(brain->states[state].name, name) == 0) {
            return state;
        }
    }
    return SIM_NO_STATE;
}

/* False if its new brain lacks the state that it was in, and so starts afresh. */
static bool refit_mind(Brains *brains, SimSlot slot, const SimBehaviour *before)
{
    const SimBehaviour *now = &unit_type(brains->core, slot)->behaviour;
    Mind *mind = &brains->minds[slot];
    UnitOrder *order = &brains->orders->current[slot];
    if (order->stance == before->stance) {
        order->stance = (uint8_t)now->stance;
    }
    mind->scan_at = u32_min(mind->scan_at, brains->core->tick + now->scan_interval);
    mind->transition = MIND_BY_TUNING;
    mind->state = state_named(&now->brain, before->brain.states[mind->state].name);
    if (mind->state != SIM_NO_STATE) {
        return true;
    }
    mind_enter(mind, &now->brain, now->brain.start, MIND_BY_START, brains->core->tick);
    return false;
}

void brain_stop(Brains *brains, SimSlot slot)
{
    SimCommand stop = sim_command(SIM_COMMAND_STOP);
    combat_cancel_swing(brains->combat, slot);
    brain_interrupt_cast(brains, slot);
    orders_give(brains->orders, &stop, &slot, 1, 0);
    brains->targets[slot] = 0;
}

void brain_morph(Brains *brains, SimSlot slot, const SimType *before)
{
    const SimBehaviour *now = &unit_type(brains->core, slot)->behaviour;
    OrderKind order = brains->orders->current[slot].kind;
    refit_mind(brains, slot, &before->behaviour);
    mind_set(&brains->minds[slot], MIND_MUST_SCAN, true);
    combat_cancel_swing(brains->combat, slot);
    if (brains->casts &&
        !sim_id_list_has(unit_type(brains->core, slot)->abilities, brains->casts[slot].ability)) {
        brain_drop_cast(brains, slot);
    }
    SimCommandKind doing = unit_stick(brains->orders, slot) ? SIM_COMMAND_STEER
                           : order                          ? order - 1u
                                                            : SIM_COMMAND_CAST;
    if (doing != SIM_COMMAND_CAST && !sim_behaviour_obeys(now, doing)) {
        brain_stop(brains, slot);
    }
}

void brain_hear(Brains *brains, SimSlot slot, uint32_t signal, const Vec2 *place)
{
    Senses *senses = &brains->senses[slot];
    senses->heard |= (uint64_t)1 << signal;
    senses->mark = place ? *place : senses->mark;
    unit_wake(brains->core, slot);
}

bool brains_carry_over(Brains *brains, const Brains *old, Error *err)
{
    EACH_UNIT (slot, brains->core) {
        const SimBehaviour *before = &unit_type(old->core, slot)->behaviour;
        if (!refit_mind(brains, slot, before) && brains->core->units[slot].life == LIFE_ALIVE) {
            return FAIL(err,
                        "a living \"%s\" is in the state \"%s\", which its new brain does not have",
                        unit_type(brains->core, slot)->name,
                        before->brain.states[old->minds[slot].state].name);
        }
        if (brains->senses) {
            brains->senses[slot].heard = 0; /* the signals may have other numbers now */
        }
    }
    return true;
}

void brains_rebuild(Brains *brains)
{
    const SimLanguage *language = &brains->defs->language;
    if (language->abilities.count) {
        UNITS_OPEN_TABLE(brains->core, &brains->casts);
    }
    if (language->signals.count || language->uses_marks) {
        UNITS_OPEN_TABLE(brains->core, &brains->senses);
    }
    for (uint32_t type = 0; type < brains->defs->type_count; type++) {
        if (brains->defs->types[type].behaviour.cone > -1) {
            UNITS_OPEN_TABLE(brains->core, &brains->senses);
        }
        if (brains->defs->types[type].behaviour.weapons.count) {
            UNITS_OPEN_TABLE(brains->core, &brains->combat->further_weapons);
        }
    }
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

static const StateField cast_fields[] = {
    STATE_FIELD("target", Cast, target, STATE_UNIT),
    STATE_FIELD("point", Cast, point, STATE_POSITION),
    STATE_FIELD("lands_at", Cast, lands_at, STATE_NUMBER),
    STATE_FIELD("ability", Cast, ability, STATE_ABILITY),
    STATE_FIELD("stage", Cast, stage, STATE_NUMBER),
    STATE_FIELD("seat", Cast, seat, STATE_NUMBER),
    STATE_FIELD("cause", Cast, cause, STATE_NUMBER),
};
static const StateField senses_fields[] = {
    STATE_FIELD("heard", Senses, heard, STATE_NUMBER),
    STATE_FIELD("mark", Senses, mark, STATE_POSITION),
    STATE_FIELD("post_facing", Senses, post_facing, STATE_FLOAT),
};

const StateTable brains_tables[] = {
    {STATE_TABLE("casts", STATE_PER_UNIT_ON_USE, Brains, casts, Cast, cast_fields)},
    {STATE_TABLE("senses", STATE_PER_UNIT_ON_USE, Brains, senses, Senses, senses_fields)},
    {STATE_TABLE("minds", STATE_PER_UNIT, Brains, minds, Mind, mind_fields)},
    {STATE_TABLE("targets", STATE_PER_UNIT, Brains, targets, UnitRef, target_fields)},
    {STATE_TABLE("born", STATE_SINGLE, Brains, born, uint32_t[SIM_MAX_TEAMS], born_fields)},
    {STATE_TABLE("bereaved", STATE_SINGLE, Brains, lost_targets, uint64_t, lost_targets_fields),
     .is_cache = true},
    {0},
};
