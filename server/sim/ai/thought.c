/* One unit's thought, from taking up an order to going back to sleep. */
#include "thinker.h"

enum {
    ORDERS_IN_A_TICK = 4
};

static void release_stick(Thinker *self)
{
    if (self->stick) {
        *self->stick = (Stick){0};
        self->stick = NULL;
    }
    self->mind->post = self->position;
}

static void take_up_order(Thinker *self)
{
    self->order->fresh = false;
    thinker_drop_target(self);
    thinker_drop_cast(self);
    mind_set(self->mind,
             MIND_RETURNING | MIND_RETREATING | MIND_DONE | MIND_BLOCKED | MIND_SAW_LEADER |
                 MIND_PASSED_OVER | MIND_GAVE_UP,
             false);
    release_stick(self);
    if (self->behaviour->gait != SIM_GAIT_WALK) {
        self->brains->travel->hops[self->slot].came_from = 0;
    }
}

static bool is_casting(Thinker *self)
{
    return self->brains->casts &&
           (self->type->abilities.count || self->order->kind == ORDER(CAST)) && thinker_cast(self);
}

/* A finished order gives way to the next in the same tick, so that a queue has no pauses. */
static void deliberate(Thinker *self)
{
    if (self->stick && !thinker_has_button(self) &&
        vec2_equal(self->stick->direction, vec2(0, 0))) {
        release_stick(self);
    }
    for (int round = 0; round < ORDERS_IN_A_TICK; round++) {
        if (self->brains->orders->jobs) {
            job_drop_if_stale(self);
        }
        if (self->order->fresh) {
            take_up_order(self);
        }
        self->order_ended = false;
        thinker_look(self);
        if (!self->order_ended && !is_casting(self)) {
            thinker_decide(self);
            thinker_act(self);
        }
        if (!self->order_ended) {
            break;
        }
    }
    thinker_watch_range(self);
    if (mind_is(self->mind, MIND_RETREATING) && !self->going_home) {
        /* Its brain does not take it home, so it must not wait for that to look again. */
        mind_set(self->mind, MIND_RETREATING, false);
        wake_later(self);
    }
    if (self->stick && self->stick->tapped) {
        self->stick->tapped = false;
        wake_within(self, 1);
    } else if (self->order_ended) {
        wake_within(self, 1);
    }
    self->fighter->was_hit = false;
    if (self->brains->senses) {
        self->brains->senses[self->slot].heard = 0;
    }
}

/* Death outranks a stagger, that a swing or a hop, and those the brain. */
void thinker_think(Thinker *self)
{
    if (self->unit->life == LIFE_DEAD) {
        thinker_wait_for_removal(self);
    } else if (self->fighter->activity == FIGHTER_STAGGERED) {
        thinker_stagger(self);
    } else if (!self->stats->is_site) {
        if (fighter_is_swinging(self->fighter)) {
            swing_continue(self);
        } else if (self->behaviour->gait != SIM_GAIT_WALK &&
                   hop_is_under_way(self->brains->travel, self->slot)) {
            gait_continue_hop(self);
        } else {
            deliberate(self);
        }
        if (self->behaviour->fires_by_itself) {
            thinker_fire_weapons(self);
        }
        if (self->behaviour->turn_share > 0) {
            facing_turn(self);
        }
    }
    mind_set(self->mind, MIND_ONLY_LOOKING,
             self->scans && self->wake == UINT32_MAX && !self->target.exists);
    if (self->scans) {
        wake_by(self, self->mind->scan_at);
    }
    self->core->wake[self->slot] = self->wake;
    self->core->thoughts[self->slot]++;
}
