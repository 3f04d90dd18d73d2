/*
 * Whom a unit is after. This is the same for every brain: its order and its stance say what it may
 * pick, and its brain only decides what to do about the target that it then has.
 */
#include "thinker.h"

/* How long after the last hit it still goes out of its way for the attacker. */
static const float RETALIATION_SECONDS = 5;
/* How far outside an attacker's range it withdraws. */
static const float WITHDRAWAL_MARGIN = 2;
/* How far ahead of its body a steered unit feels for an obstacle. */
static const float ARM_LENGTH = 0.6f;

void thinker_take_target(Thinker *self, SimSlot slot)
{
    Mind *mind = self->mind;
    *self->target_ref = self->core->units[slot].ref;
    thinker_measure_unit(self, slot, &self->target);
    mind->last_seen = self->target.hitbox.at;
    mind_set(mind,
             MIND_TARGET_HIDDEN | MIND_PROVOKED | MIND_ON_DETOUR | MIND_RETURNING |
                 MIND_RETREATING | MIND_GAVE_UP,
             false);
}

static void mark_last_seen(Thinker *self)
{
    if (self->brains->senses && *self->target_ref) {
        self->brains->senses[self->slot].mark = self->mind->last_seen;
    }
}

void thinker_drop_target(Thinker *self)
{
    mark_last_seen(self);
    *self->target_ref = 0;
    self->target = (Target){0};
    mind_set(self->mind, MIND_TARGET_HIDDEN | MIND_PROVOKED | MIND_ON_DETOUR, false);
    mind_set(self->mind, MIND_MUST_SCAN, true);
}

static void make_for_last_seen(Thinker *self)
{
    thinker_measure(self, (Hitbox){.at = self->mind->last_seen}, &self->target);
    self->target.in_range = false;
    mind_set(self->mind, MIND_TARGET_HIDDEN, true);
    mark_last_seen(self);
    wake_to_track(self, self->target.distance);
}

/* One that dies out of sight is still looked for, since the unit cannot know. */
static void track_target(Thinker *self, bool needs_line_of_sight)
{
    Brains *brains = self->brains;
    SimSlot slot = unit_if_alive(brains->core, *self->target_ref);
    if (slot && !thinker_may_target(self, slot, self->order->kind == ORDER(ATTACK))) {
        thinker_drop_target(self);
        return;
    }
    if (slot && thinker_team_sees(self, slot)) {
        thinker_measure_unit(self, slot, &self->target);
        const Target *target = &self->target;
        if (target->in_range || !needs_line_of_sight ||
            thinker_in_view(self, &target->hitbox, target->distance)) {
            self->mind->last_seen = target->hitbox.at;
            mind_set(self->mind, MIND_TARGET_HIDDEN, false);
            return;
        }
    }
    if (slot || (brains->defs->fog && mind_is(self->mind, MIND_TARGET_HIDDEN))) {
        make_for_last_seen(self);
    } else {
        thinker_drop_target(self);
    }
}

/* What cannot move goes back to its own choices, rather than wait for one that has passed. */
static bool can_carry_out_attack(const Thinker *self)
{
    return self->behaviour->armed && (self->target.in_range || self->type->speed > 0);
}

static bool is_passive(const Thinker *self)
{
    SimFights fights = self->behaviour->brain.fights;
    return fights == SIM_FIGHTS_WHEN_ORDERED ||
           (fights == SIM_FIGHTS_WITHOUT_PLAYER && unit_has_player(self->core, self->slot));
}

static void turn_on_blocker(Thinker *self)
{
    if (self->order->stance == SIM_STANCE_HOLD_FIRE || is_passive(self) ||
        mind_is(self->mind, MIND_TARGET_HIDDEN)) {
        return;
    }
    SimSlot blocker = blocker_find(self);
    if (blocker && blocker != self->target.hitbox.slot) {
        /* That stays the ordered target's, which fog may hide meanwhile. */
        Vec2 last_seen = self->mind->last_seen;
        thinker_take_target(self, blocker);
        self->mind->last_seen = last_seen;
    }
}

