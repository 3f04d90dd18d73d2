/* Which units a command is for. Some may have died on its way, so strays are only skipped. */
#include "work.h"

bool type_takes(const SimType *type, SimCommandKind kind)
{
    switch (command_info(kind)->needs) {
    case NEEDS_NOTHING:
        return true;
    case NEEDS_REFUND:
        return type->economy.footprint && type->economy.sellable;
    case NEEDS_TRAINING:
        return type->economy.trains.count > 0;
    case NEEDS_CANCELLING:
        return type->economy.trains.count > 0 || type->economy.is_constructed;
    case NEEDS_MOVING:
        return type->speed > 0 && sim_behaviour_obeys(&type->behaviour, kind);
    default:
        return sim_behaviour_obeys(&type->behaviour, kind);
    }
}

/* A site can only be given a rally point, or be taken down. */
static bool unit_takes(const Rules *rules, SimSlot slot, SimCommandKind kind)
{
    if (unit_is_site(rules->stats, slot) && kind != SIM_COMMAND_RALLY) {
        return kind == SIM_COMMAND_CANCEL || kind == SIM_COMMAND_SELL ||
               command_info(kind)->sender != FROM_PLAYER;
    }
    return type_takes(unit_type(rules->core, slot), kind);
}

static bool may_command(const Rules *rules, const SimCommand *command, SimSlot slot)
{
    const Unit *unit = &rules->core->units[slot];
    bool own = unit->team == command->team && (!unit->owner || unit->owner == command->seat) &&
               !unit_has_tag(rules->stats, slot, SIM_TAG_UNCOMMANDABLE);
    return unit->life == LIFE_ALIVE && (own || command->team == SIM_NO_TEAM);
}

uint64_t *selection_marks(Rules *rules)
{
    RulesWork *work = rules->work;
    while (work->selected.count <= rules->core->slot_end / 64) {
        ARRAY_PUSH(&work->selected, 0);
    }
    return work->selected.items;
}

void selection_add(Rules *rules, SimSlot slot)
{
    uint64_t *word = &selection_marks(rules)[slot / 64], bit = (uint64_t)1 << slot % 64;
    if (!(*word & bit)) {
        *word |= bit;
        ARRAY_PUSH(&rules->work->selection, slot);
    }
}

void selection_clear_marks(Rules *rules)
{
    uint64_t *marks = selection_marks(rules);
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        marks[rules->work->selection.items[i] / 64] = 0;
    }
}

/* A set holds no unit twice, so these need no marks. */
static void select_named(Rules *rules, const SimCommand *command, const SlotSet *set)
{
    SlotList *selection = &rules->work->selection;
    ARRAY_RESERVE(selection, selection->count + set->count);
    uint32_t count = selection->count;
    EACH_IN_SET (named, set) {
        selection->items[count] = named.slot;
        count += may_command(rules, command, named.slot);
    }
    selection->count = count;
}

static void select_all(Rules *rules, const SimCommand *command)
{
    if (!command->name) {
        for (uint32_t i = 0; command->units && i < command->unit_count; i++) {
            SimSlot slot = unit_slot(rules->core, command->units[i]);
            if (may_command(rules, command, slot)) {
                selection_add(rules, slot);
            }
        }
        selection_clear_marks(rules);
    } else if (command->name < rules->defs->name_count) {
        select_named(rules, command, &rules->stats->of_name[command->name]);
    }
}

SimRefusal selection_make(Rules *rules, const SimCommand *command, bool selected)
{
    SlotList *selection = &rules->work->selection;
    uint32_t arguments = command_info(command->kind)->arguments;
    if (!selected) {
        selection->count = 0;
        if (!(arguments & ARG_UNITS) ||
            (arguments & ARG_NO_UNITS && !command->name && !command->unit_count)) {
            return SIM_ACCEPTED;
        }
        select_all(rules, command);
    }
    if (selection->count == 0) {
        return SIM_REFUSED_NO_UNITS;
    }
    uint32_t kept = 0;
    SimTypeId able = SIM_ANY_TYPE; /* an army is mostly runs of one type */
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        SimTypeId type = rules->core->units[slot].type;
        bool is_site = unit_is_site(rules->stats, slot);
        if ((type == able && !is_site) || unit_takes(rules, slot, command->kind)) {
            able = is_site ? able : type;
            selection->items[kept++] = slot;
        }
    }
    selection->count = kept;
    return kept ? SIM_ACCEPTED : SIM_REFUSED_UNABLE;
}

void selection_of_builders(Rules *rules, const SimCommand *command)
{
    SlotList *selection = &rules->work->selection;
    if (selection->count == 0) {
        SimCommand of_builders = *command;
        of_builders.name = command->target_name;
        select_all(rules, &of_builders);
    }
    SimTeamId team = command->team == SIM_NO_TEAM ? command->subject_team : command->team;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        SimSlot slot = selection->items[i];
        if ((team == SIM_NO_TEAM || team == rules->core->units[slot].team) &&
            unit_takes(rules, slot, SIM_COMMAND_REPAIR) &&
            sim_type_list_has(unit_type(rules->core, slot)->economy.builds, command->type)) {
            team = rules->core->units[slot].team;
            selection->items[kept++] = slot;
        }
    }
    selection->count = kept;
}

SimSlot selection_target(Rules *rules, const SimCommand *command)
{
    if (!command->target_name) {
        SimSlot slot = unit_slot(rules->core, command->target);
        bool alive = rules->core->units[slot].life == LIFE_ALIVE;
        return alive && team_sees_unit(rules->vision, command->team, slot) ? slot : 0;
    }
    if (command->target_name < rules->defs->name_count) {
        EACH_IN_SET (named, &rules->stats->of_name[command->target_name]) {
            if (team_sees_unit(rules->vision, command->team, named.slot)) {
                return named.slot;
            }
        }
    }
    return 0;
}
