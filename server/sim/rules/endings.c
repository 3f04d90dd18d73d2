/*
 * Some endings put a team out, and the rest play on while they have someone to fight. The others
 * end the match at once. Defeats come first, so the last creep can still take the last life.
 */
#include "work.h"

/* All that can win or lose. */
static SimTeamMask all_teams(const Rules *rules)
{
    return (SimTeamMask)(((uint64_t)1 << rules->defs->team_count) - 1) & ~rules->defs->neutrals;
}

static SimTeamMask with_allies(const Rules *rules, SimTeamMask teams)
{
    SimTeamMask allies = 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        allies |= teams & sim_team_bit(team) ? rules->defs->teams[team].friends : 0;
    }
    return allies;
}

static SimTeamMask friends_of_all(const Rules *rules, SimTeamMask teams)
{
    SimTeamMask friends = teams ? all_teams(rules) : 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        friends &= teams & sim_team_bit(team) ? rules->defs->teams[team].friends : UINT32_MAX;
    }
    return friends;
}

/* A team that is out shares the victory only if no winner is its enemy. */
static SimTeamMask with_their_side(const Rules *rules, SimTeamMask winners)
{
    SimTeamMask allies = with_allies(rules, winners), standing = allies & ~rules->outcome.defeated;
    return winners | standing | (allies & friends_of_all(rules, winners | standing));
}

static void end_match(Rules *rules, SimEndingKind kind, SimTeamMask winners)
{
    MatchOutcome *outcome = &rules->outcome;
    outcome->tick = u32_max(rules->core->tick, 1);
    outcome->ending = kind;
    outcome->winners = with_their_side(rules, winners & all_teams(rules));
    raise_team_event(rules, SIM_EVENT_RESULT, SIM_NO_TEAM, (int32_t)kind);
}

void match_award(Rules *rules, SimEndingKind kind, SimTeamId winner)
{
    end_match(rules, kind, winner == SIM_NO_TEAM ? 0 : sim_team_bit(winner));
}

static SimTeamMask teams_without_lives(const Rules *rules)
{
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        teams |= rules->core->teams.items[team].lives == 0 ? sim_team_bit(team) : 0;
    }
    return teams;
}

/* The teams that spawners and delayed steps will yet give units, as in step_spawns_for. */
static SimTeamMask teams_awaiting(const Rules *rules, const SimEnding *ending)
{
    const SimRules *scenario = &rules->defs->rules;
    SimTeamMask teams = 0;
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        const SimSpawn *spawn = &scenario->spawners[i].spawn;
        if ((!ending || sim_ending_counts(ending, spawn->name, spawn->type)) &&
            !spawner_is_spent(rules, i) && type_is_counted(&rules->defs->types[spawn->type])) {
            teams |= sim_team_bit(spawn->team);
        }
    }
    for (uint32_t i = 0; i < rules->delayed.count; i++) {
        const SimStep *step = delayed_step(rules, &rules->delayed.items[i]);
        teams |= step ? step_spawns_for(rules, step, &rules->delayed.items[i].context, ending) : 0;
    }
    return teams;
}

static SimTeamMask teams_wiped_out(const Rules *rules)
{
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        bool awaits_player =
            rules->work->join_spawns & sim_team_bit(team) && !team_has_player(rules->core, team);
        if (team_headcount(rules, team) == 0 && !awaits_player &&
            rules->work->last_scripted_spawn[team] <= rules->core->tick) {
            teams |= sim_team_bit(team);
        }
    }
    return teams ? teams & ~teams_awaiting(rules, NULL) : 0;
}

static SimTeamMask teams_with_name(Rules *rules, SimNameId name)
{
    SimTeamMask teams = 0;
    EACH_IN_SET (named, &rules->stats->of_name[name]) {
        SimSlot slot = named.slot;
        teams |= type_is_counted(unit_type(rules->core, slot))
                     ? sim_team_bit(rules->core->units[slot].team)
                     : 0;
    }
    return teams;
}

