/* A swing from its start, through its wind-up, to its landing. */
#include "thinker.h"

static void announce(Thinker *self, SimEventKind kind, int32_t amount)
{
    SimEvent event = unit_event(self->crowd, kind, self->slot);
    event.other = unit_id(self->core, *self->target_ref);
    event.amount = amount;
    ARRAY_PUSH(&self->buffer->events, event);
}

static void land(Thinker *self)
{
    if (self->target.exists && thinker_reaches(self, &self->target)) {
        combat_discharge(self->brains->combat, self->buffer, self->slot, &self->target.hitbox, 0,
                         0);
    } else {
        announce(self, SIM_EVENT_MISS, 0);
    }
}

void swing_start(Thinker *self)
{
    const SimWeapon *weapon = &self->stats->weapon;
    Mind *mind = self->mind;
    self->fighter->ready_at = self->tick + weapon->cooldown;
    announce(self, SIM_EVENT_SWING, (int32_t)weapon->windup);
    if (self->target.exists && self->behaviour->turn_share == 0) {
        facing_set(mind, vec2_sub(self->target.hitbox.at, self->position));
    }
    if (weapon->windup == 0) {
        land(self);
        /* A brain that waits for the weapon to be ready has to notice that it no longer is. */
        bool waits = self->behaviour->brain.facts >> SIM_FACT_READY & 1;
        wake_by(self, waits ? 0 : self->fighter->ready_at);
        return;
    }
    self->fighter->activity = FIGHTER_SWINGING;
    if (self->target.exists && !self->target.hitbox.slot) {
        self->fighter->activity = FIGHTER_SWINGING_AT_CELL;
        mind->last_seen = self->target.hitbox.at;
    }
    self->fighter->busy_until = self->tick + weapon->windup;
    wake_by(self, self->fighter->busy_until);
}

void swing_if_able(Thinker *self)
{
    if (!self->target.in_range || self->target.weapon || !thinker_can_swing(self)) {
        return;
    }
    if (self->tick >= self->fighter->ready_at) {
        swing_start(self);
    } else {
        wake_by(self, self->fighter->ready_at);
    }
}

static void find_hitbox(Thinker *self)
{
    SimSlot slot = unit_if_alive(self->core, *self->target_ref);
    if (self->fighter->activity == FIGHTER_SWINGING_AT_CELL) {
        thinker_measure(self, hitbox_of_cell(self->mind->last_seen), &self->target);
    } else if (slot && thinker_may_target(self, slot, true)) {
        thinker_measure_unit(self, slot, &self->target);
    }
}

/* A wind-up as long as the cooldown runs straight into the next, if nothing has changed. */
static bool may_swing_on(const Thinker *self)
{
    const SimWeapon *weapon = &self->stats->weapon;
    return self->target.hitbox.slot && weapon->windup >= weapon->cooldown && !self->order->fresh &&
           !self->stick;
}

void swing_continue(Thinker *self)
{
    find_hitbox(self);
    if (self->stick && self->behaviour->gait == SIM_GAIT_WALK) {
        gait_steer(self, self->order->fresh ? vec2(0, 0) : self->stick->direction);
    }
    if (self->tick < self->fighter->busy_until) {
        wake_by(self, self->fighter->busy_until);
        return;
    }
    self->fighter->activity = FIGHTER_FREE;
    wake_within(self, 1);
    land(self);
    if (may_swing_on(self)) {
        swing_if_able(self);
    }
}
