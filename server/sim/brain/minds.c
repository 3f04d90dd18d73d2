/* The life of a mind: its start, a player's stick, saving, and new definitions. */
#include "brain/mind.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_ARMY = 480,
    LARGE_ARMY = 7680,
    SHORT_BEAT_RUN = 16,
    LONG_BEAT_RUN = 256
};

/*
 * Scans are spread over ticks by a unit's number within its team, not by its slot: so each unit of
 * two mirror-image armies looks in the same ticks as its twin, and neither side sees first.
 */
static uint32_t first_scan_beat(SimWorld *world, SimSlot slot)
{
    uint32_t number = world->brains.born[world->units[slot].team]++;
    /* The larger the army, the longer the runs of neighbours that share a beat and the cache. */
    number /= number < SMALL_ARMY ? 1 : number < LARGE_ARMY ? SHORT_BEAT_RUN : LONG_BEAT_RUN;
    return world->tick + 2 + number % unit_type(world, slot)->behaviour.scan_interval;
}

uint32_t brain_ticks_to_scan(const SimWorld *world, SimSlot slot)
{
    return u32_max(world->brains.minds[slot].scan_at, world->tick) - world->tick;
}

void brain_start(SimWorld *world, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(world, slot)->behaviour;
    const CellMap *map = &world->grid.map;
    Mind *mind = &world->brains.minds[slot];
    if (behaviour->gait != SIM_GAIT_WALK && hop_claim_cell(world, slot)) {
        crowd_teleport(world, slot, cell_centre(mind->cell[0], mind->cell[1]));
        crowd_set_mode(world, slot, BODY_ANCHORED);
    }
    mind->post = mind->last_seen = world->bodies[slot].position;
    mind->state = behaviour->brain.start;
    mind->transition = MIND_BY_START;
    mind->entered_at = world->tick;
    mind->scan_at = first_scan_beat(world, slot);
    mind_set(mind, MIND_MUST_SCAN | MIND_NEWBORN, true);
    facing_set(mind, vec2_sub(vec2((float)map->width / 2, (float)map->height / 2), mind->post));
    world->orders.current[slot].stance = (uint8_t)behaviour->stance;
    route_join(world, slot);
    world->wake[slot] = world->tick + 1;
}

static void take_the_stick(SimWorld *world, SimSlot slot)
{
    SimCommand stop = {.kind = SIM_COMMAND_STOP, .team = SIM_NO_TEAM};
    orders_give(world, &stop, &slot, 1, 0);
    Thinker self = thinker_of(world, slot, NULL);
    self.order->fresh = false;
    if (!mind_is(self.mind, MIND_SWINGING)) {
        thinker_drop_target(&self);
    }
    mind_set(self.mind, MIND_RETURNING | MIND_RETREATING, false);
    mind_set(self.mind, MIND_STEERED, true);
}

SimRefusal brain_steer(SimWorld *world, SimSlot slot, Vec2 direction, bool attack)
{
    if (!sim_behaviour_obeys(&unit_type(world, slot)->behaviour, SIM_COMMAND_STEER)) {
        return SIM_REFUSED_UNABLE;
    }
    Mind *mind = &world->brains.minds[slot];
    bool neutral = !attack && vec2_equal(direction, vec2(0, 0));
    if (!mind_is(mind, MIND_STEERED) || world->orders.current[slot].fresh) {
        if (neutral) {
            return SIM_ACCEPTED;
        }
        take_the_stick(world, slot);
    }
    mind->stick = direction;
    mind_set(mind, MIND_BUTTON, attack);
    mind->flags |= attack ? MIND_TAPPED : 0;
    unit_wake(world, slot);
    return SIM_ACCEPTED;
}

static uint32_t points_in_route(const SimWorld *world, SimSlot slot)
{
    SimRouteId route = world->units[slot].route;
    return route ? world->defs->routes[route].point_count : 1;
}

static bool is_on_the_map(const CellMap *map, Vec2 point)
{
    return point.x >= 0 && point.x < (float)map->width && point.y >= 0 &&
           point.y < (float)map->height;
}

static bool is_sound(const SimWorld *world, SimSlot slot)
{
    const SimBehaviour *behaviour = &unit_type(world, slot)->behaviour;
    const CellMap *map = &world->grid.map;
    const Mind *mind = &world->brains.minds[slot];
    bool hops = behaviour->gait != SIM_GAIT_WALK;
    return mind->state < behaviour->brain.state_count &&
           (mind->transition < behaviour->brain.transition_count ||
            (mind->transition >= MIND_BY_START && mind->transition <= MIND_BY_TUNING)) &&
           mind->waypoint < points_in_route(world, slot) && mind->came_from <= 4 &&
           (!mind_is(mind, MIND_ON_LINE) || (mind->waypoint > 0 && !hops)) &&
           (!mind_is(mind, MIND_HAS_CELL) ||
            (hops && cells_contain(map, mind->cell[0], mind->cell[1]))) &&
           (mind_is(mind, MIND_STEERED) ? vec2_dot(mind->stick, mind->stick) < 1.1f
                                        : is_on_the_map(map, mind->post));
}

static bool check_minds(const SimWorld *world, Error *err)
{
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_NONE && !is_sound(world, slot)) {
            return FAIL(err, "the mind in slot %u does not fit its type, its route or the map",
                        slot);
        }
    }
    return true;
}

