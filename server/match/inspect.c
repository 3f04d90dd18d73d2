/* Why a unit does what it does, for a client of a server with debugging on. Fog still holds. */
#include "internal.h"

#include "replicate/fog.h"
#include "sim/brains.h"
#include "sim/effects.h"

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
    if (may_know(world, team, unit.team)) {
        inspection->leash = mind.leash;
        inspection->post = mind.post;
        add_plans(inspection, world, team, slot);
    }
}

/* One that repeats takes the place of its older self, so that an aura does not fill the list. */
static void remember(Member *member, const SimEvent *event)
{
    uint32_t kept = 0;
    for (const SimEvent *old = member->caused; old < member->caused + member->caused_count; old++) {
        if (old->kind != event->kind || old->rule != event->rule || old->index != event->index) {
            member->caused[kept++] = *old;
        }
    }
    if (kept == MAX_CAUSES) {
        memmove(member->caused, member->caused + 1, --kept * sizeof *event);
    }
    member->caused[kept] = *event;
    member->caused_count = kept + 1;
}

void inspect_observe(const Match *match, Member *member)
{
    if (!id_if_seen(match->world, member->team, member->inspected)) {
        return;
    }
    size_t count;
    for (const SimEvent *event = sim_events(match->world, &count); count-- > 0; event++) {
        bool secret = event_info(event->kind)->audience != TO_UNIT_VIEWERS &&
                      !may_know(match->world, member->team, event->team);
        if (event->unit == member->inspected && event->rule && !secret) {
            remember(member, event);
        }
    }
}

static void write_statuses(ByteWriter *out, const SimWorld *world, SimSlot slot)
{
    const SimDefs *defs = sim_defs(world);
    SimStatusView statuses[SIM_MAX_TAGS];
    size_t count = sim_unit_statuses(world, slot, statuses);
    for (const SimStatusView *status = statuses; status < statuses + count; status++) {
        write_format(out, "has %s", names_of_index(defs, INDEX_STATUS, status->status));
        if (status->stacks > 1) {
            write_format(out, " x%u", status->stacks);
        }
        if (status->ends_at) {
            write_format(out, " for %.1f s",
                         ((double)status->ends_at - sim_tick(world)) / defs->tick_rate);
        }
        write_format(out, "%s%s\n", status->rule ? ", by " : "",
                     status->rule ? defs->language.rules.items[status->rule].name : "");
    }
}

static void write_cause(ByteWriter *out, const SimDefs *defs, const SimEvent *event)
{
    const EventInfo *info = event_info(event->kind);
    const char *name = names_of_index(defs, info->index, event->index);
    write_format(out, "%.1f s: %s%s%s", (double)event->tick / defs->tick_rate, info->name,
                 *name ? " " : "", name);
    if (info->amount_key) {
        write_format(out, " %d", event->amount);
    }
    write_format(out, ", by %s\n", defs->language.rules.items[event->rule].name);
}

static void report_causes(Match *match, const Member *member)
{
    const SimWorld *world = match->world;
    ByteWriter *text = match_scratch(match);
    write_statuses(text, world, sim_unit_slot(world, member->inspected));
    for (uint32_t i = 0; i < member->caused_count; i++) {
        write_cause(text, sim_defs(world), &member->caused[i]);
    }
    CausesMessage causes = {.tick = sim_tick(world), .unit = member->inspected};
    copy_clipped(causes.text, sizeof causes.text,
                 text->size && !text->failed ? (char *)text->data : "");
    ByteWriter *message = match_scratch(match);
    causes_write(message, &causes);
    viewer_attach(member->viewer, message);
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
    const SimLanguage *language = &sim_defs(match->world)->language;
    if (inspection.unit && (language->statuses.count > 0 || member->caused_count > 0)) {
        report_causes(match, member);
    }
}
