/* The state of statuses and vars: its tables, its checks, and what is derived from it. */
#include "internal.h"

#include "core/chain.h"

static Chains status_chains(Stats *stats)
{
    return (Chains){stats->statuses.items,     sizeof(ActiveStatus), &stats->statuses.count,
                    &stats->bearers->statuses, sizeof(Bearer),       stats->core->slot_end};
}

static Chains var_chains(Stats *stats)
{
    return (Chains){stats->vars.items,     sizeof(UnitVar), &stats->vars.count,
                    &stats->bearers->vars, sizeof(Bearer),  stats->core->slot_end};
}

void stats_start(Stats *stats, SimSlot slot)
{
    if (stats->block_of) {
        stats->block_of[slot] = stats->core->units[slot].type;
    }
    if (stats->bearers) {
        stats->bearers[slot].born_at = stats->core->tick;
        stats->due[slot] = 0;
        vars_give(stats, slot);
    }
}

void stats_sweep(Stats *stats)
{
    if (!stats->bearers) {
        return;
    }
    Chains chains[] = {status_chains(stats), var_chains(stats)};
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        if (chains_need_sweeping(chains[i], stats->kept[i])) {
            chains_sweep(chains[i]);
            stats->kept[i] = *chains[i].count;
        }
    }
    if (stats->blocks.count > 2 * stats->blocks_kept + 1024) {
        blocks_rebuild(stats);
    }
}

/* No two units may share a node, and none may have more statuses than there can be. */
static bool lists_are_apart(const Stats *stats)
{
    bool *taken = memory_alloc(stats->statuses.count, sizeof *taken), apart = true;
    for (SimSlot slot = 1; apart && slot < stats->core->slot_end; slot++) {
        uint32_t count = 0;
        for (uint32_t at = stats->bearers[slot].statuses; at && apart;
             at = stats->statuses.items[at].next) {
            apart = !taken[at] && ++count <= SIM_MAX_TAGS;
            taken[at] = true;
        }
    }
    free(taken);
    return apart;
}

bool stats_check(const Stats *stats, Error *err)
{
    return !stats->bearers ||
           (chains_are_sound(status_chains((Stats *)stats), false) &&
            chains_are_sound(var_chains((Stats *)stats), false) && lists_are_apart(stats)) ||
           FAIL(err, "the units' statuses or vars do not hold together");
}

/* A live reload may have taken some out of the scenario. */
static void drop_unknown_statuses(Stats *stats)
{
    for (SimSlot slot = 1; stats->bearers && slot < stats->core->slot_end; slot++) {
        statuses_prune(stats, slot);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stats->team_statuses.count; i++) {
        if (stats->team_statuses.items[i].status < stats->defs->language.statuses.count) {
            stats->team_statuses.items[kept++] = stats->team_statuses.items[i];
        }
    }
    stats->team_statuses.count = kept;
}

static void clear_team_counts(Stats *stats)
{
    size_t teams = stats->defs->team_count;
    free(stats->finished);
    free(stats->supplies);
    stats->finished = memory_alloc(teams * stats->defs->type_count, sizeof *stats->finished);
    stats->supplies =
        memory_alloc(teams * stats->defs->language.declared_vars, sizeof *stats->supplies);
}

void stats_rebuild(Stats *stats)
{
    const SimLanguage *language = &stats->defs->language;
    if (stats->defs->rules.has_sites) {
        UNITS_OPEN_TABLE(stats->core, &stats->work_left);
    }
    bool has_blocks = language->statuses.count || stats->work_left;
    if (stats->bearers || has_blocks || language->vars.count > SIM_VAR_LIVES + 1 ||
        language->hooked_events >> SIM_ON_EVERY & 1) {
        UNITS_OPEN_TABLE(stats->core, &stats->bearers);
        UNITS_OPEN_TABLE(stats->core, &stats->due);
    }
    if (has_blocks) {
        UNITS_OPEN_TABLE(stats->core, &stats->block_of);
    }
    drop_unknown_statuses(stats);
    blocks_rebuild(stats);
    shared_vars_rebuild(stats);
    clear_team_counts(stats);
    census_rebuild(stats);
}

