/* Counting, seeking and healing other units. */
#include "search.h"

/* How far `seek` looks. Unlike a hunt for enemies, it may have to sift a whole army. */
static const float SEEK_RADIUS = 64;
/* In a large match, a hunter with this far to walk in a straight line looks at few of its polls. */
static const float LONG_LEG = 128;

enum {
    POLLS_A_LOOK = 4
};

typedef struct Candidates {
    const Thinker *self;
    SimTypeId type;
    UnitSearch *search; /* of a seek or a hunt */
    SimSlot best;
    float best_cost;
    uint32_t count, enough;
} Candidates;

static bool is_wanted(const Candidates *candidates, SimSlot slot)
{
    return thinker_wants_type(candidates->self, candidates->type, slot);
}

static bool is_in_view(const Thinker *self, SimSlot slot, float distance_squared)
{
    float distance = sqrtf(distance_squared);
    if (!thinker_notices(self, slot)) {
        return false;
    }
    if (grid_open_radius(thinker_grid(self), self->position) > distance) {
        return true; /* without fetching the other's body */
    }
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, slot);
    return thinker_in_view(self, &hitbox, distance);
}

static void offer(Candidates *candidates, SimSlot slot, float cost)
{
    uint64_t random = hash_mix(candidates->self->core->defs->seed, candidates->self->slot);
    if (!candidates->best || cost < candidates->best_cost ||
        (cost == candidates->best_cost &&
         hash_mix(random, slot) < hash_mix(random, candidates->best))) {
        candidates->best = slot;
        candidates->best_cost = cost;
    }
}

static void visit_candidates(Candidates *candidates, float radius, SimTeamMask teams,
                             CrowdVisitor *visit)
{
    const Thinker *self = candidates->self;
    const SlotSet *of_type =
        candidates->type == SIM_ANY_TYPE ? NULL : &self->brains->stats->of_type[candidates->type];
    if (!of_type || !are_few_for_a_search(of_type->count, radius)) {
        crowd_search(self->crowd, (CrowdSearch){self->position, radius, teams}, visit, candidates);
        return;
    }
    float limit = radius * radius;
    EACH_IN_SET (unit, of_type) {
        float squared =
            vec2_distance_squared(self->crowd->bodies[unit.slot].position, self->position);
        if (teams & sim_team_bit(self->core->units[unit.slot].team) && squared <= limit) {
            limit = visit(candidates, unit.slot, squared, limit);
        }
    }
}

static SimTeamMask friends_of(const Thinker *self)
{
    return self->core->defs->teams[self->unit->team].friends;
}

static float count_one(void *context, SimSlot slot, float distance_squared, float limit)
{
    Candidates *candidates = context;
    candidates->count += slot != candidates->self->slot && is_wanted(candidates, slot) &&
                         is_in_view(candidates->self, slot, distance_squared);
    return candidates->count < candidates->enough ? limit : -1;
}

uint32_t support_count(const Thinker *self, const SimTest *test, SimTeamMask teams)
{
    float decisive = (float)(test->most < INFINITY ? test->most : test->least);
    Candidates candidates = {.self = self,
                             .type = test->type,
                             .enough = (uint32_t)float_clamp(decisive, 0, SIM_MAX_UNITS) + 1};
    visit_candidates(&candidates, test->within, teams, count_one);
    return candidates.count;
}

static float find_nearest(void *context, SimSlot slot, float distance_squared, float limit)
{
    Candidates *candidates = context;
    const Thinker *self = candidates->self;
    if (slot == self->slot || !search_admits(candidates->search, slot)) {
        return limit;
    }
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, slot);
    if (!thinker_can_reach(self, &hitbox)) {
        return limit;
    }
    offer(candidates, slot, distance_squared);
    return distance_squared;
}

