/*
 * Hopping from cell to cell. A hopper holds its cell, and while it is in the air also the one that
 * it left. Its Hop is the record of that: the table by cell only says whose Hop to ask, so no
 * entry ever has to be taken out.
 */
#include "journey.h"
#include "stopover.h"

enum {
    RETURNS_OF_A_TRAP = 3,
    LONGEST_LOOP = 40, /* in hops; after that it forgets how near it has been */
    /* A way round units that stand in the road rejoins it this far on, and may be this long. */
    DETOUR_LOOKAHEAD = 6,
    DETOUR_MAX_HOPS = 18,
    /* A goal further off than this is searched for alone, since a flood would cost its square. */
    SHARED_FLOOD_DISTANCE = 24,
    SHARED_FLOOD_DISTANCE_IF_LARGE = 5, /* where few in a row have the same goal */
    SQUAD = 32,
    STOPOVER_WORK = 9000000 /* in NavPlan.work, for each second of the match */
};

typedef struct Hopping {
    SimSlot *holders;  /* by cell */
    CellSearch shared; /* from the latest goal, for all who go there in this tick */
    CellSearch own;
    uint32_t budget; /* for stopovers, in this tick */
} Hopping;

static CellPoint spot_at(Vec2 point)
{
    return (CellPoint){(int)point.x, (int)point.y};
}

static Vec2 centre_of(CellPoint spot)
{
    return cell_centre(spot.x, spot.y);
}

static CellPoint held_by(const Hop *hop)
{
    return (CellPoint){hop->cell[0], hop->cell[1]};
}

static const CellMap *map_of(const Travel *travel, SimSlot slot)
{
    return &terrain_grid(travel->terrain, travel->core->units[slot].type)->map;
}

static bool is_floor(const Travel *travel, SimSlot slot, CellPoint spot)
{
    return cells_are_floor(map_of(travel, slot), spot.x, spot.y);
}

static bool is_leaving(const Hop *hop, CellPoint spot)
{
    return hop->ticks_left > 0 && hop->came_from &&
           spot_equal(spot_beside(held_by(hop), hop->came_from - 1u), spot);
}

static SimSlot holder_of(const Travel *travel, CellPoint spot)
{
    const CellMap *map = &travel->terrain->grid.map;
    if (!travel->hops || !travel->hopping || !cells_contain(map, spot.x, spot.y)) {
        return 0;
    }
    SimSlot slot = travel->hopping->holders[spot.y * map->width + spot.x];
    const Hop *hop = &travel->hops[slot];
    bool holds = travel->core->units[slot].life == LIFE_ALIVE && hop->has_cell &&
                 (spot_equal(held_by(hop), spot) || is_leaving(hop, spot));
    return holds ? slot : 0;
}

bool hop_cell_is_reserved(const Travel *travel, int x, int y)
{
    return holder_of(travel, (CellPoint){x, y}) != 0;
}

static Hopping *hopping_of(Travel *travel)
{
    const CellMap *map = &travel->terrain->grid.map;
    if (!travel->hopping) {
        travel->hopping = memory_alloc(1, sizeof(Hopping));
        travel->hopping->holders =
            memory_alloc((size_t)map->width * (size_t)map->height, sizeof(SimSlot));
    }
    return travel->hopping;
}

static void note_holder(Travel *travel, SimSlot slot, CellPoint spot)
{
    if (cells_contain(&travel->terrain->grid.map, spot.x, spot.y)) {
        hopping_of(travel)->holders[spot.y * travel->terrain->grid.map.width + spot.x] = slot;
    }
}

static void hold(Travel *travel, SimSlot slot, CellPoint spot)
{
    Hop *hop = &travel->hops[slot];
    hop->cell[0] = (uint16_t)spot.x;
    hop->cell[1] = (uint16_t)spot.y;
    hop->has_cell = true;
    note_holder(travel, slot, spot);
}

