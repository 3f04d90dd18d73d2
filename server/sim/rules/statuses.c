/* Applying and clearing statuses. One on a team is copied to each unit that it holds for. */
#include "work.h"

static const SimStatus *definition(const Rules *rules, SimStatusId status)
{
    return &rules->defs->language.statuses.items[status];
}

/* Only what it has of its own counts, so that one team status cannot switch another on and off. */
static bool is_affected(const Rules *rules, SimSlot slot, SimStatusId status)
{
    const SimFilter *affects = definition(rules, status)->affects;
    if (!affects) {
        return true;
    }
    SimTags tags = unit_type(rules->core, slot)->tags;
    EACH_STATUS(node, rules->stats, slot)
    {
        if (node->own_stacks) {
            sim_tags_join(&tags, &definition(rules, node->status)->tags);
        }
    }
    return filter_meets_kind(affects, &rules->core->units[slot], &tags);
}

void status_set_stacks(Rules *rules, SimSlot slot, ActiveStatus *node, uint32_t own, uint32_t team)
{
    uint32_t before = status_stacks(rules->stats, node);
    node->own_stacks = (uint16_t)own;
    node->team_stacks = (uint16_t)team;
    node->ends_at = own ? node->ends_at : 0;
    uint32_t now = status_stacks(rules->stats, node);
    if (now != before) {
        SimEvent event =
            unit_event(rules->crowd, now > before ? SIM_EVENT_APPLY : SIM_EVENT_CLEAR, slot);
        event.other = now > before ? unit_id(rules->core, node->source.ref) : 0;
        event.index = node->status;
        event.amount = (int32_t)now;
        event_raise(rules->core, event);
    }
}

static void follow_team(Rules *rules, SimSlot slot)
{
    SimTeamId team = rules->core->units[slot].team;
    EACH_STATUS(node, rules->stats, slot)
    {
        if (node->team_stacks && !(team_status_find(rules->stats, team, node->status) &&
                                   is_affected(rules, slot, node->status))) {
            status_set_stacks(rules, slot, node, node->own_stacks, 0);
        }
    }
    for (uint32_t i = 0; i < rules->stats->team_statuses.count; i++) {
        const TeamStatus *row = &rules->stats->team_statuses.items[i];
        if (row->team == team && is_affected(rules, slot, row->status)) {
            ActiveStatus *node = status_make(rules->stats, slot, row->status);
            node->source = node->own_stacks ? node->source : row->source;
            node->rule = node->own_stacks ? node->rule : row->rule;
            status_set_stacks(rules, slot, node, node->own_stacks, row->stacks);
        }
    }
}

void statuses_changed(Rules *rules, SimSlot slot)
{
    if (rules->stats->block_of) {
        follow_team(rules, slot);
        statuses_prune(rules->stats, slot);
    }
    unit_restat(rules->lifecycle, slot);
}

static uint32_t end_of(const Rules *rules, const SimStatus *status)
{
    return status->duration ? rules->core->tick + status->duration : 0;
}

/* True if its stacks changed. */
static bool add_stacks(Rules *rules, SimSlot slot, SimStatusId id, uint32_t stacks)
{
    if (!is_affected(rules, slot, id)) {
        return false;
    }
    const SimStatus *status = definition(rules, id);
    ActiveStatus *node = status_make(rules->stats, slot, id);
    uint32_t before = node->own_stacks, now = u32_min(before + stacks, status->stacks);
    node->source = rules_source(rules, slot);
    node->rule = rules->core->rule;
    node->ends_at = end_of(rules, status);
    if (node->ends_at) {
        rules->stats->due[slot] = u32_min(rules->stats->due[slot], node->ends_at);
    }
    status_set_stacks(rules, slot, node, now, node->team_stacks);
    return now != before;
}

void statuses_give(Rules *rules, SimSlot slot, SimIdList statuses)
{
    for (uint32_t i = 0; i < statuses.count; i++) {
        add_stacks(rules, slot, (SimStatusId)statuses.items[i], 1);
    }
}

