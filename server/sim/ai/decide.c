/* The interpreter of transitions. */
#include "thinker.h"

/* To a brain, any other order is a move: it obeys, and the order says what to do. */
static const uint8_t ORDER_FACTS[SIM_COMMAND_KIND_COUNT + 1] = {
    [ORDER_NONE] = SIM_FACT_ORDER_NONE,

    [ORDER(ATTACK_MOVE)] = SIM_FACT_ORDER_ATTACK_MOVE,
    [ORDER(PATROL)] = SIM_FACT_ORDER_PATROL,
    [ORDER(ATTACK)] = SIM_FACT_ORDER_ATTACK,
    [ORDER(ATTACK_CELL)] = SIM_FACT_ORDER_ATTACK,
    [ORDER(FOLLOW)] = SIM_FACT_ORDER_FOLLOW,
    [ORDER(HOLD)] = SIM_FACT_ORDER_HOLD,
};

static uint32_t fact(unsigned which, bool holds)
{
    return (uint32_t)holds << which;
}

static uint32_t gather_facts(const Thinker *self)
{
    const Mind *mind = self->mind;
    unsigned order = ORDER_FACTS[self->order->kind];
    uint32_t facts = fact(SIM_FACT_TARGET, self->target.exists) |
                     fact(SIM_FACT_IN_RANGE, self->target.in_range) |
                     fact(SIM_FACT_READY, self->tick >= self->fighter->ready_at) |
                     fact(SIM_FACT_ARMED, self->behaviour->armed) |
                     fact(SIM_FACT_HIT, self->fighter->was_hit) |
                     fact(SIM_FACT_DONE, mind_is(mind, MIND_DONE)) |
                     fact(SIM_FACT_BLOCKED, mind_is(mind, MIND_BLOCKED)) |
                     fact(SIM_FACT_RETURNING, mind_is(mind, MIND_RETURNING)) |
                     fact(order ? order : SIM_FACT_ORDER_MOVE, true) |
                     fact(SIM_FACT_FIRST_STANCE + self->order->stance, true);
    if (self->stick) {
        facts |= fact(SIM_FACT_STICK, !vec2_equal(self->stick->direction, vec2(0, 0))) |
                 fact(SIM_FACT_BUTTON, thinker_has_button(self));
    }
    if (self->behaviour->brain.facts & fact(SIM_FACT_PLAYER, true)) {
        facts |= fact(SIM_FACT_PLAYER, unit_has_player(self->core, self->slot));
    }
    return facts;
}

static float health_of(const Brains *brains, SimSlot slot)
{
    return (float)brains->core->units[slot].hp / (float)unit_stats(brains->stats, slot)->hp;
}

/* The same however often the unit thinks, until `occasion` changes. */
static float draw(const Thinker *self, const SimTransition *transition, uint32_t occasion)
{
    uint64_t purpose = RANDOM_CHANCE + (transition - self->behaviour->brain.transitions);
    return hash_fraction(
        hash_mix(hash_mix(self->core->defs->seed, occasion), purpose << 32 | self->unit->ref));
}

static float measure(const Thinker *self, const SimTransition *transition, const SimTest *test)
{
    const Brains *brains = self->brains;
    const Mind *mind = self->mind;
    SimTeamMask enemies = team_enemies(brains->core, self->unit->team);
    switch (test->measure) {
    case SIM_MEASURE_TARGET_DISTANCE:
        return self->target.exists ? self->target.distance - self->target.edge : INFINITY;
    case SIM_MEASURE_POST_DISTANCE:
        return vec2_distance(self->position, thinker_post(self));
    case SIM_MEASURE_HEALTH:
        return health_of(brains, self->slot);
    case SIM_MEASURE_TARGET_HEALTH:
        return self->target.hitbox.slot ? health_of(brains, self->target.hitbox.slot) : 1;
    case SIM_MEASURE_TIME:
        return (float)(self->tick - mind->entered_at);
    case SIM_MEASURE_TIME_SINCE_HIT:
        return self->fighter->hit_at ? (float)(self->tick - self->fighter->hit_at) : INFINITY;
    case SIM_MEASURE_ALLIES:
        return (float)support_count(self, test, ~enemies);
    case SIM_MEASURE_ENEMIES:
        return (float)support_count(self, test, enemies);
    case SIM_MEASURE_CHANCE:
        return draw(self, transition,
                    transition->required & fact(SIM_FACT_HIT, true) ? self->fighter->hit_at
                                                                    : mind->entered_at);
    case SIM_MEASURE_CHANCE_PER_SECOND:
    default:
        return draw(self, transition, self->tick);
    }
}

static bool passes_tests(const Thinker *self, const SimTransition *transition)
{
    for (unsigned i = 0; i < transition->test_count; i++) {
        const SimTest *test = &transition->tests[i];
        float value = measure(self, transition, test);
        if (value < test->least || value > test->most) {
            return false;
        }
    }
    return true;
}

static const SimTransition *first_that_holds(const Thinker *self, uint32_t facts, unsigned first,
                                             unsigned count)
{
    const SimTransition *transition = &self->behaviour->brain.transitions[first];
    for (; count > 0; count--, transition++) {
        if ((facts & (transition->required | transition->forbidden)) == transition->required &&
            (transition->test_count == 0 || passes_tests(self, transition))) {
            return transition;
        }
    }
    return NULL;
}

/* One from any state that leads to where the unit is already keeps it there. */
static const SimTransition *next_transition(const Thinker *self, uint32_t facts)
{
    const SimBrainState *state = thinker_state(self);
    const SimTransition *any = first_that_holds(self, facts, 0, self->behaviour->brain.any_count);
    if (any) {
        return any->to == self->mind->state ? NULL : any;
    }
    return first_that_holds(self, facts, state->first_transition, state->transition_count);
}

static void enter(Thinker *self, const SimTransition *transition)
{
    Mind *mind = self->mind;
    mind->state = transition->to;
    mind->transition = (uint8_t)(transition - self->behaviour->brain.transitions);
    mind->entered_at = self->tick;
    mind_set(mind, MIND_DONE | MIND_BLOCKED, false);
}

/* An action that happens once must not be skipped by a transition that holds straight away. */
static bool owes_its_action(const Thinker *self)
{
    SimAction action = thinker_state(self)->action;
    return (action == SIM_ACTION_HEAL || action == SIM_ACTION_SUMMON) &&
           !mind_is(self->mind, MIND_DONE);
}

/* No state is entered twice in one decision, so a loop of transitions ends. */
void thinker_decide(Thinker *self)
{
    uint32_t facts = gather_facts(self);
    uint64_t entered = 0;
    while (!owes_its_action(self)) {
        const SimTransition *transition = next_transition(self, facts);
        if (!transition) {
            break;
        }
        if (entered >> transition->to & 1) {
            wake_within(self, 1);
            break;
        }
        entered |= (uint64_t)1 << transition->to;
        enter(self, transition);
        facts &= ~(fact(SIM_FACT_DONE, true) | fact(SIM_FACT_BLOCKED, true));
    }
    if (thinker_state(self)->restless) {
        wake_within(self, 1);
    }
    if (self->behaviour->brain.facts & ~facts & fact(SIM_FACT_READY, true)) {
        wake_by(self, self->fighter->ready_at);
    }
}
