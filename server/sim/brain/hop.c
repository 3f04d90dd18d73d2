/*
 * Hopping from cell to cell. A hopper holds its cell, and while it is in the air also the one that
 * it left. Its mind is the record of that: the table by cell only says whose mind to ask, so no
 * entry ever has to be taken out.
 */
#include "brain/flood.h"
#include "brain/mind.h"

#include <stdlib.h>

enum {
    /* A way round units that stand in the road rejoins it this far on, and may be this long. */
    DETOUR_LOOKAHEAD = 6,
    DETOUR_MAX_HOPS = 18,
    /* A goal further off than this is searched for alone, since a flood would cost its square. */
    SHARED_FLOOD_DISTANCE = 24,
    NO_SIDE = SIDE_COUNT
};

typedef struct Hopping {
    SimSlot *holders; /* by cell */
    Flood shared;     /* from the latest goal, for all who go there in this tick */
    Flood own;
} Hopping;

static Spot spot_at(Vec2 point)
{
    return (Spot){(int)point.x, (int)point.y};
}

static Vec2 centre_of(Spot spot)
{
    return cell_centre(spot.x, spot.y);
}

static Spot held_by(const Mind *mind)
{
    return (Spot){mind->cell[0], mind->cell[1]};
}

static bool is_floor(const SimWorld *world, Spot spot)
{
    return cells_are_floor(&world->grid.map, spot.x, spot.y);
}

static bool is_leaving(const Mind *mind, Spot spot)
{
    return mind->hop_left > 0 && mind->came_from &&
           spot_equal(spot_beside(held_by(mind), mind->came_from - 1u), spot);
}

static SimSlot holder_of(const SimWorld *world, Spot spot)
{
    const CellMap *map = &world->grid.map;
    if (!world->brains.hopping || !cells_contain(map, spot.x, spot.y)) {
        return 0;
    }
    SimSlot slot = world->brains.hopping->holders[spot.y * map->width + spot.x];
    const Mind *mind = &world->brains.minds[slot];
    bool holds = world->units[slot].life == LIFE_ALIVE && mind_is(mind, MIND_HAS_CELL) &&
                 (spot_equal(held_by(mind), spot) || is_leaving(mind, spot));
    return holds ? slot : 0;
}

bool brain_cell_is_reserved(const SimWorld *world, int x, int y)
{
    return holder_of(world, (Spot){x, y}) != 0;
}

static Hopping *hopping_of(SimWorld *world)
{
    const CellMap *map = &world->grid.map;
    if (!world->brains.hopping) {
        world->brains.hopping = memory_alloc(1, sizeof(Hopping));
        world->brains.hopping->holders =
            memory_alloc((size_t)map->width * (size_t)map->height, sizeof(SimSlot));
    }
    return world->brains.hopping;
}

static void note_holder(SimWorld *world, SimSlot slot, Spot spot)
{
    if (cells_contain(&world->grid.map, spot.x, spot.y)) {
        hopping_of(world)->holders[spot.y * world->grid.map.width + spot.x] = slot;
    }
}

static void hold(SimWorld *world, SimSlot slot, Spot spot)
{
    Mind *mind = &world->brains.minds[slot];
    mind->cell[0] = (uint16_t)spot.x;
    mind->cell[1] = (uint16_t)spot.y;
    mind_set(mind, MIND_HAS_CELL, true);
    note_holder(world, slot, spot);
}

static bool find_free_cell(SimWorld *world, Vec2 near, Spot *spot)
{
    Flood *flood = &hopping_of(world)->own;
    flood_start(flood, &world->grid.map, spot_at(near));
    for (; flood_take(flood, spot); flood_spread(flood, *spot)) {
        if (is_floor(world, *spot) && !holder_of(world, *spot)) {
            return true;
        }
    }
    return false;
}

bool brain_find_place(SimWorld *world, const SimType *type, Vec2 *place)
{
    if (type->behaviour.gait == SIM_GAIT_WALK) {
        return true;
    }
    Spot spot;
    bool found = find_free_cell(world, *place, &spot);
    *place = found ? centre_of(spot) : *place;
    return found;
}

