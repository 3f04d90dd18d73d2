/* Why a unit does what it does, for a client of a server with debugging on. Fog still holds. */
#include "internal.h"

#include "replicate/fog.h"
#include "sim/brains.h"

static void add_plans(Inspection *inspection, const SimWorld *world, SimTeamId team, SimSlot slot)
{
    SimOrderView orders[INSPECTION_MAX_ORDERS];
    inspection->order_count = (uint32_t)sim_unit_orders(world, slot, orders, INSPECTION_MAX_ORDERS);
    for (uint32_t i = 0; i < inspection->order_count; i++) {
        inspection->orders[i] = (InspectedOrder){
            orders[i].kind, id_if_seen(world, team, orders[i].target), orders[i].point};
    }
    inspection->corner_count =
        (uint32_t)sim_unit_route(world, slot, inspection->corners, INSPECTION_MAX_CORNERS);
}

static void describe(Inspection *inspection, const SimWorld *world, SimTeamId team, SimSlot slot)
{
    const SimDefs *defs = sim_defs(world);
    SimUnitView unit;
    SimMindView mind;
    if (!sim_unit_view(world, slot, &unit) || !sim_unit_mind(world, slot, &mind)) {
        return;
    }
    inspection->unit = unit.id;
    inspection->target = id_if_seen(world, team, mind.target);
    inspection->since = mind.since;
    inspection->sight = mind.sight;
    inspection->lose_sight = mind.lose_sight;
    inspection->range = mind.range;
    inspection->reach = mind.reach;
    inspection->post = unit.position;
    copy_clipped(inspection->name, sizeof inspection->name, defs->names[unit.name]);
    copy_clipped(inspection->state, sizeof inspection->state, mind.state);
    copy_clipped(inspection->transition, sizeof inspection->transition, mind.transition);
    if (!defs->fog || is_friend(world, team, unit.team)) {
        inspection->leash = mind.leash;
        inspection->post = mind.post;
        add_plans(inspection, world, team, slot);
    }
}

void inspect_report(Match *match, const Member *member)
{
    if (!member->inspected) {
        return;
    }
    /* With no unit in it, it says that this one is gone or hidden, but not which. */
    Inspection inspection = {.tick = sim_tick(match->world)};
    if (id_if_seen(match->world, member->team, member->inspected)) {
        describe(&inspection, match->world, member->team,
                 sim_unit_slot(match->world, member->inspected));
    }
    ByteWriter *message = match_scratch(match);
    inspection_write(message, &inspection);
    viewer_attach(member->viewer, message);
}
