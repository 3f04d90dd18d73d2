/*
 * The enemy that keeps a unit from the target that it was ordered to attack. Such a unit does not
 * scan and has no use for a post, so those two say when and where it last made headway.
 */
#include "brain/mind.h"

/* Further than a stuck walker backs off before it tries again. */
static const float HEADWAY = 3;
/* It is stuck when it has made no headway for this long, and is down to this share of its speed. */
static const float PATIENCE_SECONDS = 1;
static const float CRAWL = 0.1f;
/* How near to touching it an enemy must be to count as in its way. */
static const float BLOCKING_GAP = 0.6f;

typedef struct Search {
    const Thinker *self;
    SimSlot best;
    float best_gap;
} Search;

static float gap_to(const Thinker *self, const Mark *mark, float distance)
{
    return distance - mark_touch_distance(mark, self->position, distance, self->type->radius);
}

static bool is_in_the_way(const Thinker *self, SimSlot slot)
{
    Mark mark = mark_of_unit(self->world, slot);
    float distance = vec2_distance(self->position, mark.at);
    return gap_to(self, &mark, distance) <= BLOCKING_GAP && thinker_team_sees(self, slot) &&
           combat_can_see(self->world, self->position, mark.at, distance);
}

static float weigh_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    Search *search = context;
    Mark mark = mark_of_unit(search->self->world, slot);
    float gap = gap_to(search->self, &mark, sqrtf(distance_squared));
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
    if (self->quarry.in_range ||
        vec2_distance(self->position, self->mind->post) >= HEADWAY + self->type->radius) {
        blocker_note_headway(self);
    }
    if (self->tick < self->mind->scan_at + world_ticks(self->world, PATIENCE_SECONDS) ||
        vec2_length(self->world->bodies[self->slot].velocity) > CRAWL * self->type->speed) {
        return 0;
    }
    /* A building's corner is further from its centre than its radius. */
    float radius = self->type->radius + BLOCKING_GAP + 1.5f * SIM_MAX_RADIUS;
    CrowdSearch enemies = {self->position, radius, team_enemies(self->world, self->unit->team)};
    Search search = {.self = self};
    crowd_search(self->world, enemies, weigh_enemy, &search);
    return search.best;
}

bool blocker_remains(const Thinker *self)
{
    SimSlot blocker = unit_if_alive(self->world, *self->target);
    SimSlot wanted = unit_if_alive(self->world, self->order->target);
    return blocker && wanted && is_in_the_way(self, blocker) &&
           !(thinker_team_sees(self, wanted) &&
             thinker_size_up(self, mark_of_unit(self->world, wanted)).in_range);
}
