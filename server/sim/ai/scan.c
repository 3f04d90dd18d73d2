/* Picks the best enemy in sight. Every rule is a cost, and the cheapest wins. */
#include "thinker.h"

/* Added for an enemy that it cannot get at, by those who would rather have that than none. */
static const double LAST_RESORT = 1e12;
/* Added by `first` for an enemy that follows no route. */
static const double NOT_A_CREEP = 1e9;

typedef struct Scan {
    const Thinker *self;
    ScanLimits limits;
    SimSlot incumbent, best;
    double best_cost;
} Scan;

static float weight_of(const SimBehaviour *behaviour, SimTypeId type)
{
    for (uint32_t i = 0; i < behaviour->weight_count; i++) {
        if (behaviour->weights[i].type == type) {
            return behaviour->weights[i].weight;
        }
    }
    return 0;
}

static double cost_by_rule(const Thinker *self, SimSlot slot, float distance)
{
    const Unit *enemy = &self->core->units[slot];
    switch (self->behaviour->targeting) {
    case SIM_TARGETING_WEAKEST:
        /* Distance only breaks ties: on any map it adds less than one hit point. */
        return enemy->hp + distance / (2.0 * MAP_MAX_SIDE);
    case SIM_TARGETING_PRIORITY: {
        double wounds = 1 - (double)enemy->hp / unit_stats(self->brains->stats, slot)->hp;
        return -(100 / (distance + 1.0) + 50 * wounds + weight_of(self->behaviour, enemy->type));
    }
    case SIM_TARGETING_FIRST: {
        float left = lane_distance_left(self->brains->travel, slot);
        return left >= 0 ? left : NOT_A_CREEP + distance;
    }
    case SIM_TARGETING_NEAREST:
    default:
        return distance;
    }
}

static double cost_of(const Thinker *self, SimSlot slot, float distance)
{
    double cost = cost_by_rule(self, slot, distance);
    if (self->behaviour->spread > 0) {
        cost += (double)self->behaviour->spread * self->brains->claims[slot].attackers;
    }
    return cost;
}

/* A tie goes to the target that it has, and else to chance, whatever the order of the visits. */
static bool beats_best(const Scan *scan, SimSlot slot, double cost)
{
    if (!scan->best || cost != scan->best_cost) {
        return !scan->best || cost < scan->best_cost;
    }
    uint64_t random = hash_mix(scan->self->core->defs->seed, scan->self->slot);
    return scan->best != scan->incumbent && hash_mix(random, slot) < hash_mix(random, scan->best);
}

static bool is_doomed(const Thinker *self, SimSlot slot)
{
    return self->behaviour->avoids_overkill &&
           self->brains->claims[slot].damage >= self->core->units[slot].hp;
}

/* What cannot move has no better use for its sight, and a greedy hopper does not know better. */
static bool takes_last_resorts(const Thinker *self)
{
    return self->stats->speed == 0 || self->behaviour->gait != SIM_GAIT_WALK;
}

static void consider(Scan *scan, const Target *target, double cost)
{
    const Thinker *self = scan->self;
    if (!target->in_range && !thinker_can_reach(self, &target->hitbox)) {
        if (!takes_last_resorts(self)) {
            return;
        }
        cost += LAST_RESORT;
    }
    if (beats_best(scan, target->hitbox.slot, cost)) {
        scan->best = target->hitbox.slot;
        scan->best_cost = cost;
    }
}

static bool is_within_limits(const Scan *scan, const Target *target)
{
    const Thinker *self = scan->self;
    if (target->in_range) {
        return true;
    }
    bool beyond_leash =
        scan->limits.leash >= 0 &&
        vec2_distance(thinker_post(self), target->hitbox.at) > scan->limits.leash + target->range;
    return !scan->limits.in_range && !beyond_leash &&
           thinker_in_view(self, &target->hitbox, target->distance);
}

/* When the nearest wins, nothing further away than the best cost so far can beat it. */
static float useful_radius(const Scan *scan)
{
    bool closes_in = scan->best && scan->self->behaviour->targeting == SIM_TARGETING_NEAREST;
    float radius = scan->limits.radius;
    return (closes_in ? float_min((float)scan->best_cost, radius) : radius) + DISTANCE_TOLERANCE;
}

static float visit_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    Scan *scan = context;
    const Thinker *self = scan->self;
    if (slot == scan->incumbent || is_doomed(self, slot)) {
        return limit;
    }
    double cost = cost_of(self, slot, sqrtf(distance_squared));
    if (!beats_best(scan, slot, cost) || !thinker_team_sees(self, slot)) {
        return limit;
    }
    Target target = thinker_measure(self, hitbox_of_unit(self->brains->combat, slot));
    if (is_within_limits(scan, &target)) {
        consider(scan, &target, cost);
    }
    float radius = useful_radius(scan);
    return float_min(limit, radius * radius);
}

SimSlot thinker_scan(const Thinker *self, ScanLimits limits)
{
    Scan scan = {.self = self, .limits = limits, .incumbent = self->target.hitbox.slot};
    if (scan.incumbent && !is_doomed(self, scan.incumbent) &&
        (self->target.in_range || !limits.in_range)) {
        consider(&scan, &self->target, cost_of(self, scan.incumbent, self->target.distance));
    }
    if (scan.best && self->behaviour->keeps_target && scan.best_cost < LAST_RESORT / 2) {
        return scan.best;
    }
    CrowdSearch search = {self->position, useful_radius(&scan),
                          team_enemies(self->core, self->unit->team)};
    crowd_search(self->crowd, search, visit_enemy, &scan);
    return scan.best;
}
