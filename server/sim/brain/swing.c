/* A swing from its start, through its wind-up, to its landing. */
#include "brain/mind.h"

static void announce(Thinker *self, SimEventKind kind, int32_t amount)
{
    SimEvent event = world_unit_event(self->world, kind, self->slot);
    event.other = unit_id(self->world, *self->target);
    event.amount = amount;
    ARRAY_PUSH(&self->outbox->events, event);
}

static void land(Thinker *self)
{
    if (self->quarry.exists && thinker_reaches(self, &self->quarry)) {
        combat_discharge(self->world, self->outbox, self->slot, &self->quarry.mark);
    } else {
        announce(self, SIM_EVENT_MISS, 0);
    }
}

void swing_start(Thinker *self)
{
    const SimWeapon *weapon = &self->behaviour->weapon;
    Mind *mind = self->mind;
    mind->ready_at = self->tick + weapon->cooldown;
    announce(self, SIM_EVENT_SWING, (int32_t)weapon->windup);
    if (self->quarry.exists && self->behaviour->turn_share == 0) {
        facing_set(mind, vec2_sub(self->quarry.mark.at, self->position));
    }
    if (weapon->windup == 0) {
        land(self);
        /* A brain that waits for the weapon to be ready has to notice that it no longer is. */
        bool waits = self->behaviour->brain.facts >> SIM_FACT_READY & 1;
        wake_by(self, waits ? 0 : mind->ready_at);
        return;
    }
    mind_set(mind, MIND_SWINGING, true);
    mind_set(mind, MIND_AT_CELL, self->quarry.exists && !self->quarry.mark.slot);
    if (mind_is(mind, MIND_AT_CELL)) {
        mind->last_seen = self->quarry.mark.at;
    }
    mind->busy_until = self->tick + weapon->windup;
    wake_by(self, mind->busy_until);
}

void swing_if_able(Thinker *self)
{
    if (!self->quarry.in_range || !self->behaviour->armed) {
        return;
    }
    if (self->tick >= self->mind->ready_at) {
        swing_start(self);
    } else {
        wake_by(self, self->mind->ready_at);
    }
}

static void find_mark(Thinker *self)
{
    SimSlot slot = unit_if_alive(self->world, *self->target);
    if (mind_is(self->mind, MIND_AT_CELL)) {
        self->quarry = thinker_size_up(self, mark_of_cell(self->mind->last_seen));
    } else if (slot) {
        self->quarry = thinker_size_up(self, mark_of_unit(self->world, slot));
    }
}

/* A wind-up as long as the cooldown runs straight into the next, if nothing has changed. */
static bool may_swing_on(const Thinker *self)
{
    const SimBehaviour *behaviour = self->behaviour;
    return self->quarry.mark.slot && behaviour->weapon.windup >= behaviour->weapon.cooldown &&
           !self->order->fresh && !mind_is(self->mind, MIND_STEERED);
}

void swing_continue(Thinker *self)
{
    Mind *mind = self->mind;
    find_mark(self);
    if (mind_is(mind, MIND_STEERED) && self->behaviour->gait == SIM_GAIT_WALK) {
        gait_steer(self, self->order->fresh ? vec2(0, 0) : mind->stick);
    }
    if (self->tick < mind->busy_until) {
        wake_by(self, mind->busy_until);
        return;
    }
    mind_set(mind, MIND_SWINGING | MIND_AT_CELL, false);
    wake_within(self, 1);
    land(self);
    if (may_swing_on(self)) {
        swing_if_able(self);
    }
}
