/*
 * Some things cannot say when they will change: a count of allies, or who has come into view. A
 * small match looks at them in every tick. A large one looks less often, so that about as many
 * units do so in a tick, but stays as quick as ever to notice an enemy that walks up close.
 * In a very large one, those who are settled in a fight also review their targets less often.
 */
#include "thinker.h"

enum {
    POLLS_A_TICK = 512,
    REVIEWS_A_TICK = 1024,
    UNITS_A_BEAT = 16 /* neighbours in the list share a beat, and so a batch */
};

static const float LONGEST_POLL_SECONDS = 0.5f;
/* In a huge match a chaser may come into range this long before it notices. */
static const float LATE_SWING_SECONDS = 0.1f;
/* What is further away than this many cells can wait for the next poll. */
static const float NEAR = 12;

void pacing_update(Brains *brains)
{
    const SimDefs *defs = brains->defs;
    uint32_t alive = 0;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        alive += brains->core->alive[team];
    }
    uint32_t longest = (uint32_t)(LONGEST_POLL_SECONDS * (float)defs->tick_rate);
    brains->poll_interval = u32_max(u32_min(alive / POLLS_A_TICK, longest), 1);
    brains->review_interval =
        u32_max(u32_min(alive / REVIEWS_A_TICK, defs->tick_rate), brains->poll_interval);
    brains->travel->match_is_large = match_is_large(brains);
    brains->top_speed = 0;
    for (SimTypeId type = 0; brains->poll_interval > 1 && type < defs->type_count; type++) {
        float ground = float_max(terrain_grid(brains->terrain, type)->most_speed, 1);
        brains->top_speed = float_max(brains->top_speed, defs->types[type].speed * ground);
    }
}

static uint32_t ticks_to_beat(const Thinker *self)
{
    uint32_t interval = self->brains->poll_interval;
    return interval - (self->tick + self->slot / UNITS_A_BEAT) % interval;
}

/* Scans are spread over the ticks already, and one that scans polls at the same time. */
void wake_to_poll(Thinker *self)
{
    wake_within(self, self->scans ? self->brains->poll_interval : ticks_to_beat(self));
}

/* In a large match it goes with the unit's scans, or else with a beat. */
bool search_is_due(Thinker *self, uint32_t interval)
{
    if (!match_is_large(self->brains)) {
        wake_within(self, interval);
        return true;
    }
    if (self->scans) {
        wake_by(self, self->mind->scan_at);
        return self->has_scanned;
    }
    interval = u32_max(interval, self->brains->poll_interval);
    uint32_t phase = (self->tick + self->slot / UNITS_A_BEAT) % interval;
    wake_within(self, interval - phase);
    return phase == 0;
}

void wake_to_track(Thinker *self, float distance)
{
    if (distance > NEAR && self->brains->poll_interval > ticks_in(self->core, 0.13f)) {
        wake_to_poll(self);
    } else {
        wake_soon(self);
    }
}

float alert_distance(const Brains *brains, float radius, float own_speed)
{
    float closing = (own_speed + brains->top_speed) * (float)brains->poll_interval;
    return float_max(radius, float_min(radius, NEAR) + closing);
}

static float note_nearest(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)slot;
    (void)limit;
    return *(float *)context = distance_squared;
}

uint32_t ticks_to_next_search(const Thinker *self, float radius, uint32_t interval)
{
    const Brains *brains = self->brains;
    if (interval >= brains->poll_interval) {
        return interval;
    }
    float near = float_min(radius, NEAR), nearest = INFINITY;
    float edge = widest_edge(self->crowd), speed = self->stats->speed;
    CrowdSearch enemies = {self->position, alert_distance(brains, near, speed) + edge,
                           team_enemies(self->core, self->unit->team)};
    crowd_search(self->crowd, enemies, note_nearest, &nearest);
    float ticks = (sqrtf(nearest) - edge - near) / float_max(speed + brains->top_speed, 1e-3f);
    return (uint32_t)float_clamp(ticks, (float)interval, (float)brains->poll_interval);
}

bool match_is_huge(const Brains *brains)
{
    return brains->review_interval > ticks_in(brains->core, LONGEST_POLL_SECONDS);
}

void wake_before_meeting(Thinker *self, float gap, float speed)
{
    float late = match_is_huge(self->brains) ? (float)ticks_in(self->core, LATE_SWING_SECONDS) : 0;
    wake_before_closing(self, gap + late * speed, speed);
}

static bool is_settled(const Thinker *self)
{
    const Target *target = &self->target;
    return target->in_range ||
           (target->exists && self->crowd->bodies[self->slot].mode == BODY_WAITING);
}

void wake_to_review(Thinker *self)
{
    uint32_t usual = ticks_in(self->core, 0.5f);
    wake_within(self, is_settled(self) ? u32_max(self->brains->review_interval, usual) : usual);
}

uint32_t ticks_in_a_queue(const Thinker *self, uint32_t rest)
{
    uint32_t most = is_settled(self) ? self->brains->review_interval : self->brains->poll_interval;
    bool has_scan = self->scans && self->mind->scan_at > self->tick;
    return u32_max(rest, has_scan ? u32_min(self->mind->scan_at - self->tick, most) : most);
}

/* One that has a target also scans at each swing, and when it loses that target. */
void pace_scans(Thinker *self, float radius)
{
    uint32_t interval = self->behaviour->scan_interval;
    if (self->stick) {
        return;
    }
    if (interval < self->brains->review_interval && is_settled(self)) {
        self->mind->scan_at = self->tick + self->brains->review_interval;
    } else if (interval < self->brains->poll_interval) {
        uint32_t ticks = ticks_to_beat(self);
        if (!self->target.exists) {
            ticks = u32_min(ticks, ticks_to_next_search(self, radius, interval));
        }
        self->mind->scan_at = self->tick + ticks;
    }
}