/* False if it has none, or is done with it and is after the unit that its order names again. */
static bool look_at_blocker(Thinker *self)
{
    if (!*self->target_ref || *self->target_ref == self->order->target) {
        return false;
    }
    if (blocker_remains(self)) {
        thinker_measure_unit(self, ref_slot(*self->target_ref), &self->target);
        wake_soon(self);
        return true;
    }
    *self->target_ref = self->order->target;
    blocker_note_headway(self);
    return false;
}

/* A building cannot have moved. That it has fallen, the unit learns once it is in range. */
static bool look_at_remembered_building(Thinker *self, SimSlot slot)
{
    const RememberedBuilding *building =
        team_recalls(self->brains->vision, self->unit->team, self->order->target);
    if (!building || building->in_sight) {
        return false;
    }
    float half_side = 0.5f * (float)self->core->defs->types[building->type].economy.footprint;
    *self->target_ref = building->ref;
    self->mind->last_seen = building->at;
    mind_set(self->mind, MIND_TARGET_HIDDEN, false);
    thinker_measure(self,
                    (Hitbox){.at = building->at, .slot = slot, .radius = half_side, .square = true},
                    &self->target);
    if (!slot && self->target.in_range) {
        thinker_drop_target(self);
    }
    return true;
}

static void look_at_ordered_target(Thinker *self)
{
    if (look_at_blocker(self)) {
        return;
    }
    SimSlot slot = unit_if_alive(self->core, self->order->target);
    if (look_at_remembered_building(self, slot)) {
        wake_later(self);
    } else if (*self->target_ref) {
        track_target(self, false);
    } else if (slot && thinker_may_target(self, slot, true) && thinker_team_sees(self, slot)) {
        thinker_take_target(self, slot);
        blocker_note_headway(self);
    }
    if (!*self->target_ref || !can_carry_out_attack(self)) {
        thinker_finish_order(self);
    } else {
        turn_on_blocker(self);
    }
}

static bool look_at_obstacle(Thinker *self, Vec2 point)
{
    int x = (int)floorf(point.x), y = (int)floorf(point.y);
    if (cell_kind(cells_at(&self->terrain->grid.map, x, y)) != CELL_OBSTACLE) {
        return false;
    }
    thinker_measure(self, hitbox_of_cell(cell_centre(x, y)), &self->target);
    wake_within(self, 1);
    return true;
}

static bool is_on_the_attack(const UnitOrder *order)
{
    return order->kind == ORDER(ATTACK_MOVE) || order->kind == ORDER(PATROL);
}

/* A radius of zero means that it may pick nothing. */
static ScanLimits limits_now(const Thinker *self)
{
    const SimBehaviour *behaviour = self->behaviour;
    const UnitOrder *order = self->order;
    ScanLimits limits = {.radius = self->stats->sight, .leash = -1};
    if (self->stick) {
        limits.radius = thinker_has_button(self) ? limits.radius : 0;
        limits.in_range = true;
    } else if (order->stance == SIM_STANCE_HOLD_FIRE || mind_is(self->mind, MIND_RETREATING) ||
               (is_passive(self) && !is_on_the_attack(order))) {
        limits.radius = 0;
    } else {
        if (order->kind == ORDER(MOVE) || order->kind == ORDER(FOLLOW) || order_is_work(order)) {
            limits.radius = float_min(behaviour->self_defence, self->stats->sight);
            limits.self_defence = true;
        } else if (order->stance == SIM_STANCE_DEFENSIVE) {
            limits.leash = behaviour->leash;
        }
        limits.in_range = order->kind == ORDER(HOLD) || order->stance == SIM_STANCE_HOLD_GROUND;
    }
    return limits;
}

