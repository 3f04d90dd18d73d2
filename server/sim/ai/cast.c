/*
 * Casting: walking into range, standing for the cast time, and choosing to cast. It comes before
 * the brain, and leaves the unit's orders as they are unless it is one of them.
 */
#include "thinker.h"

#include "common/sort.h"

static const SimAbility *ability_of(const Thinker *self, SimAbilityId ability)
{
    return &self->core->defs->language.abilities.items[ability];
}

static bool suits(const Thinker *self, const SimAbility *ability, const RuleContext *context,
                  SimSlot slot)
{
    return slot && thinker_team_sees(self, slot) &&
           filter_meets_unit(self->crowd, ability->targets, context, slot);
}

/* Where it has to get to, and how near. */
static Target aim_of(const Thinker *self, const Cast *cast)
{
    const SimAbility *ability = ability_of(self, cast->ability);
    SimSlot slot = unit_if_alive(self->core, cast->target);
    Target aim = {.hitbox = slot ? hitbox_of_unit(self->brains->combat, slot)
                                 : (Hitbox){.at = cast->point}};
    aim.distance = vec2_distance(self->position, aim.hitbox.at);
    aim.range = float_max(ability->range, hitbox_touch_distance(&aim.hitbox, self->position,
                                                                aim.distance, self->type->radius));
    aim.in_range = ability->aim == SIM_AIM_NONE || ability->range == INFINITY ||
                   (aim.distance <= aim.range + DISTANCE_TOLERANCE &&
                    (!slot || thinker_in_view(self, &aim.hitbox, aim.distance)));
    return aim;
}

typedef struct TargetChoice {
    const Thinker *self;
    const SimAbility *ability;
    RuleContext context;
    Cast cast;
    const Vec2 *near; /* a player's aim, or NULL for the filter's own order */
    bool may_walk;
    uint64_t best;
} TargetChoice;

static float consider(void *data, SimSlot slot, float distance_squared, float limit)
{
    TargetChoice *choice = data;
    const Thinker *self = choice->self;
    const SimFilter *targets = choice->ability->targets;
    if (self->core->units[slot].life != LIFE_ALIVE ||
        (targets->has_health && unit_health(self->brains->stats, slot) > targets->most_health)) {
        return limit;
    }
    uint64_t rank =
        choice->near
            ? sort_key(vec2_distance_squared(*choice->near, self->crowd->bodies[slot].position),
                       slot)
            : filter_rank(self->crowd, targets, &choice->context, slot);
    choice->cast.target = self->core->units[slot].ref;
    if (rank < choice->best && suits(self, choice->ability, &choice->context, slot)) {
        Target aim = aim_of(self, &choice->cast);
        if ((aim.in_range || (choice->may_walk && thinker_can_reach(self, &aim.hitbox))) &&
            thinker_check_cast(self, choice->cast.ability, &choice->cast) == SIM_ACCEPTED) {
            choice->best = rank;
            bool takes_nearest =
                !choice->near && targets->pick == SIM_PICK_NEAREST && !targets->has_around;
            return takes_nearest ? distance_squared : limit;
        }
    }
    return limit;
}

static UnitRef choose_target(const Thinker *self, Cast cast, const Vec2 *near, bool may_walk)
{
    const SimAbility *ability = ability_of(self, cast.ability);
    TargetChoice choice = {self, ability, thinker_context(self), cast, near, may_walk, UINT64_MAX};
    float radius =
        ability->range == INFINITY ? self->stats->sight
        : may_walk                 ? float_max(ability->range, self->stats->sight)
                   : ability->range + self->type->radius + 1.5f * crowd_largest_radius(self->crowd);
    CrowdSearch around = {self->position, radius + DISTANCE_TOLERANCE,
                          filter_teams(self->core, ability->targets, &choice.context)};
    crowd_search(self->crowd, around, consider, &choice);
    return choice.best == UINT64_MAX ? 0 : self->core->units[sort_key_index(choice.best)].ref;
}

