/* Picks the best enemy in sight. Every rule is a cost, and the cheapest wins. */
#include "search.h"

#include <float.h>

/* Added for an enemy that it cannot get at, by those who would rather have that than none. */
static const double LAST_RESORT = 1e12;
/* Added for a building that cannot hit back. */
static const double HARMLESS = 1e10;
/* Added by `first` for an enemy that follows no route. */
static const double NOT_A_CREEP = 1e9;
/* To `weakest`, distance only breaks ties: on any map it adds less than one hit point. */
static const double CELLS_A_HIT_POINT = 2.0 * MAP_MAX_SIDE;
/* To `priority`. */
static const double WORTH_OF_NEARNESS = 100, WORTH_OF_WOUNDS = 50;

enum {
    MOST_DETOURS = 3,
    SCANS_A_MEASURE = 8 /* of an enemy that it has passed over */
};

/* An enemy to which there is no straight way. The same is assumed of those in a line with it. */
typedef struct Detour {
    Hitbox hitbox;
    float extra; /* cells; infinite if it is too far */
} Detour;

typedef struct Scan {
    const Thinker *self;
    const ScanLimits *limits;
    UnitSearch enemies;
    SimSlot incumbent, best;
    double best_cost;
    bool best_is_measured;
    bool by_edges; /* it is looking for buildings whose centres are out of sight */
    bool may_measure;
    Detour detours[MOST_DETOURS];
    uint32_t detour_count;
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

static float greatest_weight(const SimBehaviour *behaviour)
{
    float greatest = 0;
    for (uint32_t i = 0; i < behaviour->weight_count; i++) {
        greatest = float_max(greatest, behaviour->weights[i].weight);
    }
    return greatest;
}

static double cost_by_rule(const Thinker *self, SimSlot slot, float distance)
{
    const Unit *enemy = &self->core->units[slot];
    switch (self->behaviour->targeting) {
    case SIM_TARGETING_WEAKEST:
        return enemy->hp + distance / CELLS_A_HIT_POINT;
    case SIM_TARGETING_PRIORITY: {
        double wounds = 1 - search_strength(self, SIM_TARGETING_PRIORITY, slot);
        return -(WORTH_OF_NEARNESS / (distance + 1.0) + WORTH_OF_WOUNDS * wounds +
                 weight_of(self->behaviour, enemy->type));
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
        cost += (double)self->behaviour->spread * thinker_claim_on(self, slot).attackers;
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

/* What cannot move has no better use for its sight, and a greedy hopper does not know better. */
static bool takes_last_resorts(const Thinker *self)
{
    return self->type->speed == 0 || self->behaviour->gait != SIM_GAIT_WALK;
}

/* A weight says what its designer thinks of a type. */
static double cost_of_harmlessness(const Thinker *self, const Target *target)
{
    return target_is_harmless(self, target) &&
                   weight_of(self->behaviour, self->core->units[target->hitbox.slot].type) <= 0
               ? HARMLESS
               : 0;
}

/* How much further it is on foot than it looks. Negative if that has yet to be measured. */
static float extra_walk(const Scan *scan, const Target *target)
{
    const Thinker *self = scan->self;
    if (target->hitbox.slot == scan->incumbent || takes_last_resorts(self)) {
        return 0;
    }
    if (scan->may_measure && scan->detour_count == 0) {
        return -1; /* only the winner is worth a look */
    }
    if (thinker_has_straight_way(self, target)) {
        return 0;
    }
    for (uint32_t i = 0; i < scan->detour_count; i++) {
        const Hitbox *known = &scan->detours[i].hitbox;
        if (known->slot == target->hitbox.slot ||
            grid_can_walk(thinker_grid(self), known->at, target->hitbox.at, SIM_MIN_RADIUS)) {
            return scan->detours[i].extra;
        }
    }
    return scan->may_measure ? -1 : INFINITY;
}

static void consider(Scan *scan, const Target *target, double cost)
{
    const Thinker *self = scan->self;
    float extra = extra_walk(scan, target);
    if (extra == INFINITY) {
        return;
    }
    cost = extra > 0 ? cost_of(self, target->hitbox.slot, target->distance + extra) : cost;
    cost += cost_of_harmlessness(self, target);
    if (!target->in_range && !thinker_can_reach(self, &target->hitbox)) {
        if (!takes_last_resorts(self)) {
            return;
        }
        cost += LAST_RESORT;
    }
    if (beats_best(scan, target->hitbox.slot, cost)) {
        scan->best = target->hitbox.slot;
        scan->best_cost = cost;
        scan->best_is_measured = extra >= 0 || target->in_range;
    }
}

/* Those who stand near it count too, or it would go for each in turn without end. */
static bool was_given_up(const Thinker *self, const Target *target)
{
    if (!mind_is(self->mind, MIND_GAVE_UP)) {
        return false;
    }
    float near = body_mode_stands(self->crowd->bodies[target->hitbox.slot].posture) ? 5 : 1.4f;
    return vec2_distance(target->hitbox.at, self->mind->last_seen) < near;
}

static bool is_within_limits(const Scan *scan, const Target *target)
{
    const Thinker *self = scan->self;
    if (scan->by_edges && (target->edge == 0 || target->distance - target->edge >
                                                    scan->limits->radius + DISTANCE_TOLERANCE)) {
        return false;
    }
    if (target->in_range) {
        return true;
    }
    if (was_given_up(self, target)) {
        return false;
    }
    bool beyond_leash =
        scan->limits->leash >= 0 &&
        vec2_distance(thinker_post(self), target->hitbox.at) > scan->limits->leash + target->range;
    return !scan->limits->in_range && !beyond_leash &&
           thinker_in_view(self, &target->hitbox, target->distance);
}

/* The inverse of cost_by_rule: beyond this, an enemy of that strength cannot beat the best. */
static float reach_of_rule(void *context, double strength)
{
    const Scan *scan = context;
    const SimBehaviour *behaviour = scan->self->behaviour;
    const float margin = 0.01f;
    if (!scan->best || behaviour->targeting == SIM_TARGETING_FIRST) {
        return INFINITY;
    }
    if (behaviour->targeting == SIM_TARGETING_WEAKEST) {
        return (float)((scan->best_cost - strength) * CELLS_A_HIT_POINT) + margin;
    }
    if (behaviour->targeting == SIM_TARGETING_PRIORITY) {
        double lacking = -scan->best_cost - WORTH_OF_WOUNDS * (1 - strength) -
                         greatest_weight(behaviour) - margin;
        return lacking > 0 ? (float)(WORTH_OF_NEARNESS / lacking - 1) + margin : INFINITY;
    }
    return (float)scan->best_cost;
}

static float useful_radius(Scan *scan)
{
    float radius = scan->limits->radius + (scan->by_edges ? widest_edge(scan->self->crowd) : 0);
    /* No more than rounding needs, since a heap has many at nearly the best's distance. */
    float reach = float_max(reach_of_rule(scan, 0), 0) * (1 + 2 * FLT_EPSILON) + 1e-15f;
    return float_min(reach, radius + DISTANCE_TOLERANCE);
}

static float visit_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    Scan *scan = context;
    const Thinker *self = scan->self;
    if (slot == scan->incumbent || thinker_sees_as_doomed(self, slot)) {
        return limit;
    }
    double cost = cost_of(self, slot, sqrtf(distance_squared));
    if ((scan->best && cost > scan->best_cost) || !search_admits(&scan->enemies, slot) ||
        !beats_best(scan, slot, cost) || !thinker_notices(self, slot) ||
        !thinker_may_target(self, slot, false)) {
        return limit;
    }
    Target target;
    thinker_measure_unit(self, slot, &target);
    if (is_within_limits(scan, &target)) {
        consider(scan, &target, cost);
    }
    float radius = useful_radius(scan);
    return float_min(limit, radius * radius);
}

static void search(Scan *scan)
{
    search_run(&scan->enemies, useful_radius(scan), visit_enemy, scan);
}

/* It stays with a building that cannot hit back only until it is hit itself. */
static bool keeps_incumbent(const Scan *scan)
{
    return scan->best && scan->self->behaviour->keeps_target &&
           scan->best_cost < (scan->self->fighter->was_hit ? HARMLESS : LAST_RESORT) / 2;
}

static void pick_best(Scan *scan)
{
    const Thinker *self = scan->self;
    scan->best = 0;
    scan->by_edges = false;
    if (scan->incumbent && !thinker_sees_as_doomed(self, scan->incumbent) &&
        (self->target.in_range || !scan->limits->in_range)) {
        consider(scan, &self->target, cost_of(self, scan->incumbent, self->target.distance));
    }
    if (!keeps_incumbent(scan)) {
        search(scan);
    }
    if (!scan->best && widest_edge(self->crowd) > 0) {
        scan->by_edges = true;
        search(scan);
    }
}

/* False if the way to the best is straight, so that it stays the best. */
static bool measure_best(Scan *scan)
{
    const Thinker *self = scan->self;
    Target target;
    thinker_measure_unit(self, scan->best, &target);
    if (thinker_has_straight_way(self, &target)) {
        return false;
    }
    float walk = thinker_walk_length(self, &target, scan->limits->leash);
    scan->detours[scan->detour_count++] =
        (Detour){target.hitbox, float_max(walk - (target.distance - target.range), 0)};
    scan->may_measure = scan->detour_count < MOST_DETOURS;
    mind_set(self->mind, MIND_PASSED_OVER, walk == INFINITY);
    return true;
}

/* A route costs a hundred scans, so one is planned only to an enemy that would otherwise win. */
SimSlot thinker_scan(const Thinker *self, const ScanLimits *limits)
{
    Scan scan;
    scan.self = self;
    scan.limits = limits;
    bool on_foot = !limits->in_range && !takes_last_resorts(self) &&
                   grid_open_radius(thinker_grid(self), self->position) < limits->radius;
    search_init(&scan.enemies, self, team_enemies(self->core, self->unit->team), SIM_ANY_TYPE,
                on_foot);
    SimTargeting rule = self->behaviour->targeting;
    if (rule == SIM_TARGETING_WEAKEST || rule == SIM_TARGETING_PRIORITY) {
        scan.enemies.key.rule = rule;
        scan.enemies.reach = reach_of_rule;
    }
    scan.incumbent = self->target.hitbox.slot;
    scan.may_measure = !mind_is(self->mind, MIND_PASSED_OVER) ||
                       random_bits(self->core, self->slot, RANDOM_TRAVEL) % SCANS_A_MEASURE == 0;
    scan.detour_count = 0;
    do {
        pick_best(&scan);
    } while (scan.best && !scan.best_is_measured && measure_best(&scan));
    return scan.best;
}
