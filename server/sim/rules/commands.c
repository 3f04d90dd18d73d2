/*
 * Checks commands, in which any bits may arrive, and hands them on. Each kind reads only its own
 * fields. What a refusal says never depends on anything that the sender cannot see.
 */
#include "work.h"

/* The units that the command is for are in work->selection. */
typedef SimRefusal Handler(Rules *rules, const SimCommand *command);

/* An order may point off the map, but not so far that arithmetic on it overflows. */
static Vec2 within_reason(Vec2 point)
{
    return vec2(float_clamp(point.x, -FARTHEST_POINT, FARTHEST_POINT),
                float_clamp(point.y, -FARTHEST_POINT, FARTHEST_POINT));
}

static SimRefusal give_order(Rules *rules, const SimCommand *command)
{
    return orders_give(rules->orders, command, rules->work->selection.items,
                       rules->work->selection.count, 0);
}

static SimRefusal give_target(Rules *rules, const SimCommand *command)
{
    SimSlot target = selection_target(rules, command);
    bool attacks = command->kind == SIM_COMMAND_ATTACK;
    /* Accepted even if it has fallen, which the team cannot know. */
    const RememberedBuilding *building =
        attacks && !target
            ? team_recalls(rules->vision, command->team, unit_ref(rules->core, command->target))
            : NULL;
    if (!target && !building) {
        return SIM_REFUSED_NO_TARGET;
    }
    SimTeamId its_team = building ? building->team : rules->core->units[target].team;
    SimTeamMask spared = attacks ? ~team_enemies(rules->core, its_team) : 0;
    SlotList *able = &rules->work->squad;
    able->count = 0;
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        if (slot != target && !(spared & sim_team_bit(rules->core->units[slot].team)) &&
            (!attacks || !target || brain_may_attack(rules->brains, slot, target))) {
            ARRAY_PUSH(able, slot);
        }
    }
    return able->count ? orders_give(rules->orders, command, able->items, able->count, target)
                       : SIM_REFUSED_UNABLE;
}

static SimRefusal attack_cell(Rules *rules, const SimCommand *command)
{
    if (!cells_contain_point(&rules->terrain->grid.map, command->point)) {
        return SIM_REFUSED_INVALID;
    }
    int x = (int)command->point.x, y = (int)command->point.y;
    if (cell_kind(team_cell(rules->vision, command->team, x, y)) != CELL_OBSTACLE) {
        return SIM_REFUSED_NO_TARGET;
    }
    SimCommand centred = *command;
    centred.point = cell_centre(x, y);
    return give_order(rules, &centred);
}

static SimRefusal set_stance(Rules *rules, const SimCommand *command)
{
    bool known = command->value >= 0 && command->value < SIM_STANCE_COUNT;
    return known ? give_order(rules, command) : SIM_REFUSED_INVALID;
}

/* A command to several units is accepted if any of them accepts it. */
static SimRefusal either(SimRefusal earlier, SimRefusal latest)
{
    return earlier == SIM_ACCEPTED ? earlier : latest;
}

static SimRefusal steer(Rules *rules, const SimCommand *command)
{
    Vec2 direction = vec2_at_most_unit(command->point);
    SimRefusal verdict = SIM_REFUSED_UNABLE;
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        verdict = either(verdict, brain_steer(rules->brains, rules->work->selection.items[i],
                                              direction, command->value != 0));
    }
    return verdict;
}

static SimRefusal train(Rules *rules, const SimCommand *command)
{
    if (command->type >= rules->defs->type_count || command->value < 0) {
        return SIM_REFUSED_INVALID;
    }
    return training_add(rules, rules->work->selection.items, rules->work->selection.count,
                        command->type, (uint32_t)int_max(command->value, 1), command->seat);
}

static SimRefusal rally(Rules *rules, const SimCommand *command)
{
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        training_set_rally(rules, rules->work->selection.items[i], command->point);
    }
    return SIM_ACCEPTED;
}

static SimRefusal change_health(Rules *rules, const SimCommand *command)
{
    if (command->value < 0 || (command->kind == SIM_COMMAND_DAMAGE &&
                               command->index >= rules->defs->language.damage_kinds.count)) {
        return SIM_REFUSED_INVALID;
    }
    for (uint32_t i = 0; i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        if (command->kind == SIM_COMMAND_HEAL) {
            combat_heal(rules->combat, slot, rules_source(rules, slot).ref, command->value);
        } else {
            rules_damage(rules, slot, command->value, (uint8_t)command->index);
        }
    }
    return SIM_ACCEPTED;
}

static SimRefusal set_cell(Rules *rules, const SimCommand *command)
{
    Cell cell = (Cell)command->value;
    if (cell != command->value || cell_kind(cell) == CELL_BUILDING ||
        !sim_cell_is_valid(rules->defs, cell) ||
        !area_is_on_map(rules, command->point, command->area)) {
        return SIM_REFUSED_INVALID;
    }
    rules->work->crowd_moved = true;
    rules->work->budget -= rules_are_acting(rules)
                               ? SEARCH_WORK / 8 + (int64_t)(command->area.x * command->area.y)
                               : 0;
    return cells_set(rules, command->point, command->area, cell);
}

static SimRefusal end(Rules *rules, const SimCommand *command)
{
    if (command->subject_team != SIM_NO_TEAM && !is_team(rules, command->subject_team)) {
        return SIM_REFUSED_INVALID;
    }
    match_award(rules, SIM_ENDING_COMMAND, command->subject_team);
    return SIM_ACCEPTED;
}