CastFit brain_aim_cast(Brains *brains, SimSlot slot, Cast *cast)
{
    Thinker self = thinker_with_target(brains, slot);
    const SimAbility *ability = ability_of(&self, cast->ability);
    RuleContext context = thinker_context(&self);
    if (ability->aim == SIM_AIM_UNIT) {
        cast->target =
            cast->target ? cast->target : choose_target(&self, *cast, &cast->point, false);
        if (!suits(&self, ability, &context, unit_if_alive(self.core, cast->target))) {
            return CAST_HAS_NO_TARGET;
        }
    }
    Target aim = aim_of(&self, cast);
    if (!aim.in_range && self.stick && ability->aim == SIM_AIM_POINT) {
        cast->point = vec2_add_scaled(self.position, vec2_sub(cast->point, self.position),
                                      ability->range / aim.distance);
        return CAST_IN_RANGE;
    }
    return aim.in_range           ? CAST_IN_RANGE
           : self.type->speed > 0 ? CAST_NEEDS_A_WALK
                                  : CAST_OUT_OF_REACH;
}

/* The seat stays, for the casts in its queue. */
static void clear(Cast *cast)
{
    *cast = (Cast){.seat = cast->seat};
}

static void finish(Thinker *self, Cast *cast)
{
    if (cast->cause == CAST_OF_ORDER && self->order->kind == ORDER(CAST) && !self->order->fresh) {
        thinker_finish_order(self);
    }
    clear(cast);
    wake_within(self, 1);
}

static void land(Thinker *self, const Cast *cast)
{
    ARRAY_PUSH(&self->buffer->intents, (Intent){INTENT_CAST, self->slot, cast->target,
                                                cast->ability | cast->seat << 8, cast->point});
    wake_within(self, 1);
}

void brain_interrupt_cast(Brains *brains, SimSlot slot)
{
    Cast *cast = brains->casts ? &brains->casts[slot] : NULL;
    if (cast && (cast->stage == CAST_STANDING || cast->stage == CAST_GIVEN)) {
        combat_raise(brains->combat, SIM_EVENT_CANCEL, slot, 0, 0);
        Thinker self;
        thinker_init(&self, brains, slot, NULL);
        finish(&self, cast);
    }
}

void brain_drop_cast(Brains *brains, SimSlot slot)
{
    if (brains->casts[slot].stage == CAST_STANDING) {
        combat_raise(brains->combat, SIM_EVENT_CANCEL, slot, 0, 0);
    }
    clear(&brains->casts[slot]);
}

/* False if it cannot get there. */
static bool approach(Thinker *self, const Cast *cast, const Target *aim)
{
    wake_before_closing(self, aim->distance - aim->range, self->stats->speed);
    wake_soon(self);
    if (!cast->target) {
        return !gait_go_to(self, cast->point, 0);
    }
    gait_chase(self, aim->hitbox.at, aim->distance <= aim->range ? 0 : aim->range);
    return thinker_can_reach(self, &aim->hitbox);
}

static void stand_and_cast(Thinker *self, Cast *cast, const Target *aim)
{
    const SimAbility *ability = ability_of(self, cast->ability);
    gait_halt(self, true);
    if (cast->stage != CAST_STANDING) {
        cast->stage = CAST_STANDING;
        cast->lands_at = self->tick + ability->cast_time;
        if (ability->aim != SIM_AIM_NONE) {
            facing_set(self->mind, vec2_sub(aim->hitbox.at, self->position));
        }
    }
    wake_by(self, cast->lands_at);
    if (self->tick >= cast->lands_at) {
        land(self, cast);
        finish(self, cast);
    }
}

/* A queued cast waits for its cooldown, and any waits out a silence. */
static void carry_on(Thinker *self, Cast *cast)
{
    const SimAbility *ability = ability_of(self, cast->ability);
    RuleContext context = thinker_context(self);
    Target aim = aim_of(self, cast);
    SimRefusal refusal =
        cast->stage == CAST_STANDING ? SIM_ACCEPTED : thinker_check_cast(self, cast->ability, cast);
    bool waits = refusal == SIM_REFUSED_NOT_READY || self->stats->disables & SIM_DISABLE_CAST;
    bool lost = ability->aim == SIM_AIM_UNIT && !suits(self, ability, &context, aim.hitbox.slot);
    if (lost || (refusal && !waits)) {
        finish(self, cast);
    } else if (cast->stage != CAST_STANDING && !aim.in_range) {
        if (!approach(self, cast, &aim)) {
            finish(self, cast);
        }
    } else if (waits) {
        gait_halt(self, true);
        wake_by(self, u32_max(ability_ready_at(self->brains->stats, self->slot, ability),
                              self->tick + ticks_in(self->core, 0.13f)));
    } else {
        stand_and_cast(self, cast, &aim);
    }
}