void statuses_give_anew(Rules *rules, SimSlot slot, SimIdList before)
{
    SimIdList statuses = unit_type(rules->core, slot)->statuses;
    for (uint32_t i = 0; i < statuses.count; i++) {
        const ActiveStatus *node = status_find(rules->stats, slot, (SimStatusId)statuses.items[i]);
        if (!node || !node->own_stacks || !sim_id_list_has(before, statuses.items[i])) {
            add_stacks(rules, slot, (SimStatusId)statuses.items[i], 1);
        }
    }
}

static void team_changed(Rules *rules, SimTeamId team)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rules->stats->team_statuses.count; i++) {
        if (rules->stats->team_statuses.items[i].stacks) {
            rules->stats->team_statuses.items[kept++] = rules->stats->team_statuses.items[i];
        }
    }
    rules->stats->team_statuses.count = kept;
    EACH_LIVING_UNIT (slot, rules->core) {
        if (rules->core->units[slot].team == team) {
            rules->work->budget -= 1 + kept / 4;
            statuses_changed(rules, slot);
        }
    }
}

static uint32_t stacks_after(const Rules *rules, const SimCommand *command, uint32_t stacks)
{
    uint32_t change = u32_min((uint32_t)command->value, SIM_MAX_STACKS);
    if (command->kind == SIM_COMMAND_APPLY) {
        return u32_min(stacks + u32_max(change, 1), definition(rules, command->index)->stacks);
    }
    return change ? stacks - u32_min(change, stacks) : 0;
}

static void change_on_team(Rules *rules, const SimCommand *command)
{
    TeamStatus *row = team_status_find(rules->stats, command->subject_team, command->index);
    if (!row) {
        ARRAY_PUSH(&rules->stats->team_statuses,
                   (TeamStatus){command->index, .team = command->subject_team});
        row = team_status_find(rules->stats, command->subject_team, command->index);
    }
    if (command->kind == SIM_COMMAND_APPLY) {
        row->ends_at = end_of(rules, definition(rules, row->status));
        row->source = rules_source(rules, 0);
        row->rule = rules->core->rule;
    }
    uint32_t before = row->stacks;
    row->stacks = (uint16_t)stacks_after(rules, command, before);
    if (row->stacks != before || before == 0) {
        team_changed(rules, command->subject_team);
    }
}

static bool clear_stacks(Rules *rules, SimSlot slot, const SimCommand *command)
{
    ActiveStatus *node = status_find(rules->stats, slot, command->index);
    if (node) {
        status_set_stacks(rules, slot, node, stacks_after(rules, command, node->own_stacks),
                          node->team_stacks);
    }
    return node;
}

SimRefusal command_change_status(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    if (command->index >= rules->defs->language.statuses.count || command->value < 0 ||
        (selection->count == 0 && command->subject_team >= rules->defs->team_count)) {
        return SIM_REFUSED_INVALID;
    }
    if (selection->count == 0) {
        change_on_team(rules, command);
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        if (command->kind == SIM_COMMAND_APPLY
                ? add_stacks(rules, slot, command->index, stacks_after(rules, command, 0))
                : clear_stacks(rules, slot, command)) {
            statuses_changed(rules, slot);
        }
    }
    return SIM_ACCEPTED;
}

void team_statuses_refresh(Rules *rules)
{
    for (SimTeamId team = 0; rules->stats->team_statuses.count && team < rules->defs->team_count;
         team++) {
        team_changed(rules, team);
    }
}

void team_statuses_expire(Rules *rules)
{
    for (uint32_t i = rules->stats->team_statuses.count; i-- > 0;) {
        TeamStatus *row = &rules->stats->team_statuses.items[i];
        if (!row->ends_at || row->ends_at > rules->core->tick) {
            continue;
        }
        EACH_LIVING_UNIT (slot, rules->core) {
            const ActiveStatus *node = rules->core->units[slot].team == row->team
                                           ? status_find(rules->stats, slot, row->status)
                                           : NULL;
            if (node && !node->own_stacks) {
                status_expire(rules, slot, node);
            }
        }
        row->stacks = 0;
        team_changed(rules, row->team);
    }
}
