/* Whose turn it is, and the steps of a turn. */
#include "turn.h"

static const Level LEVELS[SIM_DIFFICULTY_COUNT] = {
    [SIM_EASY] = {.most_trainers = 1, .tech_share = 0.5f},
    [SIM_NORMAL] = {.most_trainers = 3,
                    .tech_share = 0.35f,
                    .defence_share = 0.06f,
                    .caution = 0.8f,
                    .counters = true,
                    .repairs = true},
    [SIM_HARD] = {.most_trainers = 8,
                  .tech_share = 0.3f,
                  .defence_share = 0.04f,
                  .caution = 1.2f,
                  .counters = true,
                  .repairs = true,
                  .retreats = true,
                  .keeps_scouting = true},
};

/* It is a worker, or trains one, or trains something that takes more than money. */
static bool needs_planning(const SimDefs *defs, const SimType *type)
{
    for (uint32_t i = 0; i < type->economy.trains.count; i++) {
        const SimEconomy *recruit = &defs->types[type->economy.trains.items[i]].economy;
        if (recruit->uses.count || recruit->requirements.count || recruit->is_research) {
            return true;
        }
    }
    return type_is_worker(type) || type_trains_workers(defs, type);
}

static bool plays_whole_game(const Core *core, SimTeamId team)
{
    const SimDefs *defs = core->defs;
    SimTypeList builds = defs->teams[team].rules.builds;
    for (uint32_t i = 0; i < builds.count; i++) {
        if (needs_planning(defs, &defs->types[builds.items[i]])) {
            return true;
        }
    }
    EACH_LIVING_UNIT (slot, core) {
        if (core->units[slot].team == team && needs_planning(defs, unit_type(core, slot))) {
            return true;
        }
    }
    return defs->teams[team].rules.commander.has_difficulty;
}

/* NULL for a team that only trains and attacks. */
static Commander *state_of(Commanders *commanders, SimTeamId team)
{
    Core *core = commanders->rules->core;
    for (uint32_t i = 0; i < commanders->teams.count; i++) {
        if (commanders->teams.items[i].team == team) {
            return &commanders->teams.items[i];
        }
    }
    if (!plays_whole_game(core, team)) {
        return NULL;
    }
    ARRAY_PUSH(&commanders->teams, (Commander){.busy_at = core->tick, .team = team});
    return &commanders->teams.items[commanders->teams.count - 1];
}

static void play(Turn *turn)
{
    survey_team(turn);
    memory_recall(turn);
    enemies_survey(turn);
    scouting_note_sight(turn);
    resources_survey(turn);
    recipes_find(turn);
    mix_choose(turn);

    economy_plan(turn);
    production_plan(turn);
    workers_run(turn);
    scouting_run(turn);
    army_run(turn);
    memory_store(turn);
}

static void take_turn(Commanders *commanders, Commander *state)
{
    Rules *rules = commanders->rules;
    const SimCommander *settings = &rules->defs->teams[state->team].rules.commander;
    UNITS_OPEN_TABLE(rules->core, &commanders->roles);
    commanders->search = commanders->search ? commanders->search : nav_search_create();
    Turn turn = {.commanders = commanders,
                 .state = state,
                 .rules = rules,
                 .core = rules->core,
                 .defs = rules->defs,
                 .settings = settings,
                 .level = &LEVELS[settings->difficulty],
                 .team = state->team,
                 .tick = rules->core->tick,
                 .random = random_bits(rules->core, state->team, RANDOM_SCOUT),
                 .types = memory_alloc(rules->defs->type_count, sizeof(TypeFacts))};
    play(&turn);
    void *blocks[] = {turn.buildings.items, turn.trainers.items, turn.workers.items,
                      turn.soldiers.items,  turn.enemies.items,  turn.types,
                      turn.group.items,     turn.keys.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
}

void commanders_run(Commanders *commanders)
{
    Rules *rules = commanders->rules;
    for (SimTeamId team = 0; team < rules->defs->team_count && !match_is_over(rules); team++) {
        uint32_t interval = rules->defs->teams[team].rules.commander.interval;
        if (!interval || (rules->core->tick - 1) % interval || team_has_player(rules->core, team) ||
            team_is_defeated(rules, team)) {
            continue;
        }
        cells_settle(rules->lifecycle);
        crowd_sort(rules->crowd);
        Commander *state = state_of(commanders, team);
        if (state) {
            take_turn(commanders, state);
        } else {
            simple_take_turn(rules, team);
        }
    }
}