bool hop_claim_cell(SimWorld *world, SimSlot slot)
{
    Mind *mind = &world->brains.minds[slot];
    mind_set(mind, MIND_HAS_CELL, false);
    mind->hop_left = mind->came_from = 0;
    Spot spot;
    bool found = find_free_cell(world, world->bodies[slot].position, &spot);
    if (found) {
        hold(world, slot, spot);
    }
    return found;
}

bool hop_is_in_the_air(const SimWorld *world, SimSlot slot)
{
    const Mind *mind = &world->brains.minds[slot];
    return mind->hop_left > 0 && mind_is(mind, MIND_HAS_CELL) && is_floor(world, held_by(mind)) &&
           !mind_is(mind, MIND_SWINGING);
}

bool hop_is_under_way(const Thinker *self)
{
    const Mind *mind = self->mind;
    return !mind_is(mind, MIND_HAS_CELL) || mind->hop_left > 0 ||
           !vec2_equal(self->position, centre_of(held_by(mind)));
}

/* If its cell has closed under it, it goes back to the one that it left, or else to the nearest. */
static bool keep_a_cell(Thinker *self)
{
    Mind *mind = self->mind;
    if (mind_is(mind, MIND_HAS_CELL) && is_floor(self->world, held_by(mind))) {
        return true;
    }
    return hop_claim_cell(self->world, self->slot);
}

void hop_continue(Thinker *self)
{
    Mind *mind = self->mind;
    if (!keep_a_cell(self)) {
        gait_halt(self, true);
        wake_later(self);
        return;
    }
    Vec2 to = centre_of(held_by(mind));
    if (mind->hop_left > 1) {
        to = vec2_add_scaled(self->position, vec2_sub(to, self->position),
                             1 / (float)mind->hop_left);
    }
    mind->hop_left -= mind->hop_left > 0;
    travel_glide(self->world, self->slot, to);
    wake_within(self, 1);
}

static uint16_t ticks_in_a_hop(const Thinker *self)
{
    return (uint16_t)float_clamp(1 / self->type->speed + 0.5f, 1, UINT16_MAX);
}

static void hop_to_side(Thinker *self, unsigned side, uint16_t ticks)
{
    Mind *mind = self->mind;
    hold(self->world, self->slot, spot_beside(held_by(mind), side));
    mind->came_from = (uint8_t)((side + 2) % SIDE_COUNT + 1);
    mind->hop_left = ticks;
    hop_continue(self);
}

typedef struct Occupancy {
    const SimWorld *world;
    Spot spot;
    SimSlot found;
} Occupancy;

static float find_walker(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    Occupancy *occupancy = context;
    const SimWorld *world = occupancy->world;
    if (unit_type(world, slot)->behaviour.gait == SIM_GAIT_WALK &&
        spot_equal(spot_at(world->bodies[slot].position), occupancy->spot)) {
        occupancy->found = slot;
        return -1;
    }
    return limit;
}

/* The hopper that holds a floor cell, or a unit of another kind that stands in it. */
static SimSlot occupant_of(const SimWorld *world, Spot spot)
{
    Occupancy occupancy = {world, spot, holder_of(world, spot)};
    if (!occupancy.found) {
        CrowdSearch search = {centre_of(spot), 0.71f, ~(SimTeamMask)0};
        crowd_search(world, search, find_walker, &occupancy);
    }
    return occupancy.found;
}

static bool is_free(const SimWorld *world, Spot spot)
{
    return is_floor(world, spot) && !occupant_of(world, spot);
}

