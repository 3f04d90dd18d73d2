/* What being hit does to a unit: a cancelled swing, a stagger, a slide, and death. */
#include "brain/mind.h"

static void cancel_swing(SimWorld *world, SimSlot slot)
{
    Mind *mind = &world->brains.minds[slot];
    if (mind_is(mind, MIND_SWINGING)) {
        mind_set(mind, MIND_SWINGING | MIND_AT_CELL, false);
        world_raise(world, world_unit_event(world, SIM_EVENT_CANCEL, slot));
    }
}

/* What is built, or keeps to a line or to cells, is not knocked off them. */
static bool can_slide(const Thinker *self)
{
    return self->type->economy.footprint == 0 && self->behaviour->gait == SIM_GAIT_WALK &&
           !mind_is(self->mind, MIND_ON_LINE);
}

static void stagger(Thinker *self, const Hit *hit, bool before_thinking)
{
    const SimBehaviour *behaviour = self->behaviour;
    Mind *mind = self->mind;
    Vec2 facing = facing_of(self->world, self->slot), slide = vec2_scale(facing, -1);
    if (behaviour->knocked_from_attacker) {
        slide = vec2_direction(vec2_sub(self->position, hit->from), slide);
    }
    gait_halt(self, true);
    if (can_slide(self) && behaviour->knockback > 0) {
        travel_steer(self->world, self->slot, vec2_scale(slide, behaviour->knockback));
    }
    facing_set(mind, facing);
    mind_set(mind, MIND_STAGGERED, true);
    mind_set(mind, MIND_SLID_EARLY, before_thinking);
    mind->busy_until = self->tick + behaviour->stagger;
}

static void interrupt(SimWorld *world, const Hit *hit, bool before_thinking)
{
    Thinker self = thinker_of(world, hit->victim, NULL);
    const SimBehaviour *behaviour = self.behaviour;
    if (self.tick < self.mind->immune_until && self.unit->hp > 0) {
        return;
    }
    cancel_swing(world, self.slot);
    if (behaviour->stagger > 0) {
        stagger(&self, hit, before_thinking);
    }
    if (behaviour->immunity > 0) {
        self.mind->immune_until = self.tick + behaviour->stagger + behaviour->immunity;
    }
}

void brain_note_hit(SimWorld *world, const Hit *hit, bool before_thinking)
{
    const SimBehaviour *behaviour = &unit_type(world, hit->victim)->behaviour;
    Mind *mind = &world->brains.minds[hit->victim];
    mind->attacker = hit->by;
    mind->hit_at = world->tick;
    mind_set(mind, MIND_HIT, true);
    unit_wake(world, hit->victim);
    if (behaviour->interruptible || behaviour->stagger > 0) {
        interrupt(world, hit, before_thinking);
    }
}

void brain_note_death(SimWorld *world, SimSlot slot)
{
    Thinker self = thinker_of(world, slot, NULL);
    cancel_swing(world, slot);
    facing_set(self.mind, facing_of(world, slot));
    if (!mind_is(self.mind, MIND_STAGGERED)) {
        gait_halt(&self, true);
    }
    thinker_drop_target(&self);
    unit_wake(world, slot);
    world->brains.bereaved |= brain_loss_bit(slot);
}

/* Each slide lasts as many moves as the stagger has ticks, whenever in a tick it began. */
static void play_out_slide(Thinker *self)
{
    uint32_t still_from = self->mind->busy_until + !mind_is(self->mind, MIND_SLID_EARLY);
    if (self->tick >= still_from) {
        gait_halt(self, true);
    } else {
        wake_by(self, still_from);
    }
}

/* In the tick that its stagger ends it is back in its state, and in the next it decides again. */
void thinker_reel(Thinker *self)
{
    Mind *mind = self->mind;
    play_out_slide(self);
    wake_by(self, mind->busy_until);
    if (self->tick < mind->busy_until) {
        return;
    }
    mind_set(mind, MIND_STAGGERED | MIND_SLID_EARLY, false);
    if (self->behaviour->brain.after_stagger != SIM_NO_STATE) {
        mind->state = self->behaviour->brain.after_stagger;
        mind->transition = MIND_BY_STAGGER;
        mind->entered_at = self->tick;
        mind_set(mind, MIND_DONE | MIND_BLOCKED, false);
    }
}

void thinker_lie_dead(Thinker *self)
{
    uint32_t removal = self->mind->hit_at + self->behaviour->corpse_time;
    if (mind_is(self->mind, MIND_STAGGERED)) {
        play_out_slide(self);
    }
    if (self->tick >= removal) {
        ARRAY_PUSH(&self->outbox->deeds, (Deed){.kind = DEED_REMOVE, .slot = self->slot});
    }
    wake_by(self, removal);
}