static float find_nearest_in_view(void *context, SimSlot slot, float distance_squared, float limit)
{
    Candidates *candidates = context;
    if (!is_wanted(candidates, slot) || !is_in_view(candidates->self, slot, distance_squared)) {
        return limit;
    }
    offer(candidates, slot, distance_squared);
    return distance_squared;
}

SimSlot support_nearest_enemy(const Thinker *self, float radius)
{
    Candidates candidates = {.self = self, .type = SIM_ANY_TYPE};
    visit_candidates(&candidates, radius, team_enemies(self->core, self->unit->team),
                     find_nearest_in_view);
    return candidates.best;
}

/* In a large match, those of a region who have found nobody look again together, and so share it.
 */
static uint32_t ticks_since_retry(const Thinker *self, const UnitSearch *search, uint32_t interval)
{
    uint32_t beat = (uint32_t)(hash_mix(0, search->key.region) % interval);
    return match_is_large(self->brains) ? (self->tick + beat) % interval : 0;
}

static void approach_nearest(Thinker *self, float radius, SimTeamMask teams)
{
    UnitSearch search;
    search_init(&search, self, teams, thinker_state(self)->type, true);
    Candidates candidates = {.self = self, .search = &search};
    uint32_t interval = ticks_in(self->core, 0.5f);
    uint32_t waited = ticks_since_retry(self, &search, interval);
    if (self->type->speed > 0 && (waited == 0 || !mind_is(self->mind, MIND_BLOCKED))) {
        search_run(&search, radius, find_nearest, &candidates);
    }
    if (!candidates.best) {
        gait_halt(self, false);
        thinker_report(self, false, true);
        wake_within(self, interval - waited);
        return;
    }
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, candidates.best);
    float distance = sqrtf(candidates.best_cost);
    float touch = hitbox_touch_distance(&hitbox, self->position, distance, self->type->radius);
    float near = float_max(thinker_state(self)->distance, touch);
    bool there = distance <= near && thinker_in_view(self, &hitbox, distance);
    if (there) {
        gait_wait(self);
    } else {
        gait_chase(self, hitbox.at, distance > near ? near : touch);
    }
    thinker_report(self, there, false);
    wake_to_track(self, distance);
}

void support_seek(Thinker *self)
{
    approach_nearest(self, SEEK_RADIUS, friends_of(self));
}

/* All look during the same poll, so that no shared search is made during the others. */
static bool can_walk_on(const Thinker *self)
{
    Vec2 corner;
    return match_is_large(self->brains) && self->tick != self->mind->entered_at &&
           self->tick / self->brains->poll_interval % POLLS_A_LOOK != 0 &&
           travel_route(self->brains->travel, self->slot, &corner, 1) &&
           vec2_distance(self->position, corner) >
               LONG_LEG + self->stats->speed * (float)self->brains->poll_interval;
}

void support_hunt(Thinker *self)
{
    if (can_walk_on(self)) {
        wake_to_poll(self);
        return;
    }
    approach_nearest(self, 2 * MAP_MAX_SIDE, team_enemies(self->core, self->unit->team));
}

static float find_most_hurt(void *context, SimSlot slot, float distance_squared, float limit)
{
    Candidates *candidates = context;
    const Brains *brains = candidates->self->brains;
    int32_t hp = brains->core->units[slot].hp, full = unit_stats(brains->stats, slot)->hp;
    if (hp < full && is_wanted(candidates, slot) &&
        is_in_view(candidates->self, slot, distance_squared)) {
        offer(candidates, slot, (float)hp / (float)full);
    }
    return limit;
}

void support_heal(Thinker *self)
{
    const SimBrainState *state = thinker_state(self);
    Candidates candidates = {.self = self, .type = state->type};
    visit_candidates(&candidates, state->distance, friends_of(self), find_most_hurt);
    if (candidates.best) {
        ARRAY_PUSH(&self->buffer->intents,
                   (Intent){INTENT_HEAL, self->slot, candidates.best, .amount = state->amount});
    }
    mind_set(self->mind, MIND_BLOCKED, !candidates.best);
}
