/* The `if` of a transition, a step, a hook or an ability. */
#include "thinker.h"

/* To a brain, any other order is a move: it obeys, and the order says what to do. */
static const uint8_t ORDER_FACTS[SIM_COMMAND_KIND_COUNT + 1] = {
    [ORDER_NONE] = SIM_FACT_ORDER_NONE,           [ORDER(ATTACK_MOVE)] = SIM_FACT_ORDER_ATTACK_MOVE,
    [ORDER(PATROL)] = SIM_FACT_ORDER_PATROL,      [ORDER(ATTACK)] = SIM_FACT_ORDER_ATTACK,
    [ORDER(ATTACK_CELL)] = SIM_FACT_ORDER_ATTACK, [ORDER(FOLLOW)] = SIM_FACT_ORDER_FOLLOW,
    [ORDER(HOLD)] = SIM_FACT_ORDER_HOLD,
};

uint32_t thinker_facts(const Thinker *self)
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
    if (order_is_work(self->order)) {
        facts |= job_facts(self);
    }
    if (self->behaviour->brain.facts & fact(SIM_FACT_PLAYER, true)) {
        facts |= fact(SIM_FACT_PLAYER, unit_has_player(self->core, self->slot));
    }
    return facts;
}

RuleContext thinker_context(const Thinker *self)
{
    SimSlot other = self->target.hitbox.slot;
    other = other ? other : unit_if_alive(self->core, self->fighter->attacker);
    RuleContext context =
        context_of(party_of(self->crowd, self->slot), party_of(self->crowd, other));
    context.draw = self->unit->ref | 0x80000000u;
    return context;
}

/* One judging of a condition. */
typedef struct Judging {
    const Brains *brains;
    const Thinker *self;             /* NULL if $self is no unit */
    const SimTransition *transition; /* if it is one's, and then there is no context yet */
    const RuleContext *context;
    uint32_t work;
} Judging;

/* The same however often the unit thinks, until `occasion` changes. */
static float draw(const Thinker *self, const SimTransition *transition, uint32_t occasion)
{
    uint64_t purpose = RANDOM_CHANCE + (transition - self->behaviour->brain.transitions);
    return hash_fraction(
        hash_mix(hash_mix(self->core->defs->seed, occasion), purpose << 32 | self->unit->ref));
}

static float chance(const Judging *judging)
{
    const Thinker *self = judging->self;
    const SimTransition *transition = judging->transition;
    if (!transition) {
        return hash_fraction(
            random_bits(judging->brains->core, judging->context->draw, RANDOM_RULE));
    }
    bool per_hit = transition->condition.required & fact(SIM_FACT_HIT, true);
    return draw(self, transition, per_hit ? self->fighter->hit_at : self->mind->entered_at);
}

/* A bound of "$sight" or "$range" was compiled from the type, and moves with the unit's own. */
static float change_of(const Thinker *self, SimStat stat)
{
    return stat == SIM_STAT_SIGHT   ? self->stats->sight - self->behaviour->sight
           : stat == SIM_STAT_RANGE ? self->stats->weapon.range - self->behaviour->weapon.range
                                    : 0;
}

static uint32_t count_in_view(const Thinker *self, SimTest test, SimTeamMask teams)
{
    test.within += change_of(self, test.follows);
    return support_count(self, &test, teams);
}

static float measure_unit(const Judging *judging, const SimTest *test)
{
    const Thinker *self = judging->self;
    const Stats *stats = self->brains->stats;
    switch (test->measure) {
    case SIM_MEASURE_TARGET_DISTANCE:
        return self->target.exists
                   ? self->target.distance - self->target.edge - change_of(self, test->follows)
                   : INFINITY;
    case SIM_MEASURE_POST_DISTANCE:
        return vec2_distance(self->position, thinker_post(self)) - change_of(self, test->follows);
    case SIM_MEASURE_HEALTH:
        return unit_health(stats, self->slot);
    case SIM_MEASURE_TARGET_HEALTH:
        return self->target.hitbox.slot ? unit_health(stats, self->target.hitbox.slot) : 1;
    case SIM_MEASURE_TIME:
        return (float)(self->tick - self->mind->entered_at);
    case SIM_MEASURE_TIME_SINCE_HIT:
        return self->fighter->hit_at ? (float)(self->tick - self->fighter->hit_at) : INFINITY;
    case SIM_MEASURE_ALLIES:
        return (float)count_in_view(self, *test, self->core->defs->teams[self->unit->team].friends);
    case SIM_MEASURE_ENEMIES:
        return (float)count_in_view(self, *test, team_enemies(self->core, self->unit->team));
    case SIM_MEASURE_HEARD:
        return (float)(self->brains->senses[self->slot].heard >> test->index & 1);
    case SIM_MEASURE_CAN_CAST:
        return thinker_check_cast(self, (SimAbilityId)test->index, NULL) == SIM_ACCEPTED;
    case SIM_MEASURE_CHANCE_PER_SECOND:
    default:
        return draw(self, judging->transition, self->tick);
    }
}