static void head_home(Thinker *self, bool retreating)
{
    mind_set(self->mind, MIND_RETURNING, true);
    mind_set(self->mind, MIND_RETREATING, retreating);
}

/* The way round an obstacle may lead out of sight of a target that has not moved. */
static bool is_on_a_detour(const Thinker *self, const Body *target)
{
    const Body *body = &self->crowd->bodies[self->slot];
    if (!body_mode_stands(target->posture)) {
        return false;
    }
    return mind_is(self->mind, MIND_ON_DETOUR) ||
           (vec2_dot(body->velocity, vec2_sub(target->position, body->position)) < 0 &&
            !grid_can_walk(thinker_grid(self), body->position, target->position, body->radius));
}

static bool is_out_of_sight(Thinker *self)
{
    const Body *target = &self->crowd->bodies[ref_slot(*self->target_ref)];
    float limit = self->stats->lose_sight + self->target.edge + DISTANCE_TOLERANCE;
    bool far = vec2_distance_squared(self->position, target->position) > limit * limit;
    mind_set(self->mind, MIND_ON_DETOUR, far && is_on_a_detour(self, target));
    return far && !mind_is(self->mind, MIND_PROVOKED | MIND_ON_DETOUR);
}

static bool has_lost_target(Thinker *self, const ScanLimits *limits)
{
    const Target *target = &self->target;
    bool hidden = mind_is(self->mind, MIND_TARGET_HIDDEN);
    if (limits->radius == 0 || (limits->in_range && !target->in_range) ||
        (hidden && !thinker_can_reach(self, &target->hitbox))) {
        return true;
    }
    if (limits->self_defence) {
        return target->distance - target->edge > limits->radius + DISTANCE_TOLERANCE;
    }
    return !(hidden && self->core->defs->fog) && is_out_of_sight(self);
}

/* Against an attacker that it could not otherwise answer, a leash stretches to twice its length. */
static void check_leash(Thinker *self, float leash)
{
    float length = mind_is(self->mind, MIND_PROVOKED) ? 2 * leash : leash;
    float slack = length - vec2_distance(self->position, thinker_post(self));
    if (slack > 0) {
        travel_keep_within(self->brains->travel, self->slot, thinker_post(self), length);
        wake_before_closing(self, slack, self->stats->speed);
    } else {
        thinker_drop_target(self);
        head_home(self, true);
        mind_set(self->mind, MIND_GAVE_UP, true);
    }
}

static void review_target(Thinker *self, const ScanLimits *limits)
{
    Mind *mind = self->mind;
    if (mind_is(mind, MIND_PROVOKED) &&
        self->tick - self->fighter->hit_at > ticks_in(self->core, RETALIATION_SECONDS)) {
        mind_set(mind, MIND_PROVOKED, false);
    }
    track_target(self, !self->core->defs->fog && !self->behaviour->keeps_target &&
                           !mind_is(mind, MIND_PROVOKED));
    if (self->target.exists && has_lost_target(self, limits)) {
        thinker_drop_target(self);
    }
    if (self->target.exists && !self->target.in_range && limits->leash >= 0) {
        check_leash(self, limits->leash);
    }
}

/*
 * Scans keep their beat, which spreads them over ticks, however many a unit sleeps through. Only in
 * a fight does it count from its swings and the hits that it takes, since it is awake for those.
 */
static bool scan_is_due(Thinker *self, const ScanLimits *limits)
{
    Mind *mind = self->mind;
    uint32_t interval = self->behaviour->scan_interval;
    self->scans = true;
    if (limits->self_defence) {
        /* It could walk right through so small a circle between two beats. */
        wake_within(self, ticks_to_next_search(self, limits->radius, ticks_in(self->core, 0.13f)));
    }
    bool startled =
        self->fighter->was_hit && !(self->target.in_range && match_is_huge(self->brains));
    if (self->target.in_range && (self->tick >= self->fighter->ready_at || startled)) {
        mind->scan_at = self->tick;
    }
    if (self->tick < mind->scan_at) {
        return limits->self_defence || mind_is(mind, MIND_MUST_SCAN) || startled || self->stick;
    }
    uint32_t late = self->tick - mind->scan_at;
    mind->scan_at = self->tick + interval - (late < interval ? late : late % interval);
    return true;
}