void stats_release(Stats *stats)
{
    census_release(stats);
    free(stats->blocks.items);
    free(stats->buckets);
    free(stats->first_shared);
    free(stats->finished);
    free(stats->supplies);
}

static const StateField bearer_fields[] = {
    STATE_FIELD("statuses", Bearer, statuses, STATE_NUMBER),
    STATE_FIELD("vars", Bearer, vars, STATE_NUMBER),
    STATE_FIELD("born_at", Bearer, born_at, STATE_NUMBER),
};
static const StateField status_fields[] = {
    STATE_FIELD("next", ActiveStatus, next, STATE_NUMBER),
    STATE_FIELD("status", ActiveStatus, status, STATE_STATUS),
    STATE_FIELD("own_stacks", ActiveStatus, own_stacks, STATE_NUMBER),
    STATE_FIELD("team_stacks", ActiveStatus, team_stacks, STATE_NUMBER),
    STATE_FIELD("rule", ActiveStatus, rule, STATE_RULE),
    STATE_FIELD("since", ActiveStatus, since, STATE_NUMBER),
    STATE_FIELD("ends_at", ActiveStatus, ends_at, STATE_NUMBER),
    SOURCE_FIELDS("source", ActiveStatus, source),
};
static const StateField team_status_fields[] = {
    STATE_FIELD("status", TeamStatus, status, STATE_STATUS),
    STATE_FIELD("stacks", TeamStatus, stacks, STATE_NUMBER),
    STATE_FIELD("rule", TeamStatus, rule, STATE_RULE),
    STATE_FIELD("team", TeamStatus, team, STATE_TEAM),
    STATE_FIELD("spare", TeamStatus, spare, STATE_SPARE),
    STATE_FIELD("ends_at", TeamStatus, ends_at, STATE_NUMBER),
    SOURCE_FIELDS("source", TeamStatus, source),
};
static const StateField unit_var_fields[] = {
    STATE_FIELD("next", UnitVar, next, STATE_NUMBER),
    STATE_FIELD("value", UnitVar, value, STATE_NUMBER),
    STATE_FIELD("since", UnitVar, since, STATE_NUMBER),
    STATE_FIELD("var", UnitVar, var, STATE_VAR),
    STATE_FIELD("spare", UnitVar, spare, STATE_SPARE),
};
static const StateField shared_var_fields[] = {
    STATE_FIELD("value", SharedVar, value, STATE_NUMBER),
    STATE_FIELD("var", SharedVar, var, STATE_VAR),
    STATE_FIELD("team", SharedVar, team, STATE_TEAM),
    STATE_FIELD("seat", SharedVar, seat, STATE_NUMBER),
};
static const StateField site_fields[] = {{"work_left", 0, sizeof(uint32_t), STATE_NUMBER}};
static const StateField kept_fields[] = {{"kept", 0, sizeof(uint32_t[2]), STATE_NUMBER}};
static const StateField hastened_fields[] = {{"bits", 0, sizeof(uint64_t), STATE_NUMBER}};

const StateTable stats_tables[] = {
    {STATE_TABLE("bearers", STATE_PER_UNIT_ON_USE, Stats, bearers, Bearer, bearer_fields)},
    {STATE_TABLE("statuses", STATE_LIST, Stats, statuses, ActiveStatus, status_fields)},
    {STATE_TABLE("team_statuses", STATE_LIST, Stats, team_statuses, TeamStatus,
                 team_status_fields)},
    {STATE_TABLE("unit_vars", STATE_LIST, Stats, vars, UnitVar, unit_var_fields)},
    {STATE_TABLE("shared_vars", STATE_LIST, Stats, shared_vars, SharedVar, shared_var_fields)},
    {STATE_TABLE("sites", STATE_PER_UNIT_ON_USE, Stats, work_left, uint32_t, site_fields)},
    {STATE_TABLE("stat_sweeps", STATE_SINGLE, Stats, kept, uint32_t[2], kept_fields),
     .is_cache = true},
    {STATE_TABLE("hastened", STATE_SINGLE, Stats, hastened, uint64_t, hastened_fields),
     .is_cache = true},
    {0},
};