/* The free side nearest the goal, of those that `flood`, if given, puts nearer than it stands. */
static unsigned best_side(const Thinker *self, Vec2 goal, const Flood *flood)
{
    Spot here = held_by(self->mind);
    unsigned best = NO_SIDE, way_back = NO_SIDE;
    uint64_t dice = world_dice(self->world, self->slot, BRAIN_DICE_HOP);
    float nearest = INFINITY;
    for (unsigned i = 0; i < SIDE_COUNT; i++) {
        unsigned side = (unsigned)(dice & 4 ? dice + i : dice - i) % SIDE_COUNT;
        Spot next = spot_beside(here, side);
        float distance = vec2_distance_squared(centre_of(next), goal);
        if ((flood && flood_steps(flood, next) >= flood_steps(flood, here)) ||
            !is_free(self->world, next)) {
            continue;
        }
        if (side + 1 == self->mind->came_from) {
            way_back = side;
        } else if (distance < nearest) {
            best = side;
            nearest = distance;
        }
    }
    return best == NO_SIDE ? way_back : best;
}

static bool hop_or_wait(Thinker *self, unsigned side)
{
    if (side != NO_SIDE) {
        hop_to_side(self, side, ticks_in_a_hop(self));
    } else {
        gait_halt(self, true);
        wake_soon(self);
    }
    return side != NO_SIDE;
}

bool hop_greedily(Thinker *self, Vec2 goal)
{
    return hop_or_wait(self, best_side(self, goal, NULL));
}

void hop_along(Thinker *self, Vec2 direction)
{
    bool across = fabsf(direction.x) >= fabsf(direction.y);
    unsigned side = across ? (direction.x > 0 ? 0 : 2) : (direction.y > 0 ? 1 : 3);
    hop_or_wait(self,
                is_free(self->world, spot_beside(held_by(self->mind), side)) ? side : NO_SIDE);
}

static bool stands_still(const SimWorld *world, SimSlot slot)
{
    return slot && world->brains.minds[slot].hop_left == 0 &&
           vec2_equal(world->bodies[slot].velocity, vec2(0, 0));
}

/* Who stands still on a cell that it would like to hop to. Zero if nobody does. */
static SimSlot blocker_ahead(const Thinker *self, const Flood *flood)
{
    Spot here = held_by(self->mind);
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        Spot next = spot_beside(here, side);
        if (flood_steps(flood, next) < flood_steps(flood, here) &&
            stands_still(self->world, occupant_of(self->world, next))) {
            return occupant_of(self->world, next);
        }
    }
    return 0;
}

static const Flood *flood_from_goal(Thinker *self, Spot goal)
{
    Flood *flood = &hopping_of(self->world)->shared;
    if (spot_distance(held_by(self->mind), goal) > SHARED_FLOOD_DISTANCE) {
        flood = &hopping_of(self->world)->own;
        flood_start(flood, &self->world->grid.map, goal);
        flood_head_for(flood, held_by(self->mind));
        return flood;
    }
    if (flood->reached.count == 0 || !spot_equal(flood->reached.items[0], goal)) {
        flood_start(flood, &self->world->grid.map, goal);
    }
    Spot spot;
    while (flood_steps(flood, held_by(self->mind)) == FLOOD_UNREACHED && flood_take(flood, &spot)) {
        flood_spread(flood, spot);
    }
    return flood;
}

/* Where its way leads in DETOUR_LOOKAHEAD hops. */
static Spot cell_ahead(const Thinker *self, const Flood *flood)
{
    Spot spot = held_by(self->mind);
    for (int hop = 0; hop < DETOUR_LOOKAHEAD; hop++) {
        Spot from = spot;
        for (unsigned side = 0; side < SIDE_COUNT; side++) {
            Spot next = spot_beside(from, side);
            spot = flood_steps(flood, next) < flood_steps(flood, spot) ? next : spot;
        }
    }
    return spot;
}

/* The first hop of a way to a nearby cell that goes round those who stand still. */
static unsigned side_of_detour(Thinker *self, Spot goal)
{
    Flood *flood = &hopping_of(self->world)->own;
    Spot here = held_by(self->mind), spot;
    flood_start(flood, &self->world->grid.map, goal);
    while (flood_steps(flood, here) == FLOOD_UNREACHED && flood_take(flood, &spot)) {
        if (flood_steps(flood, spot) > DETOUR_MAX_HOPS) {
            return NO_SIDE;
        }
        if (spot_equal(spot, goal) || !stands_still(self->world, occupant_of(self->world, spot))) {
            flood_spread(flood, spot);
        }
    }
    return flood_steps(flood, here) == FLOOD_UNREACHED ? NO_SIDE
                                                       : best_side(self, centre_of(goal), flood);
}