static Handler *const HANDLERS[SIM_COMMAND_KIND_COUNT] = {
    [SIM_COMMAND_MOVE] = give_order,
    [SIM_COMMAND_ATTACK_MOVE] = give_order,
    [SIM_COMMAND_PATROL] = give_order,
    [SIM_COMMAND_ATTACK] = give_target,
    [SIM_COMMAND_ATTACK_CELL] = attack_cell,
    [SIM_COMMAND_FOLLOW] = give_target,
    [SIM_COMMAND_HOLD] = give_order,
    [SIM_COMMAND_STOP] = give_order,
    [SIM_COMMAND_STANCE] = set_stance,
    [SIM_COMMAND_STEER] = steer,
    [SIM_COMMAND_BUILD] = command_build,
    [SIM_COMMAND_SELL] = building_sell,
    [SIM_COMMAND_TRAIN] = train,
    [SIM_COMMAND_RALLY] = rally,
    [SIM_COMMAND_CANCEL] = command_cancel,
    [SIM_COMMAND_SPAWN] = command_spawn,
    [SIM_COMMAND_DAMAGE] = change_health,
    [SIM_COMMAND_HEAL] = change_health,
    [SIM_COMMAND_GOLD] = command_change_var,
    [SIM_COMMAND_SET_CELL] = set_cell,
    [SIM_COMMAND_END] = end,
    [SIM_COMMAND_SEAT] = command_seat,
    [SIM_COMMAND_CAST] = command_cast,
    [SIM_COMMAND_ADD] = command_change_var,
    [SIM_COMMAND_SET] = command_change_var,
    [SIM_COMMAND_APPLY] = command_change_status,
    [SIM_COMMAND_CLEAR] = command_change_status,
    [SIM_COMMAND_MORPH] = command_morph,
    [SIM_COMMAND_REMOVE] = command_remove,
    [SIM_COMMAND_TELEPORT] = command_teleport,
    [SIM_COMMAND_PUSH] = command_push,
    [SIM_COMMAND_CONVERT] = command_convert,
    [SIM_COMMAND_SIGNAL] = command_signal,
    [SIM_COMMAND_WAVE] = command_wave,
    [SIM_COMMAND_SAY] = command_say,
    [SIM_COMMAND_MESSAGE] = command_message,
    [SIM_COMMAND_GATHER] = command_gather,
    [SIM_COMMAND_REPAIR] = command_repair,
};

static SimRefusal check_sender(const Rules *rules, const SimCommand *command,
                               const CommandInfo *info)
{
    bool is_player = command->team != SIM_NO_TEAM;
    if (is_player &&
        (info->sender != FROM_PLAYER || !is_seat(rules, command->team, command->seat))) {
        return SIM_REFUSED_FORBIDDEN;
    }
    bool over = match_is_over(rules) || (is_player && team_is_defeated(rules, command->team));
    return over && info->sender != FROM_MATCH ? SIM_REFUSED_MATCH_OVER : SIM_ACCEPTED;
}

/* For the selected units that have just been given an order in place of their others. */
static void drop_casts(Rules *rules)
{
    for (uint32_t i = 0; rules->brains->casts && i < rules->work->selection.count; i++) {
        SimSlot slot = rules->work->selection.items[i];
        if (rules->orders->current[slot].fresh && rules->brains->casts[slot].stage != CAST_GIVEN) {
            brain_drop_cast(rules->brains, slot);
        }
    }
}

SimRefusal command_apply(Rules *rules, SimCommand command, bool selected)
{
    const CommandInfo *info = command_info(command.kind);
    rules->work->lacking = 0;
    if (!info || !HANDLERS[command.kind]) {
        return SIM_REFUSED_INVALID;
    }
    SimRefusal refusal = check_sender(rules, &command, info);
    if (refusal) {
        return refusal;
    }
    if (info->arguments & ARG_ANY_POINT && !vec2_is_finite(command.point)) {
        return SIM_REFUSED_INVALID;
    }
    command.point = info->arguments & ARG_ANY_POINT ? within_reason(command.point) : vec2(0, 0);
    if (command.kind != SIM_COMMAND_SET_CELL) {
        cells_settle(rules->lifecycle);
    }
    refusal = selection_make(rules, &command, selected);
    refusal = refusal ? refusal : HANDLERS[command.kind](rules, &command);
    if (!refusal && info->arguments & ARG_QUEUE && !command.queue &&
        command.kind != SIM_COMMAND_CAST) {
        drop_casts(rules);
    }
    return refusal;
}

void command_refuse(Rules *rules, const SimCommand *command, SimRefusal refusal)
{
    event_raise(rules->core,
                (SimEvent){.kind = SIM_EVENT_REFUSED,
                           .team = is_team(rules, command->team) ? command->team : SIM_NO_TEAM,
                           .other = command->tag,
                           .amount = (int32_t)refusal,
                           .index = sim_refusal_subject(rules->defs, refusal, rules->work->lacking)
                                        ? rules->work->lacking
                                        : 0});
}

void command_run(Rules *rules, const SimCommand *command)
{
    SimRefusal refusal = command_apply(rules, *command, false);
    if (refusal) {
        command_refuse(rules, command, refusal);
    }
}

SimRefusal rules_command_for_team(Rules *rules, SimTeamId team, SimCommand command,
                                  const SimSlot *slots, uint32_t count)
{
    SlotList *selection = &rules->work->selection;
    selection->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Unit *unit = &rules->core->units[slots[i]];
        if (unit->life == LIFE_ALIVE && unit->team == team &&
            !unit_has_tag(rules->stats, slots[i], SIM_TAG_UNCOMMANDABLE)) {
            ARRAY_PUSH(selection, slots[i]);
        }
    }
    command.team = team;
    return command_apply(rules, command, count > 0);
}
