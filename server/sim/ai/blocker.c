/*
 * The enemy that keeps a unit from the target that it was ordered to attack. Such a unit does not
 * scan and has no use for a post, so those two say when and where it last made headway.
 */
#include "thinker.h"

/* Further than a stuck walker backs off before it tries again. */
static const float HEADWAY = 3;
/* It is stuck when it has made no headway for this long, and is down to this share of its speed. */
static const float PATIENCE_SECONDS = 1;
static const float CRAWL = 0.1f;
/* How near to touching it an enemy must be to count as in its way. */
static const float BLOCKING_GAP = 0.6f;

typedef struct BlockerSearch {
    const Thinker *self;
    SimSlot best;
    float best_gap;
} BlockerSearch;

static float gap_to(const Thinker *self, const Hitbox *hitbox, float distance)
{
    return distance - hitbox_touch_distance(hitbox, self->position, distance, self->type->radius);
}

static bool is_in_the_way(const Thinker *self, SimSlot slot)
{
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, slot);
    float distance = vec2_distance(self->position, hitbox.at);
    return gap_to(self, &hitbox, distance) <= BLOCKING_GAP &&
           bodies_collide(self->crowd, self->slot, slot) && thinker_team_sees(self, slot) &&
           thinker_may_target(self, slot, false) && thinker_in_view(self, &hitbox, distance);
}

static float weigh_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    BlockerSearch *search = context;
    Hitbox hitbox = hitbox_of_unit(search->self->brains->combat, slot);
    float gap = gap_to(search->self, &hitbox, sqrtf(distance_squared));
    bool nearer =
        !search->best || gap < search->best_gap || (gap == search->best_gap && slot < search->best);
    if (nearer && is_in_the_way(search->self, slot)) {
        search->best = slot;
        search->best_gap = gap;
    }
    return limit;
}

void blocker_note_headway(Thinker *self)
{
    self->mind->post = self->position;
    self->mind->scan_at = self->tick;
}

SimSlot blocker_find(Thinker *self)
{
    if (self->target.in_range ||
        vec2_distance(self->position, self->mind->post) >= HEADWAY + self->type->radius) {
        blocker_note_headway(self);
    }
    if (self->tick < self->mind->scan_at + ticks_in(self->core, PATIENCE_SECONDS) ||
        vec2_length(self->crowd->bodies[self->slot].velocity) >
            CRAWL * self->stats->speed * grid_speed_at(thinker_grid(self), self->position)) {
        return 0;
    }
    /* A building's corner is further from its centre than its radius. */
    float radius = self->type->radius + BLOCKING_GAP + 1.5f * SIM_MAX_RADIUS;
    CrowdSearch enemies = {self->position, radius, team_enemies(self->core, self->unit->team)};
    BlockerSearch search = {.self = self};
    crowd_search(self->crowd, enemies, weigh_enemy, &search);
    return search.best;
}

bool blocker_remains(const Thinker *self)
{
    SimSlot blocker = unit_if_alive(self->core, *self->target_ref);
    SimSlot wanted = unit_if_alive(self->core, self->order->target);
    return blocker && wanted && is_in_the_way(self, blocker) &&
           !(thinker_team_sees(self, wanted) && thinker_has_in_range(self, wanted));
}