/* Crowded away from the best target, it takes the best in range for as long as there is one. */
static SimSlot fallback_target(Thinker *self, const ScanLimits *limits)
{
    const Target *target = &self->target;
    bool crowded = target->in_range ? mind_is(self->mind, MIND_FALLBACK_TARGET)
                                    : mind_is(self->mind, MIND_BLOCKED) ||
                                          travel_is_slowed(self->brains->travel, self->slot, 0.1f);
    SimSlot slot = 0;
    bool picks_nearest = self->behaviour->targeting == SIM_TARGETING_NEAREST &&
                         self->behaviour->spread == 0 && !self->behaviour->keeps_target;
    if (target->exists && crowded && !picks_nearest) {
        ScanLimits near = *limits;
        near.in_range = true;
        near.radius = float_min(limits->radius, target->range);
        slot = thinker_scan(self, &near);
    }
    mind_set(self->mind, MIND_FALLBACK_TARGET, slot != 0);
    return slot;
}

static void scan_for_target(Thinker *self, const ScanLimits *limits)
{
    /* On the move, a chase is measured from where it begins. */
    if (!self->target.exists && self->order->kind != ORDER_NONE &&
        !mind_is(self->mind, MIND_RETURNING) && !self->stick) {
        self->mind->post = self->position;
    }
    SimSlot had = self->target.hitbox.slot, best = fallback_target(self, limits);
    best = best ? best : thinker_scan(self, limits);
    if (best && best != had) {
        thinker_take_target(self, best);
    } else if (had && !best) {
        thinker_drop_target(self);
    }
    mind_set(self->mind, MIND_MUST_SCAN, false);
    self->has_scanned = true;
}

static void withdraw_from(Thinker *self, const Target *attacker)
{
    const CellMap *map = &thinker_grid(self)->map;
    float range = unit_stats(self->brains->stats, attacker->hitbox.slot)->weapon.range;
    Vec2 away = vec2_direction(vec2_sub(self->position, attacker->hitbox.at), vec2(1, 0));
    Vec2 place = vec2_add_scaled(self->position, away,
                                 float_max(range - attacker->distance, 0) + WITHDRAWAL_MARGIN);
    self->mind->post = vec2(float_clamp(place.x, 0.5f, (float)map->width - 0.5f),
                            float_clamp(place.y, 0.5f, (float)map->height - 0.5f));
    head_home(self, true);
}

static bool may_answer(const Thinker *self, SimSlot attacker)
{
    const UnitOrder *order = self->order;
    return attacker && thinker_may_target(self, attacker, false) &&
           order->stance <= SIM_STANCE_DEFENSIVE &&
           (self->type->speed > 0 || self->behaviour->cone > -1) && !self->stick &&
           (is_on_the_attack(order) || (order->kind == ORDER_NONE && !is_passive(self)));
}

static bool can_get_at_attacker(const Thinker *self, const Target *attacker, float leash)
{
    return thinker_can_reach(self, &attacker->hitbox) &&
           (self->behaviour->gait != SIM_GAIT_WALK || thinker_has_straight_way(self, attacker) ||
            thinker_walk_length(self, attacker, leash) < INFINITY);
}

