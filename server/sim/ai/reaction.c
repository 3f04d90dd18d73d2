/* What being hit does to a unit: a cancelled swing, a stagger, a slide, and death. */
#include "thinker.h"

/* What is built, or keeps to a line or to cells, is not knocked off them. */
static bool can_slide(const Thinker *self)
{
    return self->type->economy.footprint == 0 && self->behaviour->gait == SIM_GAIT_WALK &&
           !lane_is_on_line(self->brains->travel, self->slot);
}

static void stagger(Thinker *self, const Hit *hit, bool before_thinking)
{
    const SimBehaviour *behaviour = self->behaviour;
    Mind *mind = self->mind;
    Vec2 facing = facing_of(self->brains, self->slot), slide = vec2_scale(facing, -1);
    if (behaviour->knocked_from_attacker) {
        slide = vec2_direction(vec2_sub(self->position, hit->from), slide);
    }
    gait_halt(self, true);
    if (can_slide(self) && behaviour->knockback > 0) {
        travel_steer(self->brains->travel, self->slot, vec2_scale(slide, behaviour->knockback));
    }
    facing_set(mind, facing);
    self->fighter->activity = FIGHTER_STAGGERED;
    self->fighter->slid_early = before_thinking;
    self->fighter->busy_until = self->tick + behaviour->stagger;
}

static void interrupt(Brains *brains, const Hit *hit, bool before_thinking)
{
    Thinker self;
    thinker_init(&self, brains, hit->victim, NULL);
    const SimBehaviour *behaviour = self.behaviour;
    if (self.tick < self.fighter->immune_until && self.unit->hp > 0) {
        return;
    }
    combat_cancel_swing(brains->combat, self.slot);
    if (behaviour->stagger > 0) {
        brain_interrupt_cast(brains, self.slot);
        stagger(&self, hit, before_thinking);
    }
    if (behaviour->immunity > 0) {
        self.fighter->immune_until = self.tick + behaviour->stagger + behaviour->immunity;
    }
}

void brain_note_hit(Brains *brains, const Hit *hit, bool before_thinking)
{
    const SimBehaviour *behaviour = &unit_type(brains->core, hit->victim)->behaviour;
    if (behaviour->interruptible || behaviour->stagger > 0) {
        interrupt(brains, hit, before_thinking);
    }
}

void brain_note_death(Brains *brains, SimSlot slot)
{
    Thinker self;
    thinker_init(&self, brains, slot, NULL);
    combat_cancel_swing(brains->combat, slot);
    facing_set(self.mind, facing_of(brains, slot));
    if (self.fighter->activity != FIGHTER_STAGGERED) {
        gait_halt(&self, true);
    }
    thinker_drop_target(&self);
    unit_wake(brains->core, slot);
}

/* Each slide lasts as many moves as the stagger has ticks, whenever in a tick it began. */
static void play_out_slide(Thinker *self)
{
    uint32_t still_from = self->fighter->busy_until + !self->fighter->slid_early;
    if (self->tick >= still_from) {
        gait_halt(self, true);
    } else {
        wake_by(self, still_from);
    }
}

/* In the tick that its stagger ends it is back in its state, and in the next it decides again. */
void thinker_stagger(Thinker *self)
{
    Mind *mind = self->mind;
    play_out_slide(self);
    wake_by(self, self->fighter->busy_until);
    if (self->tick < self->fighter->busy_until) {
        return;
    }
    self->fighter->activity = FIGHTER_FREE;
    self->fighter->slid_early = false;
    if (self->behaviour->brain.after_stagger != SIM_NO_STATE) {
        mind_enter(mind, &self->behaviour->brain, self->behaviour->brain.after_stagger,
                   MIND_BY_STAGGER, self->tick);
    }
}

void thinker_wait_for_removal(Thinker *self)
{
    uint32_t removal = self->fighter->hit_at + self->behaviour->corpse_time;
    if (self->fighter->activity == FIGHTER_STAGGERED) {
        play_out_slide(self);
    }
    if (self->tick >= removal) {
        ARRAY_PUSH(&self->buffer->intents, (Intent){.kind = INTENT_REMOVE, .slot = self->slot});
    }
    wake_by(self, removal);
}
