/* How refusals and endings are spelt outside the simulation. */
#include "common/integer.h"

#include "sim/defs.h"

#include <stdio.h>

/* A text that ends in a space is followed by what is missing. */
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
    [SIM_REFUSED_NO_GOLD] = {"no_gold", "not enough "},
    [SIM_REFUSED_BLOCKED] = {"blocked", "something is in the way"},
    [SIM_REFUSED_ON_ROUTE] = {"on_route", "that is on the creeps' route"},
    [SIM_REFUSED_SEALS_WAY] = {"seals_way", "that would close the creeps' last way"},
    [SIM_REFUSED_UNIT_LIMIT] = {"unit_limit", "there are too many units"},
    [SIM_REFUSED_MATCH_OVER] = {"match_over", "the match is over"},
    [SIM_REFUSED_UNSEEN] = {"unseen", "you cannot see that place"},
    [SIM_REFUSED_JUGGLING] = {"juggling", "no more can be sold until these creeps are gone"},
    [SIM_REFUSED_NOT_READY] = {"not_ready", "that ability is not ready yet"},
    [SIM_REFUSED_CANNOT_PAY] = {"cannot_pay", "not enough "},
    [SIM_REFUSED_NO_SUPPLY] = {"no_supply", "that needs more "},
    [SIM_REFUSED_NEEDS_TYPE] = {"needs_type", "that requires a finished "},
    [SIM_REFUSED_NEEDS_STATUS] = {"needs_status", "that requires "},
    [SIM_REFUSED_RESEARCHED] = {"researched", "that research is done or under way"},
    [SIM_REFUSED_NEEDS_BUILDER] = {"needs_builder", "that needs a worker who can build it there"},
};

static const char *const ENDINGS[] = {
    [SIM_ENDING_COMMAND] = "ended",
    [SIM_ENDING_LIVES] = "lives",
    [SIM_ENDING_LAST_TEAM] = "last_team_standing",
    [SIM_ENDING_WAVES] = "waves_survived",
    [SIM_ENDING_DEATH] = "unit_dies",
    [SIM_ENDING_TIME] = "time_limit",
};

_Static_assert(COUNT_OF(REFUSALS) == SIM_REFUSAL_COUNT, "every refusal has a name");
_Static_assert(COUNT_OF(ENDINGS) == SIM_ENDING_KIND_COUNT, "every ending has a name");

static const char UNKNOWN[] = "unknown";

SimCommand sim_command(SimCommandKind kind)
{
    return (SimCommand){
        .kind = kind, .team = SIM_NO_TEAM, .subject_team = SIM_NO_TEAM, .against = SIM_NO_TEAM};
}

bool sim_command_is_verb(SimCommandKind kind)
{
    return kind != SIM_COMMAND_ATTACK_CELL && command_info(kind)->sender != FROM_MATCH;
}

const char *sim_refusal_name(SimRefusal refusal)
{
    return (unsigned)refusal < COUNT_OF(REFUSALS) ? REFUSALS[refusal].name : UNKNOWN;
}

const char *sim_refusal_subject(const SimDefs *defs, SimRefusal refusal, uint32_t index)
{
    switch (refusal) {
    case SIM_REFUSED_NO_GOLD:
        return "gold";
    case SIM_REFUSED_CANNOT_PAY:
    case SIM_REFUSED_NO_SUPPLY:
        return defs->language.vars.items[index].name;
    case SIM_REFUSED_NEEDS_TYPE:
        return defs->types[index].name;
    case SIM_REFUSED_NEEDS_STATUS:
        return defs->language.statuses.items[index].name;
    default:
        return NULL;
    }
}

SimRefusalText sim_refusal_text(const SimDefs *defs, SimRefusal refusal, uint32_t index)
{
    SimRefusalText out;
    const char *subject = sim_refusal_subject(defs, refusal, index);
    snprintf(out.text, sizeof out.text, "%s%s",
             (unsigned)refusal < COUNT_OF(REFUSALS) ? REFUSALS[refusal].text : UNKNOWN,
             subject ? subject : "");
    return out;
}

const char *sim_ending_name(SimEndingKind kind)
{
    return (unsigned)kind < COUNT_OF(ENDINGS) ? ENDINGS[kind] : UNKNOWN;
}