/* Aims it as the unit would by itself. False if there is nothing to cast it at. */
static bool aim_by_itself(Thinker *self, Cast *cast)
{
    const SimAbility *ability = ability_of(self, cast->ability);
    if (ability->aim == SIM_AIM_UNIT) {
        bool free = self->order->kind != ORDER(HOLD) && self->order->kind != ORDER(MOVE) &&
                    !self->stick && self->order->stance != SIM_STANCE_HOLD_GROUND &&
                    !lane_is_on_line(self->brains->travel, self->slot);
        cast->target = choose_target(self, *cast, NULL, free && self->stats->speed > 0);
        return cast->target;
    }
    if (ability->aim == SIM_AIM_POINT) {
        SimSlot enemy = support_nearest_enemy(self, ability->range == INFINITY ? self->stats->sight
                                                                               : ability->range);
        cast->point = self->crowd->bodies[enemy].position;
        if (!enemy) {
            return false;
        }
    }
    return thinker_check_cast(self, cast->ability, cast) == SIM_ACCEPTED;
}

static void cast_by_itself(Thinker *self, Cast *current)
{
    bool on_its_way = self->order->kind == ORDER(MOVE) || self->stick;
    for (uint32_t i = 0; i < self->type->abilities.count; i++) {
        Cast cast = {.ability = (SimAbilityId)self->type->abilities.items[i],
                     .stage = CAST_APPROACHING};
        const SimAbility *ability = ability_of(self, cast.ability);
        if (!ability->automatic || (on_its_way && ability->cast_time > 0)) {
            continue;
        }
        uint32_t ready_at = ability_ready_at(self->brains->stats, self->slot, ability);
        if (self->tick < ready_at) {
            wake_by(self, ready_at);
            continue;
        }
        bool just_ready = self->tick <= ready_at + 1;
        if (!search_is_due(self, self->behaviour->scan_interval) && !just_ready &&
            ability->aim != SIM_AIM_NONE) {
            continue;
        }
        if (!ability_lack(self->brains->stats, ability, holder_of_unit(self->core, self->slot))
                 .refusal &&
            aim_by_itself(self, &cast)) {
            if (ability->cast_time == 0 && aim_of(self, &cast).in_range) {
                land(self, &cast);
            } else {
                *current = cast;
            }
            return;
        }
    }
}

void thinker_drop_cast(Thinker *self)
{
    Cast *cast = self->brains->casts ? &self->brains->casts[self->slot] : NULL;
    if (cast && cast->cause != CAST_DIRECT) {
        clear(cast);
    }
}

bool thinker_cast(Thinker *self)
{
    Cast *cast = &self->brains->casts[self->slot];
    const UnitOrder *order = self->order;
    if (self->stick && cast->cause != CAST_DIRECT) {
        clear(cast);
    }
    if (order->kind == ORDER(CAST) && cast->stage == CAST_NONE) {
        *cast = (Cast){order->target,
                       order->point,
                       .ability = order->ability,
                       .stage = CAST_APPROACHING,
                       .seat = cast->seat,
                       .cause = CAST_OF_ORDER};
    } else if (cast->stage == CAST_NONE && !(self->stats->disables & SIM_DISABLE_CAST)) {
        cast_by_itself(self, cast);
    }
    if (cast->stage == CAST_NONE) {
        return false;
    }
    if (!sim_id_list_has(self->type->abilities, cast->ability)) {
        finish(self, cast);
        return true;
    }
    cast->stage = cast->stage == CAST_GIVEN ? CAST_APPROACHING : cast->stage;
    carry_on(self, cast);
    return true;
}
