/* How commands, refusals, events and endings are spelt outside the simulation. */
#include "common/integer.h"
#include "sim/standing.h"

static const char *const COMMANDS[] = {
    [SIM_COMMAND_MOVE] = "move",
    [SIM_COMMAND_ATTACK_MOVE] = "attack_move",
    [SIM_COMMAND_PATROL] = "patrol",
    [SIM_COMMAND_ATTACK] = "attack",
    [SIM_COMMAND_ATTACK_CELL] = "attack_cell",
    [SIM_COMMAND_FOLLOW] = "follow",
    [SIM_COMMAND_HOLD] = "hold",
    [SIM_COMMAND_STOP] = "stop",
    [SIM_COMMAND_STANCE] = "stance",
    [SIM_COMMAND_STEER] = "steer",
    [SIM_COMMAND_BUILD] = "build",
    [SIM_COMMAND_SELL] = "sell",
    [SIM_COMMAND_TRAIN] = "train",
    [SIM_COMMAND_RALLY] = "rally",
    [SIM_COMMAND_CANCEL] = "cancel",
    [SIM_COMMAND_SPAWN] = "spawn",
    [SIM_COMMAND_DAMAGE] = "damage",
    [SIM_COMMAND_HEAL] = "heal",
    [SIM_COMMAND_GOLD] = "gold",
    [SIM_COMMAND_SET_CELL] = "set_cell",
    [SIM_COMMAND_END] = "end",
    [SIM_COMMAND_SEAT] = "seat",
};

static const struct {
    const char *name, *text;
} REFUSALS[] = {
    [SIM_ACCEPTED] = {"accepted", "accepted"},
    [SIM_REFUSED_INVALID] = {"invalid", "the command is not valid"},
    [SIM_REFUSED_FORBIDDEN] = {"forbidden", "you may not do that"},
    [SIM_REFUSED_NO_UNITS] = {"no_units", "none of those units is yours to command"},
    [SIM_REFUSED_NO_TARGET] = {"no_target", "there is no such target"},
    [SIM_REFUSED_UNABLE] = {"unable", "those units cannot do that"},
    [SIM_REFUSED_QUEUE_FULL] = {"queue_full", "the queue is full"},
    [SIM_REFUSED_NO_GOLD] = {"no_gold", "not enough gold"},
    [SIM_REFUSED_BLOCKED] = {"blocked", "something is in the way"},
    [SIM_REFUSED_ON_ROUTE] = {"on_route", "that is on the creeps' route"},
    [SIM_REFUSED_SEALS_WAY] = {"seals_way", "that would close the creeps' last way"},
    [SIM_REFUSED_UNIT_LIMIT] = {"unit_limit", "there are too many units"},
    [SIM_REFUSED_MATCH_OVER] = {"match_over", "the match is over"},
    [SIM_REFUSED_UNSEEN] = {"unseen", "you cannot see that place"},
    [SIM_REFUSED_JUGGLING] = {"juggling", "no more can be sold until these creeps are gone"},
};

static const char *const EVENTS[] = {
    [SIM_EVENT_SPAWN] = "spawn",     [SIM_EVENT_SWING] = "swing",   [SIM_EVENT_SHOT] = "shot",
    [SIM_EVENT_CANCEL] = "cancel",   [SIM_EVENT_MISS] = "miss",     [SIM_EVENT_HIT] = "hit",
    [SIM_EVENT_HEAL] = "heal",       [SIM_EVENT_DEATH] = "death",   [SIM_EVENT_GOAL] = "goal",
    [SIM_EVENT_REMOVE] = "remove",   [SIM_EVENT_CELL] = "cell",     [SIM_EVENT_GOLD] = "gold",
    [SIM_EVENT_LIVES] = "lives",     [SIM_EVENT_WAVE] = "wave",     [SIM_EVENT_RESULT] = "result",
    [SIM_EVENT_REFUSED] = "refused", [SIM_EVENT_DEFEAT] = "defeat",
};

static const char *const ENDINGS[] = {
    [SIM_ENDING_COMMAND] = "ended",
    [SIM_ENDING_LIVES] = "lives",
    [SIM_ENDING_LAST_TEAM] = "last_team_standing",
    [SIM_ENDING_WAVES] = "waves_survived",
    [SIM_ENDING_DEATH] = "unit_dies",
    [SIM_ENDING_TIME] = "time_limit",
};

_Static_assert(COUNT_OF(COMMANDS) == SIM_COMMAND_KIND_COUNT, "every command has a name");
_Static_assert(COUNT_OF(REFUSALS) == SIM_REFUSAL_COUNT, "every refusal has a name");
_Static_assert(COUNT_OF(EVENTS) == SIM_EVENT_KIND_COUNT, "every event has a name");
_Static_assert(COUNT_OF(ENDINGS) == SIM_ENDING_KIND_COUNT, "every ending has a name");

static const char UNKNOWN[] = "unknown";

SimCommand sim_command(SimCommandKind kind)
{
    return (SimCommand){
        .kind = kind, .team = SIM_NO_TEAM, .subject_team = SIM_NO_TEAM, .against = SIM_NO_TEAM};
}

const char *sim_command_name(SimCommandKind kind)
{
    return (unsigned)kind < COUNT_OF(COMMANDS) ? COMMANDS[kind] : UNKNOWN;
}

const char *sim_refusal_name(SimRefusal refusal)
{
    return (unsigned)refusal < COUNT_OF(REFUSALS) ? REFUSALS[refusal].name : UNKNOWN;
}

const char *sim_refusal_text(SimRefusal refusal)
{
    return (unsigned)refusal < COUNT_OF(REFUSALS) ? REFUSALS[refusal].text : UNKNOWN;
}

const char *sim_event_name(SimEventKind kind)
{
    return (unsigned)kind < COUNT_OF(EVENTS) ? EVENTS[kind] : UNKNOWN;
}

const char *sim_ending_name(SimEndingKind kind)
{
    return (unsigned)kind < COUNT_OF(ENDINGS) ? ENDINGS[kind] : UNKNOWN;
}