static bool find_free_cell(Travel *travel, const CellMap *map, Vec2 near, CellPoint *spot)
{
    CellSearch *flood = &hopping_of(travel)->own;
    cell_search_start(flood, map, spot_at(near));
    for (; cell_search_take(flood, spot); cell_search_spread(flood, *spot)) {
        if (cells_are_floor(map, spot->x, spot->y) && !holder_of(travel, *spot)) {
            return true;
        }
    }
    return false;
}

bool hop_find_place(Travel *travel, const SimType *type, Vec2 *place)
{
    if (type->behaviour.gait == SIM_GAIT_WALK) {
        return true;
    }
    CellPoint spot;
    bool found =
        find_free_cell(travel, &travel->terrain->classes[type->moves].grid->map, *place, &spot);
    *place = found ? centre_of(spot) : *place;
    return found;
}

bool hop_claim_cell(Travel *travel, SimSlot slot)
{
    UNITS_OPEN_TABLE(travel->core, &travel->hops);
    travel->hops[slot] = (Hop){0};
    CellPoint spot;
    bool found =
        find_free_cell(travel, map_of(travel, slot), travel->crowd->bodies[slot].position, &spot);
    if (found) {
        hold(travel, slot, spot);
    }
    return found;
}

bool hop_is_in_the_air(const Travel *travel, SimSlot slot)
{
    const Hop *hop = &travel->hops[slot];
    return hop->ticks_left > 0 && hop->has_cell && is_floor(travel, slot, held_by(hop));
}

bool hop_is_under_way(const Travel *travel, SimSlot slot)
{
    const Hop *hop = &travel->hops[slot];
    return !hop->has_cell || hop->ticks_left > 0 ||
           !vec2_equal(travel->crowd->bodies[slot].position, centre_of(held_by(hop)));
}

bool hop_continue(Travel *travel, SimSlot slot)
{
    Hop *hop = &travel->hops[slot];
    /* If its cell has closed under it, it goes to the nearest that is free. */
    if (!(hop->has_cell && is_floor(travel, slot, held_by(hop))) && !hop_claim_cell(travel, slot)) {
        return false;
    }
    Vec2 from = travel->crowd->bodies[slot].position, to = centre_of(held_by(hop));
    if (hop->ticks_left > 1) {
        to = vec2_add_scaled(from, vec2_sub(to, from), 1 / (float)hop->ticks_left);
    }
    hop->ticks_left -= hop->ticks_left > 0;
    travel_glide(travel, slot, to);
    return true;
}

static uint16_t ticks_in_a_hop(const Travel *travel, SimSlot slot)
{
    return (uint16_t)float_clamp(1 / body_speed(travel, &travel->crowd->bodies[slot]) + 0.5f, 1,
                                 UINT16_MAX);
}

static void hop_for(Travel *travel, SimSlot slot, unsigned side, uint16_t ticks)
{
    Hop *hop = &travel->hops[slot];
    hold(travel, slot, spot_beside(held_by(hop), side));
    hop->came_from = (uint8_t)((side + 2) % SIDE_COUNT + 1);
    hop->ticks_left = ticks;
    hop_continue(travel, slot);
}

void hop_start(Travel *travel, SimSlot slot, unsigned side)
{
    hop_for(travel, slot, side, ticks_in_a_hop(travel, slot));
}

typedef struct CellOccupant {
    const Travel *travel;
    CellPoint spot;
    SimSlot found;
} CellOccupant;

static float find_walker(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    CellOccupant *occupancy = context;
    const Travel *travel = occupancy->travel;
    if (unit_type(travel->core, slot)->behaviour.gait == SIM_GAIT_WALK &&
        spot_equal(spot_at(travel->crowd->bodies[slot].position), occupancy->spot)) {
        occupancy->found = slot;
        return -1;
    }
    return limit;
}