static double measure_in_context(Judging *judging, const SimTest *test, const RuleContext *context)
{
    const Crowd *crowd = judging->brains->crowd;
    switch (test->measure) {
    case SIM_MEASURE_VAR:
        return var_value(crowd->stats, test->index,
                         test->of ? context_holder(crowd->core, context, test->of)
                                  : (Holder){.team = test->team});
    case SIM_MEASURE_FOUND: {
        double decisive = test->most < INFINITY ? test->most : test->least;
        uint32_t enough = (uint32_t)float_clamp((float)decisive, 0, SIM_MAX_UNITS) + 2;
        return filter_count(crowd, test->filter, context, enough, &judging->work);
    }
    default:
        return filter_meets(crowd, test->filter, context,
                            test->measure == SIM_MEASURE_SELF ? &context->self : &context->other);
    }
}

static double measure(Judging *judging, const SimTest *test)
{
    if (test->measure == SIM_MEASURE_CHANCE) {
        return chance(judging);
    }
    if (test->measure != SIM_MEASURE_VAR && !test->filter) {
        return judging->self ? measure_unit(judging, test) : 0;
    }
    if (judging->context) {
        return measure_in_context(judging, test, judging->context);
    }
    RuleContext context = thinker_context(judging->self);
    return measure_in_context(judging, test, &context);
}

static bool passes_tests(Judging *judging, const SimCondition *condition)
{
    for (uint32_t i = 0; i < condition->tests.count; i++) {
        const SimTest *test = &condition->tests.items[i];
        double value = measure(judging, test);
        if (value < test->least || value > test->most) {
            return false;
        }
    }
    return true;
}

bool thinker_passes_tests(const Thinker *self, const SimTransition *transition)
{
    return passes_tests(&(Judging){self->brains, self, .transition = transition},
                        &transition->condition);
}

/* How long a test will give the same answer. */
typedef struct Outlook {
    bool known; /* or else it has to be polled */
    bool holds;
    uint32_t ticks;
} Outlook;

enum {
    NOT_BY_ITSELF = UINT16_MAX, /* whatever changes the answer also wakes the unit */
    DRAWS_FORESEEN = 32
};

static float top_speed_of(const Thinker *self, SimSlot slot)
{
    const Grid *grid = body_grid(self->crowd, &self->crowd->bodies[slot]);
    return unit_stats(self->brains->stats, slot)->expected_speed * float_max(grid->most_speed, 1);
}

/* Others can push it faster than it walks, so it never sleeps for long. */
static uint32_t ticks_to_cross(const Thinker *self, const SimTest *test, double value, float speed)
{
    float gap = float_min((float)fabs(value - test->least), (float)fabs(value - test->most));
    float ticks = float_min(gap / float_max(speed, 1e-3f), (float)ticks_in(self->core, 0.5f));
    return u32_max((uint32_t)ticks, (self->brains->poll_interval + 3) / 4);
}

static uint32_t ticks_to_pass(const SimTest *test, double ticks)
{
    if (ticks > test->most) {
        return NOT_BY_ITSELF;
    }
    double left = ticks < test->least ? ceil(test->least - ticks) : floor(test->most - ticks) + 1;
    return left == INFINITY ? NOT_BY_ITSELF : (uint32_t)float_min((float)left, NOT_BY_ITSELF - 1);
}

static uint32_t ticks_to_other_draw(const Judging *judging, const SimTest *test, bool holds)
{
    const Thinker *self = judging->self;
    uint32_t ticks = 1, tick = self->tick;
    /* It wakes for its next scan anyway. */
    uint32_t end = u32_min(tick + DRAWS_FORESEEN, self->scans ? self->mind->scan_at : UINT32_MAX);
    while (tick + ticks < end &&
           (draw(self, judging->transition, tick + ticks) <= test->most) == holds) {
        ticks++;
    }
    return ticks;
}

