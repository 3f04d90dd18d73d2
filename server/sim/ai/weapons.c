/* The weapons that fire by themselves: further ones, and any that fires on the move. */
#include "thinker.h"

/* Its own target if this weapon has that in range, and else the best that it has in range. */
static SimSlot pick_for(Thinker *aimer)
{
    SimSlot own = unit_if_alive(aimer->core, *aimer->target_ref);
    if (own && thinker_may_target(aimer, own, false) && thinker_team_sees(aimer, own) &&
        thinker_has_in_range(aimer, own)) {
        return own;
    }
    float radius = aimer->stats->weapon.range + aimer->type->radius +
                   1.5f * crowd_largest_radius(aimer->crowd);
    bool holds_fire = aimer->order->stance == SIM_STANCE_HOLD_FIRE;
    return holds_fire ? 0
                      : thinker_scan(
                            aimer, &(ScanLimits){.radius = radius, .leash = -1, .in_range = true});
}

/* It needs no swing, so the unit goes on with what it is doing. A wind-up delays the shot. */
static void fire(Thinker *self, uint32_t number, uint32_t *ready_at)
{
    if (self->tick < *ready_at) {
        wake_by(self, *ready_at);
        return;
    }
    UnitStats stats = *self->stats;
    stats.weapon = stats_weapon(self->brains->stats, self->stats, number);
    Thinker aimer = *self;
    aimer.stats = &stats;
    aimer.target = (Target){0};
    aimer.one_weapon = true;
    SimSlot slot = pick_for(&aimer);
    if (!slot) {
        uint32_t interval = u32_min(self->behaviour->scan_interval, ticks_in(self->core, 0.13f));
        wake_within(self, ticks_to_next_search(self, stats.weapon.range, interval));
        return;
    }
    SimEvent swing = unit_event(self->crowd, SIM_EVENT_SWING, self->slot);
    swing.other = unit_id(self->core, self->core->units[slot].ref);
    swing.amount = (int32_t)stats.weapon.windup;
    ARRAY_PUSH(&self->buffer->events, swing);
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, slot);
    combat_discharge(self->brains->combat, self->buffer, self->slot, &hitbox, number,
                     stats.weapon.windup);
    *ready_at = self->tick + stats.weapon.cooldown;
    wake_by(self, *ready_at);
}

void thinker_fire_weapons(Thinker *self)
{
    if (self->stats->disables & SIM_DISABLE_ATTACK) {
        return;
    }
    const Body *body = &self->crowd->bodies[self->slot];
    bool moving = body->mode == BODY_GLIDING ? !vec2_equal(body->aim, body->position)
                                             : !body_mode_stands(body->mode);
    bool on_the_move =
        self->stats->weapon.while_moving && (moving || !self->target.in_range || self->stick);
    bool target_is_for_another = self->target.weapon != 0 && !moving;
    if ((on_the_move || target_is_for_another) && !fighter_is_swinging(self->fighter)) {
        fire(self, 0, &self->fighter->ready_at);
    }
    for (uint32_t i = 0; i < self->behaviour->weapons.count; i++) {
        if (!moving || self->behaviour->weapons.items[i].while_moving) {
            fire(self, i + 1, &self->brains->combat->further_weapons[self->slot].ready_at[i]);
        }
    }
}