/* The hopper that holds a floor cell, or a unit of another kind that stands in it. */
static SimSlot occupant_of(const Travel *travel, CellPoint spot)
{
    CellOccupant occupancy = {travel, spot, holder_of(travel, spot)};
    if (!occupancy.found) {
        CrowdSearch search = {centre_of(spot), 0.71f, ~(SimTeamMask)0};
        crowd_search(travel->crowd, search, find_walker, &occupancy);
    }
    return occupancy.found;
}

static bool is_free(const Travel *travel, SimSlot slot, CellPoint spot)
{
    return is_floor(travel, slot, spot) && !occupant_of(travel, spot);
}

/* The free side nearest the goal, of those that `flood`, if given, puts nearer than it stands. */
static unsigned best_side(const Travel *travel, SimSlot slot, Vec2 goal, const CellSearch *flood)
{
    CellPoint here = held_by(&travel->hops[slot]);
    unsigned best = NO_SIDE, way_back = NO_SIDE;
    uint64_t random = random_bits(travel->core, slot, RANDOM_HOP);
    float nearest = INFINITY;
    for (unsigned i = 0; i < SIDE_COUNT; i++) {
        unsigned side = (unsigned)(random & 4 ? random + i : random - i) % SIDE_COUNT;
        CellPoint next = spot_beside(here, side);
        float distance = vec2_distance_squared(centre_of(next), goal);
        if ((flood && cell_search_steps(flood, next) >= cell_search_steps(flood, here)) ||
            !is_free(travel, slot, next)) {
            continue;
        }
        if (side + 1 == travel->hops[slot].came_from) {
            way_back = side;
        } else if (distance < nearest) {
            best = side;
            nearest = distance;
        }
    }
    return best == NO_SIDE ? way_back : best;
}

static uint32_t nearness(const Hop *hop, CellPoint spot)
{
    int dx = spot.x - hop->goal[0], dy = spot.y - hop->goal[1];
    return (uint32_t)((int64_t)dx * dx + (int64_t)dy * dy + 1);
}

/* One that keeps coming back to the nearest that it has been stands there, until it can do better.
 */
unsigned hop_greedy_side(Travel *travel, SimSlot slot, Vec2 goal)
{
    Hop *hop = &travel->hops[slot];
    if (hop->goal[0] != (uint16_t)goal.x || hop->goal[1] != (uint16_t)goal.y ||
        hop->hops > LONGEST_LOOP) {
        hop->goal[0] = (uint16_t)goal.x;
        hop->goal[1] = (uint16_t)goal.y;
        hop->nearest = 0;
    }
    uint32_t here = nearness(hop, held_by(hop));
    if (!hop->nearest || here < hop->nearest) {
        hop->nearest = here;
        hop->returns = hop->hops = 0;
    } else if (here == hop->nearest && hop->hops > 0) {
        hop->returns++;
        hop->hops = 0;
    }
    bool trapped = here == hop->nearest && hop->returns >= RETURNS_OF_A_TRAP;
    hop->came_from = trapped ? 0 : hop->came_from;
    unsigned side = best_side(travel, slot, goal, NULL);
    if (side == NO_SIDE || (trapped && nearness(hop, spot_beside(held_by(hop), side)) >= here)) {
        return NO_SIDE;
    }
    hop->hops++;
    return side;
}

unsigned hop_side_along(const Travel *travel, SimSlot slot, Vec2 direction)
{
    bool across = fabsf(direction.x) >= fabsf(direction.y);
    unsigned side = across ? (direction.x > 0 ? 0 : 2) : (direction.y > 0 ? 1 : 3);
    return is_free(travel, slot, spot_beside(held_by(&travel->hops[slot]), side)) ? side : NO_SIDE;
}

static bool stands_still(const Travel *travel, SimSlot slot)
{
    return slot && travel->hops[slot].ticks_left == 0 &&
           vec2_equal(travel->crowd->bodies[slot].velocity, vec2(0, 0));
}