static bool keep_state(SimWorld *world, const SimWorld *old, SimSlot slot, Error *err)
{
    const SimType *type = unit_type(world, slot);
    const SimBrain *brain = &type->behaviour.brain;
    Mind *mind = &world->brains.minds[slot];
    const char *name = unit_type(old, slot)->behaviour.brain.states[mind->state].name;
    mind->transition = MIND_BY_TUNING;
    for (mind->state = 0; mind->state < brain->state_count; mind->state++) {
        if (strcmp(brain->states[mind->state].name, name) == 0) {
            return true;
        }
    }
    mind->state = brain->start;
    return world->units[slot].life == LIFE_DEAD ||
           FAIL(err, "a living \"%s\" is in the state \"%s\", which its new brain does not have",
                type->name, name);
}

static bool has_same_route(const SimWorld *world, const SimWorld *old, SimSlot slot)
{
    uint32_t count = points_in_route(world, slot);
    if (!world->units[slot].route || count != points_in_route(old, slot)) {
        return false;
    }
    const Vec2 *now = world->defs->routes[world->units[slot].route].points;
    const Vec2 *before = old->defs->routes[old->units[slot].route].points;
    for (uint32_t i = 0; i < count; i++) {
        if (!vec2_equal(now[i], before[i])) {
            return false;
        }
    }
    return true;
}

static void refit_mind(SimWorld *world, const SimWorld *old, SimSlot slot)
{
    const SimBehaviour *now = &unit_type(world, slot)->behaviour;
    const SimBehaviour *before = &unit_type(old, slot)->behaviour;
    Mind *mind = &world->brains.minds[slot];
    Order *order = &world->orders.current[slot];
    if (now->gait == SIM_GAIT_WALK) {
        mind_set(mind, MIND_HAS_CELL, false);
        mind->hop_left = 0;
    }
    if (now->gait != SIM_GAIT_WALK || !has_same_route(world, old, slot)) {
        mind_set(mind, MIND_ON_LINE, false);
    }
    if (!now->armed) {
        mind_set(mind, MIND_SWINGING | MIND_AT_CELL, false);
    }
    if (order->stance == before->stance) {
        order->stance = (uint8_t)now->stance;
    }
    mind->waypoint = (uint16_t)u32_min(mind->waypoint, points_in_route(world, slot) - 1);
    mind->ready_at = u32_min(mind->ready_at, world->tick + now->weapon.cooldown);
    mind->scan_at = u32_min(mind->scan_at, world->tick + now->scan_interval);
}

static bool carry_minds_over(SimWorld *world, const SimWorld *old, Error *err)
{
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life == LIFE_NONE) {
            continue;
        }
        if (!keep_state(world, old, slot, err)) {
            return false;
        }
        refit_mind(world, old, slot);
    }
    return true;
}

static void rebuild_brains(SimWorld *world)
{
    routes_rebuild(world);
    hopping_rebuild(world);
}

static void release_brains(SimWorld *world)
{
    routes_release(world);
    hopping_release(world);
    free(world->brains.claims);
}

static const StateField mind_fields[] = {
    STATE_FIELD(Mind, flags, STATE_NUMBER),        STATE_FIELD(Mind, ready_at, STATE_NUMBER),
    STATE_FIELD(Mind, busy_until, STATE_NUMBER),   STATE_FIELD(Mind, scan_at, STATE_NUMBER),
    STATE_FIELD(Mind, entered_at, STATE_NUMBER),   STATE_FIELD(Mind, hit_at, STATE_NUMBER),
    STATE_FIELD(Mind, immune_until, STATE_NUMBER), STATE_FIELD(Mind, attacker, STATE_UNIT),
    STATE_FIELD(Mind, post, STATE_FLOAT),          STATE_FIELD(Mind, last_seen, STATE_POSITION),
    STATE_FIELD(Mind, facing, STATE_NUMBER),       STATE_FIELD(Mind, leg_done, STATE_NUMBER),
    STATE_FIELD(Mind, waypoint, STATE_NUMBER),     STATE_FIELD(Mind, hop_left, STATE_NUMBER),
    STATE_FIELD(Mind, came_from, STATE_NUMBER),    STATE_FIELD(Mind, state, STATE_NUMBER),
    STATE_FIELD(Mind, transition, STATE_NUMBER),   STATE_FIELD(Mind, spare, STATE_SPARE),
};
static const StateField target_fields[] = {{"unit", 0, sizeof(UnitRef), STATE_UNIT}};
static const StateField born_fields[] = {
    {"count", 0, sizeof(uint32_t[SIM_MAX_TEAMS]), STATE_NUMBER}};
static const StateField bereaved_fields[] = {{"bits", 0, sizeof(uint64_t), STATE_NUMBER}};

static const StateTable tables[] = {
    {STATE_TABLE("minds", STATE_PER_UNIT, brains.minds, Mind, mind_fields)},
    {STATE_TABLE("targets", STATE_PER_UNIT, brains.targets, UnitRef, target_fields)},
    {STATE_TABLE("born", STATE_SINGLE, brains.born, uint32_t[SIM_MAX_TEAMS], born_fields)},
    {STATE_TABLE("bereaved", STATE_SINGLE, brains.bereaved, uint64_t, bereaved_fields),
     .is_cache = true},
};

const SimModule brain_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .carry_over = carry_minds_over,
    .check = check_minds,
    .rebuild = rebuild_brains,
    .release = release_brains,
};
