/* The commands that only tell somebody something: units, players or the rules. */
#include "work.h"

static void hear(Rules *rules, const SimCommand *command, SimSlot slot, Party sender)
{
    Vec2 place = nearest_on_map(rules, command->point);
    brain_hear(rules->brains, slot, command->index, command->value ? &place : NULL);
    if (unit_is_hooked(rules, slot, SIM_ON_SIGNAL)) {
        RuleContext context = context_of(rules_party(rules, slot), sender);
        context.point = command->value ? place : context.point;
        hooks_raise(rules, SIM_ON_SIGNAL, command->index, &context);
    }
}

SimRefusal command_signal(Rules *rules, const SimCommand *command)
{
    SlotList *selection = &rules->work->selection;
    if (command->index >= rules->defs->language.signals.count) {
        return SIM_REFUSED_INVALID;
    }
    if (selection->count == 0) {
        EACH_LIVING_UNIT (slot, rules->core) {
            ARRAY_PUSH(selection, slot);
        }
        rules->work->budget -= rules_are_acting(rules) ? selection->count : 0;
    }
    Party sender = rules->work->context ? rules->work->context->self : NOBODY;
    event_raise(rules->core, (SimEvent){.kind = SIM_EVENT_SIGNAL,
                                        .team = sender.who.team,
                                        .unit = unit_id(rules->core, sender.who.ref),
                                        .at = command->point,
                                        .index = command->index});
    for (uint32_t i = 0; i < selection->count; i++) {
        hear(rules, command, selection->items[i], sender);
    }
    return SIM_ACCEPTED;
}

SimRefusal command_say(Rules *rules, const SimCommand *command)
{
    SimTeamId team = command->subject_team;
    if (!command->text || strlen(command->text) > SIM_MAX_TEXT ||
        (team != SIM_NO_TEAM && !is_seat(rules, team, command->subject_seat))) {
        return SIM_REFUSED_INVALID;
    }
    bool to_all =
        team == SIM_NO_TEAM || (command->value == 1 && rules->defs->teams[team].seats == 0);
    rules->work->budget -= rules_are_acting(rules) ? SEARCH_WORK / 8 : 0;
    raise_text(rules,
               (SimEvent){.kind = SIM_EVENT_SAY,
                          .team = to_all ? SIM_NO_TEAM : team,
                          .seat = to_all ? 0 : command->subject_seat},
               command->text);
    return SIM_ACCEPTED;
}

static bool names_a_seat(const Rules *rules, const SimCommand *command)
{
    return command->subject_seat && is_seat(rules, command->subject_team, command->subject_seat);
}

SimRefusal command_seat(Rules *rules, const SimCommand *command)
{
    Holder seat = {0, command->subject_team, command->subject_seat};
    bool taken = command->value != 0;
    if (!names_a_seat(rules, command)) {
        return SIM_REFUSED_INVALID;
    }
    if (seat_is_taken(rules->core, seat.team, seat.seat) != taken) {
        team_set_seat(rules->core, seat.team, seat.seat, taken);
        hooks_announce(rules, taken ? SIM_ON_JOIN : SIM_ON_QUIT, SIM_ANY_KEY, seat, 0);
    }
    return SIM_ACCEPTED;
}

/* $amount is the number that the text begins with. */
SimRefusal command_message(Rules *rules, const SimCommand *command)
{
    if (!names_a_seat(rules, command)) {
        return SIM_REFUSED_INVALID;
    }
    long long number = command->text ? strtoll(command->text, NULL, 10) : 0;
    rules->work->message =
        calls_note_message(rules, (uint32_t)command->value, command->text ? command->text : "");
    hooks_announce(rules, SIM_ON_MESSAGE, (uint32_t)command->value,
                   (Holder){0, command->subject_team, command->subject_seat},
                   number < -SIM_MAX_VALUE  ? -SIM_MAX_VALUE
                   : number > SIM_MAX_VALUE ? SIM_MAX_VALUE
                                            : (int32_t)number);
    return SIM_ACCEPTED;
}