/* Who stands still on a cell that it would like to hop to. Zero if nobody does. */
static SimSlot blocker_ahead(const Travel *travel, SimSlot slot, const CellSearch *flood)
{
    CellPoint here = held_by(&travel->hops[slot]);
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        CellPoint next = spot_beside(here, side);
        if (cell_search_steps(flood, next) < cell_search_steps(flood, here) &&
            stands_still(travel, occupant_of(travel, next))) {
            return occupant_of(travel, next);
        }
    }
    return 0;
}

static const CellSearch *flood_from_goal(Travel *travel, SimSlot slot, CellPoint goal)
{
    CellSearch *flood = &hopping_of(travel)->shared;
    const Grid *grid = terrain_grid(travel->terrain, travel->core->units[slot].type);
    if (grid_is_uneven(grid)) {
        flood = &hopping_of(travel)->own;
        cell_search_start(flood, &grid->map, goal);
        cell_search_quickest(flood, grid, held_by(&travel->hops[slot]));
        return flood;
    }
    if (spot_distance(held_by(&travel->hops[slot]), goal) >
        (travel->match_is_large ? SHARED_FLOOD_DISTANCE_IF_LARGE : SHARED_FLOOD_DISTANCE)) {
        flood = &hopping_of(travel)->own;
        cell_search_start(flood, map_of(travel, slot), goal);
        cell_search_head_for(flood, held_by(&travel->hops[slot]));
        return flood;
    }
    if (flood->reached.count == 0 || flood->map != map_of(travel, slot) ||
        !spot_equal(flood->reached.items[0], goal)) {
        cell_search_start(flood, map_of(travel, slot), goal);
    }
    CellPoint spot;
    while (cell_search_steps(flood, held_by(&travel->hops[slot])) == UNREACHED &&
           cell_search_take(flood, &spot)) {
        cell_search_spread(flood, spot);
    }
    return flood;
}

/* Where its way leads in DETOUR_LOOKAHEAD hops. */
static CellPoint cell_ahead(const Travel *travel, SimSlot slot, const CellSearch *flood)
{
    CellPoint spot = held_by(&travel->hops[slot]);
    for (int hop = 0; hop < DETOUR_LOOKAHEAD; hop++) {
        CellPoint from = spot;
        for (unsigned side = 0; side < SIDE_COUNT; side++) {
            CellPoint next = spot_beside(from, side);
            spot = cell_search_steps(flood, next) < cell_search_steps(flood, spot) ? next : spot;
        }
    }
    return spot;
}

/* The first hop of a way to a nearby cell that goes round those who stand still. */
static unsigned side_of_detour(Travel *travel, SimSlot slot, CellPoint goal)
{
    CellSearch *flood = &hopping_of(travel)->own;
    CellPoint here = held_by(&travel->hops[slot]), spot;
    cell_search_start(flood, map_of(travel, slot), goal);
    while (cell_search_steps(flood, here) == UNREACHED && cell_search_take(flood, &spot)) {
        if (cell_search_steps(flood, spot) > DETOUR_MAX_HOPS) {
            return NO_SIDE;
        }
        if (spot_equal(spot, goal) || !stands_still(travel, occupant_of(travel, spot))) {
            cell_search_spread(flood, spot);
        }
    }
    return cell_search_steps(flood, here) == UNREACHED
               ? NO_SIDE
               : best_side(travel, slot, centre_of(goal), flood);
}

/* The goal's cell, or the nearest to it that the hopper can get to. */
static CellPoint reachable_cell(const Travel *travel, SimSlot slot, Vec2 goal)
{
    const Body *body = &travel->crowd->bodies[slot];
    return spot_at(nav_nearest_reachable(body_nav(travel->crowd, body), body->position, goal,
                                         unit_type(travel->core, slot)->radius));
}

/* Over uneven ground a search is so much dearer that a squad is enough. */
static bool goes_by_stopovers(const Travel *travel, SimSlot slot)
{
    SimTypeId type = travel->core->units[slot].type;
    return travel->match_is_large || (travel->stats->of_type[type].count > SQUAD &&
                                      grid_is_uneven(terrain_grid(travel->terrain, type)));
}

