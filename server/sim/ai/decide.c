/* The interpreter of transitions. */
#include "thinker.h"

static const SimTransition *first_that_holds(const Thinker *self, uint32_t facts, unsigned first,
                                             unsigned count)
{
    const SimTransition *transition = &self->behaviour->brain.transitions[first];
    for (; count > 0; count--, transition++) {
        if (facts_allow(&transition->condition, facts) &&
            (transition->condition.tests.count == 0 || thinker_passes_tests(self, transition))) {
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

static void run_steps(Thinker *self)
{
    if (mind_is(self->mind, MIND_OWES_STEPS)) {
        mind_set(self->mind, MIND_OWES_STEPS, false);
        ARRAY_PUSH(&self->buffer->intents,
                   (Intent){INTENT_ENTER, self->slot, .subject = self->mind->state});
    }
}

static void enter(Thinker *self, const SimTransition *transition)
{
    const SimBrain *brain = &self->behaviour->brain;
    mind_enter(self->mind, brain, transition->to, (uint8_t)(transition - brain->transitions),
               self->tick);
    run_steps(self);
}

/* An action that happens once must not be skipped by a transition that holds straight away. */
static bool owes_its_action(const Thinker *self)
{
    SimAction action = thinker_state(self)->action;
    return (action == SIM_ACTION_HEAL || action == SIM_ACTION_SUMMON) &&
           !mind_is(self->mind, MIND_DONE);
}

/* A change of a fact wakes it anyway, but for `hit`, which holds for one thought only. */
static void watch(Thinker *self, uint32_t facts, unsigned first, unsigned count)
{
    const uint32_t hit = fact(SIM_FACT_HIT, true);
    const SimTransition *transition = &self->behaviour->brain.transitions[first];
    for (; count > 0; count--, transition++) {
        if (transition->condition.forbidden & facts & hit) {
            wake_within(self, 1);
        } else if (facts_allow(&transition->condition, facts & ~hit)) {
            thinker_watch_tests(self, transition);
        }
    }
}

/* No state is entered twice in one decision, so a loop of transitions ends. */
void thinker_decide(Thinker *self)
{
    uint32_t facts = thinker_facts(self);
    uint64_t entered = 0;
    run_steps(self);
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
        watch(self, facts, 0, self->behaviour->brain.any_count);
        watch(self, facts, thinker_state(self)->first_transition,
              thinker_state(self)->transition_count);
    }
    if (self->behaviour->brain.facts & ~facts & fact(SIM_FACT_READY, true)) {
        wake_by(self, self->fighter->ready_at);
    }
}
