/* What the outside sees of the world, its teams and their fog. */
#include "sim/fog.h"
#include "sim/standing.h"
#include "world.h"

SimSlot sim_slot_end(const SimWorld *world)
{
    return world->core.slot_end;
}

SimTeamView sim_team_view(const SimWorld *world, SimTeamId team)
{
    const TeamState *state = &world->core.teams.items[team];
    return (SimTeamView){.alive = world->core.alive[team],
                         .lives = state->lives,
                         .gold = state->gold,
                         .losses = state->losses,
                         .damage_dealt = state->damage_dealt,
                         .defeated = team_is_defeated(&world->rules, team)};
}

SimResult sim_result(const SimWorld *world)
{
    const MatchOutcome *outcome = &world->rules.outcome;
    return (SimResult){.over = match_is_over(&world->rules),
                       .winners = outcome->winners,
                       .ending = outcome->ending,
                       .reason =
                           match_is_over(&world->rules) ? sim_ending_name(outcome->ending) : "",
                       .tick = outcome->tick};
}

uint32_t sim_wave(const SimWorld *world)
{
    return world->rules.waves.count;
}

uint32_t sim_next_wave_tick(const SimWorld *world)
{
    uint64_t tick = rules_next_wave_tick(&world->rules);
    return tick <= UINT32_MAX && !match_is_over(&world->rules) ? (uint32_t)tick : 0;
}

void sim_count_for_ending(const SimWorld *world, const SimEnding *ending,
                          uint32_t counts[SIM_MAX_TEAMS])
{
    const Core *core = &world->core;
    memset(counts, 0, SIM_MAX_TEAMS * sizeof *counts);
    EACH_LIVING_UNIT (slot, core) {
        if (sim_ending_counts(ending, core->units[slot].name, core->units[slot].type) &&
            !unit_is_site(&world->stats, slot) &&
            !sim_tags_have(&unit_type(core, slot)->tags, SIM_TAG_UNTARGETABLE)) {
            counts[core->units[slot].team]++;
        }
    }
}

uint32_t sim_trainer_count(const SimWorld *world)
{
    return world->rules.trainers.count;
}

SimSlot sim_trainer_view(const SimWorld *world, uint32_t index, SimTrainingView *view)
{
    const Trainer *trainer = &world->rules.trainers.items[index];
    *view = (SimTrainingView){.count = trainer->count,
                              .started = trainer->started,
                              .has_rally = trainer->has_rally,
                              .rally = trainer->rally};
    memcpy(view->queue, trainer->queue, sizeof view->queue);
    return ref_slot(trainer->ref);
}

const SimDefs *sim_defs(const SimWorld *world)
{
    return world->defs;
}

uint32_t sim_tick(const SimWorld *world)
{
    return world->core.tick;
}

const CellMap *sim_cells(const SimWorld *world)
{
    return &world->terrain.grid.map;
}

const SimEvent *sim_events(const SimWorld *world, size_t *count)
{
    *count = world->core.events.count;
    return world->core.events.items;
}

SimSlot sim_unit_slot(const SimWorld *world, SimUnitId id)
{
    return unit_slot(&world->core, id);
}

size_t sim_unit_route(const SimWorld *world, SimSlot slot, Vec2 *corners, size_t capacity)
{
    return travel_route(&world->travel, slot, corners, capacity);
}

size_t sim_unit_orders(const SimWorld *world, SimSlot slot, SimOrderView *orders, size_t capacity)
{
    return orders_list(&world->orders, slot, orders, capacity);
}

bool sim_seat_is_taken(const SimWorld *world, SimTeamId team, SimSeat seat)
{
    return seat_is_taken(&world->core, team, seat);
}

bool sim_team_sees_cell(const SimWorld *world, SimTeamId team, int x, int y)
{
    return team_sees_cell(&world->vision, team, x, y);
}

bool sim_team_sees_unit(const SimWorld *world, SimTeamId team, SimSlot slot)
{
    return team_sees_unit(&world->vision, team, slot);
}

void sim_team_cells(const SimWorld *world, SimTeamId team, int x, int y, int count, Cell *cells)
{
    team_copy_row(&world->vision, team, x, y, count, cells);
}

const uint32_t *sim_team_cell_changes(const SimWorld *world, SimTeamId team, size_t *count)
{
    return team_cell_changes(&world->vision, team, count);
}

size_t sim_team_remembered(const SimWorld *world, SimTeamId team, SimRememberedBuilding *buildings,
                           size_t capacity)
{
    SimTeamId viewer = team_viewer(&world->vision, team);
    size_t count = 0;
    for (uint32_t i = 0; i < world->vision.buildings.count; i++) {
        const RememberedBuilding *row = &world->vision.buildings.items[i];
        if (row->viewer == viewer && !row->in_sight && count++ < capacity) {
            buildings[count - 1] = (SimRememberedBuilding){unit_id(&world->core, row->ref), row->at,
                                                           row->hp, row->type, row->team};
        }
    }
    return count;
}
