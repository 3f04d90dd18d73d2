/* Units that stand on a square of closed cells: where they may go, building and selling. */
#include "rules/work.h"
#include "sim/fog.h"

enum {
    FARTHEST_SITE = 32 /* from where a building was meant to be spawned */
};

bool rules_find_site(const SimWorld *world, Vec2 near, int footprint, Vec2 *centre)
{
    Site middle = site_at(near, footprint);
    float nearest = INFINITY;
    for (int ring = 0; ring <= FARTHEST_SITE && nearest == INFINITY; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            int stride = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) {
                Site site = {middle.x + dx, middle.y + dy, footprint};
                float distance = vec2_distance_squared(site_centre(site), near);
                if (distance < nearest && site_is_floor(&world->grid.map, site)) {
                    nearest = distance;
                    *centre = site_centre(site);
                }
            }
        }
    }
    return nearest != INFINITY;
}

void building_set_cells(SimWorld *world, SimSlot slot, Cell cell)
{
    int side = unit_type(world, slot)->economy.footprint;
    if (!side) {
        return;
    }
    Site site = site_at(world->bodies[slot].position, side);
    Cell before = cell == CELL_FLOOR ? CELL_BUILDING : CELL_FLOOR;
    for (int y = site.y; y < site.y + side; y++) {
        for (int x = site.x; x < site.x + side; x++) {
            if (cells_at(&world->grid.map, x, y) == before) {
                terrain_set_cell(world, x, y, cell);
            }
        }
    }
}

typedef struct Occupancy {
    const SimWorld *world;
    Site site;
    SimTeamId viewer;
    bool occupied;
} Occupancy;

static float note_occupant(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    Occupancy *search = context;
    const Body *body = &search->world->bodies[slot];
    search->occupied |= search->world->units[slot].life == LIFE_ALIVE && body->mode != BODY_BUILT &&
                        site_meets_body(search->site, body->position, body->radius) &&
                        sim_team_sees_unit(search->world, search->viewer, slot);
    return search->occupied ? -1 : limit;
}

/* A hidden unit that leans into the site does not count: it is pushed out instead. */
static bool is_occupied(SimWorld *world, Site site, SimTeamId viewer)
{
    Occupancy search = {world, site, viewer, false};
    float reach = 0.75f * (float)site.side + crowd_largest_radius(world);
    crowd_sort(world);
    crowd_search(world, (CrowdSearch){site_centre(site), reach, UINT32_MAX}, note_occupant,
                 &search);
    for (int i = 0; i < site.side * site.side && !search.occupied; i++) {
        search.occupied =
            brain_cell_is_reserved(world, site.x + i % site.side, site.y + i / site.side);
    }
    return search.occupied;
}

static bool is_on_lane(const SimDefs *defs, Site site)
{
    for (uint32_t i = 0; i < defs->rules.lane_count; i++) {
        const SimRoute *lane = &defs->routes[defs->rules.lanes[i]];
        if (site_meets_route(site, lane->points, lane->point_count)) {
            return true;
        }
    }
    return false;
}

static bool is_seen(const SimWorld *world, Site site, SimTeamId viewer)
{
    for (int i = 0; i < site.side * site.side; i++) {
        if (!sim_team_sees_cell(world, viewer, site.x + i % site.side, site.y + i / site.side)) {
            return false;
        }
    }
    return true;
}

/* What the viewer knows already is tested first, and the true cells only once it sees them all. */
SimRefusal site_check(SimWorld *world, Site site, SimTeamId viewer)
{
    if (is_on_lane(world->defs, site)) {
        return SIM_REFUSED_ON_ROUTE;
    }
    if (!site_is_floor(sim_team_cells(world, viewer), site)) {
        return SIM_REFUSED_BLOCKED;
    }
    if (!is_seen(world, site, viewer)) {
        return SIM_REFUSED_UNSEEN;
    }
    if (!site_is_floor(&world->grid.map, site) || is_occupied(world, site, viewer)) {
        return SIM_REFUSED_BLOCKED;
    }
    return SIM_ACCEPTED;
}

SimRefusal building_build(SimWorld *world, SimSpawn spawn, SimTeamId viewer)
{
    const SimEconomy *economy = &world->defs->types[spawn.type].economy;
    if (!team_can_afford(world, spawn.team, economy->cost)) {
        return SIM_REFUSED_NO_GOLD;
    }
    Site site = site_at(spawn.at, economy->footprint);
    SimRefusal refusal = site_check(world, site, viewer);
    if (refusal) {
        return refusal;
    }
    if (!world->defs->rules.mazing.may_seal && mazing_would_seal(world, site, viewer)) {
        return SIM_REFUSED_SEALS_WAY;
    }
    spawn.at = site_centre(site);
    if (!unit_spawn(world, &spawn)) {
        return SIM_REFUSED_UNIT_LIMIT;
    }
    team_add_gold(world, spawn.team, -economy->cost);
    return SIM_ACCEPTED;
}

SimRefusal building_sell(SimWorld *world, const SimCommand *command, const SlotList *selection)
{
    if (!mazing_allow_sale(world, command->team)) {
        return SIM_REFUSED_JUGGLING;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        while (training_queue_length(world, slot)) {
            training_cancel(world, slot);
        }
        team_add_gold(world, world->units[slot].team, unit_type(world, slot)->economy.refund);
        endings_note_death(world, slot);
        rules_withdraw(world, slot);
    }
    return SIM_ACCEPTED;
}