/* The goal's cell, or the nearest to it that the hopper can get to. */
static Spot reachable_cell(const Thinker *self, Vec2 goal)
{
    return spot_at(
        nav_nearest_reachable(self->world->nav, self->position, goal, self->type->radius));
}

/* Whether it is free to hop, and its order takes it through that cell next. */
static bool is_waiting_for(Thinker *self, Spot spot)
{
    OrderKind kind = self->order->kind;
    if ((kind != ORDER_MOVE && kind != ORDER_ATTACK_MOVE && kind != ORDER_PATROL) ||
        self->behaviour->gait == SIM_GAIT_WALK || self->type->speed == 0 || *self->target ||
        mind_is(self->mind, MIND_STAGGERED | MIND_SWINGING) || hop_is_under_way(self)) {
        return false;
    }
    const Flood *flood = flood_from_goal(self, reachable_cell(self, self->order->point));
    return flood_steps(flood, spot) < flood_steps(flood, held_by(self->mind));
}

/* Allies that meet with no way round leap past each other. */
static bool trade_places(Thinker *self, SimSlot blocker)
{
    Thinker other = thinker_of(self->world, blocker, self->outbox);
    Spot here = held_by(self->mind);
    if (team_enemies(self->world, self->unit->team) & sim_team_bit(other.unit->team) ||
        !is_waiting_for(&other, here)) {
        return false;
    }
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        if (spot_equal(spot_beside(here, side), held_by(other.mind))) {
            /* An odd number, so that no tick finds both on the line between the cells. */
            uint16_t ticks = (uint16_t)(u32_max(ticks_in_a_hop(self), ticks_in_a_hop(&other)) | 1);
            hop_to_side(self, side, ticks);
            hop_to_side(&other, (side + 2) % SIDE_COUNT, ticks);
            self->world->wake[blocker] = other.wake;
            return true;
        }
    }
    return false;
}

bool hop_by_shortest_path(Thinker *self, Vec2 goal)
{
    Spot end = reachable_cell(self, goal);
    const Flood *flood = flood_from_goal(self, end);
    uint32_t steps = flood_steps(flood, held_by(self->mind));
    if (steps == 0 || steps == FLOOD_UNREACHED) {
        return false;
    }
    unsigned side = best_side(self, goal, flood);
    SimSlot blocker = blocker_ahead(self, flood);
    if (blocker && (side == NO_SIDE || side + 1 == self->mind->came_from)) {
        side = side_of_detour(self, cell_ahead(self, flood));
    }
    if (blocker && side == NO_SIDE && trade_places(self, blocker)) {
        return true;
    }
    /* It waits for one that is going somewhere, and gives up on one that is there to stay. */
    OrderKind errand = self->world->orders.current[blocker].kind;
    return hop_or_wait(self, side) || !blocker || (errand != ORDER_NONE && errand != ORDER_HOLD);
}

void hopping_begin_pass(SimWorld *world)
{
    if (world->brains.hopping) {
        flood_clear(&world->brains.hopping->shared);
    }
}

void hopping_release(SimWorld *world)
{
    Hopping *hopping = world->brains.hopping;
    if (hopping) {
        flood_release(&hopping->shared);
        flood_release(&hopping->own);
        free(hopping->holders);
        free(hopping);
    }
    world->brains.hopping = NULL;
}

void hopping_rebuild(SimWorld *world)
{
    hopping_release(world);
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        const Mind *mind = &world->brains.minds[slot];
        if (world->units[slot].life == LIFE_ALIVE && mind_is(mind, MIND_HAS_CELL)) {
            note_holder(world, slot, held_by(mind));
            /* Of two that trade places, each has left the cell that the other holds. */
            Spot left = spot_beside(held_by(mind), (mind->came_from - 1u) % SIDE_COUNT);
            if (is_leaving(mind, left) && !holder_of(world, left)) {
                note_holder(world, slot, left);
            }
        }
    }
}