static Outlook outlook_of(Judging *judging, const SimTest *test)
{
    const uint32_t foreseeable =
        1u << SIM_MEASURE_TARGET_DISTANCE | 1u << SIM_MEASURE_POST_DISTANCE |
        1u << SIM_MEASURE_HEALTH | 1u << SIM_MEASURE_TIME | 1u << SIM_MEASURE_TIME_SINCE_HIT |
        1u << SIM_MEASURE_CHANCE | 1u << SIM_MEASURE_CHANCE_PER_SECOND | 1u << SIM_MEASURE_HEARD;
    if (!(foreseeable >> test->measure & 1)) {
        return (Outlook){0};
    }
    const Thinker *self = judging->self;
    double value = measure(judging, test);
    Outlook outlook = {true, value >= test->least && value <= test->most, NOT_BY_ITSELF};
    if (test->measure == SIM_MEASURE_CHANCE_PER_SECOND) {
        outlook.ticks = ticks_to_other_draw(judging, test, outlook.holds);
    } else if (test->measure == SIM_MEASURE_HEARD) {
        outlook.ticks = value > 0 ? 1 : NOT_BY_ITSELF;
    } else if (value == INFINITY) {
        return outlook;
    } else if (test->measure == SIM_MEASURE_TIME || test->measure == SIM_MEASURE_TIME_SINCE_HIT) {
        outlook.ticks = ticks_to_pass(test, value);
    } else if (test->measure == SIM_MEASURE_POST_DISTANCE) {
        outlook.ticks = ticks_to_cross(self, test, value, top_speed_of(self, self->slot));
    } else if (test->measure == SIM_MEASURE_TARGET_DISTANCE) {
        SimSlot other = self->target.hitbox.slot;
        float speed = top_speed_of(self, self->slot) + (other ? top_speed_of(self, other) : 0);
        outlook.ticks = ticks_to_cross(self, test, value, speed);
    }
    return outlook;
}

/* While one test is sure to fail, the others do not matter. */
void thinker_watch_tests(Thinker *self, const SimTransition *transition)
{
    Judging judging = {self->brains, self, .transition = transition};
    uint32_t failing = 0, holding = NOT_BY_ITSELF;
    bool polls = false;
    for (uint32_t i = 0; i < transition->condition.tests.count; i++) {
        Outlook outlook = outlook_of(&judging, &transition->condition.tests.items[i]);
        polls |= !outlook.known;
        failing = outlook.holds ? failing : u32_max(failing, outlook.ticks);
        holding = outlook.holds ? u32_min(holding, outlook.ticks) : holding;
    }
    if ((failing ? failing : holding) < NOT_BY_ITSELF) {
        wake_within(self, failing ? failing : holding);
    }
    if (polls && !failing) {
        wake_to_poll(self);
    }
}

static bool holds(Judging *judging, const SimCondition *condition)
{
    const Thinker *self = judging->self;
    uint32_t facts = fact(SIM_FACT_ORDER_NONE, true) | fact(SIM_FACT_FIRST_STANCE, true);
    if (self && (condition->required | condition->forbidden)) {
        facts =
            thinker_facts(self) | fact(SIM_FACT_PLAYER, unit_has_player(self->core, self->slot));
    }
    return facts_allow(condition, facts) && passes_tests(judging, condition);
}

bool condition_holds(Brains *brains, const SimCondition *condition, const RuleContext *context,
                     uint32_t *work)
{
    SimSlot slot = party_slot(brains->core, &context->self);
    Thinker self = thinker_with_target(brains, slot);
    Judging judging = {brains, slot ? &self : NULL, .context = context};
    bool result = holds(&judging, condition);
    *work += judging.work;
    return result;
}

RuleContext cast_context(const Crowd *crowd, SimSlot slot, const Cast *cast)
{
    SimSlot target = unit_if_alive(crowd->core, cast->target);
    RuleContext context = context_of(party_of(crowd, slot), party_of(crowd, target));
    SimAim aim = crowd->defs->language.abilities.items[cast->ability].aim;
    context.point = target ? context.other.at : aim == SIM_AIM_POINT ? cast->point : context.point;
    context.seat = context.seat ? context.seat : cast->seat;
    context.draw = context.self.who.ref | 0x80000000u;
    return context;
}

SimRefusal thinker_check_cast(const Thinker *self, SimAbilityId id, const Cast *cast)
{
    if (!sim_id_list_has(self->type->abilities, id) || self->stats->disables & SIM_DISABLE_CAST) {
        return SIM_REFUSED_UNABLE;
    }
    const SimAbility *ability = &self->core->defs->language.abilities.items[id];
    if (self->tick < ability_ready_at(self->brains->stats, self->slot, ability)) {
        return SIM_REFUSED_NOT_READY;
    }
    RuleContext context =
        cast ? cast_context(self->crowd, self->slot, cast) : thinker_context(self);
    if (!holds(&(Judging){self->brains, self, .context = &context}, &ability->condition)) {
        return SIM_REFUSED_UNABLE;
    }
    return ability_lack(self->brains->stats, ability,
                        (Holder){self->slot, context.seat_team, context.seat})
        .refusal;
}

SimRefusal brain_check_cast(Brains *brains, SimSlot slot, SimAbilityId ability, const Cast *cast)
{
    Thinker self = thinker_with_target(brains, slot);
    return thinker_check_cast(&self, ability, cast);
}