static SimTeamMask teams_with_types(const Rules *rules, SimTypeList types)
{
    SimTeamMask teams = 0;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        for (uint32_t i = 0; i < types.count; i++) {
            teams |= team_finished(rules->stats, team, types.items[i]) ? sim_team_bit(team) : 0;
        }
    }
    return teams;
}

/* The teams whose last unit of those that the ending counts died in this tick. */
static SimTeamMask teams_that_lost_all(Rules *rules, uint32_t index)
{
    const SimEnding *ending = &rules->defs->rules.endings[index];
    SimTeamMask teams = rules->work->losses[index];
    if (!teams) {
        return 0;
    }
    rules->work->losses[index] = 0;
    teams &= ~(ending->name ? teams_with_name(rules, ending->name)
                            : teams_with_types(rules, ending->types));
    return teams & ~teams_awaiting(rules, ending);
}

/* True if any of them was still in. */
static bool defeat(Rules *rules, SimTeamMask teams)
{
    teams &= all_teams(rules) & ~rules->outcome.defeated;
    rules->outcome.defeated |= teams;
    for (SimTeamId team = 0; teams && team < rules->defs->team_count; team++) {
        if (teams & sim_team_bit(team)) {
            raise_team_event(rules, SIM_EVENT_DEFEAT, team, 0);
        }
    }
    return teams != 0;
}

/* The match is over when those left are all friends, or when no player's side is among them. */
static void end_if_settled(Rules *rules, SimEndingKind cause)
{
    SimTeamMask standing = all_teams(rules) & ~rules->outcome.defeated, seated = 0;
    bool contested = false;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        contested |= standing & sim_team_bit(team) && standing & team_enemies(rules->core, team);
        seated |= rules->defs->teams[team].seats ? sim_team_bit(team) : 0;
    }
    if (!contested) {
        end_match(rules, cause, standing);
    } else if (seated && !(seated & standing) && cause != SIM_ENDING_LAST_TEAM) {
        end_match(rules, cause, standing & ~with_allies(rules, seated));
    }
}

static void decide_defeats(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    SimEndingKind cause = SIM_ENDING_LIVES;
    bool any = defeat(rules, teams_without_lives(rules));
    for (uint32_t i = 0; i < scenario->ending_count; i++) {
        const SimEnding *ending = &scenario->endings[i];
        SimTeamMask losers = ending->kind == SIM_ENDING_LAST_TEAM ? teams_wiped_out(rules)
                                                                  : teams_that_lost_all(rules, i);
        if (losers && ending->winner != SIM_NO_TEAM) {
            match_award(rules, ending->kind, ending->winner);
            return;
        }
        if (defeat(rules, losers) && !any) {
            any = true;
            cause = ending->kind;
        }
    }
    if (any) {
        end_if_settled(rules, cause);
    }
}

/* Without waves, all the spawners together count as one. */
static bool waves_are_survived(const Rules *rules, SimTeamMask *survivors)
{
    const SimRules *scenario = &rules->defs->rules;
    *survivors = all_teams(rules) & ~rules->outcome.defeated;
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        if (scenario->wave_count && !scenario->spawners[i].wave) {
            continue;
        }
        if (rules->work->wave_busy[scenario->spawners[i].wave]) {
            return false;
        }
        *survivors &= ~rules->defs->teams[scenario->spawners[i].spawn.team].friends;
    }
    return rules->waves.count == scenario->wave_count;
}

void endings_decide(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    decide_defeats(rules);
    for (uint32_t i = 0; i < scenario->ending_count && !match_is_over(rules); i++) {
        const SimEnding *ending = &scenario->endings[i];
        SimTeamMask winners = 0;
        if ((ending->kind == SIM_ENDING_TIME && rules->core->tick >= ending->tick) ||
            (ending->kind == SIM_ENDING_WAVES && waves_are_survived(rules, &winners))) {
            end_match(rules, ending->kind,
                      ending->winner == SIM_NO_TEAM ? winners : sim_team_bit(ending->winner));
        }
    }
}
