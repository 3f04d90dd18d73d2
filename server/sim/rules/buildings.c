/* Units that stand on a square of closed cells: where they may go, building and selling. */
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
static bool is_occupied(Rules *rules, Site site, SimTeamId viewer)
{
    SiteOccupancy search = {rules, site, viewer, false};
    float reach = 0.75f * (float)site.side + crowd_largest_radius(rules->crowd);
    crowd_sort(rules->crowd);
    crowd_search(rules->crowd, (CrowdSearch){site_centre(site), reach, UINT32_MAX}, note_occupant,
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

/* What the viewer knows already is tested first, and the true cells only once it sees them all. */
SimRefusal site_check(Rules *rules, Site site, const MoveClass *moves, SimTeamId viewer)
{
    if (is_on_lane(rules->defs, site)) {
        return SIM_REFUSED_ON_ROUTE;
    }
    if (!site_suits(team_cells(rules->vision, viewer), site, moves)) {
        return SIM_REFUSED_BLOCKED;
    }
    if (!is_seen(rules, site, viewer)) {
        return SIM_REFUSED_UNSEEN;
    }
    if (!site_suits(&rules->terrain->grid.map, site, moves) || is_occupied(rules, site, viewer)) {
        return SIM_REFUSED_BLOCKED;
    }
    return SIM_ACCEPTED;
}

SimRefusal building_check(Rules *rules, SimTypeId type, Vec2 at, SimTeamId viewer)
{
    Site site = site_at(at, rules->defs->types[type].economy.footprint);
    SimRefusal refusal = site_check(rules, site, sim_class_of(rules->defs, type), viewer);
    bool seals =
        !refusal && !rules->defs->rules.mazing.may_seal && mazing_would_seal(rules, site, viewer);
    return seals ? SIM_REFUSED_SEALS_WAY : refusal;
}

SimRefusal building_build(Rules *rules, SimSpawn spawn, SimTeamId viewer, SimSeat payer)
{
    const SimEconomy *economy = &rules->defs->types[spawn.type].economy;
    Holder holder = {0, spawn.team, payer};
    SimRefusal refusal = price_refusal(rules->stats, economy->cost, holder);
    refusal = refusal ? refusal : building_check(rules, spawn.type, spawn.at, viewer);
    rules->work->budget -= rules_are_acting(rules) ? SEARCH_WORK : 0;
    if (refusal) {
        return refusal;
    }
    spawn.at = site_centre(site_at(spawn.at, economy->footprint));
    if (!rules_spawn(rules, &spawn)) {
        return SIM_REFUSED_UNIT_LIMIT;
    }
    price_pay(rules, economy->cost, holder, -1);
    return SIM_ACCEPTED;
}

SimRefusal building_sell(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    if (!mazing_allow_sale(rules, command->team)) {
        return SIM_REFUSED_JUGGLING;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        Holder seller = holder_of_unit(rules->core, slot);
        seller.seat = seller.seat ? seller.seat : command->seat;
        training_give_up(rules, slot, seller.seat);
        price_pay(rules, unit_type(rules->core, slot)->economy.refund, seller, 1);
        rules_note_name_lost(rules, slot);
        rules_withdraw(rules, slot);
    }
    return SIM_ACCEPTED;
}