/* NULL if it has to wait for its turn to plan. */
static const CellSearch *flood_toward(Travel *travel, SimSlot slot, Vec2 goal)
{
    Hopping *hopping = hopping_of(travel);
    CellPoint end = reachable_cell(travel, slot, goal), next = end;
    if (goes_by_stopovers(travel, slot) &&
        !stopover_choose(travel, slot, end, &hopping->budget, &next)) {
        return NULL;
    }
    const CellSearch *flood = flood_from_goal(travel, slot, next);
    uint32_t steps = cell_search_steps(flood, held_by(&travel->hops[slot]));
    if (!spot_equal(next, end) && (steps == 0 || steps == UNREACHED)) {
        stopover_forget(&travel->hops[slot]);
        return flood_from_goal(travel, slot, end);
    }
    return flood;
}

bool hop_trade_places(Travel *travel, SimSlot slot, SimSlot other, Vec2 its_goal)
{
    CellPoint here = held_by(&travel->hops[slot]), there = held_by(&travel->hops[other]);
    const CellSearch *flood = flood_toward(travel, other, its_goal);
    if (!flood || cell_search_steps(flood, here) >= cell_search_steps(flood, there)) {
        return false;
    }
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        if (spot_equal(spot_beside(here, side), there)) {
            /* An odd number, so that no tick finds both on the line between the cells. */
            uint16_t ticks =
                (uint16_t)(u32_max(ticks_in_a_hop(travel, slot), ticks_in_a_hop(travel, other)) |
                           1);
            hop_for(travel, slot, side, ticks);
            hop_for(travel, other, (side + 2) % SIDE_COUNT, ticks);
            return true;
        }
    }
    return false;
}

HopChoice hop_shortest_side(Travel *travel, SimSlot slot, Vec2 goal)
{
    const CellSearch *flood = flood_toward(travel, slot, goal);
    if (!flood) {
        return (HopChoice){.side = NO_SIDE};
    }
    uint32_t steps = cell_search_steps(flood, held_by(&travel->hops[slot]));
    if (steps == 0 || steps == UNREACHED) {
        return (HopChoice){.arrived = true};
    }
    unsigned side = best_side(travel, slot, goal, flood);
    SimSlot blocker = blocker_ahead(travel, slot, flood);
    if (blocker && (side == NO_SIDE || side + 1 == travel->hops[slot].came_from)) {
        side = side_of_detour(travel, slot, cell_ahead(travel, slot, flood));
    }
    return (HopChoice){.side = side, .blocker = blocker};
}

void hops_begin_pass(Travel *travel)
{
    if (travel->hops) {
        Hopping *hopping = hopping_of(travel);
        cell_search_clear(&hopping->shared);
        hopping->budget = STOPOVER_WORK / travel->defs->tick_rate;
    }
}

void hops_release(Travel *travel)
{
    Hopping *hopping = travel->hopping;
    if (hopping) {
        cell_search_release(&hopping->shared);
        cell_search_release(&hopping->own);
        free(hopping->holders);
        free(hopping);
    }
}

void hops_rebuild(Travel *travel)
{
    EACH_UNIT (slot, travel->core) {
        if (unit_type(travel->core, slot)->behaviour.gait == SIM_GAIT_WALK) {
            continue;
        }
        UNITS_OPEN_TABLE(travel->core, &travel->hops);
        const Hop *hop = &travel->hops[slot];
        if (travel->core->units[slot].life == LIFE_ALIVE && hop->has_cell) {
            note_holder(travel, slot, held_by(hop));
            /* Of two that trade places, each has left the cell that the other holds. */
            CellPoint left = spot_beside(held_by(hop), (hop->came_from - 1u) % SIDE_COUNT);
            if (is_leaving(hop, left) && !holder_of(travel, left)) {
                note_holder(travel, slot, left);
            }
        }
    }
}
