/* Whether a square of cells is free to be closed. */
#include "work.h"

typedef struct SiteOccupancy {
    const Rules *rules;
    Site site;
    SimTeamId viewer;
    bool occupied;
} SiteOccupancy;

static float note_occupant(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    SiteOccupancy *search = context;
    const Body *body = &search->rules->crowd->bodies[slot];
    search->occupied |= search->rules->core->units[slot].life == LIFE_ALIVE &&
                        body->mode != BODY_BUILT &&
                        !unit_has_tag(search->rules->stats, slot, SIM_TAG_GHOST) &&
                        !body_flies(search->rules->crowd, body) &&
                        site_meets_body(search->site, body->position, body->radius) &&
                        team_sees_unit(search->rules->vision, search->viewer, slot);
    return search->occupied ? -1 : limit;
}

/* A hidden unit that leans into the site does not count: it is pushed out instead. */
static bool is_occupied(Rules *rules, Site site, SimTeamId viewer, SimTeamMask blockers)
{
    SiteOccupancy search = {rules, site, viewer, false};
    float reach = 0.75f * (float)site.side + crowd_largest_radius(rules->crowd);
    crowd_sort(rules->crowd);
    crowd_search(rules->crowd, (CrowdSearch){site_centre(site), reach, blockers}, note_occupant,
                 &search);
    for (int i = 0; i < site.side * site.side && !search.occupied; i++) {
        search.occupied =
            hop_cell_is_reserved(rules->travel, site.x + i % site.side, site.y + i / site.side);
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

static bool is_seen(const Rules *rules, Site site, SimTeamId viewer)
{
    for (int i = 0; i < site.side * site.side; i++) {
        if (!team_sees_cell(rules->vision, viewer, site.x + i % site.side,
                            site.y + i / site.side)) {
            return false;
        }
    }
    return true;
}

static bool seems_to_suit(const Rules *rules, Site site, const MoveClass *moves, SimTeamId viewer)
{
    for (int i = 0; i < site.side * site.side; i++) {
        int x = site.x + i % site.side, y = site.y + i / site.side;
        if (!class_stands_on(moves, team_cell(rules->vision, viewer, x, y))) {
            return false;
        }
    }
    return true;
}

/* What the viewer knows already is tested first, and the true cells only once it sees them all. */
SimRefusal site_check(Rules *rules, Site site, const MoveClass *moves, SimTeamId viewer,
                      SimTeamMask blockers)
{
    if (is_on_lane(rules->defs, site)) {
        return SIM_REFUSED_ON_ROUTE;
    }
    if (!seems_to_suit(rules, site, moves, viewer)) {
        return SIM_REFUSED_BLOCKED;
    }
    if (!is_seen(rules, site, viewer)) {
        return SIM_REFUSED_UNSEEN;
    }
    if (!site_suits(&rules->terrain->grid.map, site, moves) ||
        is_occupied(rules, site, viewer, blockers)) {
        return SIM_REFUSED_BLOCKED;
    }
    return SIM_ACCEPTED;
}

bool site_is_beside_ground_of(const Rules *rules, Site site, const MoveClass *moves,
                              SimTeamId viewer)
{
    bool found = moves->flies;
    for (int i = 0; i < 4 * site.side && !found; i++) {
        found = seems_to_suit(rules, site_neighbour(site, i), moves, viewer);
    }
    return found;
}