/* Shot by something that no scan offers, it goes for it or else gets out of its range. */
static void answer_attacker(Thinker *self)
{
    SimSlot slot = unit_if_alive(self->core, self->fighter->attacker);
    if (!may_answer(self, slot) || thinker_sees_as_doomed(self, slot)) {
        return;
    }
    Target attacker;
    thinker_measure_unit(self, slot, &attacker);
    float walk = vec2_distance(self->mind->post, attacker.hitbox.at) - attacker.range;
    bool defensive = self->order->stance == SIM_STANCE_DEFENSIVE;
    float leash = defensive ? 2 * self->behaviour->leash : -1;
    if (attacker.in_range ||
        ((!defensive || walk < leash) && can_get_at_attacker(self, &attacker, leash))) {
        thinker_take_target(self, slot);
        mind_set(self->mind, MIND_PROVOKED,
                 !defensive || walk > self->behaviour->leash ||
                     !thinker_has_straight_way(self, &attacker));
        track_target(self, false);
    } else if (self->order->kind == ORDER_NONE && !self->target.exists) {
        withdraw_from(self, &attacker);
    }
}

/* A unit that turns defensive defends the place where it stands. */
static void tie_leash(Thinker *self)
{
    bool defensive = self->order->stance == SIM_STANCE_DEFENSIVE;
    if (defensive && !mind_is(self->mind, MIND_LEASHED) && !self->stick) {
        self->mind->post = self->position;
    }
    mind_set(self->mind, MIND_LEASHED, defensive);
}

static void choose_own_target(Thinker *self)
{
    tie_leash(self);
    ScanLimits limits = limits_now(self);
    bool had_target = *self->target_ref != 0;
    if (had_target) {
        review_target(self, &limits);
    }
    if (limits.radius > 0 && !mind_is(self->mind, MIND_RETREATING) && scan_is_due(self, &limits)) {
        scan_for_target(self, &limits);
        pace_scans(self, limits.radius);
    }
    bool answers = self->fighter->was_hit && self->behaviour->retaliates;
    if (self->target.exists) {
        if (answers && target_is_harmless(self, &self->target)) {
            answer_attacker(self);
        }
        return;
    }
    if (had_target && limits.leash >= 0 && self->order->kind == ORDER_NONE) {
        mind_set(self->mind, MIND_RETURNING, true);
    }
    if (answers) {
        answer_attacker(self);
    }
    if (thinker_has_button(self)) {
        Vec2 facing = facing_of(self->brains, self->slot);
        look_at_obstacle(self,
                         vec2_add_scaled(self->position, facing, self->type->radius + ARM_LENGTH));
    }
}

void thinker_look(Thinker *self)
{
    self->target = (Target){0};
    if (self->order->kind == ORDER(ATTACK)) {
        look_at_ordered_target(self);
    } else if (self->order->kind == ORDER(ATTACK_CELL)) {
        if (!look_at_obstacle(self, self->order->point) || !can_carry_out_attack(self)) {
            thinker_finish_order(self);
        }
    } else if (thinker_state(self)->action == SIM_ACTION_BREACH) {
        if (*self->target_ref) {
            track_target(self, false);
        }
    } else if (self->behaviour->watches) {
        choose_own_target(self);
    } else if (*self->target_ref) {
        thinker_drop_target(self);
    }
}

/*
 * One that is free to close in wakes before its target can be in range, so that it swings at the
 * first chance. One that a crowd holds up would be woken every tick that way, and is not.
 */
void thinker_watch_range(Thinker *self)
{
    const Target *target = &self->target;
    if (!target->hitbox.slot) {
        return;
    }
    uint8_t posture = self->crowd->bodies[target->hitbox.slot].posture;
    bool moving = !body_mode_stands(posture);
    if (!target->in_range && !self->held_up) {
        bool busy = !moving && !body_mode_gives_way(posture);
        float speed = self->stats->speed;
        speed += busy ? 0 : unit_stats(self->brains->stats, target->hitbox.slot)->expected_speed;
        wake_before_meeting(self, target->distance - target->range, speed);
    }
    if (moving && (target->in_range || self->held_up || self->core->defs->fog)) {
        wake_to_track(self, target->distance);
    }
    wake_to_review(self);
}
